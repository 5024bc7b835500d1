/* The rules of the copies between resources. */
#ifndef LAYER_RULES_TRANSFER_COPY_H
#define LAYER_RULES_TRANSFER_COPY_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

struct dc_copy_facts {
    const struct dc_resource_facts *destination, *source; /* Each is NULL if its argument is. */
    bool is_same_resource;
    /* The rest is only for CopySubresourceRegion. */
    UINT destination_subresource, source_subresource;
    UINT x, y, z;
    const D3D11_BOX *box; /* May be NULL. */
    UINT flags;
};

void dc_check_copy_resource(const struct dc_device_facts *device, const struct dc_copy_facts *copy,
                            struct dc_findings *findings);
void dc_check_copy_region(const struct dc_device_facts *device, const struct dc_copy_facts *copy,
                          struct dc_findings *findings);

/* `destination` and `view` are NULL if their arguments are. */
void dc_check_copy_structure_count(const D3D11_BUFFER_DESC *destination, UINT offset,
                                   const D3D11_UNORDERED_ACCESS_VIEW_DESC *view,
                                   struct dc_findings *findings);

#endif
