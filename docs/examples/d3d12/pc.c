/* An engine's debug build on a PC: the console's streaming code, checked on any Direct3D 12 device. */
#include <unknwn.h>

#include <d3d12.h>
#include <d3dconform_d3d12.h>

#include <stdio.h>

static void log_finding(const struct d3dconform_finding *finding, void *log)
{
    fprintf(log, "%s: %s\n", finding->rule, finding->message);
}

static bool bind_residency(ID3D12Device *device, const D3D12_RESOURCE_DESC *texture, UINT tile_width,
                           UINT tile_height, D3D12_CPU_DESCRIPTOR_HANDLE descriptor)
{
    const D3D12_HEAP_PROPERTIES heap = {.Type = D3D12_HEAP_TYPE_DEFAULT};
    const D3D12_RESOURCE_DESC desc = {
        .Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
        .Width = (texture->Width + tile_width - 1) / tile_width,
        .Height = (texture->Height + tile_height - 1) / tile_height,
        .DepthOrArraySize = 1,
        .MipLevels = 1,
        .Format = DXGI_FORMAT_R8_UINT,
        .SampleDesc = {.Count = 1},
    };
    ID3D12Resource *map;
    if (FAILED(ID3D12Device_CreateCommittedResource(device, &heap, D3D12_HEAP_FLAG_NONE, &desc,
                                                    D3D12_RESOURCE_STATE_COMMON, NULL, &IID_ID3D12Resource,
                                                    (void **)&map)))
        return false;

    /* The console calls CreateMinMipShaderResourceViewX here, with the same five arguments. */
    const bool valid = d3dconform_create_minmip_view(device, NULL, texture, map, NULL, descriptor).valid;

    ID3D12Resource_Release(map); /* A real engine keeps it for as long as it uses the view. */
    return valid;
}

int main(void)
{
    ID3D12Device *device;
    if (FAILED(D3D12CreateDevice(NULL, D3D_FEATURE_LEVEL_11_0, &IID_ID3D12Device, (void **)&device)))
        return 1;
    d3dconform_attach_d3d12(device, &(struct d3dconform_options){.callback = log_finding, .user = stdout});

    const D3D12_DESCRIPTOR_HEAP_DESC heap_desc = {.NumDescriptors = 1};
    ID3D12DescriptorHeap *heap;
    if (FAILED(
            ID3D12Device_CreateDescriptorHeap(device, &heap_desc, &IID_ID3D12DescriptorHeap, (void **)&heap)))
        return 1;
    D3D12_CPU_DESCRIPTOR_HANDLE descriptor;
#ifdef _WIN32
    heap->lpVtbl->GetCPUDescriptorHandleForHeapStart(heap, &descriptor);
#else
    descriptor = heap->lpVtbl->GetCPUDescriptorHandleForHeapStart(heap);
#endif

    const D3D12_RESOURCE_DESC terrain = {
        .Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
        .Width = 4096,
        .Height = 4096,
        .DepthOrArraySize = 1,
        .Format = DXGI_FORMAT_BC1_UNORM,
        .SampleDesc = {.Count = 1},
        .Layout = D3D12_TEXTURE_LAYOUT_64KB_UNDEFINED_SWIZZLE,
    };
    printf("512x256 regions: %s\n",
           bind_residency(device, &terrain, 512, 256, descriptor) ? "valid" : "invalid");
    printf("384x256 regions: %s\n",
           bind_residency(device, &terrain, 384, 256, descriptor) ? "valid" : "invalid");

    ID3D12DescriptorHeap_Release(heap);
    ID3D12Device_Release(device);
    return 0;
}
