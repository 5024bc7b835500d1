#include "runner/report/layer_log/text_index.h"

#include "layer/platform/hash.h"
#include "runner/base/memory.h"

#include <stdlib.h>
#include <string.h>

static struct text_index_slot *find_slot(const struct text_index *index, const char *text)
{
    size_t place = dc_hash_text(0, text) % index->capacity;
    while (index->slots[place].text && strcmp(index->slots[place].text, text) != 0)
        place = (place + 1) % index->capacity;
    return &index->slots[place];
}

static void enlarge(struct text_index *index)
{
    const struct text_index old = *index;
    index->capacity = 2 * old.capacity + 16;
    index->slots = allocate(index->capacity, sizeof(*index->slots));
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].text)
            *find_slot(index, old.slots[i].text) = old.slots[i];
    free(old.slots);
}

size_t text_index_number(struct text_index *index, const char *text)
{
    if (2 * index->count >= index->capacity)
        enlarge(index);
    struct text_index_slot *slot = find_slot(index, text);
    if (!slot->text)
        *slot = (struct text_index_slot){copy_string(text), index->count++};
    return slot->number;
}

void text_index_free(struct text_index *index)
{
    for (size_t i = 0; i < index->capacity; i++)
        free(index->slots[i].text);
    free(index->slots);
    *index = (struct text_index){0};
}
