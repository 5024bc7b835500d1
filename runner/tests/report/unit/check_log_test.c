#include "layer/output/output.h"
#include "layer/tests/harness/harness.h"

#define LINE(type, rule, severity, count)                                                                    \
    "{\"type\":\"" type "\",\"rule\":\"" rule "\",\"severity\":\"" severity "\",\"call\":\"Call\","          \
    "\"message\":\"A \\u001b message.\",\"count\":" count "}\n"
#define ACTIVE "{\"type\":\"active\"}\n"
#define SUMMARY "{\"type\":\"summary\"}\n"
#define AN_ERROR LINE("finding", "mips.view-format", "error", "1")
#define A_WARNING LINE("finding", "portability.mips-format", "warning", "1")

static const struct {
    const char *log, *options;
    int status;
    const char *printed;
} checks[] = {
    {ACTIVE SUMMARY, "--fail-on info", 0, "0 errors, 0 warnings, 0 info"},
    {ACTIVE AN_ERROR AN_ERROR LINE("repeats", "mips.view-format", "error", "5000000000") SUMMARY, "", 1,
     "error mips.view-format: 5000000002 times, first at log.jsonl:2"},
    {ACTIVE AN_ERROR SUMMARY, "", 1, "A \\x1b message."},
    {ACTIVE A_WARNING SUMMARY, "", 0, "0 errors, 1 warning,"},
    {ACTIVE A_WARNING SUMMARY, "--fail-on Warning", 1, "0 errors, 1 warning,"},
    {ACTIVE AN_ERROR "{\"type\":\"fin", "", 1, "The log ends early"},
    {"\xef\xbb\xbf\r\n{\"rule\":\"r\",\"severity\":\"ERROR\",\"call\":\"c\",\"message\":\"m\"}", "", 1,
     "1 error,"},
    {"", "", 2, "the layer never attached"},
    {LINE("problem", "layer.problem", "warning", "1"), "", 2, "the layer never attached"},
    {ACTIVE "d3dconform: error: text\n", "", 2, "log.jsonl:2: not a line of JSON"},
    {ACTIVE LINE("finding", "r", "fatal", "1"), "", 2, "log.jsonl:2: \"severity\": \"fatal\""},
    {ACTIVE, "--fail-on all", 2, "--fail-on takes info, warning or error"},
};

START_TEST(a_log_passes_fails_or_is_refused)
{
    write_test_file("log.jsonl", "%s", checks[_i].log);
    const struct command_result checked = run_shell(RUNNER " check-log log.jsonl %s", checks[_i].options);
    assert_status(checked, checks[_i].status);
    assert_contains(checked.output, checks[_i].printed);
}
END_TEST

START_TEST(the_layer_s_own_log_is_counted_past_its_repeat_limit)
{
    struct dc_output *output =
        dc_output_open(&(struct d3dconform_options){.json_path = "log.jsonl", .quiet = true});
    dc_output_announce(output, "a test");
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_findings_add(&findings, DC_RULE_MIPS_VIEW_FORMAT, "a \"quoted\" format");
    for (int i = 0; i < 100; i++)
        dc_output_report(output, "GenerateMips", "not UTF-8: \xff", &findings);
    dc_output_close(output);

    const struct command_result checked = run_shell(RUNNER " check-log log.jsonl");
    assert_status(checked, 1);
    assert_contains(checked.output, "mips.view-format: 100 times");
    assert_contains(checked.output, "a \"quoted\" format");
    assert_lacks(checked.output, "ends early");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_layer_s_own_log_is_counted_past_its_repeat_limit);
    tcase_add_loop_test(tests, a_log_passes_fails_or_is_refused, 0, COUNT_OF(checks));
}
