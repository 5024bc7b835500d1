#include "layer/platform/reentry.h"

#include "layer/platform/direct3d.h"

#ifndef _WIN32
#include <execinfo.h>
#endif

enum {
    MAX_FRAMES = 256
};

static int count_on_stack(const void *return_address)
{
    void *frames[MAX_FRAMES];
#ifdef _WIN32
    const int frame_count = RtlCaptureStackBackTrace(0, MAX_FRAMES, frames, NULL);
#else
    const int frame_count = backtrace(frames, MAX_FRAMES);
#endif
    int count = 0;
    for (int i = 0; i < frame_count; i++)
        count += frames[i] == return_address;
    return count;
}

bool dc_guard_enter(dc_reentry_guard *guard, const void *return_address)
{
    /* The present call is on the stack too, and may return to the same place as the earlier one. */
    const void *earlier = guard->return_address;
    if (earlier && count_on_stack(earlier) > (earlier == return_address))
        return false;
    guard->return_address = return_address;
    return true;
}

void dc_guard_leave(dc_reentry_guard *guard)
{
    guard->return_address = NULL;
}
