/* What the checks found in one call. It lives on the caller's stack, so a clean call costs nothing. */
#ifndef LAYER_RULES_FINDINGS_H
#define LAYER_RULES_FINDINGS_H

#include "layer/platform/language.h"
#include "layer/rules/catalogue.h"

enum {
    DC_MAX_FINDINGS = 14,
    DC_MESSAGE_SIZE = 256
};

struct dc_findings {
    unsigned count;
    bool blocks_call; /* A broken rule has an effect, so enforce mode must not forward the call as it is. */
    struct dc_finding {
        enum dc_rule_id rule;
        enum dc_effect effect; /* The rule's, unless the check knows better for this call. */
        char message[DC_MESSAGE_SIZE];
    } items[DC_MAX_FINDINGS];
};

/* Use this and not `= {0}`, which would clear every message. */
static inline void dc_findings_init(struct dc_findings *findings)
{
    findings->count = 0;
    findings->blocks_call = false;
}

/* The message gives the offending value and what is allowed. Only a rule's first message is kept. */
PRINTF_LIKE(3)
void dc_findings_add(struct dc_findings *findings, enum dc_rule_id rule, const char *format, ...);

/* A finding as users get it. It points into the arguments. */
struct d3dconform_finding dc_describe_finding(const struct dc_finding *finding, const char *call,
                                              const char *object);

#endif
