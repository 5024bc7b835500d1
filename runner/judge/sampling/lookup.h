/* One texture instruction with its operands, laid out as the probe shaders in cases/shaders read it. */
#ifndef RUNNER_JUDGE_SAMPLING_LOOKUP_H
#define RUNNER_JUDGE_SAMPLING_LOOKUP_H

#include "runner/judge/sampling/view.h"

/* The shaders know these by number. */
enum instruction {
    INSTRUCTION_SAMPLE,
    INSTRUCTION_SAMPLE_BIAS,
    INSTRUCTION_SAMPLE_LEVEL,
    INSTRUCTION_SAMPLE_GRAD,
    INSTRUCTION_LOAD,
    INSTRUCTION_GET_DIMENSIONS,
    INSTRUCTION_SAMPLE_CMP,
    INSTRUCTION_SAMPLE_CMP_LEVEL_ZERO,
    INSTRUCTION_GATHER_CMP,
    INSTRUCTION_GATHER_RED,
    INSTRUCTION_GATHER_GREEN,
    INSTRUCTION_GATHER_BLUE,
    INSTRUCTION_GATHER_ALPHA,
};

struct lookup {
    float position[AXIS_COUNT]; /* A direction for a cube, and texels for Load. */
    float slice;
    float ddx[AXIS_COUNT]; /* Without SampleGrad, the shader moves `position` this far for each pixel. */
    float lod;             /* The bias for SampleBias, and the mip for Load and GetDimensions. */
    float ddy[AXIS_COUNT];
    float reference;
    float offset[AXIS_COUNT];
    float instruction;
};

static inline enum instruction instruction_of(const struct lookup *lookup)
{
    return (enum instruction)lookup->instruction;
}

static inline bool uses_gradients(enum instruction instruction)
{
    return instruction == INSTRUCTION_SAMPLE || instruction == INSTRUCTION_SAMPLE_BIAS ||
           instruction == INSTRUCTION_SAMPLE_GRAD || instruction == INSTRUCTION_SAMPLE_CMP;
}

static inline bool uses_sampler(enum instruction instruction)
{
    return instruction != INSTRUCTION_LOAD && instruction != INSTRUCTION_GET_DIMENSIONS;
}

static inline bool compares(enum instruction instruction)
{
    return instruction >= INSTRUCTION_SAMPLE_CMP && instruction <= INSTRUCTION_GATHER_CMP;
}

static inline bool gathers(enum instruction instruction)
{
    return instruction >= INSTRUCTION_GATHER_CMP;
}

#endif
