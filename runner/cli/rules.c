#include "runner/cli/commands.h"
#include "runner/cli/options.h"
#include "runner/execute/steps.h"
#include "runner/report/coverage.h"
#include "runner/report/rule_reference.h"

#include <stdlib.h>
#include <string.h>

static int widest_id(const struct rule_list *list)
{
    size_t width = 0;
    for (size_t i = 0; i < list->count; i++)
        if (strlen(list->rules[i].id) > width)
            width = strlen(list->rules[i].id);
    return (int)width;
}

static void list_rules(struct page *page, const struct rule_list *list)
{
    const int width = widest_id(list);
    for (size_t i = 0; i < list->count; i++) {
        const struct dc_rule *rule = &list->rules[i];
        page_add(page, STYLE_STRONG, "%-*s", width, rule->id);
        page_add(page, STYLE_FAINT, "  %-7s  %-10s", dc_severity_name(rule->severity),
                 dc_basis_name(rule->basis));
        page_line(page, STYLE_PLAIN, "  %s", rule->summary);
    }
}

static void list_coverage(struct page *page, const struct rule_list *list, const struct suite *suite)
{
    const int width = widest_id(list);
    size_t gaps = 0;
    page_line(page, STYLE_STRONG, "%-*s  Layer  Raised by  Passed by  Source", width, "Rule");
    for (size_t i = 0; i < list->count; i++) {
        const struct dc_rule *rule = &list->rules[i];
        const struct rule_coverage coverage = cover_rule(suite, rule);
        page_add(page, STYLE_PLAIN, "%-*s  %-5s  %9zu  %9zu  ", width, rule->id,
                 rule->checked_by == DC_CHECKED_BY_CASES ? "no" : "yes", coverage.raising.count,
                 coverage.passing.count);
        if (coverage.gap)
            page_add(page, STYLE_BAD, "(%s) ", coverage.gap);
        page_line(page, STYLE_FAINT, "%s", rule->source);
        gaps += coverage.gap != NULL;
    }
    page_line(page, gaps ? STYLE_BAD : STYLE_GOOD, "%zu of %zu rules have the cases that they need.",
              list->count - gaps, list->count);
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
    ok = ok &&
         ((!coverage && !cases.count) || suite_load(&suite, cases.items, cases.count, &all_steps, &error));

    const struct rule_list list = sort_rules(suite.own_rules);
    struct page page = page_for_output();
    if (ok && markdown)
        add_rule_reference(&page.text);
    else if (ok && coverage)
        list_coverage(&page, &list, &suite);
    else if (ok)
        list_rules(&page, &list);
    page_print(&page);
    free(list.rules);
    suite_free(&suite);
    free(cases.items);
    free(operands.items);
    return ok ? EXIT_AS_EXPECTED : could_not_run(&error);
}

const struct command rules_command = {
    .name = "rules",
    .arguments = "",
    .summary = "List the rules, with their severity and basis.",
    .options =
        "  --coverage     each rule's source, whether the layer checks it, and its cases\n"
        "  --cases PATH   a case file or folder, whose own rules are listed too, instead of the suite\n"
        "  --markdown     the whole rule reference\n",
    .run = run_rules,
};
