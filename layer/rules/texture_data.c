#include "layer/rules/texture_data.h"

#include "layer/rules/pitches.h"

static void check_pitches(const struct dc_resource_facts *texture, const D3D11_SUBRESOURCE_DATA *data,
                          struct dc_findings *findings)
{
    const struct dc_image_pitches image = {
        .format = texture->format,
        .width = texture->width,
        .height = texture->height,
        .depth = texture->depth,
        .row_pitch = data->SysMemPitch,
        .depth_pitch = data->SysMemSlicePitch,
    };
    const struct dc_pitch_overlap overlap = dc_pitch_overlap(&image);
    if (overlap.row_bytes)
        dc_findings_add_at(findings, DC_RULE_TEXTURE_INITIAL_DATA_PITCH,
                           DC_ELEMENT("pInitialData[].SysMemPitch", 0),
                           "pInitialData[0].SysMemPitch is %u; with Width %u, a row of %s%s takes %llu bytes",
                           data->SysMemPitch, texture->width, dc_format_name(texture->format),
                           dc_format(texture->format)->kind == DC_KIND_COMPRESSED ? " blocks" : "",
                           (unsigned long long)overlap.row_bytes);
    if (overlap.slice_bytes)
        dc_findings_add_at(
            findings, DC_RULE_TEXTURE_INITIAL_DATA_PITCH, DC_ELEMENT("pInitialData[].SysMemSlicePitch", 0),
            "pInitialData[0].SysMemSlicePitch is %u; with SysMemPitch %u, a depth slice takes %llu bytes",
            data->SysMemSlicePitch, data->SysMemPitch, (unsigned long long)overlap.slice_bytes);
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
