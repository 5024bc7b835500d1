#include "layer/platform/direct3d.h"
#include "layer/platform/site_caller.h"

const uintptr_t *dc_find_return_slot(const void *site)
{
#if defined(_M_X64) || defined(__x86_64__)
    CONTEXT context;
    RtlCaptureContext(&context);
    for (int depth = 0; depth < DC_MAX_LAYER_FRAMES; depth++) {
        const bool is_site = context.Rip == (uintptr_t)site;
        DWORD64 image_base, frame;
        void *handler_data;
        RUNTIME_FUNCTION *function = RtlLookupFunctionEntry(context.Rip, &image_base, NULL);
        if (!function)
            break;
        RtlVirtualUnwind(UNW_FLAG_NHANDLER, image_base, context.Rip, function, &context, &handler_data,
                         &frame, NULL);
        /* The unwinder has just popped the return address. */
        if (is_site)
            return (const uintptr_t *)context.Rsp - 1;
    }
#endif
    (void)site;
    return NULL;
}
