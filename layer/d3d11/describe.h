/* Asks an object for its description, so that one which the layer never saw created is checked too. */
#ifndef LAYER_D3D11_DESCRIBE_H
#define LAYER_D3D11_DESCRIBE_H

#include "layer/d3d11/track.h"
#include "layer/rules/binding/buffers.h"
#include "layer/rules/facts.h"

/* Fills `facts` and returns it, or returns NULL for a NULL resource. */
const struct dc_resource_facts *dc_describe_resource(ID3D11Resource *resource,
                                                     struct dc_resource_facts *facts);

/* The same, for a call that takes the resource as `format`. Only this one finds out about a back buffer. */
const struct dc_resource_facts *dc_describe_any_resource_as(ID3D11Resource *resource, DXGI_FORMAT format,
                                                            struct dc_resource_facts *facts);

/*
 * The same, but `facts` may be left unset, so use the result. A resource that the program created is no back
 * buffer, and the facts in its record will do.
 */
static ALWAYS_INLINE const struct dc_resource_facts *
dc_describe_resource_as(ID3D11Resource *resource, DXGI_FORMAT format, struct dc_resource_facts *facts)
{
    const struct dc_record *record = dc_find_record(resource);
    if (record && record->was_created && record->kind == DC_RECORD_RESOURCE)
        return &dc_resource_of(record)->facts;
    return dc_describe_any_resource_as(resource, format, facts);
}

/* The resource of any kind of view, or NULL for a NULL view. The caller releases it. */
ID3D11Resource *dc_viewed_resource(void *view);

/* For the buffer in element `index` of a Set call's array. False for NULL. */
static inline bool dc_describe_bound_buffer(struct dc_d3d11_device *device, ID3D11Buffer *buffer, UINT index,
                                            struct dc_bound_buffer *bound)
{
    const struct dc_resource_record *record = dc_track_resource(device, buffer);
    if (record)
        *bound = (struct dc_bound_buffer){buffer, index, &record->facts};
    return record != NULL;
}

#endif
