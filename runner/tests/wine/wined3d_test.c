/* The whole suite on wined3d and vkd3d. */
#include "layer/tests/harness/baselines.h"

START_TEST(the_suite_runs_as_the_baselines_say)
{
    assert_run_matches_baseline(
        "wined3d", run_shell(FAST_RUNNER " run --strict-findings --target wine" BASELINE("wined3d-8.0")
                                 BASELINE("vkd3d-1.6")));
    const char *results = read_test_file("results/results.csv");
    assert_lacks(results, ",Missing,");
    assert_contains(results, "\nmips.silent-format.11_0.r8g8b8a8_uint,Pass,");
    assert_contains(results, "\nmsaa.quality.number-of-levels.4,Pass,");
    assert_contains(results, "\nmsaa.positions.mask.standard.11_0.4,Pass,");
    assert_contains(results, "\nminmip.target.resource,Pass,");

    const char *skipped_on_llvmpipe =
        run_shell("grep -v '^#' '" SOURCE_DIR
                  "/expected/drivers/llvmpipe-skips.txt' | grep . | grep -Ef - results/results.csv")
            .output;
    assert_contains(skipped_on_llvmpipe, ",Pass,");
    assert_lacks(skipped_on_llvmpipe, ",Skip,");
}
END_TEST

START_TEST(enforce_mode_refuses_targets_that_the_query_denies)
{
    const struct command_result run =
        run_shell(FAST_RUNNER " run --target wine --layer enforce d3d12.samples.denied.r32g32b32a32_float.8 "
                              "d3d12.samples.quality-too-high.4");
    assert_status(run, 0);
    assert_contains(run.output, "2 passed");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_suite_runs_as_the_baselines_say);
    tcase_add_test(tests, enforce_mode_refuses_targets_that_the_query_denies);
}
