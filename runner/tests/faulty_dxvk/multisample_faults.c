/* Faults in multisample shading. Each changes only pixels on an edge, or only one kind of load. */
#include "runner/tests/faulty_dxvk/fault.h"

enum {
    OPCODE_LD_MS = 46,
    OPCODE_DCL_INPUT_PS = 98,
    INTERPOLATION_SHIFT = 11,
    INTERPOLATION_BITS = 0xf << INTERPOLATION_SHIFT,
    /* In the extended token that holds an instruction's offsets. */
    OFFSET_V_BITS = 0xf << 13,
};

enum interpolation {
    LINEAR = 2,
    LINEAR_CENTROID = 3,
    LINEAR_SAMPLE = 6,
};

static void change_interpolation(const struct instruction *instruction, enum interpolation from,
                                 enum interpolation to)
{
    uint32_t *token = instruction->tokens;
    if (instruction->opcode == OPCODE_DCL_INPUT_PS &&
        (*token & INTERPOLATION_BITS) >> INTERPOLATION_SHIFT == from)
        *token = (*token & ~(uint32_t)INTERPOLATION_BITS) | (uint32_t)to << INTERPOLATION_SHIFT;
}

static void ignores_centroid(const struct instruction *instruction)
{
    change_interpolation(instruction, LINEAR_CENTROID, LINEAR);
}

static void takes_centroid_for_sample(const struct instruction *instruction)
{
    change_interpolation(instruction, LINEAR_CENTROID, LINEAR_SAMPLE);
}

static void takes_sample_for_centroid(const struct instruction *instruction)
{
    change_interpolation(instruction, LINEAR_SAMPLE, LINEAR_CENTROID);
}

static void never_extrapolates(const struct instruction *instruction)
{
    change_interpolation(instruction, LINEAR, LINEAR_CENTROID);
}

static void moves_ordinary_attributes_to_the_sample(const struct instruction *instruction)
{
    change_interpolation(instruction, LINEAR, LINEAR_SAMPLE);
}

static void drops_the_vertical_offset_of_a_load(const struct instruction *instruction)
{
    const bool is_extended = instruction->tokens[0] >> 31;
    const uint32_t kind_bits = 0x3f, offsets = 1;
    if (instruction->opcode == OPCODE_LD_MS && is_extended && (instruction->tokens[1] & kind_bits) == offsets)
        instruction->tokens[1] &= ~(uint32_t)OFFSET_V_BITS;
}

static void loads_past_the_last_slice_of_the_view(D3D11_SHADER_RESOURCE_VIEW_DESC *desc)
{
    if (desc->ViewDimension == D3D11_SRV_DIMENSION_TEXTURE2DMSARRAY)
        desc->Texture2DMSArray.ArraySize = UINT32_MAX;
}

static void needs_blending_for_alpha_to_coverage(D3D11_BLEND_DESC *desc)
{
    desc->AlphaToCoverageEnable = desc->AlphaToCoverageEnable && desc->RenderTarget[0].BlendEnable;
}

const struct fault multisample_faults[] = {
    FAULT(instruction, ignores_centroid, "msaa.centroid.edge.standard-4"),
    FAULT(instruction, takes_centroid_for_sample, "msaa.centroid.covered.standard-4"),
    FAULT(instruction, takes_sample_for_centroid, "msaa.shading.sample-attribute.standard-4"),
    FAULT(instruction, never_extrapolates, "msaa.shading.extrapolation.standard-4"),
    FAULT(instruction, moves_ordinary_attributes_to_the_sample, "msaa.shading.invariance.standard-4"),
    FAULT(instruction, drops_the_vertical_offset_of_a_load, "msaa.load.edges.standard-4"),
    FAULT(view, loads_past_the_last_slice_of_the_view, "msaa.load.slices.standard-4"),
    FAULT(blend, needs_blending_for_alpha_to_coverage, "msaa.alpha-to-coverage.ends.standard-4"),
    {0},
};
