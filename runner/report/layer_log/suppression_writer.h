/* check-log --write-suppressions. */
#ifndef RUNNER_REPORT_LAYER_LOG_SUPPRESSION_WRITER_H
#define RUNNER_REPORT_LAYER_LOG_SUPPRESSION_WRITER_H

#include "runner/report/layer_log/layer_log.h"

/*
 * Adds lines to the file, which need not exist, until every finding of the log is suppressed, and applies
 * them. Each line is as narrow as it can be while it survives a rebuild. The file's present lines are kept.
 */
bool write_suppressions(struct layer_log *log, const char *path, size_t *added_count, struct error *error);

#endif
