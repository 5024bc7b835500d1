/* What a baseline records beyond deqp-runner's form. It is in comments, so that deqp-runner reads the file
 * too. */
#ifndef RUNNER_LOAD_LISTS_BASELINE_COMMENTS_H
#define RUNNER_LOAD_LISTS_BASELINE_COMMENTS_H

#include "runner/base/error.h"
#include "runner/base/text.h"
#include "runner/judge/result.h"
#include "runner/load/lists/list_file.h"
#include "runner/load/suite.h"

/* From the comment of a group. The first two are lists of rule ids in lower case, or NULL without such a
 * line. */
struct listed_rules {
    char *rule;         /* "# rule: ID": each case of the group breaks it. */
    char *other_rules;  /* "# other rules: ID, ID" or "none": they break no rule but these as well. */
    enum impact impact; /* "# impact: NAME": no case of the group has a graver one. IMPACT_NONE without it. */
    bool are_checked;   /* `rule` starts with a rule's id. People also write prose after that label. */
    const struct list_file *file;
    size_t line_number; /* Of `rule`. */
};

/* From "# d3d11 feature level: 11_1": the driver gave a device of that feature level. */
struct listed_feature_level {
    D3D_FEATURE_LEVEL feature_level; /* 0 if the baseline does not say. */
    const struct list_file *file;
};

/* Fills `rules`, which the caller frees after failure too, and raises each API's feature level. */
bool read_baseline_comment(const struct list_file *file, const struct list_group *group,
                           struct listed_rules *rules, struct listed_feature_level feature_levels[API_COUNT],
                           struct error *error);

/* Sets are_checked, given the rules that the case files define, or NULL. */
void recognise_listed_rules(struct listed_rules *rules, const cJSON *own_rules);

/* False if the case fails, but not as the comment says. */
bool listed_rules_match(const struct listed_rules *rules, const struct case_result *result);

/* Whether the case fails with a graver impact than the comment gives. */
bool exceeds_listed_impact(const struct listed_rules *rules, const struct case_result *result);

/* The rules that fail the case, each once and in the order of its steps, as "ID, ID". The caller frees it. */
char *broken_rules(const struct case_result *result);

/* Whether a list such as that one has the id. */
bool rule_list_has(const char *list, const char *id);

void add_feature_level_comment(struct text *comment, enum api api, D3D_FEATURE_LEVEL feature_level);

/* The caller frees it. */
char *without_feature_level_comments(const char *comment);

#endif
