/* The state of reading JSON into a struct, and where it went wrong. */
#ifndef RUNNER_LOAD_DECODER_H
#define RUNNER_LOAD_DECODER_H

#include "runner/base/error.h"
#include "runner/base/memory.h"
#include "runner/load/scope.h"

#include <cjson/cJSON.h>

struct decoder {
    struct scope *scope;             /* NULL outside steps. */
    struct allocations *allocations; /* For the fields that are pointers. NULL outside steps. */
    const struct object *missing;    /* An object that was named and does not exist. */
    const struct object *foreign;    /* A foreign object that the step has named. */
    /* After a failure: */
    int line;
    struct error place; /* The keys that lead to the value, each after a dot. */
    struct error cause;
};

/* Returns false. */
PRINTF_LIKE(3) bool refuse(struct decoder *decoder, const cJSON *value, const char *format, ...);

/* Sets "file:line: within, keys: cause", and returns false. `within` may be empty. */
bool decoder_explain(const struct decoder *decoder, const char *file, const char *within,
                     struct error *error);

/* NULL if the scope has no such name. */
struct object *scope_find(struct scope *scope, const char *name);

/* As scope_find(), but refuses a name that is unknown, released or not of `kind`. */
struct object *decoder_find_object(struct decoder *decoder, const cJSON *value, const char *name,
                                   const struct object_kind *kind);

#endif
