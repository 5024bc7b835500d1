#include "runner/schedule/in_process.h"

#include "runner/base/exit.h"
#include "runner/base/memory.h"
#include "runner/execute/worker/device_cache.h"
#include "runner/schedule/attempt.h"
#include "runner/schedule/repetition.h"

#include <stdio.h>
#include <stdlib.h>

struct in_process {
    char *folder;
    struct driver_choice choice;
    struct device_cache cache;
    unsigned repeat;
};

struct in_process *in_process_open(const struct run_settings *settings)
{
    const struct target_choice *target = &settings->target;
    struct in_process *runner = allocate(1, sizeof(*runner));
    runner->folder = target->driver ? real_path(target->driver) : NULL;
    runner->choice = (struct driver_choice){runner->folder, target->adapter, target->kind == TARGET_WARP};
    runner->cache =
        (struct device_cache){.choice = &runner->choice, .mode = target->mode, .debug = settings->debug};
    runner->repeat = settings->repeat;
    return runner;
}

void in_process_identify(struct in_process *runner, const struct device_request *device,
                         struct answer *answer)
{
    *answer = (struct answer){0};
    answer->kind = device_cache_identify(&runner->cache, *device, &answer->value);
}

void in_process_run(struct in_process *runner, const struct run_setup *setup, const size_t *indices,
                    size_t count, struct recorder *recorder)
{
    for (size_t i = 0; i < count; i++) {
        const struct test_case *test = setup->cases[indices[i]];
        /* Among the driver's own lines, this shows which case printed them, or ended the process. */
        fprintf(stderr, "d3dconform: running %s\n", test->name);
        fflush(stderr);
        struct repetition repetition = {0};
        while (repetition.count < runner->repeat) {
            struct case_result result;
            const struct request request = {REQUEST_RUN, test->device, test->name, test->steps};
            if (!device_cache_run(&runner->cache, &request, &result))
                device_cache_clear(&runner->cache);
            repetition_add(&repetition, &result);
        }
        struct attempt attempt = {
            .exists = true, .index = indices[i], .result = repetition_take(&repetition)};
        record_attempts(setup, recorder, &attempt, NULL);
    }
}

void in_process_close(struct in_process *runner)
{
    if (!runner)
        return;
    device_cache_clear(&runner->cache);
    prepare_to_exit();
    free(runner->folder);
    free(runner);
}
