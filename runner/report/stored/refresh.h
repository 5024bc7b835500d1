/* Brings a baseline up to date with a run. */
#ifndef RUNNER_REPORT_STORED_REFRESH_H
#define RUNNER_REPORT_STORED_REFRESH_H

#include "runner/base/text.h"
#include "runner/report/stored/stored_run.h"

struct refreshed_file {
    char *path;
    struct text text;
    bool changed;
};

struct refreshed_baseline {
    struct refreshed_file *files;
    size_t file_count;
    size_t added, removed, altered;
    bool has_feature_levels;
};

/*
 * Comments stay with their lines, and lines stay unless the run shows otherwise. A new failure joins the
 * lines that have its cause, or starts a group: in `folder`/FAMILY.txt, or if that is NULL in the last file.
 */
struct refreshed_baseline refresh_baseline(const struct baseline *baseline, const struct run *run,
                                           const char *folder);
void refreshed_baseline_free(struct refreshed_baseline *refreshed);

#endif
