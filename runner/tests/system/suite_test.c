/* The whole suite passes on the built-in device, and stops passing when a case or the layer is wrong. */
#include "layer/tests/harness/harness.h"

#define MIP_FORMATS "'" SOURCE_DIR "/cases/mips/formats.json'"
#define INTEGER_CASE "mips.silent-format.11_0.r8g8b8a8_uint"

START_TEST(every_case_passes_or_lacks_something_optional)
{
    const struct command_result run = run_shell(FAST_RUNNER " run --strict-findings");
    assert_status(run, 0);
    ck_assert_str_eq(run_shell("cut -d, -f2 results/results.csv | sort -u").output, "Pass\nSkip\n");
    ck_assert_str_eq(run_shell("grep ,Pass, results/results.csv | cut -d. -f1 | uniq").output,
                     "d3d12\nminmip\nmips\nmsaa\ntexture\nview\n");
    /* A device that offered less would pass by skipping. */
    const struct command_result few_skips = run_shell("test $(grep -c ,Skip, results/results.csv) -le 50");
    assert_status(few_skips, 0);
    assert_contains(read_test_file("results/results.json"), "area-weighted");
}
END_TEST

START_TEST(a_changed_expectation_is_reported_in_full)
{
    const struct command_result run =
        run_shell("sed 's/\"GenerateMips\", \"view\": \"view\", \"findings\": \\[\"mips.view-format\"/&, "
                  "\"mips.single-level\"/' " MIP_FORMATS " >changed.json && " RUNNER
                  " run --cases changed.json " INTEGER_CASE);
    assert_status(run, 1);
    assert_contains(run.output, "Fail " INTEGER_CASE);
    assert_contains(run.output, "GenerateMips(view: view)");
    assert_contains(run.output, "expected  mips.view-format, mips.single-level");
    assert_contains(run.output, "actual    mips.view-format (");
    assert_contains(run.output, "rule      mips.single-level");
    assert_contains(run.output, "run --cases changed.json --out results/rerun " INTEGER_CASE);
}
END_TEST

START_TEST(a_rule_that_the_layer_lost_is_reported_in_full)
{
    const struct command_result run =
        run_shell("'" BINARY_DIR "/bin/d3dconform_forgetful' run --cases " MIP_FORMATS " " INTEGER_CASE);
    assert_status(run, 1);
    assert_contains(run.output, "Fail " INTEGER_CASE);
    assert_contains(run.output, "The layer diverged");
    assert_contains(run.output, "GenerateMips(view: view)");
    assert_contains(run.output, "expected  mips.view-format");
    assert_contains(run.output, "actual    no finding");
    assert_contains(run.output, "rule      mips.view-format");
    assert_contains(run.output, "--out results/rerun " INTEGER_CASE);
}
END_TEST

START_TEST(every_baseline_line_has_its_rule_reason_and_source)
{
    const struct command_result unexplained =
        run_shell("awk 'FNR == 1 || /^# rule: / {rule = /^# rule: /; reason = source = 0; next}"
                  "     /^# source: / {source = 1; next}  /^#/ {reason = 1; next}"
                  "     /./ {lines++; if (!(rule && reason && source)) print FILENAME, $0}"
                  "     END {exit !lines}' '" SOURCE_DIR "'/expected/drivers/*/*.txt");
    assert_status(unexplained, 0);
    ck_assert_msg(!*unexplained.output, "%s", end_of(unexplained.output));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_case_passes_or_lacks_something_optional);
    tcase_add_test(tests, a_changed_expectation_is_reported_in_full);
    tcase_add_test(tests, a_rule_that_the_layer_lost_is_reported_in_full);
    tcase_add_test(tests, every_baseline_line_has_its_rule_reason_and_source);
}
