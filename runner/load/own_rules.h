/*
 * The rules that case files define under "rules", beside those of the catalogue. A set of them is JSON of the
 * form {"ID": {"summary": "...", "source": "..."}}, with the ids in lower case, or NULL if there is none.
 */
#ifndef RUNNER_LOAD_OWN_RULES_H
#define RUNNER_LOAD_OWN_RULES_H

#include "layer/rules/catalogue.h"
#include "runner/base/names.h"
#include "runner/load/decoder.h"

/* Adds the rules of a "rules" key, which may be NULL. An id may be defined again only in the same words. */
bool own_rules_add(cJSON **own_rules, struct decoder *decoder, const cJSON *written);

/* The rule of that id, with empty texts. Only cases check it, and its source makes it documented. */
struct dc_rule own_rule_with_id(const char *id);

/* A rule of the catalogue or of the set. Its id is NULL if there is none. */
struct dc_rule find_any_rule(const cJSON *own_rules, const char *id);

/* Refuses the id in `value`, and offers the nearest of the catalogue and the set. Returns false. */
bool refuse_unknown_rule(struct decoder *decoder, const cJSON *value, const cJSON *own_rules);

/* Offers `nearest` each id of the catalogue and of the set. */
void consider_rule_ids(struct nearest *nearest, const cJSON *own_rules);

/* The keys of one rule. */
extern const struct field own_rule_fields[];

#endif
