/* `rules` and `explain`. */
#include "layer/rules/catalogue.h"
#include "layer/tests/harness/harness.h"

static void write_cases(void)
{
    write_test_file(
        "cases.json", "%s",
        "{\"name\": \"mips.mine\", \"about\": \"No view, no effect.\", \"matrix\": {\"level\": [\"10_0\", "
        "\"11_0\"]},"
        " \"device\": {\"level\": \"$level\"},"
        " \"steps\": [{\"call\": \"GenerateMips\", \"view\": null, \"findings\": [\"mips.null-view\"]}]}");
}

START_TEST(rules_lists_the_whole_catalogue)
{
    const struct command_result listed = run_shell(RUNNER " rules");
    assert_status(listed, 0);
    for (enum dc_rule_id id = 0; id < DC_RULE_COUNT; id++) {
        assert_contains(listed.output, dc_rule(id)->id);
        assert_contains(listed.output, dc_rule(id)->summary);
    }
}
END_TEST

START_TEST(coverage_counts_cases_and_shows_gaps)
{
    write_cases();
    const char *output = run_shell(RUNNER " rules --coverage --cases cases.json | tr -s ' '").output;
    assert_contains(output, "\nmips.null-view yes 2 0 ");
    assert_contains(output, "\nmips.view-format yes 0 0 (no case raises it or passes it) ");
}
END_TEST

static const struct {
    const char *name;
    int status;
    const char *printed[2];
} explanations[] = {
    {"MIPS.null-view", 0, {"\n  fix ", "raised by 2 cases, such as mips.mine.10_0"}},
    {"mips.mine.11_0",
     0,
     {"d3d11 at level 11_0", "1. GenerateMips(view: NULL)\n          findings: [\"mips.null-view\"]"}},
    {"mips.mine", 0, {"2 cases start with that name", "No view, no effect."}},
    {"mips.nul-view", 2, {"no rule or case is called", "did you mean \"mips.null-view\"?"}},
};

START_TEST(explain_takes_a_rule_or_a_case)
{
    write_cases();
    const struct command_result explained =
        run_shell(RUNNER " explain %s --cases cases.json", explanations[_i].name);
    assert_status(explained, explanations[_i].status);
    assert_contains(explained.output, explanations[_i].printed[0]);
    assert_contains(explained.output, explanations[_i].printed[1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, rules_lists_the_whole_catalogue);
    tcase_add_test(tests, coverage_counts_cases_and_shows_gaps);
    tcase_add_loop_test(tests, explain_takes_a_rule_or_a_case, 0, COUNT_OF(explanations));
}
