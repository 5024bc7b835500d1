/* The objects that a case's steps have named so far. */
#ifndef RUNNER_LOAD_SCOPE_H
#define RUNNER_LOAD_SCOPE_H

#include "runner/load/field.h"

enum {
    MAX_STEPS = 256
};

/* Something that steps keep with an object or a device, and that ends with it. */
struct user_data {
    void *data;
    void (*destroy)(void *data);
};

/* While a case is only being loaded, an object has just its name and kind. */
struct object {
    const char *name;
    const struct object_kind *kind;
    bool exists;      /* False if the call that was to make it failed. */
    bool is_released; /* By a step. `com` then has no reference. */
    bool is_foreign;  /* It is a device that the case created, or was made from one. */
    void *com;        /* Its COM interface, if it has one. */
    uint32_t answer;
    struct user_data user_data;
};

static inline bool object_is_of_kind(const struct object *object, const struct object_kind *wanted)
{
    const struct object_kind *kind = object->kind;
    while (kind && kind != wanted)
        kind = kind->parent;
    return kind != NULL;
}

struct scope {
    size_t count;
    struct object objects[MAX_STEPS];
};

#endif
