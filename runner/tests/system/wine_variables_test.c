/* Wine must never start in the user's own prefix. A script stands in for wine-session, so no Wine runs. */
#include "layer/tests/harness/harness.h"

static struct command_result print_prefix_after(const char *session)
{
    run_shell("mkdir -p bin lib/d3dconform; cp " RUNNER " bin");
    write_test_file("lib/d3dconform/wine-session", "#!/usr/bin/env bash\n%s\nread -r\n", session);
    return run_shell(
        "chmod +x lib/d3dconform/*; WINEPREFIX=own bin/d3dconform with-wine printenv WINEPREFIX");
}

START_TEST(an_empty_value_does_not_end_the_variables)
{
    const struct command_result run =
        print_prefix_after("printf '%s\\0' TMPDIR ''; sleep 0.3; printf '%s\\0' WINEPREFIX private ''");
    ck_assert_str_eq(run.output, "private\n");
}
END_TEST

START_TEST(nothing_starts_without_a_prefix)
{
    const struct command_result run = print_prefix_after("printf '%s\\0' DISPLAY :0 ''");
    assert_status(run, 2);
    ck_assert_str_eq(run.output, "d3dconform: cannot set Wine up: there is no prefix\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_empty_value_does_not_end_the_variables);
    tcase_add_test(tests, nothing_starts_without_a_prefix);
}
