/* Arrays of slots, each of which is NULL or holds an object. */
#ifndef RUNNER_DEVICE_SLOTS_H
#define RUNNER_DEVICE_SLOTS_H

#include "runner/device/object.h"

static inline bool builtin_range_fits(UINT first, UINT count, size_t slot_count)
{
    return (UINT64)first + count <= slot_count;
}

void builtin_bind(void **slot, void *object);

/* `objects` is an array of interface pointers, or NULL to empty the slots. A bad range is ignored. */
void builtin_bind_range(void **slots, size_t slot_count, UINT first, UINT count, const void *objects);

/* `out` points to an interface pointer, or is NULL. */
void builtin_return_bound(void *object, void *out);

/* `out` is an array of interface pointers, or NULL. A bad range gives only NULLs. */
void builtin_return_range(void *const *slots, size_t slot_count, UINT first, UINT count, void *out);

/* The same for the numbers that go with the objects. NULL `numbers` stores `fallback` in each slot. */
void builtin_store_numbers(UINT *slots, size_t slot_count, UINT first, UINT count, const UINT *numbers,
                           UINT fallback);
void builtin_return_numbers(const UINT *slots, size_t slot_count, UINT first, UINT count, UINT *out);

#endif
