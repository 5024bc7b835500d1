/* A skip or flake list in deqp-runner's form: one unanchored regular expression a line. */
#ifndef RUNNER_LOAD_LISTS_NAME_LIST_H
#define RUNNER_LOAD_LISTS_NAME_LIST_H

#include "runner/base/error.h"
#include "runner/load/suite.h"

#include <stddef.h>

struct name_list;

/* Several files count as one. NULL on failure. */
struct name_list *name_list_load(const char *const *paths, size_t count, struct error *error);
void name_list_free(struct name_list *list);

/* NULL if no line matches. Otherwise the comment above that line, or failing that its place. */
const char *name_list_reason(const struct name_list *list, const char *name);

struct name_list_line {
    char *path;
    size_t number;
    char *text;
};

/* The expressions of all files, in order. NULL past the last. */
const struct name_list_line *name_list_line(const struct name_list *list, size_t index);

bool name_list_line_is_stale(const struct name_list *list, size_t index, const struct suite *suite);

/* Fails if a line matches whatever the name, as one with an empty alternative does. */
bool name_list_check(const struct name_list *list, const struct suite *suite, struct error *error);

#endif
