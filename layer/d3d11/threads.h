/*
 * Detects two threads inside one context. A thread that enters makes itself the context's user, and checks as
 * it leaves that it still is. Threads that take turns always find that they are, and a thread that has the
 * context to itself only reads. Nothing is undone on the way out, so an exception cannot cause a false alarm.
 *
 * A context that ID3D11Multithread protects has no user. Each call then takes the driver's lock, which also
 * guards the layer's records of the context.
 */
#ifndef LAYER_D3D11_THREADS_H
#define LAYER_D3D11_THREADS_H

#include "layer/api/methods.h"
#include "layer/d3d11/device.h"

/* Follows ID3D11Multithread. `is_new` says that the program has not had the device yet. */
void dc_watch_multithread_protection(struct dc_d3d11_device *device, bool is_new);

bool dc_context_enter_slowly(struct dc_context *context, enum dc_method_id method, const void *caller);
void dc_context_leave_slowly(struct dc_context *context, enum dc_method_id method, const void *caller,
                             bool is_locked);

static inline bool dc_context_is_mine(struct dc_context *context)
{
    return atomic_load_explicit(&context->threads.user, memory_order_relaxed) == dc_thread_token();
}

/* Returns whether it took the driver's lock, which dc_context_leave needs to know. */
static inline bool dc_context_enter(struct dc_context *context, enum dc_method_id method, const void *caller)
{
    return !dc_context_is_mine(context) && dc_context_enter_slowly(context, method, caller);
}

static ALWAYS_INLINE void dc_context_leave(struct dc_context *context, enum dc_method_id method,
                                           const void *caller, bool is_locked)
{
    if (is_locked || !dc_context_is_mine(context))
        dc_context_leave_slowly(context, method, caller, is_locked);
}

#endif
