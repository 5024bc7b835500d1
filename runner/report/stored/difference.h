/* Finds what changed between two runs. It compares outcomes, so their baselines play no part. */
#ifndef RUNNER_REPORT_STORED_DIFFERENCE_H
#define RUNNER_REPORT_STORED_DIFFERENCE_H

#include "runner/report/stored/stored_run.h"

enum change_kind {
    CHANGE_REGRESSION,
    CHANGE_FIX,
    CHANGE_UNCHECKED,
    CHANGE_OTHER,
    CHANGE_ADDED,
    CHANGE_REMOVED,
    CHANGE_KIND_COUNT
};

struct change {
    const char *name;
    const char *before, *after; /* Outcomes, or "absent". */
    char *why;                  /* The rule and cause, of the worse side. */
    enum impact impact;         /* Of that side too. */
};

struct difference {
    struct change *changes[CHANGE_KIND_COUNT]; /* By impact, cause and name. */
    size_t listed[CHANGE_KIND_COUNT];
    size_t counts[CHANGE_KIND_COUNT]; /* Added and removed cases are counted, and not listed. */
};

/* Fails unless both runs are of one target, layer mode and shard. */
bool check_comparable(const struct run *before, const struct run *after, struct error *error);

/* Whether any case was judged in both runs. */
bool have_results_in_common(const struct run *before, const struct run *after);

/* The result points into the runs. */
struct difference find_difference(const struct run *before, const struct run *after);
void difference_free(struct difference *difference);

/* The regressions, and the cases that the new run did not check. */
size_t count_bad_changes(const struct difference *difference);

/* How many of the `left` changes from `first` on have its outcomes and cause. */
size_t count_alike(const struct change *first, size_t left);

#endif
