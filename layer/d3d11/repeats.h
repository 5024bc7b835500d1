/*
 * Lets a call take its shortcut although it has findings, once those are muted or only counted. An engine
 * that makes one mistake before every draw would otherwise spend more time on it than on the draw.
 *
 * The shortcut calls dc_count_repeats. If that fails, the checked path settles the findings as usual, and
 * then offers them with the other three functions. Draws and hazards of shader resource views do this.
 */
#ifndef LAYER_D3D11_REPEATS_H
#define LAYER_D3D11_REPEATS_H

#include "layer/rules/draw/cache.h"

struct dc_call;
struct dc_context;

/* Two calls with the same key have the same findings. */
struct dc_repeat_key {
    uint64_t version, arguments;
};

/* What is known of the latest call that had findings. It starts as zeros. */
struct dc_repeats {
    struct dc_repeat_key key;
    /* These five choose the tallies. */
    const void *caller;
    uintptr_t stack_depth;
    uintptr_t site_caller; /* Two callers of a wrapper function can be equally deep. */
    uint64_t events;
    uint64_t filter;              /* Stands for the info queue's settings. 0 if there is no queue. */
    const uintptr_t *return_slot; /* It follows from `caller` and `stack_depth`. */
    bool was_seen_twice; /* Tallies are looked up only then, so that calls which differ do not pay for it. */

    const struct dc_output *output; /* NULL until the tallies are known. */
    unsigned tally_count;           /* A muted finding has none. */
    struct dc_tally *tallies[DC_MAX_DRAW_NOTES];
};

/* True if it has counted all of the call's findings, so that nothing is left to report. */
bool dc_count_repeats(struct dc_repeats *repeats, struct dc_context *context, struct dc_repeat_key key,
                      const void *caller);

/* If either of the first two returns false, the caller stops there. */
bool dc_begin_repeats(struct dc_repeats *repeats, const struct dc_call *call, struct dc_repeat_key key);
bool dc_add_repeat(struct dc_repeats *repeats, const struct dc_call *call, enum dc_rule_id rule,
                   const struct dc_location *location);
void dc_end_repeats(struct dc_repeats *repeats, const struct dc_call *call);

#endif
