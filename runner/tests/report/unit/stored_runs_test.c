/* The commands that read runs: merge, diff and baseline. */
#include "runner/base/text.h"
#include "runner/tests/report/made_up_run.h"

#include <stdlib.h>

#define VERSION_1 "'" SOURCE_DIR "/runner/tests/report/version-1/results.json'"

static const struct made_up_case six_cases[] = {
    {"a.1", .outcome = STATUS_FAIL},
    {"a.2", .outcome = STATUS_PASS},
    {"a.3", STATUS_SKIP, .cause = "no 8x"},
    {"b.1", STATUS_CRASH, .cause = "signal 11"},
    {"b.2", .outcome = STATUS_FAIL},
    {"b.3", .outcome = STATUS_WARN},
    {0},
};

static void assert_refused(const char *arguments, const char *cause)
{
    const struct command_result refused = run_shell(RUNNER " %s", arguments);
    assert_status(refused, 2);
    assert_contains(refused.output, cause);
}

START_TEST(four_shards_merged_equal_the_whole_run)
{
    write_test_file("known.txt", "# Why.\nb.2,Fail\nc.gone,Fail\n");
    RECORD("whole", six_cases, .baseline = "known.txt");
    for (unsigned i = 1; i <= 4; i++)
        RECORD(((char[]){(char)('0' + i), 0}), six_cases, i, 4, .baseline = "known.txt");
    const struct command_result merged = run_shell(RUNNER " merge --out merged 3 1 4/results.json 2");
    assert_status(merged, 1);
    const struct command_result difference =
        run_shell("diff -r -I '\"started\":' -I '^\"seconds\":' whole merged");
    assert_status(difference, 0);
}
END_TEST

START_TEST(merge_takes_only_the_shards_of_one_run)
{
    write_test_file("known.txt", "a.1,Fail\n");
    RECORD("1", six_cases, 1, 2);
    RECORD("2", six_cases, 2, 2);
    assert_refused("merge --out merged 2", "missing shard: 1/2");
    assert_refused("merge --out merged 1 2 1", "shard 1/2 is there twice");

    const struct {
        struct made_up_run run;
        const char *cause;
    } strangers[] = {
        {{"x", six_cases, 2, 2, .target = "warp"}, "targets differ: \"wine\" and \"warp\""},
        {{"x", six_cases, 2, 2, .layer_mode = "enforce"}, "layer modes differ"},
        {{"x", six_cases, 2, 2, .adapter = "Another"}, "drivers differ in adapter"},
        {{"x", six_cases + 1, .shard = 2, 2}, "selections differ"},
        {{"x", six_cases, .shard = 2, 3}, "split in 2 shards and the other in 3"},
        {{"x", six_cases, 2, 2, .baseline = "known.txt"}, "baselines differ"},
    };
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        record_run(&strangers[i].run);
        assert_refused("merge --out merged 1 x", strangers[i].cause);
    }
    assert_lacks(run_shell("ls").output, "merged");
}
END_TEST

START_TEST(diff_lists_regressions_and_fixes)
{
    write_test_file("known.txt", "a,Fail\n");
    RECORD("old", CASES({"a"}, {"b", STATUS_FAIL}, {"c", STATUS_FAIL}, {"d"}, {"e", STATUS_FAIL}, {"gone"}));
    RECORD("new", .baseline = "known.txt",
           CASES({"a", STATUS_FAIL}, {"b"}, {"c", STATUS_CRASH, "signal 11"}, {"d", STATUS_SKIP, "no 8x"},
                 {"e", STATUS_FAIL}, {"new", STATUS_FAIL}));
    const struct command_result changed = run_shell(RUNNER " diff old new");
    assert_status(changed, 1);
    assert_contains(changed.output,
                    "Regressions\n      1  Pass -> Fail  mips.view-format: a level changed\n         a\n"
                    "      1  absent -> Fail  mips.view-format: a level changed\n         new\n"
                    "      1  Pass -> Skip  no 8x\n         d\n"
                    "      1  Fail -> Crash  signal 11\n         c\n\nFixes\n      1  Fail -> Pass");
    assert_contains(changed.output, "4 regressions, 1 fix, 1 case not checked\n");

    const struct command_result markdown = run_shell(RUNNER " diff old new --markdown");
    assert_status(markdown, 1);
    assert_contains(markdown.output, "| c | Fail | Crash | signal 11 |\n");
}
END_TEST

/* By the old outcome, then the new. = not listed, R regression, F fix, N not checked, O other change. */
static const char *const change_table[] = {
    /* Pass, Skip, Warn, Fail, Crash, Timeout, Missing */
    [STATUS_PASS] = "=RRRRRR",    [STATUS_SKIP] = "O=ORRRN",  [STATUS_WARN] = "FO=RRRR",
    [STATUS_FAIL] = "FOO=RRR",    [STATUS_CRASH] = "FOOO=OR", [STATUS_TIMED_OUT] = "FOOOO=R",
    [STATUS_MISSING] = "OOORRRN",
};

START_TEST(each_change_of_outcome_has_its_kind)
{
    static const char *const totals[] = {
        ['='] = "\n0 regressions, 0 fixes\n", ['R'] = "\n1 regression, 0 fixes\n",
        ['F'] = "\n0 regressions, 1 fix\n",   ['N'] = ", 1 case not checked\n",
        ['O'] = ", 1 other change\n",
    };
    RECORD("old", CASES({"a", (enum status)_i}, {"b"}));
    for (enum status outcome = 0; outcome <= STATUS_MISSING; outcome++) {
        RECORD("new", CASES({"a", outcome}, {"b"}, {"c"}));
        const int kind = change_table[_i][outcome];
        const struct command_result changed = run_shell(RUNNER " diff old new a b");
        assert_contains(changed.output, totals[kind]);
        assert_status(changed, kind == 'R' || kind == 'N');
    }
}
END_TEST

START_TEST(a_new_cause_under_the_same_rule_is_listed)
{
    RECORD("old", CASES({"a", STATUS_FAIL, "one cause"}));
    RECORD("new", CASES({"a", STATUS_FAIL, "another"}));
    const struct command_result changed = run_shell(RUNNER " diff old new");
    assert_status(changed, 0);
    assert_contains(changed.output,
                    "Fail -> Fail  mips.view-format: another (it was mips.view-format: one cause)");
}
END_TEST

START_TEST(a_refreshed_baseline_keeps_what_people_wrote)
{
    write_test_file(
        "known.txt",
        "# Our driver.\n\n# rule: mips.view-format\n# Bug 12.\na.1,Fail\na.fixed,Fail\nz.not-run,Fail\n\n"
        "# All fixed.\nb.fixed,Crash\n\n# Bug 13.\nb.worse,Fail\nc.flaky,Fail\n");
    RECORD("out", .baseline = "known.txt",
           CASES({"a.1", STATUS_FAIL}, {"a.2", STATUS_FAIL}, {"a.fixed"}, {"b.fixed"},
                 {"b.new", STATUS_FAIL, "a new cause"}, {"b.worse", STATUS_CRASH, "signal 11"},
                 {"c.flaky", STATUS_CRASH, .passes_retry = true},
                 {"c.new-flake", STATUS_FAIL, .passes_retry = true}));
    /* The shell empties the file first, so its reasons have to come from the run. */
    const struct command_result printed =
        run_shell("cp known.txt copy.txt && " RUNNER " baseline out > known.txt");
    assert_status(printed, 0);
    assert_contains(
        read_test_file("known.txt"),
        "# Our driver.\n\n# rule: mips.view-format\n# Bug 12.\na.1,Fail\na.2,Fail\nz.not-run,Fail\n\n"
        "# Bug 13.\nb.worse,Crash\nc.flaky,Fail\n\n# rule: mips.view-format\n# other rules: none\n# cause: a "
        "new cause\n# "
        "source: ");
    assert_lacks(read_test_file("known.txt"), "new-flake");

    assert_contains(run_shell(RUNNER " baseline out --out copy.txt").output,
                    "2 lines added, 2 removed, 1 changed");
    ck_assert_str_eq(read_test_file("copy.txt"), read_test_file("known.txt"));
    assert_contains(run_shell(RUNNER " baseline out --out copy.txt").output,
                    "0 lines added, 0 removed, 0 changed");
    assert_refused("baseline out > /dev/full", "cannot write the output");
}
END_TEST

START_TEST(after_a_refresh_any_run_is_as_expected)
{
    static const char *const causes[] = {"one cause", "another"};
    static struct made_up_case cases[41];
    uint64_t seed = 7;
    run_shell("mkdir known");
    for (int night = 0; night < 4; night++) {
        for (size_t i = 0; i + 1 < COUNT_OF(cases); i++) {
            cases[i].name = cases[i].name ? cases[i].name : format_string("%c.%02zu", i < 20 ? 'a' : 'b', i);
            cases[i].outcome = (enum status)random_below(&seed, STATUS_MISSING);
            cases[i].cause = causes[random_below(&seed, COUNT_OF(causes))];
        }
        RECORD("out", cases, .baseline = night ? "known" : NULL);
        const struct command_result refreshed = run_shell(RUNNER " baseline out --out known");
        assert_status(refreshed, 0);
        const struct command_result again = RECORD("out", cases, .baseline = "known");
        assert_status(again, 0);
    }
    ck_assert_str_eq(run_shell("ls known").output, "a.txt\nb.txt\n");
    assert_lacks(read_test_file("known/a.txt"), "\nb.");
}
END_TEST

/* That file is what version 1 wrote. It must never be changed to suit a later release. */
START_TEST(version_1_still_opens_and_loses_nothing)
{
    const struct command_result merged = run_shell(RUNNER " merge --out out " VERSION_1);
    assert_status(merged, 1);
    const struct command_result difference = run_shell("diff " VERSION_1 " out/results.json");
    assert_status(difference, 0);
}
END_TEST

static const char *const damages[][2] = {
    {"s/\"version\": 1/\"version\": 2/", "version 2 is from a newer d3dconform"},
    {"s/d3dconform results/other/", "not the results.json of a d3dconform run"},
    {"s/\"shard\": 1/\"shard\": 0/", "no shard 0 of 1"},
    {"/\"target\"/d", "bad.json: \"target\" is missing"},
    {"s/\"status\":\"Skip\"/\"status\":\"Skop\"/",
     "bad.json:20: \"status\": \"Skop\" is not one of its values"},
    {"s/\"outcome\":\"Skip\"/\"outcome\":\"Flake\"/", "cannot be an \"outcome\""},
    {"s/\"outcome\":\"Skip\"/\"outcome\":\"Fail\"/", "the outcome Fail cannot have the status Skip"},
    {"s/\"step\":1/\"step\":-1/", "\"divergences\": item 1: \"step\": needs a whole number"},
    {"s/\"a.2\"/\"a.1\"/", "a.1 has two results"},
    {"s/\"a.2\"/\"a,2\"/", "cannot be a case's name"},
    {"s/\"finished\": true/\"finished\": false/", "journal.jsonl: cannot read it"},
    {"$d", "the file ends before its JSON does"},
};

START_TEST(damaged_results_are_refused_with_the_cause)
{
    RECORD("out", six_cases);
    run_shell("sed '%s' out/results.json > bad.json", damages[_i][0]);
    assert_refused("diff out bad.json", damages[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, four_shards_merged_equal_the_whole_run);
    tcase_add_test(tests, merge_takes_only_the_shards_of_one_run);
    tcase_add_test(tests, diff_lists_regressions_and_fixes);
    tcase_add_loop_test(tests, each_change_of_outcome_has_its_kind, 0, COUNT_OF(change_table));
    tcase_add_test(tests, a_new_cause_under_the_same_rule_is_listed);
    tcase_add_test(tests, a_refreshed_baseline_keeps_what_people_wrote);
    tcase_add_test(tests, after_a_refresh_any_run_is_as_expected);
    tcase_add_test(tests, version_1_still_opens_and_loses_nothing);
    tcase_add_loop_test(tests, damaged_results_are_refused_with_the_cause, 0, COUNT_OF(damages));
}
