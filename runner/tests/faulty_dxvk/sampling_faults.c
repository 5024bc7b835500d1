/* Faults in texture sampling, most of them too small to notice in a picture. */
#include "runner/tests/faulty_dxvk/fault.h"

#include <math.h>

enum {
    OPCODE_SAMPLE_C = 70,
    OPCODE_SAMPLE_C_LZ = 71,
    OPCODE_GATHER4 = 109,
};

static void keeps_four_bits_of_the_bias(D3D11_SAMPLER_DESC *desc)
{
    desc->MipLODBias = floorf(desc->MipLODBias * 16) / 16;
}

static void limits_the_bias_to_15(D3D11_SAMPLER_DESC *desc)
{
    desc->MipLODBias = fminf(desc->MipLODBias, 15);
}

static void keeps_four_bits_of_min_lod(D3D11_SAMPLER_DESC *desc)
{
    desc->MinLOD = floorf(desc->MinLOD * 16) / 16;
}

static void clamps_before_the_bias(D3D11_SAMPLER_DESC *desc)
{
    desc->MinLOD += desc->MipLODBias;
    desc->MaxLOD += desc->MipLODBias;
}

/* OpenGL's way to turn mips off, which still tells minification from magnification. */
static void minifies_under_a_max_lod_of_zero(D3D11_SAMPLER_DESC *desc)
{
    desc->MaxLOD = desc->MaxLOD == 0 ? 0.25F : desc->MaxLOD;
}

static void minifies_with_the_magnification_filter(D3D11_SAMPLER_DESC *desc)
{
    if (desc->Filter >> D3D11_MAG_FILTER_SHIFT & 1)
        desc->Filter |= 1 << D3D11_MIN_FILTER_SHIFT;
}

static void mirrors_more_than_once(D3D11_SAMPLER_DESC *desc)
{
    if (desc->AddressU == D3D11_TEXTURE_ADDRESS_MIRROR_ONCE)
        desc->AddressU = D3D11_TEXTURE_ADDRESS_MIRROR;
}

static void addresses_w_as_v(D3D11_SAMPLER_DESC *desc)
{
    desc->AddressW = desc->AddressV;
}

static void keeps_four_bits_of_the_border(D3D11_SAMPLER_DESC *desc)
{
    for (size_t i = 0; i < 4; i++)
        desc->BorderColor[i] = roundf(desc->BorderColor[i] * 15) / 15;
}

static void takes_the_border_as_bgra(D3D11_SAMPLER_DESC *desc)
{
    const float red = desc->BorderColor[0];
    desc->BorderColor[0] = desc->BorderColor[2];
    desc->BorderColor[2] = red;
}

static void fails_equal_depths(D3D11_SAMPLER_DESC *desc)
{
    if (desc->ComparisonFunc == D3D11_COMPARISON_LESS_EQUAL)
        desc->ComparisonFunc = D3D11_COMPARISON_LESS;
}

static void does_not_filter_comparisons(D3D11_SAMPLER_DESC *desc)
{
    if (desc->Filter & D3D11_COMPARISON_FILTERING_BIT)
        desc->Filter = D3D11_FILTER_COMPARISON_MIN_MAG_MIP_POINT;
}

static void reads_past_the_last_mip_of_the_view(D3D11_SHADER_RESOURCE_VIEW_DESC *desc)
{
    if (desc->ViewDimension == D3D11_SRV_DIMENSION_TEXTURE2D)
        desc->Texture2D.MipLevels = UINT32_MAX;
}

static void clamps_the_slice_to_the_resource(D3D11_SHADER_RESOURCE_VIEW_DESC *desc)
{
    if (desc->ViewDimension == D3D11_SRV_DIMENSION_TEXTURE2DARRAY)
        desc->Texture2DArray.ArraySize = UINT32_MAX;
}

static void ignores_the_first_cube(D3D11_SHADER_RESOURCE_VIEW_DESC *desc)
{
    if (desc->ViewDimension == D3D11_SRV_DIMENSION_TEXTURECUBEARRAY)
        desc->TextureCubeArray.First2DArrayFace = 0;
}

static void does_not_decode_srgb_views(D3D11_SHADER_RESOURCE_VIEW_DESC *desc)
{
    if (desc->Format == DXGI_FORMAT_R8G8B8A8_UNORM_SRGB)
        desc->Format = DXGI_FORMAT_R8G8B8A8_UNORM;
}

static void loads_one_element_past_the_view(D3D11_SHADER_RESOURCE_VIEW_DESC *desc)
{
    if (desc->ViewDimension == D3D11_SRV_DIMENSION_BUFFER && desc->Buffer.FirstElement)
        desc->Buffer.NumElements++;
}

static void does_not_encode_srgb_targets(D3D11_TEXTURE2D_DESC *desc)
{
    if (desc->Format == DXGI_FORMAT_B8G8R8X8_UNORM_SRGB)
        desc->Format = DXGI_FORMAT_B8G8R8X8_UNORM;
}

/* An extended token of type 1 has the offsets, with that of u in bits 9 to 12. */
static void limits_offsets_to_minus_7(const struct instruction *instruction)
{
    uint32_t *extended = &instruction->tokens[1];
    if (instruction->tokens[0] >> 31 && (*extended & 0x3f) == 1 && (*extended >> 9 & 15) == 8)
        *extended |= 1 << 9;
}

static void takes_gradients_at_level_zero(const struct instruction *instruction)
{
    if (instruction->opcode == OPCODE_SAMPLE_C_LZ)
        instruction->tokens[0] -= OPCODE_SAMPLE_C_LZ - OPCODE_SAMPLE_C;
}

/* The sampler is the last operand. It has an index, and selects the channel in bits 4 and 5. */
static void gathers_blue_for_alpha(const struct instruction *instruction)
{
    if (instruction->opcode == OPCODE_GATHER4 && (instruction->tokens[instruction->length - 2] >> 4 & 3) == 3)
        instruction->tokens[instruction->length - 2] ^= 1 << 4;
}

static void has_no_transparent_bc1_texels(const struct upload *upload)
{
    for (uint8_t *block = upload->bytes;
         upload->format == DXGI_FORMAT_BC1_UNORM && block < upload->bytes + upload->size; block += 8) {
        const bool has_three_colors = (block[0] | block[1] << 8) <= (block[2] | block[3] << 8);
        for (size_t row = 4; has_three_colors && row < 8; row++)
            block[row] &= (uint8_t) ~(block[row] >> 1 & 0x55);
    }
}

static void misreads_the_lowest_snorm_code(const struct upload *upload)
{
    for (size_t i = 0; upload->format == DXGI_FORMAT_R8_SNORM && i < upload->size; i++)
        upload->bytes[i] = upload->bytes[i] == 0x80 ? 0x82 : upload->bytes[i];
}

static void filters_16_bits_as_12(const struct upload *upload)
{
    for (size_t i = 0; upload->format == DXGI_FORMAT_R16_UNORM && i < upload->size; i += 2)
        upload->bytes[i] &= 0xf0;
}

static bool skips_the_mips_of_a_bound_view(ID3D11DeviceContext *context, ID3D11ShaderResourceView *view)
{
    ID3D11ShaderResourceView *bound = NULL;
    ID3D11DeviceContext_PSGetShaderResources(context, 0, 1, &bound);
    const bool is_bound = bound == view;
    dc_release(bound);
    return is_bound;
}

const struct fault sampling_faults[] = {
    FAULT(sampler, keeps_four_bits_of_the_bias, "sampling.mip.sampler-bias.samplelevel.fraction"),
    FAULT(sampler, limits_the_bias_to_15, "sampling.mip.sampler-bias.sample.highest"),
    FAULT(sampler, keeps_four_bits_of_min_lod, "sampling.mip.clamp.fractions.blended"),
    FAULT(sampler, clamps_before_the_bias, "sampling.mip.clamp.biased.blended"),
    FAULT(sampler, minifies_under_a_max_lod_of_zero, "sampling.mip.magnification.max.linear-mag"),
    FAULT(sampler, minifies_with_the_magnification_filter,
          "sampling.filter.mode.min_point_mag_linear_mip_point"),
    FAULT(sampler, mirrors_more_than_once, "sampling.address.odd-size.mirror_once"),
    FAULT(sampler, addresses_w_as_v, "sampling.address.w.texture3d.mirror"),
    FAULT(sampler, keeps_four_bits_of_the_border, "sampling.border.color.any"),
    FAULT(sampler, takes_the_border_as_bgra, "sampling.border.format.b8g8r8a8_unorm"),
    FAULT(sampler, fails_equal_depths, "sampling.compare.function.less_equal"),
    FAULT(sampler, does_not_filter_comparisons, "sampling.compare.format.d16"),
    FAULT(view, reads_past_the_last_mip_of_the_view, "sampling.mip.view.texture2d"),
    FAULT(view, clamps_the_slice_to_the_resource, "sampling.filter.slice.texture2d-array.any"),
    FAULT(view, ignores_the_first_cube, "sampling.filter.slice.texturecube-array.any"),
    FAULT(view, does_not_decode_srgb_views, "sampling.filter.cast.r8g8b8a8_unorm_srgb"),
    FAULT(view, loads_one_element_past_the_view, "sampling.load.outside.element"),
    FAULT(texture, does_not_encode_srgb_targets, "sampling.target.convert.float.b8g8r8x8_unorm_srgb"),
    FAULT(instruction, limits_offsets_to_minus_7, "sampling.offset.sample.texture2d.wrap"),
    FAULT(instruction, takes_gradients_at_level_zero, "sampling.compare.mips.point"),
    FAULT(instruction, gathers_blue_for_alpha, "sampling.gather.shape.texture2d"),
    FAULT(upload, has_no_transparent_bc1_texels, "sampling.blocks.decode.bc1_unorm"),
    FAULT(upload, misreads_the_lowest_snorm_code, "sampling.read.texture.float.r8_snorm"),
    FAULT(upload, filters_16_bits_as_12, "sampling.read.filtered.r16_unorm"),
    FAULT(skips_mips, skips_the_mips_of_a_bound_view, "sampling.generated.bound"),
    {0},
};
