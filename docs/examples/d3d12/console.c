/* An engine's debug build on a console: the same rules, beside the real call. It needs no device. */
#include <unknwn.h>

#include <d3d12.h> /* On the console, its own header. */
#include <d3dconform_d3d12.h>

#include <stdio.h>

/* On the console, define this as D3D12XBOX_TEXTURE_LAYOUT_SWIZZLE_MODE_256B_S. */
#ifndef MINMIP_LAYOUT
#define MINMIP_LAYOUT 0
#endif

static void log_finding(const struct d3dconform_finding *finding, void *log)
{
    fprintf(log, "%s: %s\n", finding->rule, finding->message);
}

/* Call it just before CreateMinMipShaderResourceViewX, with what GetDesc says of the two resources. */
static void check_minmip_view(const D3D12_RESOURCE_DESC *texture, const D3D12_RESOURCE_DESC *map)
{
    const struct d3dconform_minmip_call call = {
        .target_resource = texture,
        .target_is_reserved = D3DCONFORM_RESERVED_YES,
        .map = map,
        .layout_256b_s = MINMIP_LAYOUT,
    };
    const struct d3dconform_minmip_descriptor view = d3dconform_check_minmip_view(&call, log_finding, stdout);
    if (view.valid)
        printf("valid: %u mips, regions of %ux%u\n", view.target_mip_levels,
               (unsigned)(view.target_width / view.map_width), view.target_height / view.map_height);
}

int main(void)
{
    const D3D12_RESOURCE_DESC terrain = {
        .Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
        .Width = 4096,
        .Height = 4096,
        .DepthOrArraySize = 1,
        .MipLevels = 13,
        .Format = DXGI_FORMAT_BC1_UNORM,
        .SampleDesc = {.Count = 1},
    };
    D3D12_RESOURCE_DESC map = terrain;
    map.Width = 8;
    map.Height = 16;
    map.Format = DXGI_FORMAT_R8_UINT;
    map.Layout = (D3D12_TEXTURE_LAYOUT)MINMIP_LAYOUT;

    map.MipLevels = 0; /* A full chain, by mistake. */
    check_minmip_view(&terrain, &map);
    map.MipLevels = 1;
    check_minmip_view(&terrain, &map);
    return 0;
}
