/* Makes a new process load chosen DLLs before any that it imports. It then finds those by their names. */
#ifndef RUNNER_LAUNCH_PRELOAD_WINDOWS_H
#define RUNNER_LAUNCH_PRELOAD_WINDOWS_H

#include "layer/platform/direct3d.h"
#include "runner/base/error.h"

/* Paths. Either may be NULL. */
struct preloads {
    const char *d3d11;
    const char *dxgi;
};

/* The process must be 64-bit, and suspended since its creation. */
bool preload(HANDLE process, const struct preloads *preloads, struct error *error);

#endif
