/* What a run prints as results come: each new cause in full, and a bar on a terminal or lines in a log. */
#ifndef RUNNER_REPORT_TERMINAL_PROGRESS_H
#define RUNNER_REPORT_TERMINAL_PROGRESS_H

#include "runner/report/stored/stored_run.h"

struct progress;

/* Prints what is being tested. The run must outlast the progress. */
struct progress *progress_open(const struct run *run);

void progress_add(struct progress *progress, const struct recorded_case *record);

/* Takes the bar away, and gives the seconds since the start. */
double progress_close(struct progress *progress);

#endif
