/*
 * One intercepted call, as the functions in the `calls` folders see it. A generated thunk does this:
 *
 *     dc_call_init(&call, ...);
 *     dc_check_METHOD(&call, ...);
 *     if (!dc_call_allows(&call))
 *         return dc_call_refusal(&call);
 *     result = driver->METHOD(...);
 *     dc_record_METHOD(&call, ..., result);
 */
#ifndef LAYER_HOOK_CALL_H
#define LAYER_HOOK_CALL_H

#include "layer/api/methods.h"
#include "layer/api/stage.h"
#include "layer/hook/device.h"
#include "layer/output/tally.h"
#include "layer/rules/findings.h"
#include "layer/rules/view/descriptions.h"

struct dc_call {
    struct dc_findings findings;
    enum dc_method_id method;
    /* One pointer, under the type that each reader needs. */
    union {
        struct dc_device *device;
        struct dc_d3d11_device *d3d11;
        struct dc_d3d12_device *d3d12;
    };
    struct dc_context *context; /* NULL unless it is a method of a Direct3D 11 context. */
    const void *caller;         /* Where the call returns to in the application. NULL if not known. */
    struct dc_view_facts view;  /* The check of a view's creation leaves this for its record. */
};

/* On Windows, a function with more than a page of variables has to probe the stack each time it runs. */
_Static_assert(sizeof(struct dc_call) <= 4096 - 256, "a thunk's frame should fit in a page");

extern const struct dc_findings_sink dc_call_sink;

/* `device` is NULL only for a MinMip call on a Direct3D 12 device that was never attached. */
static inline void dc_call_init(struct dc_call *call, enum dc_method_id method, struct dc_device *device,
                                struct dc_context *context)
{
    dc_findings_init(&call->findings);
    call->findings.sink = &dc_call_sink;
    call->method = method;
    call->device = device;
    call->context = context;
    call->caller = NULL;
}

/* Sends the findings so far to every output, and empties the list. Call it with no lock held. */
static ALWAYS_INLINE void dc_call_report(struct dc_call *call)
{
    if (call->findings.count == 0)
        return;
    dc_call_sink.report(&call->findings);
    call->findings.count = 0;
}

/* The tally in which a finding needs only to be counted, or NULL if it needs its message. */
struct dc_tally *dc_call_tally(const struct dc_call *call, enum dc_rule_id rule,
                               const struct dc_location *location);

/* Whether the call's device is in enforce mode. */
RARELY_CALLED bool dc_call_enforces(const struct dc_call *call);

/* Reports the findings, and says whether to forward the call. */
static ALWAYS_INLINE bool dc_call_allows(struct dc_call *call)
{
    dc_call_report(call);
    return !call->findings.blocks_call || !dc_call_enforces(call);
}

/* What a method returns when enforce mode does not forward it. */
HRESULT dc_call_refusal(const struct dc_call *call);

#endif
