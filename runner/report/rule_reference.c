#include "runner/report/rule_reference.h"

#include "layer/output/message_ids.h"
#include "runner/load/own_rules.h"
#include "runner/report/escape.h"

#include <stdlib.h>
#include <string.h>

static int compare_ids(const void *left, const void *right)
{
    return strcmp(((const struct dc_rule *)left)->id, ((const struct dc_rule *)right)->id);
}

struct rule_list sort_rules(const cJSON *own_rules)
{
    struct rule_list list = {0};
    const cJSON *own = NULL;
    cJSON_ArrayForEach (own, own_rules)
        *APPEND(list.rules, list.count) = find_any_rule(own_rules, own->string);
    for (enum dc_rule_id id = 0; id < DC_RULE_COUNT; id++)
        *APPEND(list.rules, list.count) = *dc_rule(id);
    qsort(list.rules, list.count, sizeof(*list.rules), compare_ids);
    return list;
}

static bool repeats_an_id(const struct dc_message_id *row)
{
    for (const struct dc_message_id *earlier = dc_message_ids; earlier < row; earlier++)
        if (earlier->rule == row->rule && earlier->id == row->id)
            return true;
    return false;
}

static char *who_checks(const struct dc_rule *rule)
{
    if (rule->checked_by == DC_CHECKED_BY_CASES)
        return format_string("Only the suite's cases check this rule.");
    struct text text = {0};
    text_format(&text, "The layer. Its finding says that %s.", dc_consequence(rule, rule->effect));
    bool has_id = false;
    for (const struct dc_message_id *row = dc_message_ids; row->id != D3D11_MESSAGE_ID_UNKNOWN; row++) {
        if (strcmp(dc_rule(row->rule)->id, rule->id) != 0 || repeats_an_id(row))
            continue;
        text_format(&text, "%s %d", has_id ? " or" : " Its info queue uses message id", (int)row->id);
        has_id = true;
    }
    text_add(&text, has_id ? "." : "");
    return text_take(&text);
}

void describe_rule(struct page *page, const struct dc_rule *rule)
{
    page_add(page, STYLE_STRONG, "Rule %s", rule->id);
    page_line(page, STYLE_PLAIN, " (%s, %s)", dc_severity_name(rule->severity), dc_basis_name(rule->basis));
    char *checker = who_checks(rule);
    page_paragraph(page, "summary", rule->summary);
    page_paragraph(page, "why", rule->explanation);
    page_paragraph(page, "fix", rule->fix);
    page_paragraph(page, "source", rule->source);
    page_paragraph(page, "checker", checker);
    free(checker);
}

static void add_item(struct text *markdown, const char *label, const char *prose)
{
    if (!prose)
        return;
    text_format(markdown, "- **%s:** ", label);
    add_for_markdown(markdown, prose);
    text_add(markdown, "\n");
}

static void add_rule(struct text *markdown, const struct dc_rule *rule)
{
    text_format(markdown, "\n### %s\n\n*%s, %s.* ", rule->id, dc_severity_name(rule->severity),
                dc_basis_name(rule->basis));
    add_for_markdown(markdown, rule->summary);
    text_add(markdown, "\n\n");
    char *checker = who_checks(rule);
    add_item(markdown, "Why", rule->explanation);
    add_item(markdown, "Fix", rule->fix);
    add_item(markdown, "Source", rule->source);
    add_item(markdown, "Checker", checker);
    free(checker);
}

void add_rule_reference(struct text *markdown)
{
    text_add(
        markdown,
        "# Rules\n\n"
        "<!-- Made from layer/rules/catalogue by ./dev generate. -->\n\n"
        "The layer checks an application against these rules, and the cases check a driver against them.\n"
        "`d3dconform explain RULE` prints one rule, and `d3dconform rules --coverage` counts each rule's\n"
        "cases. Each entry starts with the rule's severity and basis, and with what must be true.\n\n"
        "| Basis | Meaning |\n"
        "|---|---|\n"
        "| documented | An API page or the specification says so, or it follows from them by necessity. |\n"
        "| observed | Others have recorded that Windows behaves so. |\n"
        "| inferred | It rests on analogy or is unverified, so it can warn but never fails a driver. |\n");
    const struct rule_list list = sort_rules(NULL);
    for (size_t i = 0; i < list.count; i++) {
        const struct dc_rule *rule = &list.rules[i];
        const size_t family_length = strcspn(rule->id, ".");
        if (i == 0 || strncmp(rule->id, list.rules[i - 1].id, family_length + 1) != 0)
            text_format(markdown, "\n## %.*s\n", (int)family_length, rule->id);
        add_rule(markdown, rule);
    }
    free(list.rules);
}
