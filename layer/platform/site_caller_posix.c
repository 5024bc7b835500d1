#include "layer/platform/site_caller.h"

#include <unwind.h>

struct search {
    uintptr_t site;
    int depth;
    bool has_passed_site;
    const uintptr_t *slot;
};

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *user)
{
    struct search *search = user;
    if (!search->has_passed_site) {
        search->has_passed_site = _Unwind_GetIP(frame) == search->site;
        return ++search->depth <= DC_MAX_LAYER_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
    }
    /* On x86, a call pushes its return address. Other processors may keep it elsewhere. */
    const uintptr_t *slot = (const uintptr_t *)_Unwind_GetCFA(frame) - 1;
    if (_Unwind_GetIP(frame) && *slot == _Unwind_GetIP(frame))
        search->slot = slot;
    return _URC_END_OF_STACK;
}

const uintptr_t *dc_find_return_slot(const void *site)
{
    struct search search = {.site = (uintptr_t)site};
    _Unwind_Backtrace(visit_frame, &search);
    return search.slot;
}
