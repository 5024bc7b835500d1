/* What changed between two runs. It goes by outcomes, so the runs' baselines play no part. */
#ifndef RUNNER_REPORT_STORED_DIFFERENCE_H
#define RUNNER_REPORT_STORED_DIFFERENCE_H

#include "runner/report/stored/stored_run.h"
#include "runner/report/terminal/page.h"

/* Both give the number of regressions. */
size_t describe_difference(struct page *page, const struct run *before, const struct run *after);
size_t add_difference_markdown(struct text *markdown, const struct run *before, const struct run *after);

#endif
