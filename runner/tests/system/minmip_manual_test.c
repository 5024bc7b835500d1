/* The tables of docs/minmip.md cannot drift from the rules and cases that they name. */
#include "layer/rules/catalogue.h"
#include "layer/tests/harness/harness.h"

#include <stdio.h>

#define MANUAL SOURCE_DIR "/docs/minmip.md"

START_TEST(it_names_only_rules_and_cases_that_exist)
{
    const struct command_result cases = run_shell(
        FAST_RUNNER " list --cases '" SOURCE_DIR "/cases/minmip' --cases '" SOURCE_DIR "/cases/d3d12'");
    assert_status(cases, 0);
    const char *names = run_shell("grep -oE '`(minmip|d3d12)\\.[^`]+' '" MANUAL "'").output;
    assert_contains(names, "`minmip.target.missing\n");

    char name[128];
    for (int length; sscanf(names, " `%100s%n", name, &length) == 1; names += length) {
        const char *found = strstr(cases.output, name);
        ck_assert_msg(dc_rule_named(name) || (found && strchr(".\n", found[strlen(name)])), "no %s", name);
    }
}
END_TEST

START_TEST(it_names_every_minmip_rule)
{
    const char *manual = read_test_file(MANUAL);
    for (enum dc_rule_id id = 0; id < DC_RULE_COUNT; id++)
        if (strstr(dc_rule(id)->id, "minmip."))
            assert_contains(manual, dc_rule(id)->id);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, it_names_only_rules_and_cases_that_exist);
    tcase_add_test(tests, it_names_every_minmip_rule);
}
