#include "layer/d3d11/repeats.h"

#include "layer/d3d11/device.h"
#include "layer/hook/call.h"
#include "layer/output/info_queue.h"
#include "layer/output/logging.h"
#include "layer/platform/site_caller.h"

static bool has_key(const struct dc_repeats *repeats, struct dc_repeat_key key)
{
    return repeats->key.version == key.version && repeats->key.arguments == key.arguments;
}

static bool count_tallies(const struct dc_repeats *repeats)
{
    for (unsigned i = 0; i < repeats->tally_count; i++)
        if (dc_tally_is_due(repeats->tallies[i]))
            return false;
    for (unsigned i = 0; i < repeats->tally_count; i++)
        repeats->tallies[i]->count++;
    return true;
}

bool dc_count_repeats(struct dc_repeats *repeats, struct dc_context *context, struct dc_repeat_key key,
                      const void *caller)
{
    const struct dc_device *device = &context->device->base;
    const bool is_known = has_key(repeats, key) && repeats->output == device->output;
    if (is_known && repeats->tally_count == 0)
        return true;

    const char marker = 0;
    const uintptr_t stack_depth = (uintptr_t)&marker;
    const bool is_same_site = repeats->caller == caller && repeats->stack_depth == stack_depth;
    const uintptr_t *return_slot =
        is_same_site ? repeats->return_slot : dc_site_return_slot(caller, &marker, DC_METHOD_COUNT);
    const uintptr_t site_caller = dc_site_caller(return_slot);
    const uint64_t events = context->events.depth ? dc_events_hash(&context->events) : 0;
    ID3D11InfoQueue *queue = device->info_queue;
    const uint64_t filter = queue ? dc_info_queue_settings_hash(queue) + 1 : 0;
    const bool is_same_call = has_key(repeats, key) && is_same_site && repeats->site_caller == site_caller &&
                              repeats->events == events && repeats->filter == filter;
    if (is_same_call && is_known && count_tallies(repeats))
        return true;

    repeats->key = key;
    repeats->caller = caller;
    repeats->stack_depth = stack_depth; /* NOLINT(clang-analyzer-core.StackAddressEscape): only compared. */
    repeats->return_slot = return_slot;
    repeats->site_caller = site_caller;
    repeats->events = events;
    repeats->filter = filter;
    repeats->was_seen_twice = is_same_call;
    repeats->output = NULL;
    return false;
}

bool dc_begin_repeats(struct dc_repeats *repeats, const struct dc_call *call, struct dc_repeat_key key)
{
    const bool was_seen_twice = repeats->was_seen_twice;
    repeats->was_seen_twice = false;
    if (!was_seen_twice || repeats->caller != call->caller || !has_key(repeats, key))
        return false;
    repeats->tally_count = 0;
    return true;
}

bool dc_add_repeat(struct dc_repeats *repeats, const struct dc_call *call, enum dc_rule_id rule,
                   const struct dc_location *location)
{
    if (dc_output_mutes(call->device->output, rule))
        return true;
    struct dc_tally *tally = dc_call_tally(call, rule, location);
    if (!tally || repeats->tally_count == COUNT_OF(repeats->tallies))
        return false;
    repeats->tallies[repeats->tally_count++] = tally;
    return true;
}

void dc_end_repeats(struct dc_repeats *repeats, const struct dc_call *call)
{
    repeats->output = call->device->output;
}
