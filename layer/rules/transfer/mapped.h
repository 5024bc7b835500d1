/* Checks that depend on which subresources are mapped. */
#ifndef LAYER_RULES_TRANSFER_MAPPED_H
#define LAYER_RULES_TRANSFER_MAPPED_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* What one context has done with a subresource. */
struct dc_map_history {
    const struct dc_resource_facts *resource;
    UINT subresource;
    bool is_mapped;
    bool is_deferred;
    bool was_discarded; /* By a deferred context, in its present command list. */
};

void dc_check_map_order(const struct dc_map_history *history, D3D11_MAP type, struct dc_findings *findings);
void dc_check_unmap_order(const struct dc_map_history *history, struct dc_findings *findings);

/* For a copy, an update, a clear or the like. */
void dc_check_use_while_mapped(const struct dc_map_history *history, const struct dc_location *location,
                               struct dc_findings *findings);

/* For a draw or a dispatch. `location` is the slot. */
void dc_check_bound_while_mapped(const struct dc_map_history *history, const struct dc_location *location,
                                 struct dc_findings *findings);

void dc_check_mapped_at_finish(const struct dc_map_history *history, struct dc_findings *findings);

#endif
