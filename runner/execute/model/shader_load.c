#include "runner/execute/model/shader_load.h"

#include "runner/execute/contents/transfer.h"

#include <stdlib.h>

enum {
    LOADED_SIZE = CHANNEL_COUNT * sizeof(uint32_t)
};

/* The shader's constant buffer. */
struct load_constants {
    UINT width, height, mip, slice;
    UINT first_output, padding[3];
};

static bool is_buffer(const struct model_resource *model)
{
    return model->description.dimension == D3D11_RESOURCE_DIMENSION_BUFFER;
}

bool check_load_format(const struct model_resource *model, const struct dc_format *format,
                       struct error *error)
{
    const struct dc_resource_facts *description = &model->description;
    if (!(description->bind_flags & D3D11_BIND_SHADER_RESOURCE) || description->structure_stride)
        return set_error(error, "a shader can load only from a shader resource that is not structured");
    /* Other types lose NaN payloads, denormals or SNORM's lowest code (Functional Specification 19.1.2.1). */
    if (!format || format->kind != DC_KIND_COLOR ||
        (format->type != DC_TYPE_UINT && format->type != DC_TYPE_UNORM))
        return set_error(error, "a shader can load bytes only through a \"format\" that is UINT or UNORM");
    if (is_buffer(model) ? description->width % texel_size(format) != 0
                         : format->family != model->format->family)
        return set_error(error, "the resource cannot be viewed whole as %s", format->name);
    return true;
}

static D3D11_SHADER_RESOURCE_VIEW_DESC whole_view(const struct model_resource *model,
                                                  const struct dc_format *format)
{
    const struct dc_resource_facts *description = &model->description;
    D3D11_SHADER_RESOURCE_VIEW_DESC desc = {.Format = format->id};
    const UINT mips = description->mip_levels, slices = description->array_size;
    if (is_buffer(model)) {
        desc.ViewDimension = D3D11_SRV_DIMENSION_BUFFER;
        desc.Buffer.NumElements = description->width / (UINT)texel_size(format);
    } else if (description->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE1D) {
        desc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE1DARRAY;
        desc.Texture1DArray = (D3D11_TEX1D_ARRAY_SRV){.MipLevels = mips, .ArraySize = slices};
    } else if (description->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE2D) {
        desc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DARRAY;
        desc.Texture2DArray = (D3D11_TEX2D_ARRAY_SRV){.MipLevels = mips, .ArraySize = slices};
    } else {
        desc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE3D;
        desc.Texture3D.MipLevels = mips;
    }
    return desc;
}

struct load_objects {
    ID3D11ShaderResourceView *input;
    ID3D11Buffer *constants, *output;
    ID3D11UnorderedAccessView *output_view;
};

static bool create_objects(struct execution *execution, ID3D11Resource *resource,
                           const D3D11_SHADER_RESOURCE_VIEW_DESC *view, UINT texel_count,
                           struct load_objects *objects)
{
    ID3D11Device *device = execution_device(execution)->d3d11;
    const D3D11_BUFFER_DESC constants = {.ByteWidth = sizeof(struct load_constants),
                                         .BindFlags = D3D11_BIND_CONSTANT_BUFFER};
    const D3D11_BUFFER_DESC output = {.ByteWidth = texel_count * LOADED_SIZE,
                                      .BindFlags = D3D11_BIND_UNORDERED_ACCESS,
                                      .MiscFlags = D3D11_RESOURCE_MISC_BUFFER_STRUCTURED,
                                      .StructureByteStride = LOADED_SIZE};
    return execution_relies_on(
               execution, "CreateShaderResourceView",
               ID3D11Device_CreateShaderResourceView(device, resource, view, &objects->input)) &&
           execution_relies_on(execution, "CreateBuffer",
                               ID3D11Device_CreateBuffer(device, &constants, NULL, &objects->constants)) &&
           execution_relies_on(execution, "CreateBuffer",
                               ID3D11Device_CreateBuffer(device, &output, NULL, &objects->output)) &&
           execution_relies_on(execution, "CreateUnorderedAccessView",
                               ID3D11Device_CreateUnorderedAccessView(
                                   device, (ID3D11Resource *)objects->output, NULL, &objects->output_view));
}

static void dispatch_loads(ID3D11DeviceContext *context, struct shader_load load,
                           const struct load_objects *objects, const struct model_resource *model)
{
    /* The resource may be bound as an output, which would keep it from being bound as an input. */
    ID3D11DeviceContext_ClearState(context);
    ID3D11DeviceContext_CSSetShader(context, load.shader, NULL, 0);
    ID3D11DeviceContext_CSSetShaderResources(context, 0, 1, &objects->input);
    ID3D11DeviceContext_CSSetConstantBuffers(context, 0, 1, &objects->constants);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, 1, &objects->output_view, NULL);
    UINT first_output = 0;
    for (UINT i = 0; i < model->subresource_count; i++) {
        const struct model_subresource *subresource = &model->subresources[i];
        const struct load_constants constants = {(UINT)(subresource->row_size / texel_size(load.format)),
                                                 subresource->height, subresource->mip, subresource->slice,
                                                 .first_output = first_output};
        ID3D11DeviceContext_UpdateSubresource(context, (ID3D11Resource *)objects->constants, 0, NULL,
                                              &constants, 0, 0);
        ID3D11DeviceContext_Dispatch(context, constants.width, constants.height, subresource->layers);
        first_output += constants.width * constants.height * subresource->layers;
    }
    ID3D11DeviceContext_ClearState(context);
}

static void store_loaded(const struct dc_format *format, const uint8_t *loaded, uint8_t *texel)
{
    uint32_t codes[CHANNEL_COUNT];
    float values[CHANNEL_COUNT];
    memcpy(codes, loaded, sizeof(codes));
    memcpy(values, loaded, sizeof(values));
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
        texel_set_value(format, texel, channel,
                        format->type == DC_TYPE_UINT ? (double)codes[channel] : values[channel]);
}

bool read_by_shader(struct execution *execution, struct shader_load load, ID3D11Resource *resource,
                    const struct model_resource *model, uint8_t *const *bytes)
{
    const size_t size = texel_size(load.format);
    UINT texel_count = 0;
    for (UINT i = 0; i < model->subresource_count; i++)
        texel_count += (UINT)(model->subresources[i].size / size);

    const D3D11_SHADER_RESOURCE_VIEW_DESC view = whole_view(model, load.format);
    struct load_objects objects = {0};
    uint8_t *loaded = NULL;
    execution_enter_driver(execution);
    if (create_objects(execution, resource, &view, texel_count, &objects)) {
        dispatch_loads(execution_device(execution)->context, load, &objects, model);
        loaded = read_buffer(execution, objects.output, texel_count * LOADED_SIZE);
    }
    dc_release(objects.output_view);
    dc_release(objects.output);
    dc_release(objects.constants);
    dc_release(objects.input);
    execution_leave_driver(execution);
    if (!loaded)
        return false;

    const uint8_t *next = loaded;
    for (UINT i = 0; i < model->subresource_count; i++)
        for (size_t offset = 0; offset < model->subresources[i].size; offset += size, next += LOADED_SIZE)
            store_loaded(load.format, next, bytes[i] + offset);
    free(loaded);
    return true;
}
