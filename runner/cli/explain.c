#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/cli/commands.h"
#include "runner/cli/options.h"
#include "runner/execute/steps.h"
#include "runner/load/own_rules.h"
#include "runner/load/step_text.h"
#include "runner/report/coverage.h"
#include "runner/report/rule_reference.h"

#include <stdlib.h>
#include <string.h>

static void describe_case_count(struct page *page, const char *label, const struct case_count *cases)
{
    if (cases->count)
        page_field(page, label, "%zu case%s%s %s", cases->count, plural(cases->count),
                   cases->count == 1 ? ":" : ", such as", cases->first);
}

static void explain_rule(struct page *page, const struct dc_rule *rule, const struct suite *suite)
{
    const struct rule_coverage coverage = cover_rule(suite, rule);
    describe_rule(page, rule);
    describe_case_count(page, "raised by", &coverage.raising);
    describe_case_count(page, "passed by", &coverage.passing);
}

static void describe_used_rule(struct page *page, const char *label, const struct dc_rule *rule)
{
    page_field(page, label, "%s (%s): %s", rule->id, dc_basis_name(rule->basis), rule->summary);
    page_paragraph(page, "", rule->source);
}

static void describe_rule_use(struct page *page, const struct test_case *test, enum rule_use use,
                              const char *label)
{
    for (enum dc_rule_id id = 0; id < DC_RULE_COUNT; id++)
        if (test->rule_use[id] == use)
            describe_used_rule(page, label, dc_rule(id));
}

/* What the step itself says of its outcome. Without any, it must succeed and raise nothing. */
static void describe_expectations(struct page *page, const cJSON *step)
{
    static const char *const keys[] = {"returns", "findings", "rule", "basis", "about"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const cJSON *value = cJSON_GetObjectItem(step, keys[i]);
        char *printed =
            cJSON_IsString(value) ? copy_string(value->valuestring) : cJSON_PrintUnformatted(value);
        if (printed)
            page_line(page, STYLE_FAINT, "%10s%s: %s", "", keys[i], printed);
        free(printed);
    }
}

static void explain_case(struct page *page, const struct suite *suite, const struct test_case *test)
{
    page_line(page, STYLE_STRONG, "Case %s", test->name);
    page_paragraph(page, "about", test->about);
    page_field(page, "file", "%s:%d", test->file, test->line);
    page_field(page, "device", "%s at feature level %s", api_name(test->device.api),
               dc_feature_level_name(test->device.feature_level));
    page_field(page, "judges", "%s",
               test->judges_layer ? "the layer only" : "the driver, and the layer's findings");
    for (const cJSON *axis = test->parameters->child; axis; axis = axis->next)
        page_field(page, axis == test->parameters->child ? "matrix" : "", "%s = %s", axis->string,
                   axis->valuestring);
    describe_rule_use(page, test, RULE_RAISED, "raises");
    describe_rule_use(page, test, RULE_PASSED, "passes");
    const cJSON *id = NULL;
    cJSON_ArrayForEach (id, test->own_rule_ids) {
        const struct dc_rule rule = find_any_rule(suite->own_rules, id->valuestring);
        describe_used_rule(page, "passes", &rule);
    }

    page_end_line(page);
    cJSON *steps = cJSON_Parse(test->steps);
    cJSON *lines = describe_steps(test->steps);
    unsigned number = 1;
    for (const cJSON *step = steps->child, *line = lines->child; step; step = step->next, line = line->next) {
        page_line(page, STYLE_PLAIN, "%4u. %s", number++, line->valuestring);
        describe_expectations(page, step);
    }
    cJSON_Delete(lines);
    cJSON_Delete(steps);
}

/* The case of that name, or failing that the cases of the matrix that it names. */
static struct case_count find_cases(const struct suite *suite, const char *name)
{
    if (suite_find(suite, name))
        return (struct case_count){1, name};
    struct case_count found = {0};
    const size_t length = strlen(name);
    for (size_t i = 0; i < suite->count; i++) {
        const char *other = suite->cases[i].name;
        if (strncmp(other, name, length) == 0 && other[length] == '.' && found.count++ == 0)
            found.first = other;
    }
    return found;
}

static bool refuse_name(const struct suite *suite, const char *name, struct error *error)
{
    struct nearest nearest = {.wrong = name};
    consider_rule_ids(&nearest, suite->own_rules);
    for (size_t i = 0; i < suite->count; i++)
        nearest_consider(&nearest, suite->cases[i].name);
    return set_error(error, "no rule or case is called \"%s\"%s", name, nearest_hint(&nearest));
}

static bool explain(const struct suite *suite, const char *typed, struct error *error)
{
    char *name = copy_string(typed);
    make_lower_case(name);
    const struct dc_rule found = find_any_rule(suite->own_rules, name);
    const struct dc_rule *rule = found.id ? &found : NULL;
    const struct case_count cases = find_cases(suite, name);
    struct page page = page_for_output();
    if (rule) {
        explain_rule(&page, rule, suite);
    } else if (cases.count > 1) {
        page_line(&page, STYLE_PLAIN, "%zu cases start with that name. This is the first.", cases.count);
        page_end_line(&page);
    }
    if (rule && cases.count == 1)
        page_end_line(&page);
    if (cases.count == 1 || (cases.count && !rule))
        explain_case(&page, suite, suite_find(suite, cases.first));
    page_print(&page);
    free(name);
    if (!rule && cases.count == 0)
        return refuse_name(suite, typed, error);
    return true;
}

static enum exit_status run_explain(int argc, char **argv)
{
    struct arguments cases = {0}, operands = {0};
    const struct command_option options[] = {{"cases", .values = &cases}, {0}};
    struct error error;
    struct suite suite = {0};
    bool ok = parse_options(argc, argv, options, &operands, &error);
    if (ok && operands.count != 1)
        ok = set_error(&error, "explain needs the name of one rule or case");
    ok = ok && suite_load(&suite, cases.items, cases.count, &all_steps, &error) &&
         explain(&suite, operands.items[0], &error);
    suite_free(&suite);
    free(cases.items);
    free(operands.items);
    return ok ? EXIT_AS_EXPECTED : could_not_run(&error);
}

const struct command explain_command = {
    .name = "explain",
    .arguments = "RULE-OR-CASE",
    .summary = "Show a rule's reason, fix and source, or a case's steps.",
    .options = "  --cases PATH   a case file or folder, instead of the installed cases\n",
    .run = run_explain,
};
