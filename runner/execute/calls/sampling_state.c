#include "runner/base/memory.h"
#include "runner/execute/calls/hooks.h"
#include "runner/execute/resources/objects.h"

#include <stdlib.h>

static void record_sampler(struct execution *execution, const struct call *call, struct object *sampler)
{
    (void)execution;
    const D3D11_SAMPLER_DESC *desc = call->arguments[parameter_index(call, "pSamplerDesc")].items;
    if (sampler && desc)
        sampler->user_data =
            (struct user_data){memcpy(allocate(1, sizeof(*desc)), desc, sizeof(*desc)), free};
}

/* A deferred context's call takes effect only if its command list is executed, so the clamp becomes unknown.
 */
static void record_min_lod(struct execution *execution, const struct call *call, struct object *created)
{
    (void)execution, (void)created;
    const struct object *resource = call->arguments[parameter_index(call, "pResource")].object;
    if (resource)
        resource_record(resource)->min_lod =
            call->context ? NAN : call->arguments[parameter_index(call, "MinLOD")].real;
}

const struct call_hooks sampler_creation_hooks = {.record = record_sampler};
const struct call_hooks min_lod_hooks = {.record = record_min_lod};
