#include "runner/report/junit.h"

#include "runner/base/memory.h"
#include "runner/base/order.h"
#include "runner/report/causes.h"
#include "runner/report/escape.h"
#include "runner/report/terminal/run_text.h"

#include <stdlib.h>
#include <string.h>

/* GitLab drops a file of 30 MB, so past this size a failure gets only its one line. */
static const size_t MAX_DETAILED_BYTES = (size_t)8 * MEBIBYTE;

static const char *const elements[STATUS_COUNT] = {
    [STATUS_FAIL] = "failure",
    [STATUS_FLAKE] = "failure",
    [STATUS_UNEXPECTED_IMPROVEMENT] = "failure",
    [STATUS_CRASH] = "error",
    [STATUS_TIMED_OUT] = "error",
    [STATUS_MISSING] = "error",
    [STATUS_SKIP] = "skipped",
    [STATUS_EXPECTED_FAIL] = "skipped",
    [STATUS_WARN] = "system-out",
    [STATUS_KNOWN_FLAKE] = "system-out",
};

/* NULL for a pass. A failure that --fail-on excuses passes with a note, as a warning does. */
static const char *element_of(const struct run *run, const struct case_result *result)
{
    if (gate_fails(&run->gate, result))
        return result->status == STATUS_WARN ? "failure" : elements[result->status];
    return status_is_bad(result->status) ? "system-out" : elements[result->status];
}

static void add_attribute(struct text *xml, const char *name, const char *value)
{
    text_format(xml, " %s=\"", name);
    add_for_xml(xml, value);
    text_add(xml, "\"");
}

/* `end` is NULL for the whole value. */
static void add_start_as_attribute(struct text *xml, const char *name, const char *value, const char *end)
{
    char *start = end ? format_string("%.*s", (int)(end - value), value) : copy_string(value);
    add_attribute(xml, name, start);
    free(start);
}

static char *message_of(const struct case_result *result)
{
    const struct cause cause = gravest_cause(result);
    if (cause.divergence)
        return format_string("%s: %s: %s", result_status_text(result), cause.divergence->rule, cause.text);
    return format_string("%s: %s", result_status_text(result), result->reason ? result->reason : cause.text);
}

/* Jenkins shows the message and GitLab only the text, so both carry the reason. */
static void add_outcome(struct text *xml, const struct run *run, const struct recorded_case *record)
{
    const enum status status = record->result.status;
    char *message = message_of(&record->result);
    const char *element = element_of(run, &record->result);
    text_format(xml, "<%s", element);
    if (strcmp(element, "system-out") != 0)
        add_attribute(xml, "message", message);
    if (gate_fails(&run->gate, &record->result) && result_impact(&record->result))
        add_attribute(xml, "type", impact_names[result_impact(&record->result)]);
    text_add(xml, ">");
    add_for_xml(xml, message);
    free(message);
    if (status != STATUS_SKIP && status != STATUS_MISSING && xml->length < MAX_DETAILED_BYTES) {
        struct page page = {0};
        text_add(&page.text, "\n\n");
        describe_failure(&page, run, record);
        add_for_xml(xml, page.text.chars);
        free(page.text.chars);
    }
    text_format(xml, "</%s>", element);
}

/* "mips.filter.11_0.r8_unorm" is "11_0.r8_unorm" of the class "mips.filter". Jenkins makes "mips" a package.
 */
static void add_case(struct text *xml, const struct run *run, const struct recorded_case *record)
{
    const char *first_dot = strchr(record->name, '.');
    const char *second_dot = first_dot ? strchr(first_dot + 1, '.') : NULL;
    const char *split = second_dot ? second_dot : first_dot;
    text_add(xml, "  <testcase");
    /* Case names are in lower case, so a name of one part shares its class with no longer name. */
    add_start_as_attribute(xml, "classname", split ? record->name : "Ungrouped", split);
    add_attribute(xml, "name", split ? split + 1 : record->name);
    text_format(xml, " time=\"%.3f\"", record->result.seconds);
    if (record->result.status == STATUS_PASS) {
        text_add(xml, "/>\n");
        return;
    }
    add_attribute(xml, "file", record->file);
    text_add(xml, ">");
    add_outcome(xml, run, record);
    text_add(xml, "</testcase>\n");
}

/* A case's place in the file. */
struct entry {
    const struct recorded_case *record;
    enum impact impact;        /* IMPACT_NONE unless it fails the run. */
    enum impact family_impact; /* The gravest in its family. */
    size_t family;             /* The index of the family's first case. */
};

static void add_totals(struct text *xml, const struct run *run, const struct entry *entries, size_t count)
{
    static const char *const totals[][2] = {
        {"failures", "failure"}, {"errors", "error"}, {"skipped", "skipped"}};
    text_format(xml, " tests=\"%zu\"", count);
    for (size_t i = 0; i < COUNT_OF(totals); i++) {
        size_t total = 0;
        for (size_t j = 0; j < count; j++) {
            const char *element = element_of(run, &entries[j].record->result);
            total += element && strcmp(element, totals[i][1]) == 0;
        }
        text_format(xml, " %s=\"%zu\"", totals[i][0], total);
    }
    double seconds = 0;
    for (size_t i = 0; i < count; i++)
        seconds += entries[i].record->result.seconds;
    text_format(xml, " time=\"%.3f\">\n", seconds);
}

static bool same_family(const char *a, const char *b)
{
    const size_t length = strcspn(a, ".");
    return length == strcspn(b, ".") && strncmp(a, b, length) == 0;
}

static int compare_entries(const void *left, const void *right)
{
    const struct entry *a = left, *b = right;
    int order = compare_impacts(a->family_impact, b->family_impact);
    order = order ? order : compare_sizes(a->family, b->family);
    order = order ? order : compare_impacts(a->impact, b->impact);
    return order ? order : strcmp(a->record->name, b->record->name);
}

/* The gravest come first, among the families and within each. */
static struct entry *sort_entries(const struct run *run)
{
    struct entry *entries = allocate(run->case_count, sizeof(*entries));
    for (size_t first = 0, end = 0; first < run->case_count; first = end) {
        enum impact gravest = IMPACT_NONE;
        for (; end < run->case_count && same_family(run->cases[first].name, run->cases[end].name); end++) {
            const struct case_result *result = &run->cases[end].result;
            const enum impact impact = gate_fails(&run->gate, result) ? result_impact(result) : IMPACT_NONE;
            entries[end] = (struct entry){.record = &run->cases[end], .impact = impact, .family = first};
            gravest = graver_impact(gravest, impact);
        }
        for (size_t i = first; i < end; i++)
            entries[i].family_impact = gravest;
    }
    qsort(entries, run->case_count, sizeof(*entries), compare_entries);
    return entries;
}

void add_junit(struct text *xml, const struct run *run)
{
    struct entry *entries = sort_entries(run);
    text_add(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"d3dconform\"");
    add_totals(xml, run, entries, run->case_count);
    for (size_t first = 0, end = 0; first < run->case_count; first = end) {
        const char *name = entries[first].record->name;
        while (end < run->case_count && entries[end].family == entries[first].family)
            end++;
        text_add(xml, "<testsuite");
        add_start_as_attribute(xml, "name", name, strchr(name, '.'));
        add_totals(xml, run, &entries[first], end - first);
        for (size_t i = first; i < end; i++)
            add_case(xml, run, entries[i].record);
        text_add(xml, "</testsuite>\n");
    }
    text_add(xml, "</testsuites>\n");
    free(entries);
}
