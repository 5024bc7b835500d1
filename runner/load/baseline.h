/* A baseline in deqp-runner's form: lines of `name,Status`. */
#ifndef RUNNER_LOAD_BASELINE_H
#define RUNNER_LOAD_BASELINE_H

#include "runner/base/error.h"

#include <stddef.h>

struct baseline;

/* Several files count as one. NULL on failure. */
struct baseline *baseline_load(const char *const *paths, size_t count, struct error *error);
void baseline_free(struct baseline *baseline);

#endif
