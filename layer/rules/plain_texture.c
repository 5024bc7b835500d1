#include "layer/rules/plain_texture.h"

#include "layer/rules/support.h"

/* No format gets both kinds of target, since a texture cannot have them together. */
static uint8_t plain_bind_flags(const struct dc_format *format, UINT required)
{
    const UINT needed = D3D11_FORMAT_SUPPORT_TEXTURE2D | D3D11_FORMAT_SUPPORT_MIP;
    if ((required & needed) != needed)
        return 0;
    if (format->kind == DC_KIND_DEPTH)
        return D3D11_BIND_DEPTH_STENCIL;
    if (format->kind != DC_KIND_COLOR && format->kind != DC_KIND_COMPRESSED)
        return 0;
    if (required & D3D11_FORMAT_SUPPORT_DEPTH_STENCIL)
        return D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_DEPTH_STENCIL;
    return D3D11_BIND_SHADER_RESOURCE |
           (required & D3D11_FORMAT_SUPPORT_RENDER_TARGET ? D3D11_BIND_RENDER_TARGET : 0) |
           (dc_is_required_unordered_format(format) ? D3D11_BIND_UNORDERED_ACCESS : 0);
}

void dc_list_plain_textures(struct dc_device_facts *device)
{
    if (device->feature_level < D3D_FEATURE_LEVEL_11_0 || device->portability_level)
        return;
    for (const struct dc_format *format = dc_formats; format < dc_formats + DC_FORMAT_COUNT; format++)
        device->plain_textures[format->id] = (struct dc_plain_textures){
            plain_bind_flags(format, dc_feature_level_support(device->feature_level, format).required),
            (uint8_t)(format->block.width - 1)};
}
