/* The Direct3D 12 and MinMip cases on vkd3d, under Wine. */
#include "layer/tests/harness/harness.h"

#define ON_WINE                                                                                              \
    FAST_RUNNER " run --target wine --out out --cases '" SOURCE_DIR "/cases/d3d12' --cases '" SOURCE_DIR     \
                "/cases/minmip' "
#define SOME_CASES                                                                                           \
    "d3d12.samples.denied.r32g32b32a32_float.8 d3d12.samples.quality-too-high.4 minmip.target "              \
    "minmip.fraction"

START_TEST(vkd3d_creates_targets_that_its_own_query_denies)
{
    const struct command_result run =
        run_shell(ON_WINE "--baseline '" SOURCE_DIR "/expected/drivers/vkd3d-1.6' " SOME_CASES);
    assert_status(run, 0);
    assert_contains(run.output, "judge the layer");
    const char *results = read_test_file("out/results.csv");
    assert_contains(results, "d3d12.samples.denied.r32g32b32a32_float.8,ExpectedFail");
    assert_contains(results, "d3d12.samples.quality-too-high.4,ExpectedFail");
    assert_contains(results, "minmip.target.resource,Pass");
}
END_TEST

START_TEST(enforce_mode_refuses_them)
{
    const struct command_result run = run_shell(ON_WINE "--layer enforce " SOME_CASES);
    assert_status(run, 0);
    const char *results = read_test_file("out/results.csv");
    assert_contains(results, "d3d12.samples.denied.r32g32b32a32_float.8,Pass");
    assert_contains(results, "d3d12.samples.quality-too-high.4,Pass");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, vkd3d_creates_targets_that_its_own_query_denies);
    tcase_add_test(tests, enforce_mode_refuses_them);
}
