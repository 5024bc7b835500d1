#include "runner/base/memory.h"

#include "runner/base/error.h"

#include <cjson/cJSON.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *exit_if_null(void *memory)
{
    if (!memory) {
        fputs(OUT_OF_MEMORY_MESSAGE "\n", stderr);
        exit(EXIT_COULD_NOT_RUN);
    }
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return exit_if_null(count && size ? calloc(count, size) : calloc(1, 1));
}

void *reallocate(void *memory, size_t count, size_t size)
{
    return exit_if_null(size && count > (SIZE_MAX - 1) / size ? NULL : realloc(memory, count * size + 1));
}

void *grow(void *items, size_t count, size_t size)
{
    /* The capacity is the next power of two, so it need not be stored. */
    if ((count & (count - 1)) == 0)
        items = reallocate(items, count ? 2 * count : 1, size);
    memset((char *)items + count * size, 0, size);
    return items;
}

void *allocate_in(struct allocations *allocations, size_t count, size_t size)
{
    void **block = APPEND(allocations->blocks, allocations->count);
    *block = allocate(count, size);
    return *block;
}

void free_allocations(struct allocations *allocations)
{
    for (size_t i = 0; i < allocations->count; i++)
        free(allocations->blocks[i]);
    free(allocations->blocks);
    *allocations = (struct allocations){0};
}

char *copy_string(const char *string)
{
    return string ? exit_if_null(strdup(string)) : NULL;
}

static void *allocate_for_json(size_t size)
{
    return exit_if_null(malloc(size));
}

void exit_if_json_lacks_memory(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){allocate_for_json, free});
}
