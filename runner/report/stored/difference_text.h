/* Shows the changes between two runs. Both functions return the result of count_bad_changes(). */
#ifndef RUNNER_REPORT_STORED_DIFFERENCE_TEXT_H
#define RUNNER_REPORT_STORED_DIFFERENCE_TEXT_H

#include "runner/report/stored/stored_run.h"
#include "runner/report/terminal/page.h"

size_t describe_difference(struct page *page, const struct run *before, const struct run *after);
size_t add_difference_markdown(struct text *markdown, const struct run *before, const struct run *after);

#endif
