/* The layer's writer and check-log's reader together. runner/tests/system/layer_logs.bats has the command. */
#include "layer/output/output.h"
#include "layer/tests/harness/harness.h"
#include "runner/report/layer_log.h"

static void log_device(struct d3dconform_options options, int errors)
{
    options.json_path = "log.jsonl";
    options.quiet = true;
    struct dc_output *output = dc_output_open(&options);
    dc_output_announce(output, "a test", NULL);
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_findings_add(&findings, DC_RULE_MIPS_VIEW_FORMAT, "a \"quoted\" format");
    for (int i = 0; i < errors; i++)
        dc_output_report(output, "GenerateMips", "m\u00e4p, not UTF-8: \xff", &findings);
    dc_output_close(output);
}

START_TEST(the_layer_s_own_log_is_counted_past_its_repeat_limit)
{
    log_device((struct d3dconform_options){0}, 100);
    const struct command_result checked = run_shell(RUNNER " check-log log.jsonl");
    assert_status(checked, 1);
    assert_contains(checked.output, "mips.view-format: 100 times");
    assert_contains(checked.output, "a \"quoted\" format");
    assert_lacks(checked.output, "incomplete");
}
END_TEST

static const struct {
    struct d3dconform_options options;
    const char *arguments;
    int status;
    const char *printed;
} settings[] = {
    {{.mute = "*"}, "", 1, "muting \"*\" hides every error"},
    {{.mute = "mips.view-format"}, "", 0, "muted: mips.view-format"},
    {{.mute = "mips.nosuch"}, "", 1, "ignoring \"mips.nosuch\""},
    {{.least_severity = D3DCONFORM_SEVERITY_ERROR}, "", 0, "0 errors"},
    {{.least_severity = D3DCONFORM_SEVERITY_ERROR}, "--fail-on warning", 2, "everything below error"},
    {{.least_severity = 3}, "", 1, "d3dconform_options.least_severity"},
    {{.mode = 2}, "", 1, "d3dconform_options.mode"},
};

START_TEST(settings_that_check_less_are_shown_or_fail)
{
    log_device(settings[_i].options, 0);
    const struct command_result checked = run_shell(RUNNER " check-log log.jsonl %s", settings[_i].arguments);
    assert_status(checked, settings[_i].status);
    assert_contains(checked.output, settings[_i].printed);
}
END_TEST

struct verdict {
    bool is_whole;
    uint64_t findings;
};

static struct verdict read_parts(const char *first, size_t length, const char *second)
{
    const char *const path = "changed.jsonl";
    write_test_file(path, "%.*s%s", (int)length, first, second);
    struct layer_log log = {0};
    struct error error;
    ck_assert(layer_log_read(&log, &path, 1, &error));
    const struct verdict verdict = {!log.gaps.total && !log.unfinished.total,
                                    log.rule_count ? log.rules[0].count : 0};
    layer_log_free(&log);
    return verdict;
}

START_TEST(a_cut_at_any_byte_shows_and_spares_the_next_process_s_lines)
{
    log_device((struct d3dconform_options){.repeat_limit = 1}, 3);
    const char *log = read_test_file("log.jsonl");
    const size_t size = strlen(log);
    ck_assert(read_parts(log, size, log).is_whole);
    for (size_t length = 1; length < size - 1; length++) {
        ck_assert_msg(!read_parts(log, length, "").is_whole, "cut at %zu", length);
        const struct verdict followed = read_parts(log, length, log);
        ck_assert_msg(!followed.is_whole && followed.findings >= 3, "cut at %zu", length);
    }
}
END_TEST

START_TEST(the_loss_of_any_line_that_counts_shows)
{
    log_device((struct d3dconform_options){.repeat_limit = 2}, 5);
    log_device((struct d3dconform_options){0}, 1);
    const char *log = read_test_file("log.jsonl");
    static const char limit[] = "{\"type\":\"limit\"";
    for (const char *line = log, *next; *line; line = next) {
        next = strchr(line, '\n') + 1;
        ck_assert_int_eq(read_parts(log, (size_t)(line - log), next).is_whole,
                         strncmp(line, limit, strlen(limit)) == 0);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_layer_s_own_log_is_counted_past_its_repeat_limit);
    tcase_add_loop_test(tests, settings_that_check_less_are_shown_or_fail, 0, COUNT_OF(settings));
    tcase_add_test(tests, a_cut_at_any_byte_shows_and_spares_the_next_process_s_lines);
    tcase_add_test(tests, the_loss_of_any_line_that_counts_shows);
}
