/* The layer's writer and check-log's reader together. runner/tests/system/check_log.bats has the command. */
#include "layer/tests/harness/harness.h"
#include "runner/report/layer_log/layer_log.h"
#include "runner/report/layer_log/source_frames.h"
#include "runner/tests/report/log_device.h"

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
    struct verdict verdict = {!log.gaps.total && !log.unfinished.total, 0};
    for (size_t i = 0; i < log.finding_count; i++)
        verdict.findings += log.findings[i].count;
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

__attribute__((noinline)) static void log_finding_of_caller(void)
{
    struct dc_output *output =
        dc_output_open(&(struct d3dconform_options){.json_path = "log.jsonl", .quiet = true});
    const uintptr_t caller = (uintptr_t)CALLER_ADDRESS;
    const struct dc_finding finding = {.rule = DC_RULE_MIPS_NULL_VIEW};
    dc_output_log(output,
                  &(struct dc_report){.rule = finding.rule,
                                      .finding = dc_describe_finding(&finding, "GenerateMips", ""),
                                      .origin = {{{caller, dc_module_at(caller)}}, .stack_count = 1}});
    dc_output_close(output);
}

static unsigned make_mistake(void)
{
    return log_finding_of_caller(), __LINE__;
}

START_TEST(a_site_in_a_linux_program_has_its_line_only_if_the_build_is_the_same)
{
    const unsigned line = make_mistake();
    const char *const path = "log.jsonl";
    struct layer_log log = {0};
    struct error error;
    ck_assert(layer_log_read(&log, &path, 1, &error));
    const bool is_rebuilt = _i;
    if (is_rebuilt)
        log.findings[0].modules[0].build[0] = 'x';
    find_source_frames(&log, NULL, 0);

    const struct source_frame *site = log.findings[0].frames;
    assert_contains(site->address, "check_log+0x");
    ck_assert_pstr_eq(site->function, is_rebuilt ? NULL : "make_mistake");
    ck_assert_uint_eq(site->line, is_rebuilt ? 0 : line);
    ck_assert_uint_eq(log.symbol_notes.total, is_rebuilt);
    layer_log_free(&log);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_site_in_a_linux_program_has_its_line_only_if_the_build_is_the_same, 0, 2);
    tcase_add_test(tests, a_cut_at_any_byte_shows_and_spares_the_next_process_s_lines);
    tcase_add_test(tests, the_loss_of_any_line_that_counts_shows);
}
