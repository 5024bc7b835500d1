/* Where one device's findings go: stderr, the debugger, files, a callback. Safe from any thread. */
#ifndef LAYER_OUTPUT_OUTPUT_H
#define LAYER_OUTPUT_OUTPUT_H

#include "layer/rules/findings.h"

struct dc_output;

/* Reads `options`, which may be NULL, and the environment. NULL if out of memory, which it reports. */
struct dc_output *dc_output_open(const struct d3dconform_options *options);

/* Writes the summary once, if the layer was announced. Closing does so too, and failing that the exit. */
void dc_output_sum_up(struct dc_output *output);
void dc_output_close(struct dc_output *output);

bool dc_output_enforces(const struct dc_output *output);

/* A D3D_FEATURE_LEVEL, or 0 for none. */
unsigned dc_output_portability_level(const struct dc_output *output);

bool dc_output_mutes(const struct dc_output *output, enum dc_rule_id rule);

/* Writes the line that confirms that the layer is checking `subject`, such as "a Direct3D 12 device". */
void dc_output_announce(struct dc_output *output, const char *subject);

/* Says, once in a process, what the layer itself could not do. `output` may be NULL. */
PRINTF_LIKE(2) void dc_output_problem(struct dc_output *output, const char *format, ...);

/* `call` is a literal and `object` a debug name or "". Call it before forwarding, with no lock held. */
void dc_output_report(struct dc_output *output, const char *call, const char *object,
                      const struct dc_findings *findings);

/* The same, to one output for the process, which only the environment sets up. Says whether that enforces. */
bool dc_report_without_device(const char *call, const char *object, const struct dc_findings *findings);

#endif
