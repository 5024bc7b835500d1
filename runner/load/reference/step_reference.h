/* The manual's page on steps, made from their tables. */
#ifndef RUNNER_LOAD_REFERENCE_STEP_REFERENCE_H
#define RUNNER_LOAD_REFERENCE_STEP_REFERENCE_H

#include "runner/load/step_type.h"

/* Markdown. The caller frees it. */
char *step_reference(const struct vocabulary *vocabulary);

#endif
