#include "runner/device/slots.h"

void builtin_bind(void **slot, void *object)
{
    void *old = *slot;
    *slot = builtin_object_hold(object);
    builtin_object_drop(old);
}

void builtin_bind_range(void **slots, size_t slot_count, UINT first, UINT count, const void *objects)
{
    void *const *array = objects;
    if (!builtin_range_fits(first, count, slot_count))
        return;
    for (UINT i = 0; i < count; i++)
        builtin_bind(&slots[first + i], array ? array[i] : NULL);
}

void builtin_return_bound(void *object, void *out)
{
    if (out)
        *(void **)out = builtin_object_share(object);
}

void builtin_return_range(void *const *slots, size_t slot_count, UINT first, UINT count, void *out)
{
    void **array = out;
    if (!array || !builtin_range_fits(first, count, slot_count)) {
        builtin_return_nulls(out, count);
        return;
    }
    for (UINT i = 0; i < count; i++)
        array[i] = builtin_object_share(slots[first + i]);
}

void builtin_store_numbers(UINT *slots, size_t slot_count, UINT first, UINT count, const UINT *numbers,
                           UINT fallback)
{
    if (!builtin_range_fits(first, count, slot_count))
        return;
    for (UINT i = 0; i < count; i++)
        slots[first + i] = numbers ? numbers[i] : fallback;
}

void builtin_return_numbers(const UINT *slots, size_t slot_count, UINT first, UINT count, UINT *out)
{
    if (out && builtin_range_fits(first, count, slot_count))
        memcpy(out, slots + first, count * sizeof *out);
}
