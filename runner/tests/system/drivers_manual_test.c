/* docs/drivers.md cannot drift from the baselines, nor they from the cases and rules. */
#include "layer/rules/catalogue.h"
#include "layer/tests/harness/harness.h"

#include <stdio.h>

#define MANUAL "'" SOURCE_DIR "/docs/drivers.md'"
#define BASELINE_FILES "'" SOURCE_DIR "/expected/drivers/%s'/*.txt"

static const struct {
    const char *name, *folder;
} drivers[] = {
    {"wined3d", "wined3d-8.0"},
    {"DXVK", "dxvk-2.6"},
    {"H200", "dxvk-2.6-nvidia-580"},
    {"vkd3d", "vkd3d-1.6"},
};

/* Writes "RULE CASE" for each row that names the driver, and "RULE CASE GROUP" for each baseline line. */
static void extract(int driver)
{
    assert_status(run_shell("awk -F ' *[|] *' 'NF == 7 && $3 ~ /%s/ {print $4, $6}' " MANUAL
                            " | tr -d '`' >rows",
                            drivers[driver].name),
                  0);
    assert_status(run_shell("awk -F , '/^# rule: / {rule = substr($0, 9); group++} /^[^#]/ {print rule, $1, "
                            "group}' " BASELINE_FILES " >lines",
                            drivers[driver].folder),
                  0);
}

static void assert_silent(struct command_result command)
{
    ck_assert_msg(!*command.output, "%s", end_of(command.output));
}

START_TEST(each_row_is_in_the_baseline_under_its_rule)
{
    extract(_i);
    assert_silent(run_shell("cut -d ' ' -f 1,2 lines | grep -vxFf - rows"));

    const char *rows = read_test_file("rows");
    ck_assert_msg(*rows, "no row names %s", drivers[_i].name);
    char rule[128];
    for (int length; sscanf(rows, "%127s %*s%n", rule, &length) == 1; rows += length)
        ck_assert_msg(dc_rule_named(rule), "no rule %s", rule);
}
END_TEST

START_TEST(each_cause_has_a_row)
{
    extract(_i);
    assert_silent(run_shell("awk 'NR == FNR {named[$2]; next}  {example[$3] = $2}  $2 in named {shown[$3]}"
                            "     END {for (group in example) if (!(group in shown)) print example[group]}'"
                            " rows lines"));
}
END_TEST

START_TEST(the_number_of_failing_cases_is_the_baselines)
{
    extract(_i);
    assert_status(
        run_shell("grep -F \"[$(wc -l <lines)](../expected/drivers/%s)\" " MANUAL, drivers[_i].folder), 0);
}
END_TEST

START_TEST(the_baselines_name_only_cases_that_exist)
{
    assert_status(run_shell(FAST_RUNNER " list >cases"), 0);
    assert_silent(run_shell("grep -h '^[^#]' '" SOURCE_DIR
                            "'/expected/drivers/*/*.txt | cut -d , -f 1 | grep -vxFf cases"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_row_is_in_the_baseline_under_its_rule, 0, COUNT_OF(drivers));
    tcase_add_loop_test(tests, each_cause_has_a_row, 0, COUNT_OF(drivers));
    tcase_add_loop_test(tests, the_number_of_failing_cases_is_the_baselines, 0, COUNT_OF(drivers));
    tcase_add_test(tests, the_baselines_name_only_cases_that_exist);
}
