#include "layer/d3d11/draws.h"

#include "layer/d3d11/bound_uses.h"
#include "layer/d3d11/confirm.h"
#include "layer/d3d11/object_description.h"

/* The second attempt follows a correction of the records. A third could fail only for lack of memory. */
enum {
    MAX_CONFIRMATIONS = 2
};

/* Brings the notes up to date, and returns the parts whose notes apply to this call. */
static uint32_t take_notes(struct dc_context *context, const struct dc_draw_facts *facts, uint32_t parts)
{
    const struct dc_draw_arguments *arguments = facts->arguments;
    dc_update_draw_cache(context, parts);
    if (arguments && (arguments->is_auto || !dc_draw_is_in_range(facts->cache, arguments))) {
        dc_note_draw_arguments(facts);
        parts |= DC_PART_BIT(DC_PART_ARGUMENTS);
    }
    return parts & facts->cache->noted_parts;
}

/* For a call whose notes are all settled, and do not depend on its arguments. */
static void offer_repeats(const struct dc_call *call, uint32_t parts)
{
    struct dc_repeats *repeats = &call->context->draw_repeats;
    const struct dc_draw_cache *cache = &call->context->draw_cache;
    if (!dc_begin_repeats(repeats, call, dc_draw_key(call->context, parts)))
        return;
    for (const struct dc_draw_note *note = cache->notes; note < cache->notes + cache->note_count; note++)
        if ((note->part_bit & parts) && !dc_add_repeat(repeats, call, note->rule, &note->location))
            return;
    /* A call counts a rule once for each parameter. If two notes were merged, the tallies are too many. */
    if (repeats->tally_count == call->findings.count)
        dc_end_repeats(repeats, call);
}

void dc_check_pipeline(struct dc_call *call, uint32_t parts, const struct dc_draw_arguments *arguments)
{
    dc_check_bound_uses(call, parts);
    struct dc_context *context = call->context;
    const struct dc_draw_facts facts = {call->d3d11->facts, &context->pipeline, &context->draw_cache,
                                        arguments, dc_d3d11_describe_lost};
    for (int attempt = 0; attempt < MAX_CONFIRMATIONS; attempt++) {
        const uint32_t noted = take_notes(context, &facts, parts);
        const uint32_t unsettled = noted ? dc_settle_draw_notes(facts.cache, noted, &call->findings) : 0;
        if (!unsettled) {
            if (noted && !(noted & ~parts))
                offer_repeats(call, parts);
            return;
        }
        if (dc_confirm_groups(context, dc_groups_of_draw_parts(unsettled))) {
            dc_report_draw_parts(&facts, unsettled, &call->findings);
            return;
        }
        /* A route that bypasses the wrapper has been used, so any other group may be wrong too. */
        dc_confirm_groups(context, DC_ALL_GROUPS);
    }
}
