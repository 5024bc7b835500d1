#include "layer/rules/resolve.h"

#include "layer/rules/names.h"
#include "layer/rules/transfer/region.h"

static bool is_texture_2d(const struct dc_resource_facts *resource)
{
    return resource && resource->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE2D;
}

static const char *noun_of(const struct dc_resource_facts *resource)
{
    return resource ? dc_resource_noun(resource) : "NULL pointer";
}

static void check_source(const struct dc_resolve_facts *resolve, struct dc_findings *findings)
{
    const struct dc_resource_facts *source = resolve->source;
    if (!is_texture_2d(source)) {
        dc_findings_add_at(findings, DC_RULE_RESOLVE_SOURCE, DC_PARAMETER("pSrcResource"),
                           "pSrcResource is a %s; it must be a 2D texture", noun_of(source));
        return;
    }
    if (source->samples.Count == 1)
        dc_findings_add_at(findings, DC_RULE_RESOLVE_SINGLE_SAMPLED_SOURCE, DC_PARAMETER("pSrcResource"),
                           "pSrcResource has 1 sample; it should have more");
    if (source->bind_flags & D3D11_BIND_DEPTH_STENCIL)
        dc_findings_add_at(findings, DC_RULE_RESOLVE_DEPTH_SOURCE, DC_PARAMETER("pSrcResource"),
                           "pSrcResource has BIND_DEPTH_STENCIL; only colour can be resolved");
    if (resolve->source_subresource >= dc_subresource_count(source))
        dc_findings_add_at(findings, DC_RULE_RESOLVE_SOURCE_SUBRESOURCE, DC_PARAMETER("SrcSubresource"),
                           "SrcSubresource is %u; the last is %u", resolve->source_subresource,
                           dc_subresource_count(source) - 1);
}

static void check_destination(const struct dc_resolve_facts *resolve, struct dc_findings *findings)
{
    const struct dc_resource_facts *destination = resolve->destination;
    if (!is_texture_2d(destination)) {
        dc_findings_add_at(findings, DC_RULE_RESOLVE_DESTINATION, DC_PARAMETER("pDstResource"),
                           "pDstResource is a %s; it must be a 2D texture", noun_of(destination));
        return;
    }
    if (destination->samples.Count > 1)
        dc_findings_add_at(findings, DC_RULE_RESOLVE_DESTINATION, DC_PARAMETER("pDstResource"),
                           "pDstResource has %u samples; it must have 1", destination->samples.Count);
    if (destination->usage != D3D11_USAGE_DEFAULT)
        dc_findings_add_at(findings, DC_RULE_RESOLVE_DESTINATION, DC_PARAMETER("pDstResource"),
                           "pDstResource has Usage %s; it must be DEFAULT",
                           dc_value_name(&dc_d3d11_usage_constants, destination->usage).text);
    if (resolve->destination_subresource >= dc_subresource_count(destination))
        dc_findings_add_at(findings, DC_RULE_RESOLVE_DESTINATION_SUBRESOURCE, DC_PARAMETER("DstSubresource"),
                           "DstSubresource is %u; the last is %u", resolve->destination_subresource,
                           dc_subresource_count(destination) - 1);
}

static SIZE subresource_size(const struct dc_resource_facts *texture, UINT subresource)
{
    UINT mip = subresource % texture->mip_levels;
    return (SIZE){.cx = (LONG)dc_mip_size(texture->width, mip),
                  .cy = (LONG)dc_mip_size(texture->height, mip)};
}

static bool has_subresource(const struct dc_resource_facts *resource, UINT subresource)
{
    return is_texture_2d(resource) && subresource < dc_subresource_count(resource);
}

static void check_sizes(const struct dc_resolve_facts *resolve, struct dc_findings *findings)
{
    if (!has_subresource(resolve->source, resolve->source_subresource) ||
        !has_subresource(resolve->destination, resolve->destination_subresource))
        return;
    SIZE from = subresource_size(resolve->source, resolve->source_subresource);
    SIZE to = subresource_size(resolve->destination, resolve->destination_subresource);
    if (from.cx != to.cx || from.cy != to.cy)
        dc_findings_add_at(findings, DC_RULE_RESOLVE_DESTINATION_SUBRESOURCE, DC_PARAMETER("DstSubresource"),
                           "DstSubresource %u is %dx%d; it must be %dx%d, as the source is",
                           resolve->destination_subresource, (int)to.cx, (int)to.cy, (int)from.cx,
                           (int)from.cy);
}

/* Any such format that can be multisampled must resolve, so the device's support bit is not consulted. */
static bool can_be_averaged(const struct dc_format *format)
{
    return format && format->kind == DC_KIND_COLOR && format->type != DC_TYPE_TYPELESS &&
           !dc_format_is_integer(format);
}

static bool can_be_read_as(const struct dc_resource_facts *resource, const struct dc_format *format)
{
    if (!is_texture_2d(resource) || resource->format == format->id || resource->format == format->family)
        return true;
    /* A back buffer can be viewed in any format of its family, and no refusal of such a resolve is recorded.
     */
    const struct dc_format *own = dc_format(resource->format);
    return resource->is_back_buffer && own && own->family == format->family;
}

static const char *format_name_of(const struct dc_resource_facts *resource)
{
    return dc_format_name(resource ? resource->format : DXGI_FORMAT_UNKNOWN);
}

static void check_formats(const struct dc_resolve_facts *resolve, struct dc_findings *findings)
{
    const struct dc_format *format = dc_format(resolve->format);
    if (!can_be_averaged(format))
        dc_findings_add_at(findings, DC_RULE_RESOLVE_FORMAT, DC_PARAMETER("Format"),
                           "Format is %s; it must be a UNORM, UNORM_SRGB, SNORM or FLOAT colour format",
                           dc_format_name(resolve->format));
    /* UNKNOWN matches nothing, which would only repeat the finding above. */
    if (!format || format->id == DXGI_FORMAT_UNKNOWN)
        return;
    if (!can_be_read_as(resolve->source, format) || !can_be_read_as(resolve->destination, format))
        dc_findings_add_at(
            findings, DC_RULE_RESOLVE_FORMAT_MISMATCH, DC_PARAMETER("Format"),
            "Format is %s, the source is %s and the destination is %s; each must be Format itself "
            "or its typeless parent",
            format->name, format_name_of(resolve->source), format_name_of(resolve->destination));
}

void dc_check_resolve(const struct dc_resolve_facts *resolve, struct dc_findings *findings)
{
    check_source(resolve, findings);
    check_destination(resolve, findings);
    if (resolve->source && resolve->is_same_resource &&
        resolve->source_subresource == resolve->destination_subresource)
        dc_findings_add_at(
            findings, DC_RULE_RESOLVE_SAME_SUBRESOURCE, DC_PARAMETER("pSrcResource"),
            "subresource %u of one texture is both the source and the destination; they should differ",
            resolve->source_subresource);
    check_sizes(resolve, findings);
    check_formats(resolve, findings);
}
