/* Writes each result to the run's folder as it comes, so that killing the run loses none. */
#ifndef RUNNER_REPORT_STORED_JOURNAL_H
#define RUNNER_REPORT_STORED_JOURNAL_H

#include "runner/report/stored/stored_run.h"

struct journal;

/* Clears the folder, and lists every case there as Missing. NULL on failure. */
struct journal *journal_open(const char *folder, const struct run *run, struct error *error);

/* Stores the result of run->cases[index]. */
bool journal_add(struct journal *journal, const struct run *run, size_t index, struct error *error);

void journal_close(struct journal *journal);

#endif
