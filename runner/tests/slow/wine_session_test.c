/* Wine's set-up from cold, and DXVK in it. */
#include "runner/tests/misbehaving/scenarios.h"

START_TEST(runs_that_start_together_share_one_new_template)
{
    const struct planned_case plan[] = {{.how = BEHAVES, .status = "Pass"}};
    write_cases(plan, COUNT_OF(plan));
    const struct command_result runs =
        run_shell(IN_RUN_FOLDER "mkdir 'my hôme'; export HOME=\"$PWD/my hôme\"; unset XDG_CACHE_HOME; "
                                "run() { " RUNNER " run --target wine --cases ../cases.json \"$@\"; }; "
                                "run --out ../wined3d & run --out ../dxvk --driver " DXVK_DIR
                                " --cases '" SOURCE_DIR "/cases/minmip' && wait $!");
    assert_status(runs, 0);
    assert_contains(read_test_file("wined3d/results.json"), "wined3d of Wine");
    assert_contains(read_test_file("dxvk/results.json"), "DXVK 2.");
    assert_contains(read_test_file("dxvk/results.json"), "the --driver folder has no d3d12.dll");
    assert_nothing_left();
    ck_assert_str_eq(run_shell("cd run; ls -A . my* | tr '\\n' ' '").output,
                     ".: my hôme tmp  my hôme: .cache ");
    ck_assert_str_eq(run_shell("ls -d run/my*/.cache/d3dconform/*/ | wc -l").output, "1\n");
    ck_assert_str_eq(run_shell("find run -iname '*dxvk*'").output, "");
}
END_TEST

START_TEST(an_interruption_leaves_no_half_made_template)
{
    const struct planned_case plan[] = {{.how = BEHAVES}};
    write_cases(plan, COUNT_OF(plan));
    const struct command_result run = run_shell(
        "(" IN_RUN_FOLDER "XDG_CACHE_HOME=$PWD exec " RUNNER " run --target wine --cases ../cases.json) & "
        "until [ -e run/d3dconform/*/drive_c/windows ]; do kill -0 $! || exit 99; sleep 0.05; done; "
        "kill -s INT $!; wait $!");
    assert_status(run, 2);
    assert_contains(run.output, "interrupted");
    assert_nothing_left();
    ck_assert_str_eq(run_shell("find run/d3dconform -mindepth 1 -type d").output, "");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, runs_that_start_together_share_one_new_template);
    tcase_add_test(tests, an_interruption_leaves_no_half_made_template);
}
