/* The messages in an ID3D11InfoQueue, oldest first. The caller keeps threads apart. */
#ifndef LAYER_OUTPUT_MESSAGE_STORE_H
#define LAYER_OUTPUT_MESSAGE_STORE_H

#include "layer/output/message_filter.h"

/* Starts as {.limit = ...}. */
struct dc_message_store {
    UINT64 limit;
    UINT64 discarded;
    size_t count;
    size_t first; /* The messages form a ring. */
    size_t capacity;
    D3D11_MESSAGE **messages;
};

/* Copies `message`. Beyond the limit, new messages push old ones out. */
HRESULT dc_store_add(struct dc_message_store *store, const D3D11_MESSAGE *message);
void dc_store_set_limit(struct dc_message_store *store, UINT64 limit);
void dc_store_clear(struct dc_message_store *store);

/* These two see only what passes `filter`. The second works as ID3D11InfoQueue::GetMessage does. */
UINT64 dc_store_count(const struct dc_message_store *store, const struct dc_filter *filter);
HRESULT dc_store_get(const struct dc_message_store *store, const struct dc_filter *filter, UINT64 index,
                     D3D11_MESSAGE *copy, SIZE_T *size);

#endif
