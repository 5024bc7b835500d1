/* Opens index.html in Chromium, with a script appended that uses the page as a reader would. */
#include "runner/tests/report/made_up_run.h"

#include <unistd.h>

#define MARKUP "</script><img id=intruder src=x>"

static const struct made_up_case cases[] = {
    {"mips.a.r8_uint", STATUS_FAIL, .format = "R8_UINT"},
    {"mips.a.r8_unorm", .format = "R8_UNORM"},
    {"mips.b." MARKUP, STATUS_FAIL, MARKUP, .format = MARKUP},
    {"msaa.c", STATUS_FAIL, "a sample is misplaced", .has_positions = true},
    {0},
};

/* `scenario` names a function of browser_test.js. */
static void assert_scenario_passes(const char *scenario)
{
    const struct command_result result = run_shell(
        "{ cat out/index.html; echo '<script>'; cat '" SOURCE_DIR
        "/runner/tests/report/slow/browser_test.js';"
        " echo 'play(%s)</script>'; } > page.html &&"
        " chromium --headless %s --disable-gpu --disable-quic --no-first-run --disable-background-networking"
        " --disable-component-update --disable-sync --user-data-dir=profile --virtual-time-budget=20000"
        " --dump-dom \"file://$PWD/page.html\" 2> chromium.log | grep -o '<title>[^<]*' || cat chromium.log",
        scenario, geteuid() == 0 ? "--no-sandbox" : "");
    assert_contains(result.output, "<title>scenario passed");
}

START_TEST(the_report_filters_and_shows_a_failure)
{
    RECORD("out", cases, .adapter = MARKUP, .about = MARKUP);
    assert_scenario_passes("readOneRun");
}
END_TEST

START_TEST(runs_stand_side_by_side)
{
    RECORD("old", CASES({"mips.a.r8_uint", .format = "R8_UINT"}, {"mips.a.r8_unorm", .format = "R8_UNORM"}));
    RECORD("new", cases);
    const struct command_result compared = run_shell(RUNNER " compare --out out old new");
    assert_status(compared, 0);
    assert_scenario_passes("compareRuns");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_report_filters_and_shows_a_failure);
    tcase_add_test(tests, runs_stand_side_by_side);
}
