/* Faults in Map. */
#include "runner/tests/faulty/byte_calls.h"

static bool is_map(const struct byte_call *call, D3D11_MAP type)
{
    return call->method == BYTES_MAP && call->flags == (UINT)type;
}

static void takes_write_for_discard(struct byte_call *call)
{
    if (is_map(call, D3D11_MAP_WRITE))
        memset(call->mapped->pData, 0, call->mapped->RowPitch);
}

static void gives_new_memory_for_no_overwrite(struct byte_call *call)
{
    if (is_map(call, D3D11_MAP_WRITE_NO_OVERWRITE))
        memset(call->mapped->pData, 0, call->target->desc.Width);
}

static void reports_packed_rows_for_a_discard(struct byte_call *call)
{
    if (is_map(call, D3D11_MAP_WRITE_DISCARD))
        call->mapped->RowPitch = call->target->surfaces[0].width * call->target->surfaces[0].element_size;
}

/* Writes and reads agree with each other, so only a copy shows it. */
static void derives_the_depth_pitch_of_a_later_mip(struct byte_call *call)
{
    if (call->method == BYTES_MAP && call->target_subresource > 0)
        call->mapped->DepthPitch =
            call->mapped->RowPitch * call->target->surfaces[call->target_subresource].height;
}

static void leaves_out_the_depth_pitch_of_a_2d_texture(struct byte_call *call)
{
    if (call->method == BYTES_MAP && call->target->surfaces[call->target_subresource].layers == 1)
        call->mapped->DepthPitch = call->mapped->RowPitch;
}

static void counts_the_row_pitch_in_blocks(struct byte_call *call)
{
    if (call->method == BYTES_MAP && call->target->desc.Format == DXGI_FORMAT_BC4_SNORM)
        call->mapped->RowPitch /= format_of(call->target)->block.bytes;
}

static void packs_small_mips_without_alignment(struct byte_call *call)
{
    static _Alignas(16) BYTE memory[32];
    if (call->method == BYTES_MAP && call->target_subresource == 2 && call->target->desc.Width == 4)
        call->mapped->pData = memory + 8;
}

static void uploads_only_the_first_depth_slice_of_a_dynamic_texture(struct byte_call *call)
{
    const struct builtin_surface *surface = &call->target->surfaces[0];
    D3D11_MAPPED_SUBRESOURCE mapped;
    if (call->method != BYTES_UNMAP || call->target->desc.Usage != D3D11_USAGE_DYNAMIC ||
        surface->layers < 2 ||
        FAILED(correct_context->Map(call->context, (void *)call->target, 0, D3D11_MAP_WRITE, 0, &mapped)))
        return;
    memset((BYTE *)mapped.pData + mapped.DepthPitch, 0, (size_t)mapped.DepthPitch * (surface->layers - 1));
}

const struct fault map_faults[] = {
    FAULT(move_bytes, takes_write_for_discard, "map.bytes.staging.2d.write"),
    FAULT(move_bytes, gives_new_memory_for_no_overwrite,
          "map.bytes.no-overwrite.geometry.11_0.vertex_buffer"),
    FAULT(move_bytes, reports_packed_rows_for_a_discard, "map.bytes.discard.formats.r8_unorm"),
    FAULT(move_bytes, derives_the_depth_pitch_of_a_later_mip, "map.bytes.pitches.3d.r8g8b8a8_unorm"),
    FAULT(move_bytes, leaves_out_the_depth_pitch_of_a_2d_texture, "map.bytes.depth-pitch.r8g8b8a8_unorm"),
    FAULT(move_bytes, counts_the_row_pitch_in_blocks, "map.bytes.pitches.2d.bc4_snorm"),
    FAULT(move_bytes, packs_small_mips_without_alignment, "map.bytes.alignment.10_0"),
    FAULT(move_bytes, uploads_only_the_first_depth_slice_of_a_dynamic_texture,
          "map.bytes.deferred.discard.3d"),
    {0},
};
