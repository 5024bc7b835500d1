#include "layer/rules/texture_data.h"

/* The bytes from the start of the first of `count` items to the end of the last. */
static uint64_t span(uint64_t count, UINT pitch, uint64_t item_bytes)
{
    return (count - 1) * pitch + item_bytes;
}

static void check_pitches(const struct dc_resource_facts *texture, const D3D11_SUBRESOURCE_DATA *data,
                          struct dc_findings *findings)
{
    const struct dc_format *format = dc_format(texture->format);
    if (!format || format->id == DXGI_FORMAT_420_OPAQUE) /* Only the driver knows that one's layout. */
        return;
    const UINT row_count = dc_format_row_count(format, texture->height);
    const uint64_t row_bytes = dc_format_row_bytes(format, texture->width);
    if (row_count > 1 && data->SysMemPitch < row_bytes) {
        dc_findings_add_at(
            findings, DC_RULE_TEXTURE_INITIAL_DATA_PITCH, DC_ELEMENT("pInitialData[].SysMemPitch", 0),
            "pInitialData[0].SysMemPitch is %u; with Width %u, a row of %s%s takes %llu bytes",
            data->SysMemPitch, texture->width, format->name,
            format->kind == DC_KIND_COMPRESSED ? " blocks" : "", (unsigned long long)row_bytes);
        return;
    }
    if (texture->depth <= 1 || !row_count)
        return;

    /* Slices may also lie side by side in one wide image, as those of a colour lookup table often do. */
    const bool side_by_side = data->SysMemSlicePitch >= row_bytes &&
                              data->SysMemPitch >= span(texture->depth, data->SysMemSlicePitch, row_bytes);
    const uint64_t slice_bytes = span(row_count, data->SysMemPitch, row_bytes);
    if (data->SysMemSlicePitch < slice_bytes && !side_by_side)
        dc_findings_add_at(
            findings, DC_RULE_TEXTURE_INITIAL_DATA_PITCH, DC_ELEMENT("pInitialData[].SysMemSlicePitch", 0),
            "pInitialData[0].SysMemSlicePitch is %u; with SysMemPitch %u, a depth slice takes %llu bytes",
            data->SysMemSlicePitch, data->SysMemPitch, (unsigned long long)slice_bytes);
}

void dc_check_texture_data(const struct dc_resource_facts *texture, const D3D11_SUBRESOURCE_DATA *data,
                           struct dc_findings *findings)
{
    if (!data) {
        if (texture->usage == D3D11_USAGE_IMMUTABLE)
            dc_findings_add_at(
                findings, DC_RULE_TEXTURE_INITIAL_DATA, DC_PARAMETER("pInitialData"),
                "pInitialData is NULL with IMMUTABLE usage, which has no other way to get its texels");
        return;
    }
    if (!data->pSysMem) {
        dc_findings_add_at(findings, DC_RULE_TEXTURE_INITIAL_DATA, DC_ELEMENT("pInitialData[].pSysMem", 0),
                           "pInitialData[0].pSysMem is NULL; it must point to texels");
        return;
    }
    check_pitches(texture, data, findings);
    if (!texture->mip_levels && dc_mip_count(texture) > 1)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_INITIAL_DATA_COUNT, DC_PARAMETER("pInitialData"),
                           "MipLevels is 0, so pInitialData must hold %u entries for each slice; with fewer, "
                           "the call reads past its end",
                           dc_mip_count(texture));
}
