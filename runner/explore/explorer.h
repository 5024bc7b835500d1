/* Runs one random sequence after another, and keeps a short case for each way in which they fail. */
#ifndef RUNNER_EXPLORE_EXPLORER_H
#define RUNNER_EXPLORE_EXPLORER_H

#include "runner/schedule/target.h"

struct explore_settings {
    struct target_choice target;
    double timeout;
    bool verbose;
    uint32_t seed, first;
    uint32_t count; /* It ends at this many sequences or after so many seconds, whichever comes first. */
    double seconds;
    const char *const *left_out; /* Operations with any of these words. Ends with NULL. */
    const char *out_folder;
    bool saves_all;
    const char *run_command; /* Runs cases on the same target, once it is given --cases. */
};

/* Prints as it goes, errors included. */
enum exit_status explore(const struct explore_settings *settings);

#endif
