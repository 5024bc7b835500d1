#include "layer/d3d11/object_description.h"

#include "layer/d3d11/describe.h"
#include "layer/state/record_table.h"

#include <stdio.h>

/* "Texture2D[6] 256x256 R8G8B8A8_UNORM 4x MSAA". Suppression files contain these texts, so they must stay. */
static void describe_resource(const struct dc_resource_facts *facts, char description[DC_DESCRIPTION_SIZE])
{
    char array[16] = "", samples[24] = "";
    if (facts->array_size > 1)
        snprintf(array, sizeof(array), "[%u]", facts->array_size);
    if (facts->samples.Count > 1)
        snprintf(samples, sizeof(samples), " %ux MSAA", facts->samples.Count);
    const char *format = dc_format_name(facts->format);

    if (facts->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE1D)
        snprintf(description, DC_DESCRIPTION_SIZE, "Texture1D%s %u %s", array, facts->width, format);
    else if (facts->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE2D)
        snprintf(description, DC_DESCRIPTION_SIZE, "Texture2D%s %ux%u %s%s", array, facts->width,
                 facts->height, format, samples);
    else if (facts->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D)
        snprintf(description, DC_DESCRIPTION_SIZE, "Texture3D %ux%ux%u %s", facts->width, facts->height,
                 facts->depth, format);
    else
        snprintf(description, DC_DESCRIPTION_SIZE, "Buffer of %u bytes", facts->width);
}

static const char *const kind_names[DC_RECORD_KIND_COUNT] = {
    [DC_RECORD_RESOURCE] = "Resource",
    [DC_RECORD_SHADER_RESOURCE_VIEW] = "ShaderResourceView",
    [DC_RECORD_RENDER_TARGET_VIEW] = "RenderTargetView",
    [DC_RECORD_DEPTH_STENCIL_VIEW] = "DepthStencilView",
    [DC_RECORD_UNORDERED_ACCESS_VIEW] = "UnorderedAccessView",
    [DC_RECORD_SAMPLER] = "SamplerState",
    [DC_RECORD_BLEND_STATE] = "BlendState",
    [DC_RECORD_DEPTH_STENCIL_STATE] = "DepthStencilState",
    [DC_RECORD_RASTERIZER_STATE] = "RasterizerState",
    [DC_RECORD_INPUT_LAYOUT] = "InputLayout",
    [DC_RECORD_SHADER] = "Shader",
    [DC_RECORD_QUERY] = "Query",
    [DC_RECORD_COMMAND_LIST] = "CommandList",
    [DC_RECORD_DEFERRED_CONTEXT] = "DeviceContext",
    [DC_RECORD_CONTEXT_STATE] = "DeviceContextState",
    [DC_RECORD_CLASS_LINKAGE] = "ClassLinkage",
    [DC_RECORD_FENCE] = "Fence",
};

const char *dc_d3d11_kind_name(enum dc_record_kind kind)
{
    return kind_names[kind];
}

void dc_d3d11_describe_record(const struct dc_record *record, char description[DC_DESCRIPTION_SIZE])
{
    if (record->kind == DC_RECORD_RESOURCE)
        describe_resource(&dc_resource_of(record)->facts, description);
    else
        snprintf(description, DC_DESCRIPTION_SIZE, "%s", kind_names[record->kind]);
}

struct name_request {
    const struct dc_record *record;
    struct dc_debug_names *name;
};

static void copy_name(struct dc_record *record, void *user)
{
    const struct name_request *request = user;
    if (record == request->record && record->life.name)
        snprintf(request->name->text, sizeof(request->name->text), "%s", record->life.name);
}

void dc_d3d11_copy_name(const struct dc_record *record, struct dc_debug_names *name)
{
    name->text[0] = '\0';
    dc_change_record(record->object, copy_name, &(struct name_request){record, name});
}

struct dc_resource_text dc_d3d11_describe_lost(const struct dc_lost_binding *lost)
{
    struct dc_resource_text result = {""};
    struct dc_record *record = dc_hold_if_alive(lost->object, lost->serial);
    if (!record)
        return result;
    const struct dc_record *resource = &dc_resource_of(record)->base;
    struct dc_debug_names name;
    dc_d3d11_copy_name(resource, &name);
    if (!name.text[0])
        dc_d3d11_copy_name(record, &name);
    char description[DC_DESCRIPTION_SIZE];
    dc_d3d11_describe_record(resource, description);
    if (name.text[0])
        snprintf(result.text, sizeof(result.text), "\"%.120s\"", name.text);
    else
        snprintf(result.text, sizeof(result.text), "the %.120s", description);
    dc_drop_record(record);
    return result;
}

void *dc_d3d11_describe_object(void *object, char description[DC_DESCRIPTION_SIZE])
{
    /* A record saves asking, and DXVK logs each query that fails. A back buffer may have none yet. */
    const struct dc_record *record = dc_find_record(object);
    struct dc_resource_facts facts;
    if (record)
        dc_d3d11_describe_record(record, description);
    else if (dc_describe_resource(dc_query(object, &IID_ID3D11Resource), &facts))
        describe_resource(&facts, description);
    return record && dc_is_view_kind(record->kind) ? dc_resource_of(record)->base.object : NULL;
}

uint64_t dc_d3d11_serial_of(const void *object)
{
    const struct dc_record *record = dc_peek_record(object);
    return record ? record->serial : 0;
}
