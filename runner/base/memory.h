/* Allocation that cannot fail: without memory the runner says so and exits with status 2. */
#ifndef RUNNER_BASE_MEMORY_H
#define RUNNER_BASE_MEMORY_H

#include <stddef.h>

/* What these functions print before they end the process. */
#define OUT_OF_MEMORY_MESSAGE "d3dconform: out of memory"

/* For memory that another allocator returned. */
void *exit_if_null(void *memory);

/* Zeroed. */
void *allocate(size_t count, size_t size);
void *reallocate(void *memory, size_t count, size_t size);

/* Returns `items` with room for one more after `count`, zeroed. Arrays must grow only this way. */
void *grow(void *items, size_t count, size_t size);

/* Adds a zeroed item to an array that starts as NULL and 0, and gives its address. */
#define APPEND(items, count) ((items) = grow((items), (count), sizeof(*(items))), &(items)[(count)++])

/* Memory that is freed all at once. Starts as {0}. */
struct allocations {
    void **blocks;
    size_t count;
};

/* Zeroed. */
void *allocate_in(struct allocations *allocations, size_t count, size_t size);
void free_allocations(struct allocations *allocations);

/* NULL stays NULL. */
char *copy_string(const char *string);

/* Makes cJSON's allocations end the process in the same way. */
void exit_if_json_lacks_memory(void);

#endif
