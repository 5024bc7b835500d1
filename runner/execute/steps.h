/* Every kind of step. A file that defines steps ends with a list of them. */
#ifndef RUNNER_EXECUTE_STEPS_H
#define RUNNER_EXECUTE_STEPS_H

#include "runner/load/step_type.h"

extern const struct vocabulary all_steps;

extern const struct step_type *const description_steps[];    /* resources/description.c */
extern const struct step_type *const support_steps[];        /* resources/support.c */
extern const struct step_type *const option_steps[];         /* resources/options.c */
extern const struct step_type *const fill_steps[];           /* contents/fill.c */
extern const struct step_type *const texel_check_steps[];    /* contents/texel_checks.c */
extern const struct step_type *const value_steps[];          /* contents/values.c */
extern const struct step_type *const model_steps[];          /* model/write.c */
extern const struct step_type *const prediction_steps[];     /* model/prediction.c */
extern const struct step_type *const mip_chain_steps[];      /* mips/chain_checks.c */
extern const struct step_type *const shape_steps[];          /* drawing/shapes.c */
extern const struct step_type *const snapshot_steps[];       /* drawing/snapshot.c */
extern const struct step_type *const probe_steps[];          /* probe/probe.c */
extern const struct step_type *const position_steps[];       /* msaa/positions.c */
extern const struct step_type *const quality_steps[];        /* msaa/quality.c */
extern const struct step_type *const resolve_steps[];        /* msaa/resolve.c */
extern const struct step_type *const sweep_steps[];          /* msaa/sweep.c */
extern const struct step_type *const built_in_steps[];       /* built_in.c */
extern const struct step_type *const device_steps[];         /* lifetimes/devices.c */
extern const struct step_type *const reference_steps[];      /* lifetimes/references.c */
extern const struct step_type *const thread_steps[];         /* lifetimes/threads.c */
extern const struct step_type *const swap_chain_steps[];     /* dxgi/swap_chain.c */
extern const struct step_type *const d3d12_query_steps[];    /* d3d12/queries.c */
extern const struct step_type *const d3d12_resource_steps[]; /* d3d12/resources.c */
extern const struct step_type *const d3d12_view_steps[];     /* d3d12/views.c */
extern const struct step_type *const d3d11_call_steps[];     /* generated/d3d11_calls.c */

#endif
