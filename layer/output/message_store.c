#include "layer/output/message_store.h"

#include <stdlib.h>

static D3D11_MESSAGE **place(const struct dc_message_store *store, size_t index)
{
    return &store->messages[(store->first + index) % store->capacity];
}

/* The description follows the structure. */
static SIZE_T size_of(const D3D11_MESSAGE *message)
{
    return sizeof(*message) + message->DescriptionByteLength;
}

static void copy_message(D3D11_MESSAGE *copy, const D3D11_MESSAGE *message)
{
    *copy = *message;
    copy->pDescription = memcpy(copy + 1, message->pDescription, message->DescriptionByteLength);
}

D3D11_MESSAGE *dc_duplicate_message(const D3D11_MESSAGE *message)
{
    D3D11_MESSAGE *copy = malloc(size_of(message));
    if (copy)
        copy_message(copy, message);
    return copy;
}

bool dc_store_admits(struct dc_message_store *store, const struct dc_filter *filter,
                     const D3D11_MESSAGE *message, UINT64 count)
{
    const bool passes = dc_filter_passes(filter, message);
    *(passes ? &store->allowed : &store->denied) += count;
    return passes;
}

static void remove_oldest(struct dc_message_store *store)
{
    free(*place(store, 0));
    store->first++;
    store->count--;
}

static bool grow(struct dc_message_store *store)
{
    const size_t capacity = 2 * store->count + 16;
    D3D11_MESSAGE **messages = calloc(capacity, sizeof(*messages));
    if (!messages)
        return false;
    for (size_t i = 0; i < store->count; i++)
        messages[i] = *place(store, i);
    free(store->messages);
    store->messages = messages;
    store->capacity = capacity;
    store->first = 0;
    return true;
}

void dc_store_set_limit(struct dc_message_store *store, UINT64 limit)
{
    store->limit = limit;
    for (; store->count > limit; store->discarded++)
        remove_oldest(store);
}

HRESULT dc_store_add(struct dc_message_store *store, const D3D11_MESSAGE *message)
{
    D3D11_MESSAGE *copy =
        store->count < store->capacity || grow(store) ? dc_duplicate_message(message) : NULL;
    if (!copy)
        return E_OUTOFMEMORY;
    *place(store, store->count++) = copy;
    dc_store_set_limit(store, store->limit);
    return S_OK;
}

void dc_store_clear(struct dc_message_store *store)
{
    while (store->count > 0)
        remove_oldest(store);
    free(store->messages);
    store->messages = NULL;
    store->capacity = 0;
}

UINT64 dc_store_count(const struct dc_message_store *store, const struct dc_filter *filter)
{
    if (dc_filter_is_empty(filter))
        return store->count;
    UINT64 count = 0;
    for (size_t i = 0; i < store->count; i++)
        count += dc_filter_passes(filter, *place(store, i));
    return count;
}

static const D3D11_MESSAGE *find(const struct dc_message_store *store, const struct dc_filter *filter,
                                 UINT64 index)
{
    if (dc_filter_is_empty(filter))
        return index < store->count ? *place(store, (size_t)index) : NULL;
    for (size_t i = 0; i < store->count; i++)
        if (dc_filter_passes(filter, *place(store, i)) && index-- == 0)
            return *place(store, i);
    return NULL;
}

HRESULT dc_store_get(const struct dc_message_store *store, const struct dc_filter *filter, UINT64 index,
                     D3D11_MESSAGE *copy, SIZE_T *size)
{
    const D3D11_MESSAGE *message = find(store, filter, index);
    if (!message || !size || (copy && *size < size_of(message)))
        return E_INVALIDARG;
    *size = size_of(message);
    if (!copy)
        return S_FALSE;
    copy_message(copy, message);
    return S_OK;
}
