/* Counts one rule's findings in a fixed amount of memory, and decides which of them are written. */
#ifndef LAYER_OUTPUT_TALLY_H
#define LAYER_OUTPUT_TALLY_H

#include "d3dconform.h"

#include "layer/platform/hash.h"

/* A mistake made every frame must not hide another, so each different finding has its own repeat limit. */
enum {
    DC_MAX_VARIANTS = 20
};

/* Starts as {0}. */
struct dc_tally {
    uint64_t total;
    uint64_t held_back;
    const char *last_call;
    unsigned variant_count;
    struct dc_variant {
        uint64_t hash;
        uint64_t count;
    } variants[DC_MAX_VARIANTS + 1]; /* The last one counts all findings beyond DC_MAX_VARIANTS. */
};

enum dc_tally_decision {
    DC_WRITE,
    DC_HOLD_BACK,
    DC_HOLD_BACK_FIRST_REPEAT,
    DC_HOLD_BACK_FIRST_VARIANT,
};

/* `finding->call` must last for good. */
enum dc_tally_decision dc_tally_add(struct dc_tally *tally, const struct d3dconform_finding *finding,
                                    unsigned repeat_limit);

#endif
