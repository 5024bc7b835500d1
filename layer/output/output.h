/* Where one device's findings go: stderr, the debugger, files, a callback. Safe from any thread. */
#ifndef LAYER_OUTPUT_OUTPUT_H
#define LAYER_OUTPUT_OUTPUT_H

#include "layer/platform/language.h"
#include "layer/rules/catalogue.h"

struct dc_output;

/* Reads `options`, which may be NULL, and the environment. NULL if out of memory, which it reports. */
struct dc_output *dc_output_open(const struct d3dconform_options *options);

/* Writes the summary of an announced output. If it is never closed, that happens as the process exits. */
void dc_output_close(struct dc_output *output);

/* Writes the summary now, as the device has moved to `successor` (NULL if not known). Close it later too. */
void dc_output_retire(struct dc_output *output, const struct dc_output *successor);

bool dc_output_enforces(const struct dc_output *output);

/* A D3D_FEATURE_LEVEL, or 0 for none. */
unsigned dc_output_portability_level(const struct dc_output *output);

bool dc_output_mutes(const struct dc_output *output, enum dc_rule_id rule);

/* Whether the user asked for breakpoints, with or without a debugger. */
bool dc_output_breaks(const struct dc_output *output);

/*
 * Writes the line that confirms that the layer is checking `subject`, such as "Direct3D 12". `device` is the
 * ID3D11Device or ID3D12Device, or NULL for Direct3D 12 calls that have none.
 */
void dc_output_announce(struct dc_output *output, const char *subject, void *device);

/* Says what the layer itself could not do. With a NULL `output`, the environment names the logs. */
PRINTF_LIKE(2) void dc_output_problem(struct dc_output *output, const char *format, ...);

/* The process's one output for calls on unattached devices, set up by the environment. NULL if out of memory.
 */
struct dc_output *dc_output_without_device(void);

#endif
