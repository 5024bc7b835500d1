/* Stores what a run was given, so that `merge` can tell whether shards belong together. */
#ifndef RUNNER_REPORT_STORED_INPUTS_H
#define RUNNER_REPORT_STORED_INPUTS_H

#include "runner/report/recorder.h"
#include "runner/report/stored/stored_run.h"

/* Sets the run's id, digests and lists, and finds the lists' stale lines. */
void record_inputs(struct run *run, const struct run_setup *setup);

#endif
