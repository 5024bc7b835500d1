/* Descriptor heaps, and the views that are written to them. */
#include "runner/device/d3d12/objects.h"
#include "runner/device/generated/d3d12_slots.h"

#include <stdlib.h>

struct descriptor_heap {
    struct builtin_object object;
    D3D12_DESCRIPTOR_HEAP_DESC desc;
    struct builtin_descriptor *descriptors;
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

static const ID3D12DescriptorHeapVtbl vtable = {
    DEFAULT_SLOTS_ID3D12DescriptorHeap,
    .GetDesc = get_desc,
    .GetCPUDescriptorHandleForHeapStart = get_start,
};

HRESULT builtin_create_descriptor_heap(ID3D12Device *device, const D3D12_DESCRIPTOR_HEAP_DESC *desc,
                                       REFIID iid, void **out)
{
    static const struct builtin_class class = {
        .vtable = &vtable,
        .size = sizeof(struct descriptor_heap),
        .iids = {&IID_ID3D12Object, &IID_ID3D12DeviceChild, &IID_ID3D12Pageable, &IID_ID3D12DescriptorHeap},
        .finish = finish,
    };
    struct descriptor_heap *heap = builtin_object_create(&class, device);
    heap->desc = *desc;
    heap->descriptors = builtin_allocate(desc->NumDescriptors, sizeof(*heap->descriptors));
    return builtin_object_return_as(heap, iid, out);
}

static void cover_texture(const D3D12_RESOURCE_DESC *texture, D3D12_SHADER_RESOURCE_VIEW_DESC *view)
{
    const UINT mips = texture->MipLevels;
    const UINT slices = texture->DepthOrArraySize;
    const bool is_1d = texture->Dimension == D3D12_RESOURCE_DIMENSION_TEXTURE1D;
    const bool is_multisampled = texture->SampleDesc.Count > 1;
    if (texture->Dimension == D3D12_RESOURCE_DIMENSION_TEXTURE3D) {
        view->ViewDimension = D3D12_SRV_DIMENSION_TEXTURE3D;
        view->Texture3D.MipLevels = mips;
    } else if (is_1d && slices > 1) {
        view->ViewDimension = D3D12_SRV_DIMENSION_TEXTURE1DARRAY;
        view->Texture1DArray = (D3D12_TEX1D_ARRAY_SRV){.MipLevels = mips, .ArraySize = slices};
    } else if (is_1d) {
        view->ViewDimension = D3D12_SRV_DIMENSION_TEXTURE1D;
        view->Texture1D.MipLevels = mips;
    } else if (is_multisampled && slices > 1) {
        view->ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DMSARRAY;
        view->Texture2DMSArray.ArraySize = slices;
    } else if (is_multisampled) {
        view->ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DMS;
    } else if (slices > 1) {
        view->ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DARRAY;
        view->Texture2DArray = (D3D12_TEX2D_ARRAY_SRV){.MipLevels = mips, .ArraySize = slices};
    } else {
        view->ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2D;
        view->Texture2D.MipLevels = mips;
    }
}

void builtin_write_view(ID3D12Device *device, ID3D12Resource *resource,
                        const D3D12_SHADER_RESOURCE_VIEW_DESC *view, D3D12_CPU_DESCRIPTOR_HANDLE destination)
{
    (void)device;
    struct builtin_descriptor *descriptor = builtin_descriptor_at(destination);
    *descriptor = (struct builtin_descriptor){.resource = resource};
    if (view) {
        descriptor->view = *view;
        return;
    }
    if (!resource)
        return;
    const D3D12_RESOURCE_DESC texture = resource->lpVtbl->GetDesc(resource);
    descriptor->view.Format = texture.Format;
    descriptor->view.Shader4ComponentMapping = D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING;
    cover_texture(&texture, &descriptor->view);
}
