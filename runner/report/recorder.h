/* Takes a run's results as they come: shows progress, keeps them on disk, and ends with the reports. */
#ifndef RUNNER_REPORT_RECORDER_H
#define RUNNER_REPORT_RECORDER_H

#include "runner/judge/verdict.h"
#include "runner/load/suite.h"

/* What answers one API's calls. All NULL for an API that the run does not use. */
struct driver_identity {
    char *library; /* The path of the module that was really loaded. */
    char *adapter;
    char *version;
    char *backend; /* The Vulkan or OpenGL driver beneath. This and the next may be NULL. */
    cJSON *files;  /* The SHA-256 of each tested DLL, by its name. */
};

struct run_setup {
    const char *target;
    const char *layer_mode;
    struct driver_identity drivers[API_COUNT];
    /* The program and the options that decide an outcome, ending with NULL. A case's name completes it. */
    const char *const *rerun;
    const char *rerun_prefix; /* Sets the variables that choose a driver. May be NULL. */
    const char *out_folder;
    const struct suite *suite;               /* Every loaded case, selected or not. */
    const struct test_case *const *selected; /* By the patterns, in all shards together. Sorted by name. */
    size_t selected_count;
    const struct test_case *const *cases; /* This shard's part of them. Sorted by name. */
    size_t case_count;
    unsigned shard, shard_count; /* 1 and 1 for a whole run. */
    struct known_results known;
    const struct name_list *skips; /* This and the rest may be NULL. */
    const char *run_id;
    bool strict_findings;
    const char *const *fail_on_output;
    size_t fail_on_output_count;
};

struct recorder;

/* Prints what is being tested. NULL on failure. `setup` must outlast the recorder. */
struct recorder *recorder_open(const struct run_setup *setup, struct error *error);

/* Takes over a result that has been through verdict_settle(). `index` is into setup->cases. */
void recorder_add(struct recorder *recorder, size_t index, struct case_result *result);

/* Takes over what came of releasing the devices. It is reported only if it is bad, or the baseline lists it.
 */
void recorder_set_device_release(struct recorder *recorder, struct case_result *result);

/* Cases without a result are Missing. Prints the summary, writes the reports and frees the recorder. */
enum exit_status recorder_close(struct recorder *recorder);

#endif
