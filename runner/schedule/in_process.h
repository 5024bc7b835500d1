/*
 * --in-process: runs cases in this process, one at a time, so that a debugger or tracer sees the driver.
 * Nothing catches a crash or a hang, and nothing is retried.
 */
#ifndef RUNNER_SCHEDULE_IN_PROCESS_H
#define RUNNER_SCHEDULE_IN_PROCESS_H

#include "runner/schedule/suite_run.h"
#include "runner/schedule/worker_link.h"

struct in_process;

/* `settings` must outlast the result. */
struct in_process *in_process_open(const struct run_settings *settings);

/* As pool_identify(), but the driver prints straight to the terminal. */
void in_process_identify(struct in_process *runner, const struct device_request *device,
                         struct answer *answer);

/* As pool_run(). */
void in_process_run(struct in_process *runner, const struct run_setup *setup, const size_t *indices,
                    size_t count, struct recorder *recorder);

/* Releases the devices. NULL is allowed. */
void in_process_close(struct in_process *runner);

#endif
