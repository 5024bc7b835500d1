/* A skip or flake list in deqp-runner's form: one unanchored regular expression a line. */
#ifndef RUNNER_LOAD_LISTS_NAME_LIST_H
#define RUNNER_LOAD_LISTS_NAME_LIST_H

#include "runner/base/error.h"

#include <stddef.h>

struct name_list;

/* Several files count as one. NULL on failure. */
struct name_list *name_list_load(const char *const *paths, size_t count, struct error *error);
void name_list_free(struct name_list *list);

/* NULL if no line matches. Otherwise the comment above that line, or failing that its place. */
const char *name_list_reason(const struct name_list *list, const char *name);

#endif
