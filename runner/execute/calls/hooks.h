/* The hand-written additions to generated calls. tools/generator/d3d11.toml says which methods use them. */
#ifndef RUNNER_EXECUTE_CALLS_HOOKS_H
#define RUNNER_EXECUTE_CALLS_HOOKS_H

#include "runner/execute/calls/call.h"

/* resource_creation.c: limits the size, lays out the initial data, and records the description. */
extern const struct call_hooks buffer_creation_hooks, texture1d_creation_hooks, texture2d_creation_hooks,
    texture3d_creation_hooks;

/* pInitialData has fields of its own, since its pitches have defaults and its pointers are data. */
extern const struct field initial_data_element;
extern const struct shorthand initial_data_shorthands[];
#define INITIAL_DATA_FIELD                                                                                   \
    .kind = FIELD_ARRAY, .element = &initial_data_element, .shorthands = initial_data_shorthands,            \
    .nullable = true

/* view_creation.c: records what the view covers. */
extern const struct call_hooks shader_view_creation_hooks, target_view_creation_hooks;

/* sampling_state.c: records what a probe must know of a sampler and of a resource's clamp. */
extern const struct call_hooks sampler_creation_hooks, min_lod_hooks;

/* subresource_data.c: gives the pitches their defaults, and the data the size that they imply. */
extern const struct call_hooks subresource_write_hooks, subresource_read_hooks;

/* device_changes.c: keeps the device from being used for another case. */
extern const struct call_hooks state_swap_hooks, exception_mode_hooks;

#endif
