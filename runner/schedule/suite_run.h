/* One run, from the choice of cases to the last report. */
#ifndef RUNNER_SCHEDULE_SUITE_RUN_H
#define RUNNER_SCHEDULE_SUITE_RUN_H

#include "runner/report/recorder.h"
#include "runner/schedule/output_filter.h"
#include "runner/schedule/target.h"

struct run_settings {
    struct target_choice target;
    const struct name_list *skips;
    size_t jobs;
    double timeout;
    bool verbose;
    bool in_process;
    unsigned repeat;
    struct debug_options debug;
    struct output_filter *output_filter; /* May be NULL. */
};

/* `setup` comes with all but the drivers' identities. Errors are printed. */
enum exit_status run_suite(const struct run_settings *settings, struct run_setup *setup);

#endif
