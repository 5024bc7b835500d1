/* What a run tests, and how to start a worker for it. */
#ifndef RUNNER_SCHEDULE_TARGET_H
#define RUNNER_SCHEDULE_TARGET_H

#include "layer/include/d3dconform.h"
#include "runner/base/files.h"
#include "runner/execute/debugging/options.h"
#include "runner/load/step_type.h"

enum target_kind {
    TARGET_LLVMPIPE,
    TARGET_WINE,
    TARGET_SYSTEM,
    TARGET_WARP,
    TARGET_COUNT
};

enum {
    MODE_COUNT = D3DCONFORM_MODE_ENFORCE + 1
};

extern const char *const target_names[TARGET_COUNT];
extern const char *const mode_names[MODE_COUNT];
extern const enum target_kind default_target;

struct target_choice {
    enum target_kind kind;
    enum d3dconform_mode mode;
    const char *driver; /* These two may be NULL. */
    const char *adapter;
    bool is_inside_wine; /* This is the Windows runner, started by the Linux one for --in-process. */
};

struct target {
    struct path_list command; /* Ends with NULL. */
    struct child *wine;
    struct child *server_watch; /* Exits when Wine's server does. */
};

/* Refuses choices that do not go together or do not exist here. It starts nothing. */
bool target_check(const struct target_choice *choice, struct error *error);

/* Whether there is a --driver folder, and it has no library for that API. */
bool target_lacks_api(const struct target_choice *choice, enum api api);

/* The Windows runner that --target wine starts. NULL on failure. The caller frees it. */
char *find_runner_for_wine(struct error *error);

/* The target starts as {0}. Close it after failure too. */
bool target_open(struct target *target, const struct target_choice *choice, const struct debug_options *debug,
                 struct error *error);
void target_close(struct target *target);

#endif
