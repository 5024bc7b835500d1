/* DXVK generates mips of an integer format. The suite sees it, and enforce mode prevents it. */
#include "layer/tests/harness/harness.h"

#define RUN_ON_DXVK                                                                                          \
    FAST_RUNNER " run mips.silent-format.11_0.r8g8b8a8_uint --target wine --driver " DXVK_DIR " --out out"

START_TEST(an_integer_format_is_written_unless_the_layer_enforces)
{
    const struct command_result reported = run_shell(RUN_ON_DXVK);
    assert_status(reported, 1);
    assert_contains(reported.output, "level 1, slice 0");
    const struct command_result enforced = run_shell(RUN_ON_DXVK " --layer enforce");
    assert_status(enforced, 0);
    assert_contains(read_test_file("out/results.csv"), ",Pass,");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_integer_format_is_written_unless_the_layer_enforces);
}
