/* Which heap a descriptor handle is in. A handle cannot be asked, so heaps are noted as they are created. */
#ifndef LAYER_D3D12_DESCRIPTOR_HEAPS_H
#define LAYER_D3D12_DESCRIPTOR_HEAPS_H

#include "layer/platform/direct3d.h"
#include "layer/rules/findings.h"

/* `object` is any interface of a new heap, which is forgotten when it is destroyed. */
void dc_track_descriptor_heap(ID3D12Device *device, const D3D12_DESCRIPTOR_HEAP_DESC *desc, void *object);

/*
 * The name of the heap's type, if `handle` is in a heap that cannot hold a shader resource view. NULL if it
 * can, or if the layer did not see the heap created. Neither locks nor allocates.
 */
const char *dc_wrong_heap_type(const ID3D12Device *device, D3D12_CPU_DESCRIPTOR_HANDLE handle);

/* Adds the finding for such a handle. */
void dc_check_heap_type(const ID3D12Device *device, D3D12_CPU_DESCRIPTOR_HANDLE handle,
                        struct dc_findings *findings);

#endif
