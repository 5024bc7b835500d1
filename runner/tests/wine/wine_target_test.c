/* --target wine, and d3dconform.exe as the parent. */
#include "runner/tests/misbehaving/scenarios.h"

#define WINE_RUN RUNNER " run --target wine"
#define MISBEHAVING_DIR WIN64_DIR "/tests/misbehaving"

static const struct planned_case one_pass[] = {{.how = BEHAVES, .status = "Pass"}};

START_TEST(a_disaster_costs_only_its_case)
{
    write_cases(every_disaster, COUNT_OF(every_disaster));
    const struct command_result run = run_shell(
        "cp -R " MISBEHAVING_DIR " 'my drivér'; " IN_RUN_FOLDER "LC_ALL=C WINEPREFIX=$PWD/tmp/users " WINE_RUN
        " --driver '../my drivér' --cases ../cases.json --out ../results --timeout 2");
    assert_status(run, 1);
    assert_contains(run.output, "my drivér\\d3d11.dll");
    assert_statuses(every_disaster, COUNT_OF(every_disaster));
    const char *reported = read_test_file("results/results.json");
    assert_contains(reported, "exception 0xC0000005 (access violation) at d3d11.dll+0x");
    assert_contains(reported, "last words");
    assert_contains(reported, "no answer within 2 s in step 2");
    assert_nothing_left();
}
END_TEST

START_TEST(an_interrupted_run_leaves_nothing_behind)
{
    const struct command_result run = signal_a_hung_run(WINE_RUN " --driver " MISBEHAVING_DIR, "INT");
    assert_status(run, 1);
    assert_statuses(until_a_hang, COUNT_OF(until_a_hang));
    assert_nothing_left();
}
END_TEST

START_TEST(a_killed_run_leaves_nothing_behind)
{
    const struct command_result run = signal_a_hung_run(WINE_RUN " --driver " MISBEHAVING_DIR, "KILL");
    assert_status(run, 137);
    assert_nothing_left_soon();
}
END_TEST

START_TEST(a_worker_that_fails_to_start_costs_no_case)
{
    write_test_file("wine", "#!/bin/sh\n"
                            "case \"$*\" in *worker*) mkdir failed 2>/dev/null && exit 1;; esac\n"
                            "PATH=${PATH#*:} exec wine \"$@\"\n");
    const struct command_result run = run_shell("chmod +x wine; PATH=$PWD:$PATH " FAST_RUNNER
                                                " run --target wine mips.flags-all.11_0 && test -d failed");
    assert_status(run, 0);
    assert_contains(run.output, "1 passed");
}
END_TEST

START_TEST(a_missing_program_is_named_with_its_package)
{
    write_cases(one_pass, COUNT_OF(one_pass));
    const struct command_result run =
        run_shell("ln -s \"$(command -v bash)\" bash; PATH=$PWD " WINE_RUN " --cases cases.json");
    assert_status(run, 2);
    assert_contains(run.output, "there is no wine program; on Debian, install the package wine");
}
END_TEST

/* One session for all of these, since each takes a second to start. */
START_TEST(the_windows_program_runs_as_the_parent)
{
    const struct planned_case plan[] = {{.how = CRASHES, .status = "Crash"},
                                        {.how = BEHAVES, .status = "Pass"}};
    write_cases(plan, COUNT_OF(plan));
    write_test_file("script",
                    "mv cases.json 'cäses 例.json'\n"
                    "mkdir builtin broken; cp \"$WINEPREFIX/drive_c/windows/system32/d3d11.dll\" builtin\n"
                    "echo text >broken/d3d11.dll\n"
                    "run() { wine " WIN64_DIR
                    "/bin/d3dconform.exe run --cases 'cäses 例.json' --jobs 1 \"$@\"; echo \"status $?\"; }\n"
                    "run --target warp >warp.log 2>&1\n"
                    "run --adapter voodoo >adapter.log 2>&1\n"
                    "run --driver builtin >builtin.log 2>&1\n"
                    "run --driver broken >broken.log 2>&1\n"
                    "run --driver " MISBEHAVING_DIR " --adapter 0\n");
    const struct command_result run = run_shell(RUNNER " with-wine sh script");
    assert_contains(run.output, "on target system");
    assert_contains(run.output, "status 1");
    assert_statuses(plan, COUNT_OF(plan));

    assert_contains(read_test_file("warp.log"), "wined3d of Wine");
    assert_contains(read_test_file("warp.log"), "backend  OpenGL: ");
    assert_contains(read_test_file("warp.log"), "status 0");
    assert_contains(read_test_file("adapter.log"), "there is no adapter \"voodoo\". Those present:");
    assert_contains(read_test_file("builtin.log"), "was not loaded: Wine used its own d3d11.dll");
    ck_assert_str_eq(run_shell("tail -qn 1 adapter.log builtin.log broken.log").output,
                     "status 2\nstatus 2\nstatus 2\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_disaster_costs_only_its_case);
    tcase_add_test(tests, an_interrupted_run_leaves_nothing_behind);
    tcase_add_test(tests, a_killed_run_leaves_nothing_behind);
    tcase_add_test(tests, a_worker_that_fails_to_start_costs_no_case);
    tcase_add_test(tests, a_missing_program_is_named_with_its_package);
    tcase_add_test(tests, the_windows_program_runs_as_the_parent);
}
