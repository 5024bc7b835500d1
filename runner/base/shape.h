/* Describes a struct once, so that writing it as JSON, reading it back and freeing it cannot disagree. */
#ifndef RUNNER_BASE_SHAPE_H
#define RUNNER_BASE_SHAPE_H

#include "runner/base/error.h"

#include <cjson/cJSON.h>
#include <stddef.h>

enum property_kind {
    PROPERTY_TEXT,    /* char * */
    PROPERTY_COUNT,   /* unsigned */
    PROPERTY_SECONDS, /* double, kept to the microsecond. */
    PROPERTY_FLAG,    /* bool */
    PROPERTY_WORD,    /* An enum, which indexes `words`. */
    PROPERTY_TEXTS,   /* cJSON *: a list of strings. */
    PROPERTY_OBJECT,  /* cJSON *: any object. */
    PROPERTY_LIST,    /* A pointer to structs of `shape`, with their size_t count at `count_offset`. */
    PROPERTY_INLINE,  /* A struct of `shape`, whose keys stand among those of its parent. */
};

struct property {
    const char *key;
    size_t offset;
    enum property_kind kind;
    bool optional;            /* It is left out when NULL, zero or empty. */
    const char *const *words; /* Ends with NULL. */
    const struct shape *shape;
    size_t count_offset;
};

/* For a key that is spelt like its member. */
#define PROPERTY(type, member, its_kind)                                                                     \
    .key = #member, .offset = offsetof(struct type, member), .kind = PROPERTY_##its_kind

struct shape {
    size_t size;
    const struct property *properties; /* Ends with {0}. */
};

/* The JSON refers to the texts and objects of `value`, which must outlast it. */
cJSON *shape_to_json(const struct shape *shape, const void *value);

/* Ignores unknown keys, which later releases may add. Free the value after failure too. */
bool shape_from_json(const struct shape *shape, const cJSON *json, void *value, struct error *error);

/* Frees what the value points to, and zeroes it. */
void shape_free(const struct shape *shape, void *value);

#endif
