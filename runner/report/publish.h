/* Writes the reports of a finished run. */
#ifndef RUNNER_REPORT_PUBLISH_H
#define RUNNER_REPORT_PUBLISH_H

#include "runner/report/stored/stored_run.h"

/* Also prints the summary, and gives the run's exit status. */
enum exit_status publish_run(const char *folder, struct run *run);

#endif
