/* The step types of this folder. */
#ifndef RUNNER_EXECUTE_D3D12_D3D12_STEPS_H
#define RUNNER_EXECUTE_D3D12_D3D12_STEPS_H

#include "runner/load/step_type.h"

extern const struct object_kind d3d12_resource_kind;

extern const struct step_type create_heap_step;
extern const struct step_type create_committed_step;
extern const struct step_type create_placed_step;
extern const struct step_type create_reserved_step;
extern const struct step_type d3d12_description_step;

extern const struct step_type d3d12_quality_query_step;
extern const struct step_type require_d3d12_samples_step;
extern const struct step_type require_tiled_tier_step;

extern const struct step_type create_d3d12_view_step;
extern const struct step_type create_minmip_view_step;
extern const struct step_type check_minmip_view_step;

#endif
