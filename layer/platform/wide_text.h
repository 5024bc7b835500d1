/* Direct3D's wide strings, on any platform. */
#ifndef LAYER_PLATFORM_WIDE_TEXT_H
#define LAYER_PLATFORM_WIDE_TEXT_H

#include "layer/platform/direct3d.h"

/* Converts to UTF-8. To be freed. NULL if out of memory. */
char *dc_narrow(const WCHAR *wide);

#endif
