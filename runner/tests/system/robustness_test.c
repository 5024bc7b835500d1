/* A run on a driver that misbehaves. */
#include "runner/schedule/retries.h"
#include "runner/tests/misbehaving/scenarios.h"

#define MISBEHAVING_RUN RUNNER " run --driver '" BINARY_DIR "/tests/misbehaving'"

static struct command_result run_plan(const struct planned_case *plan, size_t count, const char *options)
{
    write_cases(plan, count);
    const struct command_result run = run_shell(MISBEHAVING_RUN " --cases cases.json %s", options);
    assert_statuses(plan, count);
    return run;
}

static const char *reported(void)
{
    return read_test_file("results/results.json");
}

START_TEST(a_disaster_costs_only_its_case)
{
    const struct command_result run = run_plan(every_disaster, COUNT_OF(every_disaster), "--timeout 1.5");
    assert_status(run, 1);
    assert_contains(reported(), "signal 11 (SIGSEGV) in step 2\"");
    assert_contains(reported(), "\"last words \\nof the driver\"");
    assert_contains(reported(), "signal 6 (SIGABRT) in step 2\"");
    assert_contains(reported(), "no answer within 1.5 s in step 2\"");
    assert_contains(reported(), "the device was removed in step 2");
    assert_lacks(run.output, "chatter");
}
END_TEST

START_TEST(a_driver_that_exits_quietly_has_crashed)
{
    const struct planned_case plan[] = {{.how = CHATTERS, .status = "Pass"},
                                        {.how = EXITS, .status = "Crash"}};
    const struct command_result run = run_plan(plan, COUNT_OF(plan), "--jobs 1 --verbose");
    assert_contains(reported(), "exit status 0 in step 2\"");
    assert_contains(run.output, "chatter 4997, chatter 4998,");
}
END_TEST

START_TEST(a_retry_tells_flakes_and_victims_from_failures)
{
    const struct planned_case plan[] = {
        {.how = FAILS, .status = "Fail"},
        {.how = FAILS_ONCE, .status = "Flake"},
        {.how = POISONS, .status = "Pass"},
        {.how = BEHAVES, .status = "Flake"},
    };
    const struct command_result run = run_plan(plan, COUNT_OF(plan), "--jobs 1");
    assert_status(run, 1);
    assert_contains(run.output, "straight after t.02");
}
END_TEST

START_TEST(retries_that_share_a_worker_do_not_blame_the_victims)
{
    struct planned_case plan[RETRIES_ALONE + 4];
    for (size_t i = 0; i < COUNT_OF(plan); i++)
        plan[i] = (struct planned_case){.how = i <= RETRIES_ALONE ? FAILS : BEHAVES,
                                        .status = i <= RETRIES_ALONE ? "Fail" : "Flake"};
    plan[RETRIES_ALONE].how = FAILS_AND_POISONS;
    run_plan(plan, COUNT_OF(plan), "--jobs 1");
}
END_TEST

START_TEST(listed_cases_are_not_held_against_the_driver)
{
    const struct planned_case plan[] = {
        {.how = CRASHES, .status = "ExpectedFail"},
        {.how = HANGS, .status = "Skip"},
        {.how = FAILS_ONCE, .status = "KnownFlake"},
    };
    write_test_file("fails.txt", "t.00,Crash\n");
    write_test_file("skips.txt", "# Hangs the GPU.\nt\\.01\n");
    write_test_file("flakes.txt", "t\\.02\n");
    const struct command_result run =
        run_plan(plan, COUNT_OF(plan), "--baseline fails.txt --skips skips.txt --flakes flakes.txt");
    assert_status(run, 0);
    assert_contains(reported(), "Hangs the GPU.");

    const struct command_result all_skipped =
        run_shell(RUNNER " run t.01 --cases cases.json --skips skips.txt");
    assert_status(all_skipped, 2);
}
END_TEST

START_TEST(only_a_level_above_the_device_is_skipped)
{
    const struct planned_case plan[] = {
        {BEHAVES, "Skip", "11_0"}, {BEHAVES, "Pass", "10_0"}, {BEHAVES, "Fail", "9_3"}};
    setenv("MISBEHAVE", "only-10_0", 1);
    run_plan(plan, COUNT_OF(plan), "");
    assert_contains(reported(), "needs feature level 11_0, and the device offers 10_0");
    assert_contains(reported(), "D3D11CreateDevice returned 0x80004005");
}
END_TEST

START_TEST(a_crash_in_device_creation_costs_only_the_cases_that_need_it)
{
    const struct planned_case plan[] = {
        {BEHAVES, "Crash", "10_0"}, {BEHAVES, "Pass", "11_0"}, {BEHAVES, "Crash", "10_0"}};
    setenv("MISBEHAVE", "crash-at-10_0", 1);
    run_plan(plan, COUNT_OF(plan), "");
    assert_contains(reported(), "(SIGSEGV) while creating the device");
}
END_TEST

START_TEST(device_creation_is_timed_apart)
{
    const struct planned_case plan[] = {{BEHAVES, "Pass", "11_0"}, {BEHAVES, "Pass", "10_0"}};
    setenv("MISBEHAVE", "slow-start", 1);
    run_plan(plan, COUNT_OF(plan), "--jobs 1 --timeout 0.8");
}
END_TEST

START_TEST(a_missing_device_is_never_green)
{
    const struct planned_case plan[] = {{.how = BEHAVES, .status = "Pass"}};
    write_test_file("d3d12.json",
                    "{\"name\": \"t.d3d12\", \"about\": \"A test.\", \"device\": {\"api\": \"d3d12\"}, "
                    "\"steps\": [{\"call\": \"CreateCommittedResource\", "
                    "\"desc\": {\"Width\": 8, \"Height\": 4, \"Format\": \"R8_UINT\"}}]}");
    setenv("MISBEHAVE", "no-d3d12", 1);
    const struct command_result half = run_plan(plan, COUNT_OF(plan), "--cases d3d12.json");
    assert_status(half, 1);
    assert_contains(read_test_file("results/results.csv"), "t.d3d12,Missing");
    assert_contains(half.output, "no d3d12 device: D3D12CreateDevice returned 0x80004005");

    const struct command_result none = run_shell(MISBEHAVING_RUN " --cases d3d12.json");
    assert_status(none, 2);
    assert_contains(none.output, "no d3d12 device");
    assert_contains(run_shell(RUNNER " baseline results").output, "is from an earlier run");
}
END_TEST

START_TEST(an_interrupted_run_keeps_its_results)
{
    const struct command_result run = signal_a_hung_run(MISBEHAVING_RUN, _i ? "TERM" : "INT");
    assert_status(run, 1);
    assert_statuses(until_a_hang, COUNT_OF(until_a_hang));
    assert_nothing_left();
}
END_TEST

START_TEST(a_killed_run_takes_its_hung_worker_along)
{
    const struct command_result run = signal_a_hung_run(MISBEHAVING_RUN, "KILL");
    assert_status(run, 137);
    assert_nothing_left_soon();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_disaster_costs_only_its_case);
    tcase_add_test(tests, a_driver_that_exits_quietly_has_crashed);
    tcase_add_test(tests, a_retry_tells_flakes_and_victims_from_failures);
    tcase_add_test(tests, retries_that_share_a_worker_do_not_blame_the_victims);
    tcase_add_test(tests, listed_cases_are_not_held_against_the_driver);
    tcase_add_test(tests, only_a_level_above_the_device_is_skipped);
    tcase_add_test(tests, a_crash_in_device_creation_costs_only_the_cases_that_need_it);
    tcase_add_test(tests, device_creation_is_timed_apart);
    tcase_add_test(tests, a_missing_device_is_never_green);
    tcase_add_loop_test(tests, an_interrupted_run_keeps_its_results, 0, 2);
    tcase_add_test(tests, a_killed_run_takes_its_hung_worker_along);
}
