/* Faults in initial data and UpdateSubresource. A wrong pitch is never longer, so that it stays inside the
 * data. */
#include "runner/tests/faulty/byte_calls.h"

static UINT row_size(const struct byte_call *call)
{
    const struct builtin_surface *surface = &call->target->surfaces[call->target_subresource];
    return surface->width * surface->element_size;
}

static void ignores_the_initial_pitch_of_a_staging_texture(struct byte_call *call)
{
    if (call->method == BYTES_INITIAL && is_staging(call->target))
        call->data.SysMemPitch = row_size(call);
}

static void derives_the_initial_slice_pitch_from_the_rows(struct byte_call *call)
{
    if (call->method == BYTES_INITIAL)
        call->data.SysMemSlicePitch =
            call->data.SysMemPitch * call->target->surfaces[call->target_subresource].height;
}

static UINT32 without_stencil(UINT32 word)
{
    return word & 0x00ffffff;
}

static void drops_initial_stencil_after_the_first_mip(struct byte_call *call)
{
    if (call->method == BYTES_INITIAL && call->target->desc.Format == DXGI_FORMAT_R24G8_TYPELESS &&
        call->target_subresource % call->target->desc.MipLevels > 0) {
        move_correctly(call);
        alter_words(call, without_stencil);
    }
}

static void counts_the_pitch_in_whole_texels(struct byte_call *call)
{
    if (call->method == BYTES_UPDATE)
        call->data.SysMemPitch -= call->data.SysMemPitch % call->target->surfaces[0].element_size;
}

static void ignores_the_depth_pitch_of_a_box_with_whole_rows(struct byte_call *call)
{
    if (call->method == BYTES_UPDATE && call->has_box && call->box.left == 0)
        call->data.SysMemSlicePitch = call->data.SysMemPitch * (call->box.bottom - call->box.top);
}

static void ignores_a_box_that_is_rounded_up_to_a_block(struct byte_call *call)
{
    const UINT mip = call->target_subresource % call->target->desc.MipLevels;
    call->done = call->method == BYTES_UPDATE && call->has_box &&
                 call->box.right > dc_mip_size(call->target->desc.Width, mip);
}

static void keeps_the_length_in_16_bits(struct byte_call *call)
{
    if (call->method == BYTES_UPDATE && call->has_box)
        call->box.right = call->box.left + ((call->box.right - call->box.left) & UINT16_MAX);
}

static void writes_constants_from_the_start(struct byte_call *call)
{
    if (call->method == BYTES_UPDATE && call->target->desc.BindFlags == D3D11_BIND_CONSTANT_BUFFER) {
        call->box.right -= call->box.left;
        call->box.left = 0;
    }
}

static void reads_only_left_and_right_of_a_box_in_a_buffer(struct byte_call *call)
{
    if (call->method == BYTES_UPDATE && is_of_dimension(call->target, D3D11_RESOURCE_DIMENSION_BUFFER))
        call->box.bottom = call->box.back = 1;
}

static UINT32 with_opaque_alpha(UINT32 word)
{
    return word | 0x80008000;
}

static void takes_b5g5r5a1_for_a_format_without_alpha(struct byte_call *call)
{
    if (call->method == BYTES_UPDATE && call->target->desc.Format == DXGI_FORMAT_B5G5R5A1_UNORM) {
        move_correctly(call);
        alter_words(call, with_opaque_alpha);
    }
}

const struct fault update_faults[] = {
    FAULT(move_bytes, ignores_the_initial_pitch_of_a_staging_texture,
          "update.bytes.initial.pitch.padded.staging.r8_unorm"),
    FAULT(move_bytes, derives_the_initial_slice_pitch_from_the_rows, "update.bytes.format.3d.r8g8b8a8_unorm"),
    FAULT(move_bytes, drops_initial_stencil_after_the_first_mip, "update.bytes.format.depth.r24g8_typeless"),
    FAULT(move_bytes, counts_the_pitch_in_whole_texels, "update.bytes.pitch.r16_uint"),
    FAULT(move_bytes, ignores_the_depth_pitch_of_a_box_with_whole_rows, "update.bytes.box.3d.r8_unorm"),
    FAULT(move_bytes, ignores_a_box_that_is_rounded_up_to_a_block, "update.bytes.padded-box.bc1_unorm"),
    FAULT(move_bytes, keeps_the_length_in_16_bits, "update.bytes.large"),
    FAULT(move_bytes, writes_constants_from_the_start, "update.bytes.constant-buffer.part"),
    FAULT(move_bytes, reads_only_left_and_right_of_a_box_in_a_buffer,
          "update.bytes.empty-in-buffer.no-depth"),
    FAULT(move_bytes, takes_b5g5r5a1_for_a_format_without_alpha,
          "update.bytes.format.2d.11_1.b5g5r5a1_unorm"),
    {0},
};
