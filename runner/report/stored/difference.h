/* What changed between two runs. It goes by outcomes, so the runs' baselines play no part. */
#ifndef RUNNER_REPORT_STORED_DIFFERENCE_H
#define RUNNER_REPORT_STORED_DIFFERENCE_H

#include "runner/report/stored/stored_run.h"
#include "runner/report/terminal/page.h"

/* Fails if the runs were made in ways that change what an outcome means, or are parts of different
 * selections. */
bool check_comparable(const struct run *before, const struct run *after, struct error *error);

/* Whether any case was judged in both. */
bool have_results_in_common(const struct run *before, const struct run *after);

/* Both give the number of regressions and of cases that the new run left unchecked. */
size_t describe_difference(struct page *page, const struct run *before, const struct run *after);
size_t add_difference_markdown(struct text *markdown, const struct run *before, const struct run *after);

#endif
