/* What the tables of a call step leave out: the C types, and the arguments that a case does not write. */
#ifndef RUNNER_EXPORT_SIGNATURE_H
#define RUNNER_EXPORT_SIGNATURE_H

#include <stdbool.h>
#include <stddef.h>

enum {
    MAX_SIGNATURE_PARAMETERS = 10
};

struct parameter {
    const char *type; /* Without pointers and qualifiers. */
    const char *name;
    const char *fixed; /* The expression that is always passed, or NULL. */
    bool is_output;    /* With "output": false, NULL is passed instead of `fixed`. */
};

struct signature {
    const char *method;
    const char *result;
    struct parameter parameters[MAX_SIGNATURE_PARAMETERS + 1]; /* Ends with {0}. */
};

/* Ends with {0}. */
extern const struct signature d3d11_signatures[];

#endif
