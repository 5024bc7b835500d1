/* Which cases a command is about. */
#ifndef RUNNER_SCHEDULE_SELECTION_H
#define RUNNER_SCHEDULE_SELECTION_H

#include "runner/load/suite.h"

/* Sorted by name. The owner frees `cases`. */
struct selection {
    const struct test_case **cases;
    size_t count;
};

/*
 * No patterns select every case, and a case's exact name selects that case alone. A pattern that selects
 * nothing is an error.
 */
bool select_cases(const struct suite *suite, const char *const *patterns, size_t pattern_count,
                  struct selection *selection, struct error *error);

/* Keeps the cases that raise, or are judged under, a rule that matches a pattern. No patterns keep all. */
bool select_by_rule(const struct suite *suite, const char *const *patterns, size_t pattern_count,
                    struct selection *selection, struct error *error);

/* Fails if a shard would be empty. */
bool check_shard_count(const struct selection *whole, unsigned shard_count, struct error *error);

/* `shard` counts from 1. Shards differ in size by one case at most. */
struct selection select_shard(const struct selection *whole, unsigned shard, unsigned shard_count);

#endif
