/* The mip cases that the built-in device skips do run on wined3d. */
#include "layer/tests/harness/harness.h"

START_TEST(deferred_cases_run_as_the_baseline_says)
{
    const struct command_result run = run_shell(
        FAST_RUNNER " run mips.deferred mips.silent-format.11_0.r8g8b8a8_uint --target wine --jobs 1"
                    " --baseline '" SOURCE_DIR "/expected/drivers/wined3d-8.0' --out out");
    assert_status(run, 0);
    const char *results = read_test_file("out/results.csv");
    assert_lacks(results, ",Skip,");
    assert_contains(results, "mips.deferred.executes.11_0,Pass,");
    assert_contains(results, "mips.silent-format.11_0.r8g8b8a8_uint,Pass,");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, deferred_cases_run_as_the_baseline_says);
}
