/* Replaces "$axis" and "@table" in a piece of a case. */
#ifndef RUNNER_LOAD_MATRIX_SUBSTITUTE_H
#define RUNNER_LOAD_MATRIX_SUBSTITUTE_H

#include "runner/load/decoder.h"

enum {
    MAX_AXES = 12
};

struct binding {
    const char *axis;
    const cJSON *value;
};

/* The tables, and the present value of each axis. */
struct bindings {
    const cJSON *tables;
    struct binding axes[MAX_AXES];
    size_t count;
};

/* A new tree, or NULL on failure. `uses_axes`, if not NULL, tells whether it depends on any axis. */
cJSON *substitute(struct decoder *decoder, const struct bindings *bindings, const cJSON *template,
                  bool *uses_axes);

/* How an axis's value shows in names, in lower case. NULL if it has no such form. The caller frees it. */
char *label_of(const cJSON *value);

#endif
