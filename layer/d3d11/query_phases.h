/* Keeps track of what each context last did with each query. */
#ifndef LAYER_D3D11_QUERY_PHASES_H
#define LAYER_D3D11_QUERY_PHASES_H

#include "layer/d3d11/track.h"

/* `is_predicating` is left false. */
static inline struct dc_query_history dc_query_history(const struct dc_context *context,
                                                       const struct dc_query_record *query)
{
    struct dc_query_history history = {.type = query->desc.Query, .phase = DC_QUERY_UNKNOWN};
    if (context->uses.is_incomplete)
        return history;
    if (dc_context_is_deferred(context)) {
        const struct dc_use *use = dc_find_use(&context->uses, query->base.serial, 0);
        history.phase = use ? (enum dc_query_phase)use->phase : DC_QUERY_UNUSED;
    } else if (query->base.was_created || query->phase != DC_QUERY_UNUSED) {
        history.phase = query->phase;
    }
    return history;
}

static inline void dc_set_query_phase(struct dc_context *context, struct dc_query_record *query,
                                      enum dc_query_phase phase)
{
    if (!dc_context_is_deferred(context)) {
        query->phase = phase;
        return;
    }
    struct dc_use *use = dc_add_use(&context->uses, query->base.serial, query->base.object, 0);
    if (use)
        use->phase = (uint8_t)phase;
}

#endif
