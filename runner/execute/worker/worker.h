/* A worker process: answers requests from stdin on stdout, until stdin ends. See protocol.h. */
#ifndef RUNNER_EXECUTE_WORKER_WORKER_H
#define RUNNER_EXECUTE_WORKER_WORKER_H

#include "runner/execute/debugging/options.h"
#include "runner/execute/worker/driver.h"

enum exit_status worker_serve(const struct driver_choice *choice, enum d3dconform_mode mode,
                              const struct debug_options *debug);

#endif
