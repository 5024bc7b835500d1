/* index.html: the page of report/html/, with the results inside it. It needs no other file. */
#ifndef RUNNER_REPORT_HTML_H
#define RUNNER_REPORT_HTML_H

#include "runner/base/text.h"
#include "runner/report/stored/stored_run.h"

/* Several runs stand side by side, each under its label. `labels` is NULL for a single run. */
void add_html(struct text *html, const struct run *runs, const char *const *labels, size_t count);

#endif
