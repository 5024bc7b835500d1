/* A call that removes a Direct3D 12 device spoils none of the cases after it. */
#include "layer/tests/harness/harness.h"

#include <stdbool.h>

/* Cases run in order of name, and with one job each valid case comes straight after a removal. */
static struct command_result run_removals(bool isolated)
{
    write_test_file(
        "cases.json",
        "{\"name\": \"d3d12.removal\", \"about\": \"Invalid and valid views take turns.\",\n"
        " \"matrix\": {\"round\": [1, 2], \"view\": [\n"
        "   {\"name\": \"invalid\", \"Format\": \"R8_TYPELESS\", \"findings\": [\"d3d12.default-view\"], "
        "\"isolated\": %s},\n"
        "   {\"name\": \"valid\", \"Format\": \"R8_UINT\", \"findings\": [], \"isolated\": false}]},\n"
        " \"device\": {\"api\": \"d3d12\", \"isolated\": \"$view.isolated\"},\n"
        " \"steps\": [\n"
        "   {\"call\": \"CreateCommittedResource\", \"as\": \"map\", \"desc\": {\"Width\": 8, \"Format\": "
        "\"$view.Format\"}},\n"
        "   {\"call\": \"CreateShaderResourceView\", \"resource\": \"map\", \"findings\": "
        "\"$view.findings\"}]}\n",
        isolated ? "true" : "false");
    const struct command_result run = run_shell(
        RUNNER " run --jobs 1 --out out --cases cases.json --driver '" BINARY_DIR "/tests/removing'");
    const char *results = read_test_file("out/results.csv");
    assert_contains(results, "d3d12.removal.1.valid,Pass");
    assert_contains(results, "d3d12.removal.2.valid,Pass");
    return run;
}

START_TEST(an_isolated_case_may_lose_its_device)
{
    const struct command_result run = run_removals(true);
    assert_status(run, 0);
    assert_contains(read_test_file("out/results.json"), "removed by the invalid call");
}
END_TEST

START_TEST(any_other_removal_costs_only_its_own_case)
{
    const struct command_result run = run_removals(false);
    assert_status(run, 1);
    assert_contains(run.output, "the device was removed in step 2");
    assert_contains(read_test_file("out/results.csv"), "d3d12.removal.2.invalid,Crash");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_isolated_case_may_lose_its_device);
    tcase_add_test(tests, any_other_removal_costs_only_its_own_case);
}
