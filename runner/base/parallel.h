/* Independent tasks on several threads. */
#ifndef RUNNER_BASE_PARALLEL_H
#define RUNNER_BASE_PARALLEL_H

#include <stddef.h>

/* Calls `task` with each index below `count`, starting them in order, and returns when all have ended. */
void run_in_parallel(size_t count, void (*task)(size_t index, void *data), void *data);

#endif
