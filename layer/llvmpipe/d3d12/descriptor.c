/* Descriptor heaps, and the views that are written to them. */
#include "layer/llvmpipe/d3d12/objects.h"

#include <stdlib.h>

struct descriptor_heap {
    struct dc_object object;
    D3D12_DESCRIPTOR_HEAP_DESC desc;
    struct dc_descriptor *descriptors;
};

static D3D12_DESCRIPTOR_HEAP_DESC get_desc(ID3D12DescriptorHeap *heap)
{
    return ((struct descriptor_heap *)heap)->desc;
}

static D3D12_CPU_DESCRIPTOR_HANDLE get_start(ID3D12DescriptorHeap *heap)
{
    return (D3D12_CPU_DESCRIPTOR_HANDLE){(SIZE_T)((struct descriptor_heap *)heap)->descriptors};
}

static void finish(void *heap)
{
    free(((struct descriptor_heap *)heap)->descriptors);
}

DC_DEFINE_MISSING(ID3D12DescriptorHeap)
static const ID3D12DescriptorHeapVtbl vtable = {
    DC_MISSING_SLOTS(ID3D12DescriptorHeap) DC_D3D12_CHILD_SLOTS(ID3D12DescriptorHeap),
    .GetDesc = get_desc,
    .GetCPUDescriptorHandleForHeapStart = get_start,
};

HRESULT dc_create_descriptor_heap(ID3D12Device *device, const D3D12_DESCRIPTOR_HEAP_DESC *desc, REFIID iid,
                                  void **out)
{
    static const struct dc_class class = {
        .vtable = &vtable,
        .size = sizeof(struct descriptor_heap),
        .iids = {&IID_ID3D12Object, &IID_ID3D12DeviceChild, &IID_ID3D12Pageable, &IID_ID3D12DescriptorHeap},
        .finish = finish,
    };
    struct descriptor_heap *heap = dc_object_create(&class, device);
    heap->desc = *desc;
    heap->descriptors = dc_allocate(desc->NumDescriptors, sizeof(*heap->descriptors));
    return dc_d3d12_return(heap, iid, out);
}

static D3D12_SHADER_RESOURCE_VIEW_DESC default_view(const D3D12_RESOURCE_DESC *texture)
{
    const UINT mips = texture->MipLevels;
    const UINT slices = texture->DepthOrArraySize;
    D3D12_SHADER_RESOURCE_VIEW_DESC view = {
        .Format = texture->Format,
        .Shader4ComponentMapping = D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING,
    };
    /* An array member of the union begins with the fields of the plain one, so it serves for both. */
    if (texture->Dimension == D3D12_RESOURCE_DIMENSION_TEXTURE1D) {
        view.ViewDimension = slices > 1 ? D3D12_SRV_DIMENSION_TEXTURE1DARRAY : D3D12_SRV_DIMENSION_TEXTURE1D;
        view.Texture1DArray = (D3D12_TEX1D_ARRAY_SRV){.MipLevels = mips, .ArraySize = slices};
    } else if (texture->Dimension == D3D12_RESOURCE_DIMENSION_TEXTURE3D) {
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE3D;
        view.Texture3D = (D3D12_TEX3D_SRV){.MipLevels = mips};
    } else if (texture->SampleDesc.Count > 1) {
        view.ViewDimension =
            slices > 1 ? D3D12_SRV_DIMENSION_TEXTURE2DMSARRAY : D3D12_SRV_DIMENSION_TEXTURE2DMS;
        view.Texture2DMSArray = (D3D12_TEX2DMS_ARRAY_SRV){.ArraySize = slices};
    } else if (slices > 1) {
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DARRAY;
        view.Texture2DArray = (D3D12_TEX2D_ARRAY_SRV){.MipLevels = mips, .ArraySize = slices};
    } else {
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2D;
        view.Texture2D = (D3D12_TEX2D_SRV){.MipLevels = mips};
    }
    return view;
}

void dc_write_view(ID3D12Device *device, ID3D12Resource *resource,
                   const D3D12_SHADER_RESOURCE_VIEW_DESC *view, D3D12_CPU_DESCRIPTOR_HANDLE destination)
{
    (void)device;
    struct dc_descriptor *descriptor = (struct dc_descriptor *)destination.ptr;
    descriptor->resource = resource;
    if (view) {
        descriptor->view = *view;
    } else {
        const D3D12_RESOURCE_DESC texture = resource->lpVtbl->GetDesc(resource);
        descriptor->view = default_view(&texture);
    }
}
