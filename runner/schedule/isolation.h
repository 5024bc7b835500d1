/*
 * Runs the cases that may damage a correct driver: those with an undefined call, and those marked "isolated".
 *
 * Such a call can reset the GPU for every process, so these cases run last. It can also corrupt its own
 * process, but a fresh worker for each case is too slow. So they share a worker twice, forwards and
 * backwards. No case comes before another in both passes, so the damage that one case does shows as a
 * disagreement. A case whose result is in doubt then gets a fresh worker, which runs with no other beside it
 * and alone decides.
 */
#ifndef RUNNER_SCHEDULE_ISOLATION_H
#define RUNNER_SCHEDULE_ISOLATION_H

#include "runner/report/recorder.h"
#include "runner/schedule/worker_link.h"

bool needs_isolation(const struct test_case *test, enum d3dconform_mode mode);

/* As pool_run(). If it stops early, the cases whose results are still in doubt stay Missing. */
bool run_isolated(const struct worker_settings *settings, const struct run_setup *setup,
                  const size_t *indices, size_t count, size_t job_count, struct recorder *recorder,
                  struct error *error);

#endif
