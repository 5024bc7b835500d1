/*
 * Picks from helpers/ the declarations that a program needs. There, each top-level declaration gives one name
 * or one enum, comes before its uses, and has no blank line between it and its comment.
 */
#ifndef RUNNER_EXPORT_HELPER_SELECTION_H
#define RUNNER_EXPORT_HELPER_SELECTION_H

#include "runner/base/text.h"

#include <stdbool.h>

/* Adds those that `code` names, and those that they name in turn. */
void add_helpers_of(struct text *out, const char *code);

bool is_helper_name(const char *identifier);

#endif
