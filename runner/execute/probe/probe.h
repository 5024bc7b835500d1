/* A probe runs a list of inputs through a shader in one draw or dispatch, and judges the texel that each
 * gives. */
#ifndef RUNNER_EXECUTE_PROBE_PROBE_H
#define RUNNER_EXECUTE_PROBE_PROBE_H

#include "runner/base/text.h"
#include "runner/execute/contents/transfer.h"
#include "runner/execute/resources/objects.h"
#include "runner/judge/sampling/oracle.h"

/* cases/shaders/probe.vs_4_0.hlsl has these too. */
enum {
    PROBE_WIDTH = 64,
    MAX_PROBE_INPUTS = PROBE_WIDTH * PROBE_WIDTH,
    PROBE_INPUT_VALUES = 16,
    PROBE_INPUT_SLOT = 1,
};

union probe_input {
    float values[PROBE_INPUT_VALUES];
    uint32_t bits[PROBE_INPUT_VALUES];
    struct lookup lookup;
};

struct probe {
    const struct probe_type *type;
    const void *arguments;
    const struct object *shader; /* A pixel shader or a compute shader. */
    DXGI_FORMAT target_format;
    const struct dc_format *format; /* How the target's texels are read. */
    union probe_input *inputs;
    UINT count;
    bool has_bit_inputs; /* Only the first four of each input count, and they need not be floats. */

    /* Only for lookups: */
    bool binds_view;
    const struct object *view, *sampler; /* Either may be NULL. */
    struct sampling sampling;
    struct texture_bytes texels;
    bool writes_texels;
};

struct probe_type {
    struct step_type step;
    /* Makes the inputs from `arguments`, once the step's objects exist. */
    bool (*plan)(struct probe *probe, struct error *error);
    /* What stored_number() may give for each channel of an input's texel. */
    struct color_range (*accept)(struct probe *probe, UINT index);
    /* Gives the input to `input`, and may add to the words for the accepted and the actual result. */
    void (*describe)(const struct probe *probe, UINT index, const double result[CHANNEL_COUNT],
                     struct text *input, struct text *expected, struct text *actual);
    const char *cause;
};

#define PROBE_STEP(kind) .verb = "probe", .selector = "probe", .name = (kind), .run = run_probe

extern const struct probe_type lookup_probe, write_probe, input_probe;

/* For any probe step. Call probe_free() after a failure too. */
bool plan_probe(const struct step *step, struct probe *probe, struct error *error);
void probe_free(struct probe *probe);

void run_probe(struct execution *execution, const void *arguments);

/* The same on every system, though C libraries differ in how they print NaN and infinity. */
void add_probe_number(struct text *text, double number);

static inline UINT probe_rows(const struct probe *probe)
{
    return (probe->count + PROBE_WIDTH - 1) / PROBE_WIDTH;
}

/* submit.c: runs the probe and reads its target back. Ends the case and returns false if it cannot. */
bool submit_probe(struct execution *execution, const struct probe *probe, struct texture_bytes *results);

#endif
