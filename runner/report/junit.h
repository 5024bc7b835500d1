/* JUnit XML that GitLab and Jenkins show well. */
#ifndef RUNNER_REPORT_JUNIT_H
#define RUNNER_REPORT_JUNIT_H

#include "runner/base/text.h"
#include "runner/report/stored/stored_run.h"

void add_junit(struct text *xml, const struct run *run);

#endif
