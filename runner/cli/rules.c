#include "runner/cli/commands.h"
#include "runner/cli/options.h"
#include "runner/execute/steps.h"
#include "runner/report/coverage.h"
#include "runner/report/rule_reference.h"

#include <stdlib.h>
#include <string.h>

static int widest_id(void)
{
    size_t width = 0;
    for (enum dc_rule_id id = 0; id < DC_RULE_COUNT; id++)
        if (strlen(dc_rule(id)->id) > width)
            width = strlen(dc_rule(id)->id);
    return (int)width;
}

static void list_rules(struct page *page, const enum dc_rule_id *ids)
{
    const int width = widest_id();
    for (size_t i = 0; i < DC_RULE_COUNT; i++) {
        const struct dc_rule *rule = dc_rule(ids[i]);
        page_add(page, STYLE_STRONG, "%-*s", width, rule->id);
        page_add(page, STYLE_FAINT, "  %-7s  %-10s", dc_severity_name(rule->severity),
                 dc_basis_name(rule->basis));
        page_line(page, STYLE_PLAIN, "  %s", rule->summary);
    }
}

static void list_coverage(struct page *page, const enum dc_rule_id *ids, const struct suite *suite)
{
    const int width = widest_id();
    size_t gaps = 0;
    page_line(page, STYLE_STRONG, "%-*s  Layer  Raised by  Passed by  Source", width, "Rule");
    for (size_t i = 0; i < DC_RULE_COUNT; i++) {
        const struct dc_rule *rule = dc_rule(ids[i]);
        const struct rule_coverage coverage = cover_rule(suite, ids[i]);
        page_add(page, STYLE_PLAIN, "%-*s  %-5s  %9zu  %9zu  ", width, rule->id,
                 rule->checked_by == DC_CHECKED_BY_CASES ? "no" : "yes", coverage.raising.count,
                 coverage.passing.count);
        if (coverage.gap)
            page_add(page, STYLE_BAD, "(%s) ", coverage.gap);
        page_line(page, STYLE_FAINT, "%s%s",
                  rule->checked_by == DC_CHECKED_BY_UNIT_TESTED_LAYER ? "(raised by a test of the layer) "
                                                                      : "",
                  rule->source);
        gaps += coverage.gap != NULL;
    }
    page_line(page, gaps ? STYLE_BAD : STYLE_GOOD, "%zu of %d rules have the cases that they need.",
              DC_RULE_COUNT - gaps, DC_RULE_COUNT);
}

static enum exit_status run_rules(int argc, char **argv)
{
    bool coverage = false, markdown = false;
    struct arguments cases = {0}, operands = {0};
    const struct command_option options[] = {
        {"coverage", .flag = &coverage}, {"markdown", .flag = &markdown}, {"cases", .values = &cases}, {0}};
    struct error error;
    struct suite suite = {0};
    bool ok = parse_options(argc, argv, options, &operands, &error);
    if (ok && operands.count != 0)
        ok = set_error(&error, "rules lists every rule; `explain` shows one");
    if (ok && coverage && markdown)
        ok = set_error(&error, "give --coverage or --markdown, not both");
    ok = ok && (!coverage || suite_load(&suite, cases.items, cases.count, &all_steps, &error));

    enum dc_rule_id ids[DC_RULE_COUNT];
    sort_rules(ids);
    struct page page = page_for_output();
    if (ok && markdown)
        add_rule_reference(&page.text);
    else if (ok && coverage)
        list_coverage(&page, ids, &suite);
    else if (ok)
        list_rules(&page, ids);
    page_print(&page);
    suite_free(&suite);
    free(cases.items);
    free(operands.items);
    return ok ? EXIT_AS_EXPECTED : could_not_run(&error);
}

const struct command rules_command = {
    .name = "rules",
    .arguments = "",
    .summary = "List the rules, with their severity and basis.",
    .options = "  --coverage     each rule's source, whether the layer checks it, and its cases\n"
               "  --cases PATH   a case file or folder to count, instead of the installed cases\n"
               "  --markdown     the whole rule reference\n",
    .run = run_rules,
};
