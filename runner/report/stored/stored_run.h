/* A run as it is stored and reported. It needs no case file, so any later release can open it. */
#ifndef RUNNER_REPORT_STORED_STORED_RUN_H
#define RUNNER_REPORT_STORED_STORED_RUN_H

#include "runner/base/files.h"
#include "runner/judge/gate.h"
#include "runner/load/lists/baseline.h"

/* docs/results-json.md describes each member of these three. All that they point to is owned. */
struct recorded_driver {
    char *api;
    char *library;
    char *adapter;
    char *version;
    char *backend; /* This and the next may be NULL. */
    cJSON *files;
};

struct recorded_case {
    char *name;
    struct case_result result;
    char *about;
    char *file;
    unsigned line;
    bool judges_layer;
    char *api; /* This and the rest may be NULL. */
    char *feature_level;
    cJSON *parameters;
    cJSON *raises;
    cJSON *passes;
    cJSON *calls;
};

struct run {
    char *release;
    char *started;
    double seconds;
    bool finished;
    char *target;
    char *layer_mode;
    struct recorded_driver *drivers;
    size_t driver_count;
    char *rerun;
    unsigned selected;
    char *selection_digest;
    unsigned shard, shard_count;
    struct baseline_source *baseline;
    size_t baseline_count;
    cJSON *stale; /* This and the next four may be NULL. */
    cJSON *skips;
    cJSON *flakes;
    char *cases_digest;
    char *run_id;
    cJSON *own_rules; /* This and the next may be NULL too. */
    char *fail_on;
    struct gate gate; /* What `fail_on` says. */
    bool strict_findings;
    cJSON *fail_on_output; /* May be NULL. */

    struct recorded_case *cases; /* Sorted by name. */
    size_t case_count;
};

extern const struct shape driver_shape;
extern const struct shape case_shape;
extern const struct shape run_shape; /* All but the cases, which are written one at a time. */

void run_free(struct run *run);

/* Whether the record is that of DEVICE_RELEASE_NAME, which a run has in addition to its selected cases. */
bool is_device_release(const struct recorded_case *record);

/* Fails if a name is there twice. */
bool run_sort_cases(struct run *run, struct error *error);

/* NULL if the run has no such case. */
struct recorded_case *run_find(const struct run *run, const char *name);

/* Without the release of the devices. */
size_t run_count_cases(const struct run *run);

/* NULL if the run did not use that API. */
const struct recorded_driver *run_driver(const struct run *run, const char *api);

/* The highest at which a case is known to have had a device. 0 for none, and for a run of release 0.1.0. */
D3D_FEATURE_LEVEL run_feature_level(const struct run *run, enum api api);

/* How many cases have each status. */
struct tally {
    size_t of[STATUS_COUNT];
    size_t bad;
};

struct tally tally_cases(const struct recorded_case *cases, size_t count);

/* How many results fail the run. */
size_t run_count_unexpected(const struct run *run);

/* A run that judged no case could not run. One shard of several may hold only skips. */
enum exit_status run_exit_status(const struct run *run);

#endif
