/* Replaces "$axis" and "@table" in a piece of a case, or "$parameter" and "@table" in a set-up. */
#ifndef RUNNER_LOAD_MATRIX_SUBSTITUTE_H
#define RUNNER_LOAD_MATRIX_SUBSTITUTE_H

#include "runner/load/decoder.h"

enum {
    MAX_AXES = 12,
    MAX_SETUP_PARAMETERS = 32
};

struct binding {
    const char *name;
    const cJSON *value; /* NULL for an optional parameter that was left out. */
};

/* The tables, and the present value of each axis or parameter. */
struct bindings {
    const cJSON *tables;
    struct binding items[MAX_SETUP_PARAMETERS];
    size_t count;
    bool are_parameters;
    size_t *copied_size; /* Lets several substitutions share the limit on size. May be NULL. */
};

/*
 * A new tree, or NULL on failure. It shares the keys and strings of the parsed files that it comes from.
 * `uses_axes`, if not NULL, tells whether it depends on any axis.
 */
cJSON *substitute(struct decoder *decoder, const struct bindings *bindings, const cJSON *template,
                  bool *uses_axes);

/* Whether the value is "$name" for a parameter that was left out. substitute() drops such a key or item. */
bool is_omitted_parameter(const struct bindings *bindings, const cJSON *value);

/* How an axis's value shows in names, in lower case. NULL if it has no such form. The caller frees it. */
char *label_of(const cJSON *value);

#endif
