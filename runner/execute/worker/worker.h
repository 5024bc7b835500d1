/* A worker process: answers requests from stdin on stdout, until stdin ends. See protocol.h. */
#ifndef RUNNER_EXECUTE_WORKER_WORKER_H
#define RUNNER_EXECUTE_WORKER_WORKER_H

#include "runner/execute/worker/driver.h"

enum exit_status worker_serve(const struct driver_choice *choice, enum d3dconform_mode mode);

/* Makes this process end without delay if it crashes or its parent goes. `on_fault` may get the cause. */
void prepare_worker_process(void (*on_fault)(const char *cause));

#endif
