/* Where one device's findings go: stderr, the debugger, files, a callback. Safe from any thread. */
#ifndef LAYER_OUTPUT_OUTPUT_H
#define LAYER_OUTPUT_OUTPUT_H

#include "layer/rules/findings.h"

struct dc_output;

/* Reads `options`, which may be NULL, and the environment. NULL if out of memory, which it reports. */
struct dc_output *dc_output_open(const struct d3dconform_options *options);

/* Both write the summary, if the layer was announced and it is still owed. Failing that, the exit does. */
void dc_output_close(struct dc_output *output);
/* For an output whose device now reports to `successor` (NULL if not known). It must still be closed. */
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

/* `call` is a literal and `object` a debug name or "". Call it before forwarding, with no lock held. */
void dc_output_report(struct dc_output *output, const char *call, const char *object,
                      const struct dc_findings *findings);

/* The same, to one output for the process, which only the environment sets up. Says whether that enforces. */
bool dc_report_without_device(const char *call, const char *object, const struct dc_findings *findings);

#endif
