/* Runs the program, and follows it and its descendants to their ends. */
#ifndef RUNNER_LAUNCH_PROCESS_TREE_WINDOWS_H
#define RUNNER_LAUNCH_PROCESS_TREE_WINDOWS_H

#include "runner/launch/launch.h"
#include "runner/launch/preload_windows.h"

/* Adds to the failures each process that failed, and each that the layer could not reach. */
bool run_process_tree(struct launch *launch, const struct preloads *preloads, struct error *error);

#endif
