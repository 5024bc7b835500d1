#include "runner/execute/steps.h"

#include "runner/execute/d3d12/d3d12_steps.h"

const struct step_type *const d3d12_steps[] = {
    &create_heap_step,       &create_committed_step,    &create_placed_step,         &create_reserved_step,
    &d3d12_description_step, &d3d12_quality_query_step, &require_d3d12_samples_step, &require_tiled_tier_step,
    &create_d3d12_view_step, &create_minmip_view_step,  &check_minmip_view_step,     NULL,
};
