#include "layer/state/unbound_slots.h"

#include <stdlib.h>

struct dc_unbound_slot {
    enum dc_group group;
    UINT slot;
    struct dc_lost_binding lost;
};

/* Returns how many there are. `slots` may be NULL. */
static size_t list_slots(struct dc_pipeline *pipeline, struct dc_unbound_slot *slots)
{
    size_t count = 0;
    for (enum dc_group group = 0; group < DC_GROUP_COUNT; group++) {
        for (UINT slot = 0; slot < pipeline->ends[group]; slot++) {
            if (dc_bound(pipeline, group, slot) || !dc_lost(pipeline, group, slot)->serial)
                continue;
            if (slots)
                slots[count] = (struct dc_unbound_slot){group, slot, *dc_lost(pipeline, group, slot)};
            count++;
        }
    }
    return count;
}

static void forget_slots(struct dc_context_state_record *state)
{
    free(state->unbound_slots);
    state->unbound_slots = NULL;
    state->unbound_count = 0;
}

void dc_save_unbound_slots(struct dc_pipeline *pipeline, struct dc_context_state_record *state)
{
    forget_slots(state);
    const size_t count = list_slots(pipeline, NULL);
    state->unbound_slots = count ? calloc(count, sizeof(*state->unbound_slots)) : NULL;
    if (state->unbound_slots)
        state->unbound_count = list_slots(pipeline, state->unbound_slots);
}

void dc_restore_unbound_slots(struct dc_pipeline *pipeline, struct dc_context_state_record *state)
{
    for (size_t i = 0; i < state->unbound_count; i++) {
        const struct dc_unbound_slot *each = &state->unbound_slots[i];
        const struct dc_record *bound = dc_bound(pipeline, each->group, each->slot);
        if (!bound || dc_is_kept_by_driver(&each->lost, bound))
            dc_lose_binding(pipeline, each->group, each->slot, each->lost);
    }
    dc_update_output_bits(pipeline);
    forget_slots(state);
}
