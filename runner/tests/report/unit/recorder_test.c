/* What a run prints, and what it leaves in its folder. */
#include "runner/base/text.h"
#include "runner/tests/report/made_up_run.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

START_TEST(a_divergence_says_all_that_a_fix_needs)
{
    const struct command_result run = RECORD("out", CASES({"a.bad one", STATUS_FAIL}, {"a.good"}));
    assert_status(run, 1);
    static const char *const parts[] = {
        "target wine, with the layer in report mode",
        "dlls/d3d11.dll",
        "A GPU",
        "1.2.3",
        "Fail a.bad one",
        "made-up.json:7",
        "The device diverged at step 1: a level changed",
        "GenerateMips(view: v)",
        "expected  texel 40",
        "actual    texel 0",
        "mips.view-format (documented)",
        "\n  source ",
        "d3dconform run --driver 'it'\\''s here' 'a.bad one'\n",
        "\n1 passed, 1 failed, 0 skipped",
        " Report: out/index.html\n",
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_contains(run.output, parts[i]);
    assert_lacks(run.output, "\r");
    assert_lacks(run.output, "\x1b");
}
END_TEST

START_TEST(four_hundred_formats_with_one_cause_are_one_finding)
{
    static struct made_up_case cases[402] = {{"a.other", STATUS_FAIL, "another cause"}};
    for (int i = 1; i <= 400; i++)
        cases[i] = (struct made_up_case){format_string("b.%03d", i), .outcome = STATUS_FAIL};
    const struct command_result run = RECORD("out", cases);
    ck_assert_uint_eq(count_occurrences(run.output, "The device diverged"), 2);
    assert_contains(run.output, "    400  Fail  mips.view-format (device): a level changed\n"
                                "         b.001 and 399 more\n"
                                "      1  Fail  mips.view-format (device): another cause\n");
    ck_assert_uint_lt(count_occurrences(run.output, "\n"), 60);
}
END_TEST

START_TEST(every_status_reaches_the_tables)
{
    write_test_file("known.txt", "a.fixed,Fail\na.known,Fail\na.gone,Crash\n");
    write_test_file("flakes.txt", "listed\n");
    const struct command_result run =
        RECORD("out", .baseline = "known.txt", .flakes = "flakes.txt",
               CASES({"a.crash", STATUS_CRASH, "signal 11"}, {"a.fail", STATUS_FAIL}, {"a.fixed"},
                     {"a.flake", STATUS_FAIL, .passes_retry = true}, {"a.known", STATUS_FAIL},
                     {"b.listed", STATUS_FAIL}, {"b.pass.one"}, {"b.skip", STATUS_SKIP, "no 8x"},
                     {"b.warn", STATUS_WARN}));
    assert_status(run, 1);
    assert_contains(run.output, "a.flake: Fail straight after a.fixed, then Pass in a fresh worker");
    assert_contains(run.output, "known.txt:3: a.gone");
    assert_contains(run.output, "Skipped\n      1  no 8x\n");
    assert_contains(run.output,
                    "1 passed, 4 failed, 1 skipped, 1 warned, 1 failed as expected, 1 flaked as expected");
    ck_assert_str_eq(read_test_file("out/failures.csv"),
                     "a.crash,Crash\na.fail,Fail\na.fixed,UnexpectedImprovement(Pass)\na.flake,Flake\n");
    assert_contains(
        read_test_file("out/results.csv"),
        "a.known,ExpectedFail,0.250000\nb.listed,KnownFlake,0.250000\nb.pass.one,Pass,0.250000\n");

    static const char *const queries[][2] = {
        {"concat(/*/@tests, /*/@failures, /*/@errors, sum(//@skipped), count(//testsuite))", "93122"},
        {"concat(count(//failure), count(//error), count(//skipped), count(//system-out))", "3122"},
        {"string(//testcase[@classname='b.pass']/@name)", "one"},
        {"concat('invalid: ', count(/*/@skipped | //testcase/@file))", "invalid: 0"},
        {"string(//error/@message)", "Crash: signal 11"},
        {"string(//testcase[@name='fail']/failure)", "texel 40"},
    };
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        assert_contains(run_shell("xmllint --xpath \"%s\" out/junit.xml", queries[i][0]).output,
                        queries[i][1]);
    ck_assert_str_eq(run_shell("ls out").output,
                     "failures.csv\nindex.html\njunit.xml\nresults.csv\nresults.json\n");
}
END_TEST

START_TEST(the_exit_status_tells_the_three_ends_apart)
{
    write_test_file("known.txt", "a,Fail\n");
    const struct command_result known =
        RECORD("out", CASES({"a", STATUS_FAIL}, {"b", STATUS_WARN}), .baseline = "known.txt");
    assert_status(known, 0);
    const struct command_result partial =
        RECORD("out", CASES({"a"}, {"b", STATUS_MISSING, "no d3d12 device"}));
    assert_status(partial, 1);
    assert_contains(partial.output, "Not run\n      1  no d3d12 device");
    const struct command_result nothing = RECORD("out", CASES({"a", STATUS_MISSING}));
    assert_status(nothing, 2);
}
END_TEST

START_TEST(enforce_mode_says_which_results_judge_the_layer)
{
    assert_lacks(RECORD("out", CASES({"a"})).output, "judge");
    assert_contains(RECORD("out", CASES({"a"}, {"b"}), .layer_mode = "enforce").output,
                    "2 results judge the layer");
}
END_TEST

START_TEST(a_kill_loses_nothing_that_had_finished)
{
    RECORD("old", CASES({"a"}, {"b"}, {"c"}));
    run_shell("cp -r old out && echo mine > out/notes.txt");
    const struct command_result run =
        RECORD("out", CASES({"a"}, {"b", STATUS_FAIL}, {"c"}), .killed_after = 2);
    assert_status(run, -1);
    ck_assert_str_eq(run_shell("ls out").output, "journal.jsonl\nnotes.txt\nresults.csv\nresults.json\n");
    ck_assert_str_eq(run_shell("awk -F, '{print $1, $2, $3 + 0}' out/results.csv").output,
                     "a Pass 0.25\nb Fail 0.25\nc Missing 0\n");

    run_shell("printf '{\"name\":\"c\",\"sta' >> out/journal.jsonl");
    assert_contains(run_shell(RUNNER " baseline out").output, "\nb,Fail\n");
    assert_contains(run_shell(RUNNER " diff old out/results.json").output, "2 regressions");
    const struct command_result merged = run_shell(RUNNER " merge --out out out");
    assert_status(merged, 1);
    ck_assert_str_eq(read_test_file("out/failures.csv"), "b,Fail\nc,Missing\n");
}
END_TEST

START_TEST(a_write_error_is_exit_2)
{
    write_test_file("file", "in the way");
    const struct command_result blocked = RECORD("file/out", CASES({"a"}));
    assert_status(blocked, 2);
    assert_contains(blocked.output, "file/out: cannot make this folder");

    /* Room for the results, and not for the page. */
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8192, before.rlim_max});
    const struct command_result full = RECORD("out", CASES({"a"}));
    setrlimit(RLIMIT_FSIZE, &before);
    assert_status(full, 2);
    assert_contains(full.output, "out/index.html: cannot write it");
    assert_lacks(full.output, "Report:");
}
END_TEST

#define MARKUP "</script><b a=\"1\">&amp;|`*[x]\x1b[2J\xc2\x9b\xff"

START_TEST(markup_stays_text_in_every_output)
{
    const char *name = "a.<i>&\"|";
    RECORD("old", CASES({name}), .adapter = MARKUP);
    const struct command_result run =
        RECORD("out", CASES({name, STATUS_FAIL, MARKUP "\nb,Crash", .format = MARKUP}), .adapter = MARKUP,
               .about = MARKUP);
    assert_contains(run.output, "adapter  </script><b a=\"1\">&amp;|`*[x]\\x1b[2J\\xc2\\x9b?\n");
    assert_lacks(run.output, "\x1b");
    ck_assert_str_eq(read_test_file("out/results.csv"), "a.<i>&\"|,Fail,0.250000\n");

    const struct command_result xml =
        run_shell("xmllint --xpath 'concat(//testcase/@name, //failure)' out/junit.xml");
    assert_status(xml, 0);
    assert_contains(xml.output, "<i>&\"|Fail: mips.view-format: </script><b a=\"1\">&amp;");

    const char *html = read_test_file("out/index.html");
    assert_lacks(html, "<b a=");
    ck_assert_uint_eq(count_occurrences(html, "</script>"), count_occurrences(html, "<script"));

    const char *markdown = run_shell(RUNNER " diff --markdown old out").output;
    assert_contains(markdown, "| a.&lt;i&gt;&amp;\"\\| | Pass | Fail | mips.view-format: &lt;/script&gt;");
    assert_contains(markdown, "&amp;amp;\\|\\`\\*\\[x\\]\\x1b");
    assert_lacks(markdown, "<");
    assert_lacks(run_shell(RUNNER " diff old out").output, "\x1b");
    assert_lacks(run_shell(RUNNER " baseline out").output, "\nb,Crash");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_divergence_says_all_that_a_fix_needs);
    tcase_add_test(tests, four_hundred_formats_with_one_cause_are_one_finding);
    tcase_add_test(tests, every_status_reaches_the_tables);
    tcase_add_test(tests, the_exit_status_tells_the_three_ends_apart);
    tcase_add_test(tests, enforce_mode_says_which_results_judge_the_layer);
    tcase_add_test(tests, a_kill_loses_nothing_that_had_finished);
    tcase_add_test(tests, a_write_error_is_exit_2);
    tcase_add_test(tests, markup_stays_text_in_every_output);
}
