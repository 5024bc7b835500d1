/* Faults in copies. Most spare the copies to staging resources, so that the readback does not give them away.
 */
#include "runner/tests/faulty/byte_calls.h"

static bool is_copy(const struct byte_call *call)
{
    return (call->method == BYTES_COPY_REGION || call->method == BYTES_COPY_RESOURCE) &&
           !is_staging(call->target);
}

static bool is_box_copy(const struct byte_call *call)
{
    return is_copy(call) && call->has_box;
}

static void rounds_buffer_copies_up_to_4_bytes(struct byte_call *call)
{
    if (is_box_copy(call) && is_of_dimension(call->target, D3D11_RESOURCE_DIMENSION_BUFFER) &&
        call->box.right - call->box.left == 3)
        call->box.right++;
}

static void drops_the_tail_of_a_large_buffer(struct byte_call *call)
{
    if (is_copy(call) && !call->has_box && call->source->desc.Width > 1 << 16) {
        call->has_box = true;
        call->box = (D3D11_BOX){.right = call->source->desc.Width & ~3u, .bottom = 1, .back = 1};
    }
}

static void ignores_the_depth_offset_in_a_later_mip(struct byte_call *call)
{
    if (is_copy(call) && call->target_subresource > 0)
        call->z = 0;
}

static void ignores_the_offset_without_a_box(struct byte_call *call)
{
    if (is_copy(call) && !call->has_box)
        call->x = call->y = 0;
}

static void swaps_two_faces_of_a_cube_array(struct byte_call *call)
{
    const UINT mips = call->target->desc.MipLevels, slice = call->target_subresource / mips;
    if (is_copy(call) && call->method == BYTES_COPY_RESOURCE && (slice == 8 || slice == 9))
        call->source_subresource = (slice ^ 1) * mips + call->target_subresource % mips;
}

/* Two such copies restore the order, so a readback through CopyResource alone would pass. */
static void reverses_array_slices_in_every_whole_copy(struct byte_call *call)
{
    const UINT mips = call->target->desc.MipLevels, slice = call->target_subresource / mips;
    if (call->method == BYTES_COPY_RESOURCE)
        call->source_subresource =
            (call->target->desc.ArraySize - 1 - slice) * mips + call->target_subresource % mips;
}

static void skips_mips_smaller_than_a_block(struct byte_call *call)
{
    call->done = is_copy(call) && format_of(call->source)->kind == DC_KIND_COMPRESSED &&
                 dc_mip_size(call->source->desc.Width, call->source_subresource) < 2;
}

static void counts_the_offset_in_blocks_of_the_source(struct byte_call *call)
{
    if (is_copy(call) && format_of(call->source)->block.width == 4 &&
        format_of(call->target)->block.width == 1)
        call->y /= 4;
}

static void copies_an_overlap_row_by_row(struct byte_call *call)
{
    if (!is_box_copy(call) || call->source != call->target)
        return;
    const D3D11_BOX box = call->box;
    for (UINT row = box.top; row < box.bottom; row++, call->y++) {
        call->box.top = row;
        call->box.bottom = row + 1;
        move_correctly(call);
    }
}

static void takes_an_empty_depth_range_as_one_slice(struct byte_call *call)
{
    if (is_box_copy(call) && call->box.front == call->box.back)
        call->box.back++;
}

static UINT32 quiet_nan(UINT32 word)
{
    return (word & 0x7f800000) == 0x7f800000 && word & 0x007fffff ? word | 0x00400000 : word;
}

static void quiets_signalling_nans(struct byte_call *call)
{
    if (is_copy(call) && call->target->desc.Format == DXGI_FORMAT_R32_FLOAT) {
        move_correctly(call);
        alter_words(call, quiet_nan);
    }
}

static UINT32 raise_lowest_snorm(UINT32 word)
{
    return (word & 0xffff) == 0x8000 ? word + 1 : word;
}

static void passes_snorm_through_float(struct byte_call *call)
{
    if (is_copy(call) && call->target->desc.Format == DXGI_FORMAT_R16G16_SNORM) {
        move_correctly(call);
        alter_words(call, raise_lowest_snorm);
    }
}

static UINT32 without_top_stencil_bit(UINT32 word)
{
    return word & 0x7fffffff;
}

static void loses_a_stencil_bit(struct byte_call *call)
{
    if (is_copy(call) && call->target->desc.Format == DXGI_FORMAT_D24_UNORM_S8_UINT) {
        move_correctly(call);
        alter_words(call, without_top_stencil_bit);
    }
}

static void leaves_out_the_last_sample(struct byte_call *call)
{
    const D3D11_TEXTURE2D_DESC *desc = &call->target->desc;
    if (is_copy(call) && desc->SampleDesc.Count > 1) {
        call->has_box = true;
        call->box =
            (D3D11_BOX){.right = desc->Width, .bottom = desc->Height, .back = desc->SampleDesc.Count - 1};
    }
}

static void ignores_copies_from_dynamic_to_dynamic(struct byte_call *call)
{
    call->done = is_copy(call) && call->source->desc.Usage == D3D11_USAGE_DYNAMIC &&
                 call->target->desc.Usage == D3D11_USAGE_DYNAMIC;
}

static UINT32 zero(UINT32 word)
{
    (void)word;
    return 0;
}

static void takes_no_overwrite_for_discard(struct byte_call *call)
{
    if (is_copy(call) && call->flags == D3D11_COPY_NO_OVERWRITE)
        alter_words(call, zero);
}

const struct fault copy_faults[] = {
    FAULT(move_bytes, rounds_buffer_copies_up_to_4_bytes,
          "copy.bytes.region.buffer.copysubresourceregion.index_buffer"),
    FAULT(move_bytes, drops_the_tail_of_a_large_buffer, "copy.bytes.resource.buffer.65541"),
    FAULT(move_bytes, ignores_the_depth_offset_in_a_later_mip,
          "copy.bytes.region.3d.copysubresourceregion1.r8_unorm"),
    FAULT(move_bytes, ignores_the_offset_without_a_box, "copy.bytes.region.1d.r8_unorm"),
    FAULT(move_bytes, swaps_two_faces_of_a_cube_array, "copy.bytes.resource.array.cube-array.r8_unorm"),
    FAULT(move_bytes, reverses_array_slices_in_every_whole_copy,
          "copy.bytes.resource.array.2d-array.r8_unorm"),
    FAULT(move_bytes, skips_mips_smaller_than_a_block, "copy.bytes.blocks.small-mips.default.bc1_unorm"),
    FAULT(move_bytes, counts_the_offset_in_blocks_of_the_source,
          "copy.bytes.blocks.to-texels.bc3.shader_resource"),
    FAULT(move_bytes, copies_an_overlap_row_by_row, "copy.bytes.within.overlap.2d.default"),
    FAULT(move_bytes, takes_an_empty_depth_range_as_one_slice,
          "copy.bytes.region.empty.copysubresourceregion"),
    FAULT(move_bytes, quiets_signalling_nans, "copy.bytes.special-values.r32_float"),
    FAULT(move_bytes, passes_snorm_through_float, "copy.bytes.special-values.r16g16_snorm"),
    FAULT(move_bytes, loses_a_stencil_bit, "copy.bytes.depth.between.11_0.d24_unorm_s8_uint"),
    FAULT(move_bytes, leaves_out_the_last_sample, "copy.bytes.multisampled.resource.r8g8b8a8_unorm"),
    FAULT(move_bytes, ignores_copies_from_dynamic_to_dynamic, "copy.bytes.usages.2d.dynamic.dynamic"),
    FAULT(move_bytes, takes_no_overwrite_for_discard, "copy.bytes.flags.buffer"),
    {0},
};
