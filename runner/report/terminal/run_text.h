/* A run in words, for the terminal and for JUnit. */
#ifndef RUNNER_REPORT_TERMINAL_RUN_TEXT_H
#define RUNNER_REPORT_TERMINAL_RUN_TEXT_H

#include "runner/report/stored/stored_run.h"
#include "runner/report/terminal/page.h"

/* What is being tested: the target, the layer's mode, and each library, adapter and driver version. */
void describe_identity(struct page *page, const struct run *run);

/* Each divergence of a case that did not pass, and the command that reruns it. */
void describe_failure(struct page *page, const struct run *run, const struct recorded_case *record);

/* The divergences by rule and cause, and last the line of totals. `folder` holds the reports, or is NULL. */
void describe_summary(struct page *page, const struct run *run, const char *folder);

enum style status_style(enum status status);

/* "9 Pass, 1 Fail", for a result that has `outcomes`. The caller frees it. */
char *describe_outcomes(const struct case_result *result);

#endif
