#include "layer/rules/transfer/copy.h"

#include "layer/rules/names.h"
#include "layer/rules/transfer/region.h"

static bool check_pointers(const struct dc_copy_facts *copy, struct dc_findings *findings)
{
    if (!copy->destination)
        dc_findings_add_at(findings, DC_RULE_COPY_NULL_RESOURCE, DC_PARAMETER("pDstResource"),
                           "pDstResource is NULL; it must be a buffer or a texture");
    if (!copy->source)
        dc_findings_add_at(findings, DC_RULE_COPY_NULL_RESOURCE, DC_PARAMETER("pSrcResource"),
                           "pSrcResource is NULL; it must be a buffer or a texture");
    return copy->destination && copy->source;
}

static void report_types(const struct dc_copy_facts *copy, const char *allowed, struct dc_findings *findings)
{
    dc_findings_add_at(findings, DC_RULE_COPY_RESOURCE_TYPE, DC_PARAMETER("pSrcResource"),
                       "pSrcResource is a %s and pDstResource is a %s; %s", dc_resource_noun(copy->source),
                       dc_resource_noun(copy->destination), allowed);
}

/* Whether a texel of `plain` can stand for a block of `packed`. */
static bool can_reinterpret(const struct dc_format *packed, const struct dc_format *plain)
{
    if (packed->id == DXGI_FORMAT_R9G9B9E5_SHAREDEXP)
        return plain->family == DXGI_FORMAT_R32_TYPELESS;
    return packed->kind == DC_KIND_COMPRESSED && packed->block.bytes == plain->block.bytes &&
           (plain->family == DXGI_FORMAT_R16G16B16A16_TYPELESS ||
            plain->family == DXGI_FORMAT_R32G32_TYPELESS ||
            plain->family == DXGI_FORMAT_R32G32B32A32_TYPELESS);
}

/* False if the formats do not go together, so that sizes cannot be compared. */
static bool check_formats(const struct dc_device_facts *device, const struct dc_copy_facts *copy,
                          struct dc_findings *findings)
{
    const struct dc_format *to = dc_format(copy->destination->format),
                           *from = dc_format(copy->source->format);
    if (!to || !from || to->family == from->family)
        return true;
    if (!can_reinterpret(to, from) && !can_reinterpret(from, to)) {
        dc_findings_add_at(findings, DC_RULE_COPY_FORMAT, DC_PARAMETER("pSrcResource"),
                           "pSrcResource is %s and pDstResource is %s; they must be of one typeless family",
                           from->name, to->name);
        return false;
    }
    if (device->feature_level < D3D_FEATURE_LEVEL_10_1)
        dc_findings_add_at(
            findings, DC_RULE_COPY_FORMAT, DC_PARAMETER("pSrcResource"),
            "pSrcResource is %s and pDstResource is %s; that needs feature level 10_1, and the device has %s",
            from->name, to->name, dc_feature_level_name(device->feature_level));
    return true;
}

static void check_level_9(const struct dc_copy_facts *copy, struct dc_findings *findings)
{
    const struct dc_resource_facts *source = copy->source;
    if (dc_is_buffer(source) || source->usage == D3D11_USAGE_STAGING)
        return;
    const bool is_volume = source->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D;
    const bool is_readback = copy->destination->usage == D3D11_USAGE_STAGING;
    if (is_volume && is_readback)
        dc_findings_add_at(findings, DC_RULE_COPY_LEVEL_9, DC_PARAMETER("pSrcResource#volume-readback"),
                           "pSrcResource is a 3D texture and pDstResource is STAGING; feature levels 9_x "
                           "cannot read a 3D texture back");
    else if (is_volume)
        dc_findings_add_at(findings, DC_RULE_COPY_LEVEL_9, DC_PARAMETER("pSrcResource#volume"),
                           "pSrcResource is a 3D texture and neither resource is STAGING; at feature levels "
                           "9_x, such a copy is only for 2D textures and buffers");
    else if (is_readback && source->bind_flags == D3D11_BIND_SHADER_RESOURCE)
        dc_findings_add_at(findings, DC_RULE_COPY_LEVEL_9, DC_PARAMETER("pSrcResource#readback"),
                           "pSrcResource has only BIND_SHADER_RESOURCE and pDstResource is STAGING; feature "
                           "levels 9_x cannot read such a texture back");
}

/* What both methods ask of the two descriptions. False if their sizes cannot be compared. */
static bool check_descriptions(const struct dc_device_facts *device, const struct dc_copy_facts *copy,
                               struct dc_findings *findings)
{
    const struct dc_resource_facts *to = copy->destination, *from = copy->source;
    if (to->usage == D3D11_USAGE_IMMUTABLE)
        dc_findings_add_at(findings, DC_RULE_COPY_IMMUTABLE, DC_PARAMETER("pDstResource"),
                           "pDstResource has Usage IMMUTABLE; it must be DEFAULT, DYNAMIC or STAGING");
    if (to->bind_flags & D3D11_BIND_DEPTH_STENCIL && device->feature_level < D3D_FEATURE_LEVEL_10_1)
        dc_findings_add_at(
            findings, DC_RULE_COPY_DEPTH_DESTINATION, DC_PARAMETER("pDstResource"),
            "pDstResource has BIND_DEPTH_STENCIL; that needs feature level 10_1, and the device has %s",
            dc_feature_level_name(device->feature_level));
    if (to->samples.Count != from->samples.Count ||
        (to->samples.Count > 1 && to->samples.Quality != from->samples.Quality))
        dc_findings_add_at(
            findings, DC_RULE_COPY_SAMPLES, DC_PARAMETER("pSrcResource"),
            "pSrcResource has Count %u and Quality %d, and pDstResource has %u and %d; they must be equal",
            from->samples.Count, (int)from->samples.Quality, to->samples.Count, (int)to->samples.Quality);
    if (to->structure_stride && from->structure_stride && to->structure_stride != from->structure_stride)
        dc_findings_add_at(
            findings, DC_RULE_COPY_STRUCTURES, DC_PARAMETER("pSrcResource"),
            "pSrcResource has StructureByteStride %u and pDstResource has %u; they must be equal",
            from->structure_stride, to->structure_stride);
    if (device->feature_level < D3D_FEATURE_LEVEL_10_0)
        check_level_9(copy, findings);
    return check_formats(device, copy, findings);
}

struct extent {
    UINT width, height, depth;
};

/* The size in the destination of a box of the source, as a block of one may be a texel of the other. */
static struct extent size_in_destination(const struct dc_copy_facts *copy, const D3D11_BOX *box)
{
    const struct dc_block from = dc_resource_block(copy->source), to = dc_resource_block(copy->destination);
    return (struct extent){.width = (box->right - box->left) / from.width * to.width,
                           .height = (box->bottom - box->top) / from.height * to.height,
                           .depth = box->back - box->front};
}

static bool have_equal_sizes(const struct dc_copy_facts *copy, UINT destination_subresource,
                             UINT source_subresource)
{
    const D3D11_BOX from = dc_subresource_box(copy->source, source_subresource);
    const D3D11_BOX to = dc_subresource_box(copy->destination, destination_subresource);
    const struct extent size = size_in_destination(copy, &from);
    return size.width == to.right && size.height == to.bottom && size.depth == to.back;
}

void dc_check_copy_resource(const struct dc_device_facts *device, const struct dc_copy_facts *copy,
                            struct dc_findings *findings)
{
    if (!check_pointers(copy, findings))
        return;
    const struct dc_resource_facts *to = copy->destination, *from = copy->source;
    if (copy->is_same_resource) {
        dc_findings_add_at(findings, DC_RULE_COPY_SAME_RESOURCE, DC_PARAMETER("pSrcResource"),
                           "pSrcResource is the same %s as pDstResource; it must be another",
                           dc_resource_noun(to));
        return;
    }
    if (to->dimension != from->dimension) {
        report_types(copy, "they must be of one type", findings);
        return;
    }
    if (!check_descriptions(device, copy, findings))
        return;
    if (to->mip_levels != from->mip_levels || to->array_size != from->array_size)
        dc_findings_add_at(findings, DC_RULE_COPY_SIZE, DC_PARAMETER("pSrcResource"),
                           "pSrcResource has MipLevels %u and ArraySize %u, and pDstResource has %u and %u; "
                           "they must be equal",
                           from->mip_levels, from->array_size, to->mip_levels, to->array_size);
    else if (dc_is_buffer(to) && to->width != from->width)
        dc_findings_add_at(findings, DC_RULE_COPY_SIZE, DC_PARAMETER("pSrcResource"),
                           "pSrcResource has ByteWidth %u and pDstResource has %u; they must be equal",
                           from->width, to->width);
    else if (!have_equal_sizes(copy, 0, 0))
        dc_findings_add_at(findings, DC_RULE_COPY_SIZE, DC_PARAMETER("pSrcResource"),
                           "pSrcResource is %ux%ux%u in %s, and pDstResource is %ux%ux%u in %s; they must "
                           "have as many texels or blocks",
                           from->width, from->height, from->depth, dc_format_name(from->format), to->width,
                           to->height, to->depth, dc_format_name(to->format));
}

static bool is_copied_whole(const struct dc_resource_facts *resource)
{
    return resource->bind_flags & D3D11_BIND_DEPTH_STENCIL || resource->samples.Count > 1;
}

static void check_whole_subresource(const struct dc_copy_facts *copy, struct dc_findings *findings)
{
    const D3D11_BOX from = dc_subresource_box(copy->source, copy->source_subresource);
    const D3D11_BOX to = dc_subresource_box(copy->destination, copy->destination_subresource);
    if (copy->box || copy->x || copy->y || copy->z)
        dc_findings_add_at(findings, DC_RULE_COPY_WHOLE_SUBRESOURCE, DC_PARAMETER("pSrcBox"),
                           "pSrcBox is %s and DstX, DstY and DstZ are %u, %u and %u; with a depth-stencil or "
                           "multisampled texture, they must be NULL and 0",
                           copy->box ? "not NULL" : "NULL", copy->x, copy->y, copy->z);
    else if (!have_equal_sizes(copy, copy->destination_subresource, copy->source_subresource))
        dc_findings_add_at(findings, DC_RULE_COPY_WHOLE_SUBRESOURCE, DC_PARAMETER("pSrcResource"),
                           "the source subresource is %ux%u and the destination is %ux%u; with a "
                           "depth-stencil or multisampled texture, they must be equal",
                           from.right, from.bottom, to.right, to.bottom);
}

/* Where a valid box of the source lands. */
static void check_placement(const struct dc_copy_facts *copy, const D3D11_BOX *box,
                            struct dc_findings *findings)
{
    const struct dc_resource_facts *to = copy->destination;
    const struct extent size = size_in_destination(copy, box);
    const D3D11_BOX whole = dc_subresource_box(to, copy->destination_subresource);
    const struct dc_block block = dc_resource_block(to);
    const bool leaves_x = (uint64_t)copy->x + size.width > whole.right;
    const bool leaves_y = (uint64_t)copy->y + size.height > whole.bottom;
    if (leaves_x || leaves_y || (uint64_t)copy->z + size.depth > whole.back)
        dc_findings_add_at(findings, DC_RULE_COPY_DESTINATION_RANGE,
                           DC_PARAMETER(leaves_x   ? "DstX"
                                        : leaves_y ? "DstY"
                                                   : "DstZ"),
                           "a region of %ux%ux%u is copied to DstX %u, DstY %u, DstZ %u; it must lie within "
                           "subresource %u, which is %ux%ux%u",
                           size.width, size.height, size.depth, copy->x, copy->y, copy->z,
                           copy->destination_subresource, whole.right, whole.bottom, whole.back);
    else if (copy->x % block.width || copy->y % block.height)
        dc_findings_add_at(
            findings, DC_RULE_COPY_BLOCK_ALIGNMENT, DC_PARAMETER(copy->x % block.width ? "DstX" : "DstY"),
            "DstX is %u and DstY is %u; they must be at the corner of a block of %s, which is %ux%u", copy->x,
            copy->y, dc_format_name(to->format), block.width, block.height);
    else if (to->structure_stride && (copy->x % to->structure_stride || size.width % to->structure_stride))
        dc_findings_add_at(findings, DC_RULE_COPY_STRUCTURES, DC_PARAMETER("DstX"),
                           "%u bytes are copied to DstX %u; both must be multiples of the destination's "
                           "StructureByteStride, %u",
                           size.width, copy->x, to->structure_stride);
}

static void check_region(const struct dc_copy_facts *copy, struct dc_findings *findings)
{
    static const struct dc_box_rules rules = {
        .parameter = "pSrcBox",
        .empty = DC_RULE_COPY_EMPTY_BOX,
        .outside = DC_RULE_COPY_SOURCE_BOX,
        .block_alignment = DC_RULE_COPY_BLOCK_ALIGNMENT,
        .structure_alignment = DC_RULE_COPY_STRUCTURES,
    };
    if (copy->box && !dc_check_box(copy->source, copy->source_subresource, copy->box, &rules, findings))
        return;
    if (is_copied_whole(copy->source) || is_copied_whole(copy->destination)) {
        check_whole_subresource(copy, findings);
        return;
    }
    const D3D11_BOX box = copy->box ? *copy->box : dc_subresource_box(copy->source, copy->source_subresource);
    check_placement(copy, &box, findings);
}

void dc_check_copy_region(const struct dc_device_facts *device, const struct dc_copy_facts *copy,
                          struct dc_findings *findings)
{
    if (!check_pointers(copy, findings))
        return;
    const struct dc_resource_facts *to = copy->destination, *from = copy->source;
    dc_check_copy_flags(copy->flags, DC_RULE_COPY_FLAGS, findings);
    /* The API page asks for one type, but Wine's tests record copies from 1D to 2D and from 2D to 3D. */
    if (dc_is_buffer(to) != dc_is_buffer(from)) {
        report_types(copy, "both must be buffers, or both textures", findings);
        return;
    }
    const bool are_comparable = check_descriptions(device, copy, findings);
    const bool has_destination = dc_check_subresource(to, copy->destination_subresource,
                                                      DC_RULE_COPY_SUBRESOURCE, "DstSubresource", findings);
    if (!dc_check_subresource(from, copy->source_subresource, DC_RULE_COPY_SUBRESOURCE, "SrcSubresource",
                              findings) ||
        !has_destination)
        return;

    if (copy->is_same_resource && copy->destination_subresource == copy->source_subresource &&
        !device->options.CopyWithOverlap)
        dc_findings_add_at(findings, DC_RULE_COPY_SAME_SUBRESOURCE, DC_PARAMETER("SrcSubresource"),
                           "subresource %u is both the source and the destination; this device lacks "
                           "CopyWithOverlap, so they must differ",
                           copy->source_subresource);
    if (device->feature_level < D3D_FEATURE_LEVEL_10_0 &&
        to->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D && (to->mip_levels > 1 || from->mip_levels > 1))
        dc_findings_add_at(
            findings, DC_RULE_COPY_LEVEL_9, DC_PARAMETER("pDstResource"),
            "the 3D textures have MipLevels %u and %u; at feature levels 9_x, this method needs 1",
            to->mip_levels, from->mip_levels);
    if (are_comparable)
        check_region(copy, findings);
}

static void check_count_destination(const D3D11_BUFFER_DESC *destination, UINT offset,
                                    struct dc_findings *findings)
{
    if (offset % sizeof(UINT))
        dc_findings_add_at(findings, DC_RULE_COPY_COUNT_OFFSET,
                           DC_PARAMETER("DstAlignedByteOffset#unaligned"),
                           "DstAlignedByteOffset is %u; it must be a multiple of 4", offset);
    else if ((uint64_t)offset + sizeof(UINT) > destination->ByteWidth)
        dc_findings_add_at(findings, DC_RULE_COPY_COUNT_OFFSET, DC_PARAMETER("DstAlignedByteOffset"),
                           "DstAlignedByteOffset is %u; the count's 4 bytes must lie within the buffer's %u",
                           offset, destination->ByteWidth);
    if (destination->Usage == D3D11_USAGE_IMMUTABLE)
        dc_findings_add_at(findings, DC_RULE_COPY_IMMUTABLE, DC_PARAMETER("pDstBuffer"),
                           "pDstBuffer has Usage IMMUTABLE; it must be DEFAULT, DYNAMIC or STAGING");
}

void dc_check_copy_structure_count(const D3D11_BUFFER_DESC *destination, UINT offset,
                                   const D3D11_UNORDERED_ACCESS_VIEW_DESC *view, struct dc_findings *findings)
{
    if (destination)
        check_count_destination(destination, offset, findings);
    else
        dc_findings_add_at(findings, DC_RULE_COPY_NULL_RESOURCE, DC_PARAMETER("pDstBuffer"),
                           "pDstBuffer is NULL; it must be a buffer");

    if (!view || view->ViewDimension != D3D11_UAV_DIMENSION_BUFFER)
        dc_findings_add_at(findings, DC_RULE_COPY_COUNT_VIEW, DC_PARAMETER("pSrcView"),
                           "pSrcView is %s; it must be a view of a structured buffer",
                           view ? "a view of a texture" : "NULL");
    else if (!(view->Buffer.Flags & (D3D11_BUFFER_UAV_FLAG_APPEND | D3D11_BUFFER_UAV_FLAG_COUNTER)))
        dc_findings_add_at(findings, DC_RULE_COPY_COUNT_VIEW, DC_PARAMETER("pSrcView"),
                           "pSrcView has Flags %s; it must have APPEND or COUNTER",
                           dc_flag_names(&dc_d3d11_uav_flag_constants, view->Buffer.Flags).text);
}
