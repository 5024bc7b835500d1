/* Values for a shader to write to a target or store to a UAV, and what the format may make of them (3.2). */
#ifndef RUNNER_JUDGE_SAMPLING_WRITES_H
#define RUNNER_JUDGE_SAMPLING_WRITES_H

#include "runner/judge/sampling/view.h"

enum written_values {
    WRITES_EXACT,
    WRITES_INEXACT,      /* Values between two codes, unless the format is of integers. */
    WRITES_OUT_OF_RANGE, /* Also infinities, unless the format is of integers. */
};

UINT write_count(enum written_values values);

/* The bits of the shader's output: a float, unless the format is of integers. The channel may be absent. */
uint32_t written_bits(const struct dc_format *format, unsigned channel, enum written_values values,
                      UINT index, uint64_t *random);

double value_of_written_bits(const struct dc_format *format, uint32_t bits);

/* As stored_number() gives it. */
struct interval accepted_write(const struct dc_format *format, unsigned channel, double value);

/* A channel's code, or its value in a float format. 0 if the channel is absent. */
double stored_number(const struct dc_format *format, const uint8_t *texel, unsigned channel);

#endif
