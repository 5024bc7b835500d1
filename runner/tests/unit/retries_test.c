#include "layer/tests/harness/harness.h"
#include "runner/schedule/retries.h"

#include <stdlib.h>

enum {
    FAILURES = 500,
    CAUSES = 3
};

static void add_failure(struct retries *retries, size_t index, uint32_t cause, uint64_t now)
{
    struct divergence divergence = {.rule = (char[]){"rule"}, .cause = (char[]){(char)('a' + cause), '\0'}};
    const struct case_result result = {
        .outcome = STATUS_FAIL, .divergences = &divergence, .divergence_count = 1};
    retries_add(retries, index, &result, now);
}

START_TEST(many_failures_need_few_workers_and_meet_no_earlier_case)
{
    uint64_t seed = 3;
    uint32_t causes[FAILURES];
    struct retries retries = {0};
    for (size_t i = 0; i < FAILURES; i++)
        add_failure(&retries, i, causes[i] = random_below(&seed, CAUSES), 0);

    size_t batches = 0;
    size_t retried = 0;
    size_t *cases = NULL;
    for (size_t count; (count = retries_take(&retries, UINT64_MAX, &cases)) > 0; free(cases)) {
        ck_assert(count == 1 || batches >= RETRIES_ALONE);
        for (size_t i = 1; i < count; i++)
            ck_assert(cases[i] < cases[i - 1] && causes[cases[i]] == causes[cases[0]]);
        batches++;
        retried += count;
    }
    ck_assert_uint_eq(batches, RETRIES_ALONE + CAUSES);
    ck_assert_uint_eq(retried, FAILURES);
}
END_TEST

START_TEST(only_shared_batches_wait)
{
    struct retries retries = {0};
    size_t *cases = NULL;
    for (size_t i = 0; i < RETRIES_ALONE; i++) {
        add_failure(&retries, i, 0, 0);
        ck_assert_uint_eq(retries_take(&retries, 0, &cases), 1);
        free(cases);
    }
    add_failure(&retries, RETRIES_ALONE, 0, 0);
    add_failure(&retries, RETRIES_ALONE + 1, 0, GATHER_MILLISECONDS - 1);
    ck_assert_uint_eq(retries_take(&retries, GATHER_MILLISECONDS - 1, &cases), 0);
    ck_assert_uint_eq(retries_take(&retries, GATHER_MILLISECONDS, &cases), 2);
    free(cases);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, many_failures_need_few_workers_and_meet_no_earlier_case);
    tcase_add_test(tests, only_shared_batches_wait);
}
