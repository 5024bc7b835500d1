/* Checks of ResolveSubresource. */
#ifndef LAYER_RULES_RESOLVE_H
#define LAYER_RULES_RESOLVE_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

struct dc_resolve_facts {
    const struct dc_resource_facts *destination; /* NULL for a NULL resource, as is `source`. */
    UINT destination_subresource;
    const struct dc_resource_facts *source;
    UINT source_subresource;
    bool is_same_resource;
    DXGI_FORMAT format;
};

void dc_check_resolve(const struct dc_resolve_facts *resolve, struct dc_findings *findings);

#endif
