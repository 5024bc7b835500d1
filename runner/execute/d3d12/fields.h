/* How cases write Direct3D 12's descriptions. */
#ifndef RUNNER_EXECUTE_D3D12_FIELDS_H
#define RUNNER_EXECUTE_D3D12_FIELDS_H

#include "runner/load/field.h"

extern const struct object_kind d3d12_resource_kind;
extern const struct constants d3d12_view_dimension_constants;

/* A D3D12_RESOURCE_DESC. By default a single-sampled TEXTURE2D with one mip and one slice. */
extern const struct field d3d12_resource_fields[];

/* A D3D12_SHADER_RESOURCE_VIEW_DESC. In a member that is given, counts are -1 by default. */
extern const struct field d3d12_view_fields[];

#endif
