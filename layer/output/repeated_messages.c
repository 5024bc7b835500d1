#include "layer/output/repeated_messages.h"

#include "layer/platform/language.h"

#include <stdlib.h>

/* `list->count` if it has none. */
static size_t index_of(const struct dc_repeated_messages *list, const struct dc_tally *tally)
{
    size_t index = 0;
    while (index < list->count && list->items[index].tally != tally)
        index++;
    return index;
}

bool dc_is_repeated_message(const struct dc_repeated_messages *list, const struct dc_tally *tally,
                            const D3D11_MESSAGE *message)
{
    const size_t index = index_of(list, tally);
    const D3D11_MESSAGE *known = index < list->count ? list->items[index].message : NULL;
    return known && known->ID == message->ID && strcmp(known->pDescription, message->pDescription) == 0;
}

void dc_set_repeated_message(struct dc_repeated_messages *list, struct dc_tally *tally,
                             const D3D11_MESSAGE *message)
{
    const size_t index = index_of(list, tally);
    D3D11_MESSAGE *copy = index < COUNT_OF(list->items) ? dc_duplicate_message(message) : NULL;
    if (!copy)
        return;
    struct dc_repeated_message *item = &list->items[index];
    if (index == list->count) {
        *item = (struct dc_repeated_message){.tally = tally};
        list->count++;
    }
    free(item->message);
    item->message = copy;
    tally->has_queue_message = true;
}

/* Returns how many of the new repeats could stay in the store. The others are denied or discarded. */
static uint64_t take_repeats(struct dc_repeated_message *item, const struct dc_filter *filter,
                             struct dc_message_store *store)
{
    const uint64_t total = dc_tally_bare_repeats(item->tally);
    if (total <= item->taken)
        return 0;
    const uint64_t count = total - item->taken;
    item->taken = total;
    if (!dc_store_admits(store, filter, item->message, count))
        return 0;
    const uint64_t kept = count < store->limit ? count : store->limit;
    store->discarded += count - kept;
    return kept;
}

/* Their order is not known. They take turns, so that one does not push all the others out of the store. */
void dc_take_repeated_messages(struct dc_repeated_messages *list, const struct dc_filter *filter,
                               struct dc_message_store *store)
{
    uint64_t counts[DC_MAX_REPEATED_MESSAGES], turns = 0;
    const size_t item_count = list->count;
    for (size_t i = 0; i < item_count; i++) {
        counts[i] = take_repeats(&list->items[i], filter, store);
        turns = counts[i] > turns ? counts[i] : turns;
    }
    for (; turns > 0; turns--)
        for (size_t i = 0; i < item_count; i++)
            if (counts[i] >= turns)
                dc_store_add(store, list->items[i].message);
}

void dc_free_repeated_messages(const struct dc_repeated_messages *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i].message);
}
