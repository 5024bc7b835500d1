/* Names as users type them: in any letter case, and sometimes misspelt. */
#ifndef RUNNER_BASE_NAMES_H
#define RUNNER_BASE_NAMES_H

#include <stdbool.h>
#include <stddef.h>

/* These are inline because loading a case compares hundreds of names, most of which differ at once. */

static inline bool same_letter(char a, char b)
{
    const int lower = a | ('a' - 'A');
    return a == b || ((a ^ b) == 'a' - 'A' && lower >= 'a' && lower <= 'z');
}

static inline bool same_name(const char *a, const char *b)
{
    for (; same_letter(*a, *b); a++, b++)
        if (!*a)
            return true;
    return false;
}

/* What follows `prefix` in `name`, or all of `name` if it starts otherwise. */
static inline const char *without_prefix(const char *name, const char *prefix)
{
    const char *rest = name;
    for (; *prefix; prefix++, rest++)
        if (!same_letter(*rest, *prefix))
            return name;
    return rest;
}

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
