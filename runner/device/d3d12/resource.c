/* Heaps, and committed, placed and reserved resources. */
#include "layer/formats/format.h"
#include "runner/device/d3d12/objects.h"
#include "runner/device/generated/d3d12_slots.h"

struct heap {
    struct builtin_object object;
    D3D12_HEAP_DESC desc;
};

struct resource {
    struct builtin_object object;
    D3D12_RESOURCE_DESC desc;
    bool is_reserved;
    D3D12_HEAP_DESC heap;
};

static D3D12_HEAP_DESC get_heap_desc(ID3D12Heap *heap)
{
    return ((struct heap *)heap)->desc;
}

static const ID3D12HeapVtbl heap_vtable = {
    DEFAULT_SLOTS_ID3D12Heap,
    .GetDesc = get_heap_desc,
};

HRESULT builtin_create_heap(ID3D12Device *device, const D3D12_HEAP_DESC *desc, REFIID iid, void **out)
{
    static const struct builtin_class class = {
        .vtable = &heap_vtable,
        .size = sizeof(struct heap),
        .iids = {&IID_ID3D12Object, &IID_ID3D12DeviceChild, &IID_ID3D12Pageable, &IID_ID3D12Heap},
    };
    struct heap *heap = builtin_object_create(&class, device);
    heap->desc = *desc;
    return builtin_object_return_as(heap, iid, out);
}

static D3D12_RESOURCE_DESC get_resource_desc(ID3D12Resource *resource)
{
    return ((struct resource *)resource)->desc;
}

static HRESULT get_heap_properties(ID3D12Resource *object, D3D12_HEAP_PROPERTIES *properties,
                                   D3D12_HEAP_FLAGS *flags)
{
    const struct resource *resource = (struct resource *)object;
    if (resource->is_reserved)
        return E_INVALIDARG;
    if (properties)
        *properties = resource->heap.Properties;
    if (flags)
        *flags = resource->heap.Flags;
    return S_OK;
}

static const ID3D12ResourceVtbl resource_vtable = {
    DEFAULT_SLOTS_ID3D12Resource,
    .GetDesc = get_resource_desc,
    .GetHeapProperties = get_heap_properties,
};

/* `heap` is NULL for a reserved resource. The state and clear value matter only to commands. */
static HRESULT create_resource(ID3D12Device *device, const D3D12_HEAP_DESC *heap,
                               const D3D12_RESOURCE_DESC *desc, D3D12_RESOURCE_STATES state,
                               const D3D12_CLEAR_VALUE *clear, REFIID iid, void **out)
{
    static const struct builtin_class class = {
        .vtable = &resource_vtable,
        .size = sizeof(struct resource),
        .iids = {&IID_ID3D12Object, &IID_ID3D12DeviceChild, &IID_ID3D12Pageable, &IID_ID3D12Resource},
    };
    (void)state;
    (void)clear;
    struct resource *resource = builtin_object_create(&class, device);
    resource->desc = *desc;
    if (desc->MipLevels == 0) {
        const UINT depth = desc->Dimension == D3D12_RESOURCE_DIMENSION_TEXTURE3D ? desc->DepthOrArraySize : 1;
        resource->desc.MipLevels = (UINT16)dc_full_chain((UINT)desc->Width, desc->Height, depth);
    }
    resource->is_reserved = !heap;
    if (heap)
        resource->heap = *heap;
    return builtin_object_return_as(resource, iid, out);
}

HRESULT builtin_create_committed(ID3D12Device *device, const D3D12_HEAP_PROPERTIES *properties,
                                 D3D12_HEAP_FLAGS flags, const D3D12_RESOURCE_DESC *desc,
                                 D3D12_RESOURCE_STATES state, const D3D12_CLEAR_VALUE *clear, REFIID iid,
                                 void **out)
{
    const D3D12_HEAP_DESC heap = {.Properties = *properties, .Flags = flags};
    return create_resource(device, &heap, desc, state, clear, iid, out);
}

HRESULT builtin_create_placed(ID3D12Device *device, ID3D12Heap *heap, UINT64 offset,
                              const D3D12_RESOURCE_DESC *desc, D3D12_RESOURCE_STATES state,
                              const D3D12_CLEAR_VALUE *clear, REFIID iid, void **out)
{
    const D3D12_HEAP_DESC *heap_desc = &((struct heap *)heap)->desc;
    if (offset >= heap_desc->SizeInBytes)
        return E_INVALIDARG;
    return create_resource(device, heap_desc, desc, state, clear, iid, out);
}

HRESULT builtin_create_reserved(ID3D12Device *device, const D3D12_RESOURCE_DESC *desc,
                                D3D12_RESOURCE_STATES state, const D3D12_CLEAR_VALUE *clear, REFIID iid,
                                void **out)
{
    return create_resource(device, NULL, desc, state, clear, iid, out);
}
