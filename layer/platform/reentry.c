#include "layer/platform/reentry.h"

#include "layer/platform/system.h"

enum {
    MAX_FRAMES = 256
};

static int count_on_stack(const void *return_address)
{
    void *frames[MAX_FRAMES];
    const size_t frame_count = dc_capture_stack(frames, MAX_FRAMES);
    int count = 0;
    for (size_t i = 0; i < frame_count; i++)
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
