/*
 * Where Direct3D 12's C declarations vary. A method that returns a structure takes a pointer to it on
 * Windows, and returns it by value elsewhere; the wrong form returns garbage. The headers' call macros are no
 * help, as they have the same two forms.
 */
#ifndef LAYER_D3D12_ABI_H
#define LAYER_D3D12_ABI_H

#include "layer/platform/direct3d.h"

#ifdef _WIN32
#define DC_GET_STRUCT(result, object, Method) (object)->lpVtbl->Method(object, &(result))
#else
#define DC_GET_STRUCT(result, object, Method) ((result) = (object)->lpVtbl->Method(object))
#endif

/* Fills and returns `storage`. A NULL resource gives NULL. */
static inline const D3D12_RESOURCE_DESC *dc_d3d12_describe(ID3D12Resource *resource,
                                                           D3D12_RESOURCE_DESC *storage)
{
    if (!resource)
        return NULL;
    DC_GET_STRUCT(*storage, resource, GetDesc);
    return storage;
}

static inline D3D12_CPU_DESCRIPTOR_HANDLE dc_d3d12_heap_start(ID3D12DescriptorHeap *heap)
{
    D3D12_CPU_DESCRIPTOR_HANDLE start;
    DC_GET_STRUCT(start, heap, GetCPUDescriptorHandleForHeapStart);
    return start;
}

#if D3D12_SDK_VERSION >= 610
typedef const DXGI_FORMAT *dc_castable_formats;
#else
typedef DXGI_FORMAT *dc_castable_formats;
#endif

#endif
