#include "layer/d3d12/descriptor_heaps.h"

#include "layer/d3d12/abi.h"
#include "layer/hook/destroy_notifier.h"
#include "layer/platform/last_error.h"
#include "layer/platform/system.h"

#include <stdlib.h>

/*
 * The list is read without the lock, so records are added only at the head and never freed. One without a
 * device is free for reuse. `version` is odd while a record is being rewritten.
 */
struct heap {
    struct dc_destroy_notifier notifier;
    struct heap *next;
    atomic_uint version;
    _Atomic(const ID3D12Device *) device;
    atomic_size_t start;
    atomic_size_t size;
    _Atomic(D3D12_DESCRIPTOR_HEAP_TYPE) type;
};

static dc_lock lock = DC_UNLOCKED;
static _Atomic(struct heap *) heaps;
static _Atomic(const struct heap *) last_view_heap; /* Engines write many views to one heap in a row. */

static void forget(struct dc_destroy_notifier *notifier)
{
    ((struct heap *)notifier)->device = NULL;
}

/* NULL if out of memory. */
static struct heap *add_record(const ID3D12Device *device, D3D12_DESCRIPTOR_HEAP_TYPE type, size_t start,
                               size_t size)
{
    dc_acquire(&lock);
    struct heap *heap = heaps;
    while (heap && heap->device)
        heap = heap->next;
    if (!heap && (heap = calloc(1, sizeof(*heap)))) {
        heap->notifier.notify = forget;
        heap->next = heaps;
        heaps = heap;
    }
    if (heap) {
        heap->version++;
        heap->start = start;
        heap->size = size;
        heap->type = type;
        heap->device = device;
        heap->version++;
    }
    dc_unlock(&lock);
    return heap;
}

void dc_track_descriptor_heap(ID3D12Device *device, const D3D12_DESCRIPTOR_HEAP_DESC *desc, void *object)
{
    const struct dc_last_error saved = dc_save_last_error();
    ID3D12DescriptorHeap *created = dc_query(object, &IID_ID3D12DescriptorHeap);
    if (created) {
        const size_t size =
            (size_t)desc->NumDescriptors * ID3D12Device_GetDescriptorHandleIncrementSize(device, desc->Type);
        struct heap *heap = add_record(device, desc->Type, dc_d3d12_heap_start(created).ptr, size);
        if (heap && !dc_notify_on_destroy(&heap->notifier, heap, created, DC_ID3D12OBJECT))
            forget(&heap->notifier);
    }
    dc_restore_last_error(saved);
}

/* If `handle` is in `heap`, gives the heap's type. */
static bool holds(const struct heap *heap, const ID3D12Device *device, D3D12_CPU_DESCRIPTOR_HANDLE handle,
                  D3D12_DESCRIPTOR_HEAP_TYPE *type)
{
    const unsigned version = heap->version;
    if (heap->device != device || handle.ptr - heap->start >= heap->size)
        return false;
    *type = heap->type;
    return version % 2 == 0 && version == heap->version;
}

const char *dc_wrong_heap_type(const ID3D12Device *device, D3D12_CPU_DESCRIPTOR_HANDLE handle)
{
    static const char *const names[] = {[D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER] = "SAMPLER",
                                        [D3D12_DESCRIPTOR_HEAP_TYPE_RTV] = "RTV",
                                        [D3D12_DESCRIPTOR_HEAP_TYPE_DSV] = "DSV"};
    D3D12_DESCRIPTOR_HEAP_TYPE type;
    const struct heap *last = last_view_heap;
    if (last && holds(last, device, handle, &type) && type == D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV)
        return NULL;

    /* Handles are opaque, and heaps of different types may number theirs alike. So any fitting heap will do.
     */
    const char *wrong = NULL;
    for (const struct heap *heap = heaps; heap; heap = heap->next) {
        if (!holds(heap, device, handle, &type))
            continue;
        if (type == D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV) {
            atomic_store_explicit(&last_view_heap, heap, memory_order_release);
            return NULL;
        }
        if ((size_t)type < COUNT_OF(names))
            wrong = names[type];
    }
    return wrong;
}

void dc_check_heap_type(const ID3D12Device *device, D3D12_CPU_DESCRIPTOR_HANDLE handle,
                        struct dc_findings *findings)
{
    const char *type = dc_wrong_heap_type(device, handle);
    if (type)
        dc_findings_add(findings, DC_RULE_D3D12_DESCRIPTOR_HANDLE,
                        "DestDescriptor is in a heap of type %s; it must be in a CBV_SRV_UAV heap", type);
}
