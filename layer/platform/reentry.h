/*
 * Tells whether a function has been entered again while it is still running on the same thread. A flag would
 * stay set after an exception or a longjmp, so the guard keeps the function's return address, and believes it
 * only while that address is on the stack. The stack is walked only when the function seems to be running.
 *
 *     static _Thread_local dc_reentry_guard guard;
 *     if (dc_guard_enter(&guard, CALLER_ADDRESS)) {
 *         call_foreign_code();
 *         dc_guard_leave(&guard);
 *     }
 */
#ifndef LAYER_PLATFORM_REENTRY_H
#define LAYER_PLATFORM_REENTRY_H

#include <stdbool.h>

/* Starts as {0}. */
typedef struct {
    const void *return_address;
} dc_reentry_guard;

/* False if the guarded function is running already. */
bool dc_guard_enter(dc_reentry_guard *guard, const void *return_address);
void dc_guard_leave(dc_reentry_guard *guard);

#endif
