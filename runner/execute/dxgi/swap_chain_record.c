#include "runner/execute/dxgi/swap_chain_record.h"

#include "runner/base/memory.h"

#include <stdlib.h>

static UINT side_of(UINT asked)
{
    return asked ? asked : WINDOW_SIDE;
}

static struct dc_resource_facts describe(UINT width, UINT height, DXGI_FORMAT format,
                                         DXGI_SAMPLE_DESC samples, DXGI_USAGE usage)
{
    return dc_texture2d_facts(&(D3D11_TEXTURE2D_DESC){
        .Width = side_of(width),
        .Height = side_of(height),
        .MipLevels = 1,
        .ArraySize = 1,
        .Format = format,
        .SampleDesc = samples,
        .BindFlags = (usage & DXGI_USAGE_RENDER_TARGET_OUTPUT ? D3D11_BIND_RENDER_TARGET : 0) |
                     (usage & DXGI_USAGE_SHADER_INPUT ? D3D11_BIND_SHADER_RESOURCE : 0) |
                     (usage & DXGI_USAGE_UNORDERED_ACCESS ? D3D11_BIND_UNORDERED_ACCESS : 0),
    });
}

struct dc_resource_facts back_buffer_of_desc(const DXGI_SWAP_CHAIN_DESC *desc)
{
    if (!desc)
        return (struct dc_resource_facts){0};
    const DXGI_MODE_DESC *mode = &desc->BufferDesc;
    return describe(mode->Width, mode->Height, mode->Format, desc->SampleDesc, desc->BufferUsage);
}

struct dc_resource_facts back_buffer_of_desc1(const DXGI_SWAP_CHAIN_DESC1 *desc)
{
    if (!desc)
        return (struct dc_resource_facts){0};
    return describe(desc->Width, desc->Height, desc->Format, desc->SampleDesc, desc->BufferUsage);
}

void record_swap_chain(struct object *swap_chain, const struct dc_resource_facts *buffer)
{
    struct dc_resource_facts *record = allocate(1, sizeof(*record));
    *record = *buffer;
    swap_chain->user_data = (struct user_data){record, free};
}

void record_resize(const struct object *swap_chain, UINT width, UINT height, DXGI_FORMAT format)
{
    struct dc_resource_facts *record = swap_chain->user_data.data;
    record->width = side_of(width);
    record->height = side_of(height);
    record->format = format ? format : record->format;
}

void record_back_buffer(struct object *buffer, const struct object *swap_chain)
{
    record_resource(buffer, swap_chain->user_data.data);
}
