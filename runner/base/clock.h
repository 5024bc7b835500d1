/* Elapsed time. */
#ifndef RUNNER_BASE_CLOCK_H
#define RUNNER_BASE_CLOCK_H

#include <uv.h>

/* `start` is an earlier uv_hrtime(). */
static inline double seconds_since(uint64_t start)
{
    return (double)(uv_hrtime() - start) / 1e9;
}

#endif
