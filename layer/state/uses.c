#include "layer/state/uses.h"

#include "layer/platform/hash.h"

#include <stdlib.h>

enum {
    FIRST_CAPACITY = 16
};

/* The use's entry, or the free one where it would go. The table is never more than half full. */
static struct dc_use *entry_for(struct dc_use *table, size_t capacity, uint64_t serial, UINT subresource)
{
    for (size_t i = dc_hash_to_bits(serial + ((uint64_t)subresource << 20), 32);; i++) {
        struct dc_use *entry = &table[i & (capacity - 1)];
        if (!entry->serial || (entry->serial == serial && entry->subresource == subresource))
            return entry;
    }
}

struct dc_use *dc_find_use(const struct dc_context_uses *uses, uint64_t serial, UINT subresource)
{
    struct dc_use *entry = uses->count ? entry_for(uses->table, uses->capacity, serial, subresource) : NULL;
    return entry && entry->serial ? entry : NULL;
}

static bool grow(struct dc_context_uses *uses)
{
    const size_t capacity = uses->capacity ? 2 * uses->capacity : FIRST_CAPACITY;
    struct dc_use *table = calloc(capacity, sizeof(*table));
    if (!table)
        return false;
    for (size_t i = 0; i < uses->capacity; i++)
        if (uses->table[i].serial)
            *entry_for(table, capacity, uses->table[i].serial, uses->table[i].subresource) = uses->table[i];
    free(uses->table);
    uses->table = table;
    uses->capacity = capacity;
    return true;
}

struct dc_use *dc_add_use(struct dc_context_uses *uses, uint64_t serial, void *object, UINT subresource)
{
    struct dc_use *entry = dc_find_use(uses, serial, subresource);
    if (entry)
        return entry;
    if (2 * uses->count >= uses->capacity && !grow(uses)) {
        uses->is_incomplete = true;
        return NULL;
    }
    entry = entry_for(uses->table, uses->capacity, serial, subresource);
    *entry = (struct dc_use){.serial = serial, .object = object, .subresource = subresource};
    uses->count++;
    return entry;
}

void dc_finish_uses(struct dc_context_uses *uses, struct dc_command_list_record *list)
{
    if (list) {
        list->uses = uses->count ? malloc(uses->count * sizeof(*list->uses)) : NULL;
        list->is_complete = !uses->is_incomplete && (list->uses || !uses->count);
        for (size_t i = 0; list->uses && i < uses->capacity; i++)
            if (uses->table[i].serial)
                list->uses[list->use_count++] = uses->table[i];
    }
    if (uses->count)
        memset(uses->table, 0, uses->capacity * sizeof(*uses->table));
    *uses = (struct dc_context_uses){.capacity = uses->capacity, .table = uses->table};
}

void dc_free_uses(struct dc_context_uses *uses)
{
    free(uses->table);
}
