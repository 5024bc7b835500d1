/* Makes lookups from the ranges that a case gives for their operands. */
#ifndef RUNNER_JUDGE_SAMPLING_LOOKUP_LIST_H
#define RUNNER_JUDGE_SAMPLING_LOOKUP_LIST_H

#include "layer/api/constants.h"
#include "runner/judge/sampling/lookup.h"

/* One number, the two ends of a range, or those and a step. With no numbers, the operand has its default. */
struct operand_range {
    const double *numbers;
    uint32_t count;
};

enum operand {
    /* Normalised, also for Load. On a cube, u and v lie within `face`. */
    OPERAND_U,
    OPERAND_V,
    OPERAND_W,
    OPERAND_OFFSET_U,
    OPERAND_OFFSET_V,
    OPERAND_OFFSET_W,
    OPERAND_FACE,
    OPERAND_SLICE,
    OPERAND_LOD, /* Or the log2 of the longer gradient's length in texels, or a mip. */
    OPERAND_BIAS,
    OPERAND_REFERENCE,
    OPERAND_ANISOTROPY, /* How many times longer one gradient is than the other, which is perpendicular. */
    OPERAND_ANGLE,      /* Of the longer gradient, in degrees. */
    OPERAND_COUNT
};

struct lookup_group {
    const enum instruction *instructions; /* They take turns. */
    uint32_t instruction_count;
    uint32_t count;
    bool every_texel; /* Loads each texel of the view instead. */
    struct operand_range operands[OPERAND_COUNT];
};

/* As HLSL names them. */
extern const struct dc_constants instruction_names;

size_t lookup_count(const struct sampled_view *view, const struct lookup_group *group);

/* Writes lookup_count() lookups. */
void make_lookups(const struct sampled_view *view, const struct lookup_group *group, uint64_t *random,
                  struct lookup *lookups);

#endif
