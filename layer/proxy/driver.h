/* The DLL that the drop-in one stands in front of. It is loaded at the first call, never from DllMain. */
#ifndef LAYER_PROXY_DRIVER_H
#define LAYER_PROXY_DRIVER_H

#include "layer/platform/system.h"

/* Whether this DLL lies in system32, in place of the system's. */
bool dc_replaces_system_dll(void);

/* An export of the system's d3d11.dll, or NULL. */
dc_method dc_system_export(const char *name);

/* An export of the DLL that D3DCONFORM_DRIVER names, or failing that the system's, or NULL. */
dc_method dc_driver_export(const char *name);

#endif
