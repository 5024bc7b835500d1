/* The summary of a layer log as JUnit XML, with a test case for each rule and call site, and one for the log.
 */
#include "runner/report/escape.h"
#include "runner/report/layer_log/log_summary.h"

#include <stdlib.h>

enum outcome {
    OUTCOME_PASS,
    OUTCOME_FAILURE,
    OUTCOME_ERROR,
    OUTCOME_SKIPPED,
    OUTCOME_COUNT
};

struct test_case {
    const char *classname, *name;
    const struct source_frame *site; /* May be NULL. */
    enum outcome outcome;
    const char *message, *details; /* May be NULL. */
};

struct test_suite {
    struct text cases;
    size_t counts[OUTCOME_COUNT];
    struct text_index names;
    size_t *name_uses;
    size_t name_count;
};

static void add_attribute(struct text *xml, const char *name, const char *value)
{
    text_format(xml, " %s=\"", name);
    add_for_xml(xml, value);
    text_add(xml, "\"");
}

/* CI systems merge test cases of the same name, so later ones are numbered. */
static void add_unique_name(struct test_suite *suite, const struct test_case *test)
{
    char *key = format_string("%s %s", test->classname, test->name);
    const size_t number = text_index_number(&suite->names, key);
    if (number == suite->name_count)
        *APPEND(suite->name_uses, suite->name_count) = 0;
    const size_t use = ++suite->name_uses[number];
    char *name = use == 1 ? copy_string(test->name) : format_string("%s (%zu)", test->name, use);
    add_attribute(&suite->cases, "name", name);
    free(name);
    free(key);
}

static void add_case(struct test_suite *suite, const struct test_case *test)
{
    static const char *const elements[OUTCOME_COUNT] = {"system-out", "failure", "error", "skipped"};
    struct text *xml = &suite->cases;
    suite->counts[test->outcome]++;
    text_add(xml, "  <testcase");
    add_attribute(xml, "classname", test->classname);
    add_unique_name(suite, test);
    if (test->site && test->site->file) {
        add_attribute(xml, "file", test->site->file);
        text_format(xml, " line=\"%u\"", test->site->line);
    }
    text_format(xml, "><%s", elements[test->outcome]);
    if (test->outcome != OUTCOME_PASS)
        add_attribute(xml, "message", test->message);
    text_add(xml, ">");
    add_for_xml(xml, test->details ? test->details : "");
    text_format(xml, "</%s></testcase>\n", elements[test->outcome]);
}

static void add_group(struct test_suite *suite, const struct log_summary *summary,
                      const struct finding_group *group)
{
    const struct logged_finding *first = group->members[0];
    const struct source_frame *site = first->frame_count ? first->frames : NULL;
    const char *where = !site ? NULL : site->function ? site->function : site->address;
    char *name = where ? format_string("%s in %s", first->call, where) : copy_string(first->call);
    char *suppressed = first->suppressed_by ? format_string("suppressed by %s", first->suppressed_by) : NULL;
    struct page page = {0};
    describe_finding_group(&page, summary, group, true);
    const enum outcome outcome = first->severity >= summary->threshold ? OUTCOME_FAILURE : OUTCOME_PASS;
    add_case(suite, &(struct test_case){first->rule, name, site, suppressed ? OUTCOME_SKIPPED : outcome,
                                        suppressed ? suppressed : first->message, page.text.chars});
    free(page.text.chars);
    free(suppressed);
    free(name);
}

static void add_log_case(struct test_suite *suite, const struct log_summary *summary)
{
    struct page page = {0};
    describe_log_faults(&page, summary);
    struct test_case test = {"layer", "log", .details = page.text.chars};
    if (summary->is_incomplete || summary->log->problems.total) {
        test.outcome = OUTCOME_ERROR;
        test.message = summary->is_incomplete ? "the log is incomplete" : "the layer reported a problem";
    }
    add_case(suite, &test);
    free(page.text.chars);
}

static void finish(struct text *xml, struct test_suite *suite)
{
    const size_t *counts = suite->counts;
    char *totals = format_string("tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\"",
                                 counts[OUTCOME_PASS] + counts[OUTCOME_FAILURE] + counts[OUTCOME_ERROR] +
                                     counts[OUTCOME_SKIPPED],
                                 counts[OUTCOME_FAILURE], counts[OUTCOME_ERROR], counts[OUTCOME_SKIPPED]);
    text_format(xml,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"d3dconform\" %s>\n"
                "<testsuite name=\"layer\" %s>\n%s</testsuite>\n</testsuites>\n",
                totals, totals, suite->cases.chars);
    free(totals);
    free(suite->cases.chars);
    free(suite->name_uses);
    text_index_free(&suite->names);
}

void add_log_junit(struct text *xml, const struct log_summary *summary)
{
    struct test_suite suite = {0};
    for (size_t i = 0; i < summary->group_count; i++)
        add_group(&suite, summary, &summary->groups[i]);
    add_log_case(&suite, summary);
    if (summary->program_failure)
        add_case(&suite, &(struct test_case){"layer", "program", .outcome = OUTCOME_ERROR,
                                             .message = summary->program_failure});
    finish(xml, &suite);
}

void add_log_junit_error(struct text *xml, const char *message)
{
    struct test_suite suite = {0};
    add_case(&suite, &(struct test_case){"layer", "log", .outcome = OUTCOME_ERROR, .message = message});
    finish(xml, &suite);
}
