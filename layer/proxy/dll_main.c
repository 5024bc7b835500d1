/* What the drop-in DLL must do before the program runs. */
#include "layer/output/log_paths.h"
#include "layer/platform/direct3d.h"

BOOL WINAPI DllMain(HINSTANCE module, DWORD reason, void *reserved);

BOOL WINAPI DllMain(HINSTANCE module, DWORD reason, void *reserved)
{
    (void)module, (void)reserved;
    /* Games often change to their own directory before they make a device. */
    if (reason == DLL_PROCESS_ATTACH)
        dc_resolve_log_settings();
    return TRUE;
}
