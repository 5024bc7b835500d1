#include "runner/execute/steps.h"

static const struct step_type *const *const groups[] = {
    description_steps, support_steps,
    option_steps,      fill_steps,
    texel_check_steps, mip_chain_steps,
    shape_steps,       snapshot_steps,
    position_steps,    quality_steps,
    resolve_steps,     sweep_steps,
    d3d12_query_steps, d3d12_resource_steps,
    d3d12_view_steps,  value_steps,
    model_steps,       probe_steps,
    prediction_steps,  built_in_steps,
    device_steps,      reference_steps,
    thread_steps,      swap_chain_steps,
    d3d11_call_steps,  NULL,
};

const struct vocabulary all_steps = {groups};
