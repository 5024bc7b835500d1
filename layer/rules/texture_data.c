#include "layer/rules/texture_data.h"

#include <limits.h>

/* The rows of one depth slice of the first mip. A compressed format has rows of blocks. */
struct rows {
    uint64_t count;
    uint64_t bytes; /* Of each. */
};

/* The pitch of a planar format is that of its first plane, the luma. Source: the DXGI_FORMAT page. */
static unsigned first_plane_bits(const struct dc_format *format)
{
    switch (format->id) {
    case DXGI_FORMAT_NV12:
    case DXGI_FORMAT_NV11:
        return 8;
    case DXGI_FORMAT_P010:
    case DXGI_FORMAT_P016:
        return 16;
    case DXGI_FORMAT_420_OPAQUE: /* Only the driver knows its layout. */
        return 0;
    default:
        return format->bits;
    }
}

static uint64_t divide_up(uint64_t number, uint64_t divisor)
{
    return (number + divisor - 1) / divisor;
}

static struct rows rows_of(const struct dc_resource_facts *texture, const struct dc_format *format)
{
    const uint64_t edge = format->kind == DC_KIND_COMPRESSED ? DC_BLOCK_EDGE : 1;
    const uint64_t block_bits = edge * edge * first_plane_bits(format);
    return (struct rows){divide_up(texture->height, edge),
                         divide_up(divide_up(texture->width, edge) * block_bits, CHAR_BIT)};
}

/* The bytes from the start of the first of `count` items to the end of the last. */
static uint64_t span(uint64_t count, UINT pitch, uint64_t item_bytes)
{
    return (count - 1) * pitch + item_bytes;
}

static void check_pitches(const struct dc_resource_facts *texture, const D3D11_SUBRESOURCE_DATA *data,
                          struct dc_findings *findings)
{
    const struct dc_format *format = dc_format(texture->format);
    if (!format)
        return;
    const struct rows rows = rows_of(texture, format);
    if (rows.count > 1 && data->SysMemPitch < rows.bytes) {
        dc_findings_add(findings, DC_RULE_TEXTURE_INITIAL_DATA_PITCH,
                        "pInitialData[0].SysMemPitch is %u; with Width %u, a row of %s%s takes %llu bytes",
                        data->SysMemPitch, texture->width, format->name,
                        format->kind == DC_KIND_COMPRESSED ? " blocks" : "", (unsigned long long)rows.bytes);
        return;
    }
    if (texture->depth <= 1 || !rows.count)
        return;

    /* Slices may also lie side by side in one wide image, as those of a colour lookup table often do. */
    const bool side_by_side = data->SysMemSlicePitch >= rows.bytes &&
                              data->SysMemPitch >= span(texture->depth, data->SysMemSlicePitch, rows.bytes);
    const uint64_t slice_bytes = span(rows.count, data->SysMemPitch, rows.bytes);
    if (data->SysMemSlicePitch < slice_bytes && !side_by_side)
        dc_findings_add(
            findings, DC_RULE_TEXTURE_INITIAL_DATA_PITCH,
            "pInitialData[0].SysMemSlicePitch is %u; with SysMemPitch %u, a depth slice takes %llu bytes",
            data->SysMemSlicePitch, data->SysMemPitch, (unsigned long long)slice_bytes);
}

void dc_check_texture_data(const struct dc_resource_facts *texture, const D3D11_SUBRESOURCE_DATA *data,
                           struct dc_findings *findings)
{
    if (!data) {
        if (texture->usage == D3D11_USAGE_IMMUTABLE)
            dc_findings_add(
                findings, DC_RULE_TEXTURE_INITIAL_DATA,
                "pInitialData is NULL with IMMUTABLE usage, which has no other way to get its texels");
        return;
    }
    if (!data->pSysMem) {
        dc_findings_add(findings, DC_RULE_TEXTURE_INITIAL_DATA,
                        "pInitialData[0].pSysMem is NULL; it must point to texels");
        return;
    }
    check_pitches(texture, data, findings);
    if (!texture->mip_levels && dc_mip_count(texture) > 1)
        dc_findings_add(findings, DC_RULE_TEXTURE_INITIAL_DATA_COUNT,
                        "MipLevels is 0, so pInitialData must hold %u entries for each slice; with fewer, "
                        "the call reads past its end",
                        dc_mip_count(texture));
}
