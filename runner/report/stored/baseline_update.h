/* Brings a baseline up to date with a run. */
#ifndef RUNNER_REPORT_STORED_BASELINE_UPDATE_H
#define RUNNER_REPORT_STORED_BASELINE_UPDATE_H

#include "runner/base/text.h"
#include "runner/report/stored/stored_run.h"

struct updated_file {
    char *path;
    struct text text;
    bool changed;
};

struct updated_baseline {
    struct updated_file *files;
    size_t file_count;
    size_t added, removed, altered;
    bool has_feature_levels;
};

/*
 * Comments stay with their lines, and lines stay unless the run shows otherwise. A new failure joins the
 * lines that have its cause, or starts a group: in `folder`/FAMILY.txt, or if that is NULL in the last file.
 */
struct updated_baseline update_baseline(const struct baseline *baseline, const struct run *run,
                                        const char *folder);
void updated_baseline_free(struct updated_baseline *updated);

#endif
