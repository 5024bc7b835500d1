/* The reference pages of the steps, as Markdown. The caller frees the text. */
#ifndef RUNNER_LOAD_REFERENCE_STEP_REFERENCE_H
#define RUNNER_LOAD_REFERENCE_STEP_REFERENCE_H

#include "runner/load/step_type.h"

/* docs/calls.md: the steps that call one method. */
char *call_reference(const struct vocabulary *vocabulary);

/* docs/steps.md: all other steps. */
char *step_reference(const struct vocabulary *vocabulary);

#endif
