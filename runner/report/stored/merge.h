/* Joins the shards of one run. */
#ifndef RUNNER_REPORT_STORED_MERGE_H
#define RUNNER_REPORT_STORED_MERGE_H

#include "runner/report/stored/stored_run.h"

/*
 * Moves every case into shards[0], which becomes the whole run. Fails unless these are each shard of one run,
 * once. `names` are for messages.
 */
bool merge_shards(struct run *shards, const char *const *names, size_t count, struct error *error);

#endif
