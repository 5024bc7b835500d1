/* What the checks of draws remember about one context. It starts as zeros, with a pipeline that is all dirty.
 */
#ifndef LAYER_RULES_DRAW_CACHE_H
#define LAYER_RULES_DRAW_CACHE_H

#include "layer/rules/draw/summary.h"

enum {
    DC_MAX_DRAW_NOTES = 16,
    DC_REMEMBERED_LINKS = 512
};

/* A finding without its message. */
struct dc_draw_note {
    enum dc_rule_id rule;
    uint32_t part_bit;
    struct dc_location location;
};

struct dc_draw_cache {
    /* Masks of DC_PART_BITs. */
    uint32_t stale_parts;      /* What they read has changed since they ran. */
    uint32_t noted_parts;      /* They found something. */
    uint32_t overflowed_parts; /* Not all of their notes fitted. */

    /* A draw whose start and count add up to no more than these is valid. Others need a closer look. */
    uint64_t vertex_limit, index_limit, instance_limit;

    /* The input slots that the vertex shader reads, and the bytes that it reads of each one's vertices. */
    uint32_t fetched_slot_mask;
    struct dc_fetch fetches[DC_INPUT_SLOTS];
    uint32_t
        sole_vertex_slot_mask; /* The same mask if it has one slot, with data for each vertex. Otherwise 0. */

    uint64_t notes_version; /* It changes whenever the notes do. */
    unsigned note_count;
    struct dc_draw_note notes[DC_MAX_DRAW_NOTES];

    uint64_t valid_links[DC_REMEMBERED_LINKS]; /* Hashes of pairs of signatures that are known to fit. */
};

#endif
