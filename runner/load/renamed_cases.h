/* Notices cases that were renamed because the axes of their matrix changed places, as when keys are sorted.
 */
#ifndef RUNNER_LOAD_RENAMED_CASES_H
#define RUNNER_LOAD_RENAMED_CASES_H

#include "runner/load/lists/baseline.h"
#include "runner/load/suite.h"

/* Fails if a line names no case, but would name an unlisted one with its axes in another order. */
bool check_for_renamed_cases(const struct baseline *baseline, const struct suite *suite, struct error *error);

#endif
