/*
 * The objects of the built-in Direct3D 12 device. It runs no commands, so nothing could read a texel, and a
 * resource is only its description.
 */
#ifndef RUNNER_DEVICE_D3D12_OBJECTS_H
#define RUNNER_DEVICE_D3D12_OBJECTS_H

#include "runner/device/d3d12/descriptor.h"
#include "runner/device/object.h"

/* The method that all Direct3D 12 objects share, besides those of object.h. */
HRESULT builtin_d3d12_set_name(void *object, const WCHAR *name);

/* ID3D12Device's methods. */
HRESULT builtin_create_heap(ID3D12Device *device, const D3D12_HEAP_DESC *desc, REFIID iid, void **out);
HRESULT builtin_create_committed(ID3D12Device *device, const D3D12_HEAP_PROPERTIES *properties,
                                 D3D12_HEAP_FLAGS flags, const D3D12_RESOURCE_DESC *desc,
                                 D3D12_RESOURCE_STATES state, const D3D12_CLEAR_VALUE *clear, REFIID iid,
                                 void **out);
HRESULT builtin_create_placed(ID3D12Device *device, ID3D12Heap *heap, UINT64 offset,
                              const D3D12_RESOURCE_DESC *desc, D3D12_RESOURCE_STATES state,
                              const D3D12_CLEAR_VALUE *clear, REFIID iid, void **out);
HRESULT builtin_create_reserved(ID3D12Device *device, const D3D12_RESOURCE_DESC *desc,
                                D3D12_RESOURCE_STATES state, const D3D12_CLEAR_VALUE *clear, REFIID iid,
                                void **out);
HRESULT builtin_create_descriptor_heap(ID3D12Device *device, const D3D12_DESCRIPTOR_HEAP_DESC *desc,
                                       REFIID iid, void **out);
void builtin_write_view(ID3D12Device *device, ID3D12Resource *resource,
                        const D3D12_SHADER_RESOURCE_VIEW_DESC *view, D3D12_CPU_DESCRIPTOR_HANDLE destination);

#endif
