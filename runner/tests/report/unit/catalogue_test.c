/* What must stay true as rules and cases are added. */
#include "layer/tests/harness/harness.h"

START_TEST(every_rule_has_its_cases)
{
    const struct command_result listed = run_shell(FAST_RUNNER " rules --coverage > coverage.txt");
    assert_status(listed, 0);
    assert_contains(read_test_file("coverage.txt"), "rules have the cases that they need");
    const char *gaps = run_shell("grep -o '^.*(no case [^)]*)' coverage.txt").output;
    ck_assert_msg(
        !*gaps, "each rule needs a case that passes it and, if the layer checks it, one that raises it:\n%s",
        end_of(gaps));
}
END_TEST

START_TEST(the_rule_reference_is_current)
{
    const struct command_result difference =
        run_shell(RUNNER " rules --markdown | diff '" SOURCE_DIR "/docs/rules.md' -");
    ck_assert_msg(difference.status == 0, "docs/rules.md is stale; run ./dev generate\n%s",
                  end_of(difference.output));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_rule_has_its_cases);
    tcase_add_test(tests, the_rule_reference_is_current);
}
