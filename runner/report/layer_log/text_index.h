/* Numbers strings in the order in which they are first seen, so that an array can be searched by a key. */
#ifndef RUNNER_REPORT_LAYER_LOG_TEXT_INDEX_H
#define RUNNER_REPORT_LAYER_LOG_TEXT_INDEX_H

#include <stddef.h>

/* Starts as {0}. */
struct text_index {
    size_t count;
    size_t capacity;
    struct text_index_slot {
        char *text;
        size_t number;
    } * slots;
};

/* A new string is copied, and its number is the `count` from before the call. */
size_t text_index_number(struct text_index *index, const char *text);
void text_index_free(struct text_index *index);

#endif
