/* What input layouts and stream output declarations share. */
#ifndef LAYER_RULES_SHADER_SEMANTIC_H
#define LAYER_RULES_SHADER_SEMANTIC_H

#include <stdbool.h>
#include <string.h>

/* The compiler takes a trailing number as the semantic's index, so no signature has such a name. */
static inline bool dc_ends_in_digit(const char *name)
{
    const size_t length = strlen(name);
    return length && name[length - 1] >= '0' && name[length - 1] <= '9';
}

#endif
