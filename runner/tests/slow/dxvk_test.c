/* The whole suite on DXVK, and what enforce mode changes there. */
#include "layer/tests/harness/baselines.h"

#define RUN_ON_DXVK FAST_RUNNER " run --strict-findings --target wine --driver " DXVK_DIR
#define TWO_FAULTS " mips.silent-format.11_0.r8g8b8a8_uint msaa.quality.number-of-levels.4"

START_TEST(the_suite_runs_as_the_baseline_says)
{
    assert_run_matches_baseline("DXVK", run_shell(RUN_ON_DXVK BASELINE("dxvk-2.6")));
}
END_TEST

START_TEST(faults_are_reported_unless_the_layer_enforces)
{
    const struct command_result reported =
        run_shell(RUN_ON_DXVK TWO_FAULTS " msaa.positions.mask.center.11_0.4");
    assert_status(reported, 1);
    assert_contains(reported.output, "DXVK 2.6");
    assert_contains(reported.output, "level 1, slice 0");
    assert_contains(reported.output, "(-2,-6) (6,-2) (-6,2) (2,6)");
    assert_contains(reported.output, "0 passed, 3 failed");

    const struct command_result enforced = run_shell(RUN_ON_DXVK TWO_FAULTS " --layer enforce");
    assert_status(enforced, 0);
    assert_contains(enforced.output, "2 passed, 0 failed");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_suite_runs_as_the_baseline_says);
    tcase_add_test(tests, faults_are_reported_unless_the_layer_enforces);
}
