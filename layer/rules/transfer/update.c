#include "layer/rules/transfer/update.h"

#include "layer/rules/multisample.h"
#include "layer/rules/names.h"
#include "layer/rules/pitches.h"
#include "layer/rules/transfer/region.h"

enum {
    CONSTANT_BYTES = 16
};

/* What a method calls the members of struct dc_memory_transfer. */
struct parameter_names {
    const char *resource, *subresource, *data, *row_pitch, *depth_pitch;
    struct dc_box_rules box;
};

#define BOX_RULES(name)                                                                                      \
    .box = {.parameter = (name),                                                                             \
            .empty = DC_RULE_UPDATE_EMPTY_BOX,                                                               \
            .outside = DC_RULE_UPDATE_BOX,                                                                   \
            .block_alignment = DC_RULE_UPDATE_BLOCK_ALIGNMENT,                                               \
            .structure_alignment = DC_RULE_UPDATE_STRUCTURE_ALIGNMENT}

static const struct parameter_names write_names = {"pDstResource", "DstSubresource", "pSrcData",
                                                   "SrcRowPitch",  "SrcDepthPitch",  BOX_RULES("pDstBox")};
static const struct parameter_names read_names = {"pSrcResource", "SrcSubresource", "pDstData",
                                                  "DstRowPitch",  "DstDepthPitch",  BOX_RULES("pSrcBox")};

static void check_pitches(const struct dc_memory_transfer *transfer, const struct parameter_names *names,
                          struct dc_findings *findings)
{
    const D3D11_BOX box =
        transfer->box ? *transfer->box : dc_subresource_box(transfer->resource, transfer->subresource);
    const struct dc_image_pitches image = {
        .format = transfer->resource->format,
        .width = box.right - box.left,
        .height = box.bottom - box.top,
        .depth = box.back - box.front,
        .row_pitch = transfer->row_pitch,
        .depth_pitch = transfer->depth_pitch,
    };
    const struct dc_pitch_overlap overlap = dc_pitch_overlap(&image);
    if (overlap.row_bytes)
        dc_findings_add_at(findings, DC_RULE_UPDATE_PITCH, DC_PARAMETER(names->row_pitch),
                           "%s is %u; a row of %u texels of %s takes %llu bytes", names->row_pitch,
                           image.row_pitch, image.width, dc_format_name(image.format),
                           (unsigned long long)overlap.row_bytes);
    if (overlap.slice_bytes)
        dc_findings_add_at(findings, DC_RULE_UPDATE_PITCH, DC_PARAMETER(names->depth_pitch),
                           "%s is %u; with %s %u, a depth slice takes %llu bytes", names->depth_pitch,
                           image.depth_pitch, names->row_pitch, image.row_pitch,
                           (unsigned long long)overlap.slice_bytes);
}

static bool check_resource(const struct dc_memory_transfer *transfer, const struct parameter_names *names,
                           struct dc_findings *findings)
{
    if (!transfer->resource)
        dc_findings_add_at(findings, DC_RULE_UPDATE_NULL_RESOURCE, DC_PARAMETER(names->resource),
                           "%s is NULL; it must be a resource", names->resource);
    return transfer->resource != NULL;
}

/* Whether the call names a valid region that is not empty. */
static bool check_region(const struct dc_memory_transfer *transfer, const struct parameter_names *names,
                         struct dc_findings *findings)
{
    const struct dc_resource_facts *resource = transfer->resource;
    if (!dc_check_subresource(resource, transfer->subresource, DC_RULE_UPDATE_SUBRESOURCE, names->subresource,
                              findings) ||
        (transfer->box &&
         !dc_check_box(resource, transfer->subresource, transfer->box, &names->box, findings)))
        return false;
    if (!transfer->has_data)
        dc_findings_add_at(findings, DC_RULE_UPDATE_NULL_DATA, DC_PARAMETER(names->data),
                           "%s is NULL; it must point to memory for the whole region", names->data);
    else if (resource->dimension >= D3D11_RESOURCE_DIMENSION_TEXTURE2D && resource->samples.Count == 1)
        check_pitches(transfer, names, findings);
    return true;
}

static void check_destination(const struct dc_resource_facts *destination, UINT copy_flags,
                              struct dc_findings *findings)
{
    if (destination->usage == D3D11_USAGE_IMMUTABLE)
        dc_findings_add_at(findings, DC_RULE_UPDATE_IMMUTABLE, DC_PARAMETER("pDstResource"),
                           "pDstResource has Usage IMMUTABLE; it must be DEFAULT");
    /* Direct2D itself updates dynamic textures with these flags (Functional Specification 5.6.9). */
    if (destination->usage == D3D11_USAGE_DYNAMIC && !copy_flags)
        dc_findings_add_at(findings, DC_RULE_UPDATE_DESTINATION, DC_PARAMETER("pDstResource"),
                           "pDstResource has Usage DYNAMIC; it should be DEFAULT");
    if (destination->usage == D3D11_USAGE_STAGING)
        dc_findings_add_at(
            findings, dc_is_buffer(destination) ? DC_RULE_UPDATE_STAGING_BUFFER : DC_RULE_UPDATE_DESTINATION,
            DC_PARAMETER("pDstResource"), "pDstResource has Usage STAGING; it %s be DEFAULT",
            dc_is_buffer(destination) ? "must" : "should");
    if (destination->bind_flags & D3D11_BIND_DEPTH_STENCIL)
        dc_findings_add_at(findings, DC_RULE_UPDATE_DESTINATION, DC_PARAMETER("pDstResource"),
                           "pDstResource has BIND_DEPTH_STENCIL, which it should not");
    dc_check_update(destination, findings);
}

static void check_constant_buffer_box(const struct dc_device_facts *device,
                                      const struct dc_memory_transfer *update, bool has_copy_flags,
                                      struct dc_findings *findings)
{
    const D3D11_BOX *box = update->box;
    const bool is_partial = box->left != 0 || box->right != update->resource->width;
    if (is_partial && !device->options.ConstantBufferPartialUpdate)
        dc_findings_add_at(
            findings, DC_RULE_UPDATE_PARTIAL_CONSTANT_BUFFER, DC_PARAMETER("pDstBox"),
            "pDstBox has left %u and right %u, in a constant buffer of %u bytes; this device lacks "
            "ConstantBufferPartialUpdate, so it must be NULL",
            box->left, box->right, update->resource->width);
    else if (is_partial && (box->left % CONSTANT_BYTES || box->right % CONSTANT_BYTES))
        dc_findings_add_at(
            findings, DC_RULE_UPDATE_PARTIAL_CONSTANT_BUFFER, DC_PARAMETER("pDstBox"),
            "pDstBox has left %u and right %u; in a constant buffer, both must be multiples of %d", box->left,
            box->right, CONSTANT_BYTES);
    else if (!has_copy_flags)
        dc_findings_add_at(findings, DC_RULE_UPDATE_CONSTANT_BUFFER_BOX, DC_PARAMETER("pDstBox"),
                           "pDstBox is not NULL; for a constant buffer, only UpdateSubresource1 takes a box");
}

void dc_check_update_subresource(const struct dc_device_facts *device,
                                 const struct dc_memory_transfer *update, bool has_copy_flags,
                                 UINT copy_flags, struct dc_findings *findings)
{
    if (!check_resource(update, &write_names, findings))
        return;
    check_destination(update->resource, copy_flags, findings);
    if (copy_flags)
        dc_check_copy_flags(copy_flags, DC_RULE_UPDATE_FLAGS, findings);
    if (check_region(update, &write_names, findings) && update->box &&
        update->resource->bind_flags & D3D11_BIND_CONSTANT_BUFFER)
        check_constant_buffer_box(device, update, has_copy_flags, findings);
}

static void check_direct_access(const struct dc_memory_transfer *transfer,
                                const struct parameter_names *names, UINT cpu_access,
                                struct dc_findings *findings)
{
    if (!check_resource(transfer, names, findings))
        return;
    const struct dc_resource_facts *resource = transfer->resource;
    if (dc_is_buffer(resource) || resource->usage != D3D11_USAGE_DEFAULT ||
        !(resource->cpu_access_flags & cpu_access))
        dc_findings_add_at(findings, DC_RULE_MAP_DIRECT_ACCESS, DC_PARAMETER(names->resource),
                           "%s is a %s %s with CPUAccessFlags %s; it must be a DEFAULT texture with %s",
                           names->resource, dc_value_name(&dc_d3d11_usage_constants, resource->usage).text,
                           dc_resource_noun(resource), dc_cpu_access_names(resource->cpu_access_flags).text,
                           dc_cpu_access_names(cpu_access).text);
    check_region(transfer, names, findings);
}

void dc_check_write_to_subresource(const struct dc_memory_transfer *write, struct dc_findings *findings)
{
    check_direct_access(write, &write_names, D3D11_CPU_ACCESS_WRITE, findings);
}

void dc_check_read_from_subresource(const struct dc_memory_transfer *read, struct dc_findings *findings)
{
    check_direct_access(read, &read_names, D3D11_CPU_ACCESS_READ, findings);
}
