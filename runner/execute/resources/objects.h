/* What the runner knows of the resources and views that a case has created. */
#ifndef RUNNER_EXECUTE_RESOURCES_OBJECTS_H
#define RUNNER_EXECUTE_RESOURCES_OBJECTS_H

#include "layer/rules/facts.h"
#include "runner/execute/generated/d3d11_fields.h"
#include "runner/judge/texel.h"
#include "runner/load/scope.h"

/* Records say what the case asked for, so that no verdict rests on the GetDesc of the driver under test. */
struct resource_record {
    struct dc_resource_facts description; /* MipLevels 0 has become the full chain. */
    struct user_data content;             /* For steps that remember the texels. */
    float min_lod;
};

/* Defaults are filled in, and the ranges end within the resource. */
struct view_record {
    struct object *resource;
    DXGI_FORMAT format;
    UINT first_mip;
    UINT mip_count;
    UINT first_slice;
    UINT slice_count;
    bool is_cube;
    D3D11_SRV_DIMENSION dimension;     /* UNKNOWN for the default view. */
    UINT first_element, element_count; /* Of a buffer. */
};

struct target_record {
    struct object *resource;
    DXGI_FORMAT format;
    struct image samples; /* What was last drawn as noise, a depth slice for each sample. Owned. */
};

void record_resource(struct object *resource, const struct dc_resource_facts *description);

/* `desc` is NULL for the default view. */
void record_view(struct object *view, struct object *resource, const D3D11_SHADER_RESOURCE_VIEW_DESC *desc);
void record_target(struct object *view, struct object *resource, const D3D11_RENDER_TARGET_VIEW_DESC *desc);

static inline struct resource_record *resource_record(const struct object *resource)
{
    return resource->user_data.data;
}

static inline const struct view_record *view_record(const struct object *view)
{
    return view->user_data.data;
}

static inline struct target_record *target_record(const struct object *view)
{
    return view->user_data.data;
}

#endif
