/* Comparisons for qsort(). */
#ifndef RUNNER_BASE_ORDER_H
#define RUNNER_BASE_ORDER_H

#include <string.h>

static inline int compare_sizes(size_t a, size_t b)
{
    if (a == b)
        return 0;
    return a < b ? -1 : 1;
}

/* For an array of `char *`. */
static inline int compare_strings(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

#endif
