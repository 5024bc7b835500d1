/* results.json, and the journal that stands beside it while a run is under way. See docs/results-json.md. */
#ifndef RUNNER_REPORT_STORED_RESULTS_FILE_H
#define RUNNER_REPORT_STORED_RESULTS_FILE_H

#include "runner/base/text.h"
#include "runner/report/stored/stored_run.h"

#define RESULTS_FILE "results.json"
#define JOURNAL_FILE "journal.jsonl"

void add_results_json(struct text *text, const struct run *run);

/* One case on one line, without the newline. */
void add_case_json(struct text *text, const struct recorded_case *record);

/* `path` is a run's folder or its results.json. Free the run after failure too. */
bool run_load(struct run *run, const char *path, struct error *error);

/* The same for several, all or none. NULL on failure. */
struct run *runs_load(const char *const *paths, size_t count, struct error *error);
void runs_free(struct run *runs, size_t count);

/* Fails if a run, or a copy of it, is there twice. */
bool check_distinct_runs(const struct run *runs, const char *const *paths, size_t count, struct error *error);

#endif
