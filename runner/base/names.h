/* Names as users type them: in any letter case, and sometimes misspelt. */
#ifndef RUNNER_BASE_NAMES_H
#define RUNNER_BASE_NAMES_H

#include <stdbool.h>
#include <stddef.h>

bool same_name(const char *a, const char *b);

/* What follows `prefix` in `name`, or all of `name` if it starts otherwise. */
const char *without_prefix(const char *name, const char *prefix);

void make_lower_case(char *name);

/* Finds the valid name nearest to a wrong one. Starts as {.wrong = ...}. */
struct nearest {
    const char *wrong;
    const char *name; /* NULL unless one is close enough to have been meant. */
    size_t distance;
    char choices[200];
    bool has_many_choices;
    char hint[256];
};

void nearest_consider(struct nearest *nearest, const char *valid);

/* `; did you mean "x"?` if a name is close, or else `; the choices are "x", "y"` if they are few, or "". */
const char *nearest_hint(struct nearest *nearest);

#endif
