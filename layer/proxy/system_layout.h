/* The files in system32 of a Wine prefix in which `d3dconform launch` has made the drop-in DLL the system's.
 */
#ifndef LAYER_PROXY_SYSTEM_LAYOUT_H
#define LAYER_PROXY_SYSTEM_LAYOUT_H

/* Has the d3d11.dll that was replaced. It keeps its name, by which Wine finds its own copy. */
#define DC_ORIGINAL_FOLDER "original"

/* The layer's variables, as NAME=value in UTF-8 with a NUL after each. */
#define DC_SETTINGS_FILE "d3d11.settings"

#endif
