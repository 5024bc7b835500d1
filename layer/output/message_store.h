/* The messages in an ID3D11InfoQueue, oldest first. The caller keeps threads apart. */
#ifndef LAYER_OUTPUT_MESSAGE_STORE_H
#define LAYER_OUTPUT_MESSAGE_STORE_H

#include "layer/output/message_filter.h"

/* Starts as {.limit = ...}. */
struct dc_message_store {
    UINT64 limit;
    UINT64 allowed, denied, discarded;
    size_t count;
    size_t first; /* The messages form a ring. */
    size_t capacity;
    D3D11_MESSAGE **messages;
};

/* To be freed. NULL if out of memory. */
D3D11_MESSAGE *dc_duplicate_message(const D3D11_MESSAGE *message);

/* Whether `message` passes the storage filter. It counts as allowed or denied `count` times. */
bool dc_store_admits(struct dc_message_store *store, const struct dc_filter *filter,
                     const D3D11_MESSAGE *message, UINT64 count);

/* Copies `message`. Beyond the limit, new messages push old ones out. */
HRESULT dc_store_add(struct dc_message_store *store, const D3D11_MESSAGE *message);
void dc_store_set_limit(struct dc_message_store *store, UINT64 limit);
void dc_store_clear(struct dc_message_store *store);

/* These two see only what passes `filter`. The second works as ID3D11InfoQueue::GetMessage does. */
UINT64 dc_store_count(const struct dc_message_store *store, const struct dc_filter *filter);
HRESULT dc_store_get(const struct dc_message_store *store, const struct dc_filter *filter, UINT64 index,
                     D3D11_MESSAGE *copy, SIZE_T *size);

#endif
