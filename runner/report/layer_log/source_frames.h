/* Turns the call stacks of a layer log into functions, files and lines. */
#ifndef RUNNER_REPORT_LAYER_LOG_SOURCE_FRAMES_H
#define RUNNER_REPORT_LAYER_LOG_SOURCE_FRAMES_H

#include "runner/report/layer_log/layer_log.h"

/*
 * Sets the `frames` of every finding. A module is looked for at its logged path, beside the log and in
 * `folders`, and is used only if it is the build that ran. The log's `symbol_notes` say why a call site has
 * no line.
 */
void find_source_frames(struct layer_log *log, const char *const *folders, size_t folder_count);

#endif
