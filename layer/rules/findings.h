/*
 * What the checks found in one call. The list lives on the caller's stack, so a valid call takes no lock,
 * allocates nothing and formats nothing.
 *
 *     dc_findings_add(findings, DC_RULE_X, "Width is %u; ...", width);
 *     dc_findings_add_at(findings, DC_RULE_X, DC_PARAMETER("pDesc->BindFlags"), "...");
 *     dc_findings_add_at(findings, DC_RULE_X, DC_ELEMENT("pInitialData[].pSysMem", i), "...");
 */
#ifndef LAYER_RULES_FINDINGS_H
#define LAYER_RULES_FINDINGS_H

#include "layer/platform/language.h"
#include "layer/rules/catalogue.h"

#include <stddef.h>

enum {
    DC_MAX_FINDINGS = 11,
    DC_MAX_OBJECTS = 4,
    DC_MESSAGE_SIZE = 256,
    DC_PARAMETER_SIZE = 96
};

/* Which part of a call a finding is about. Any member may be left out. */
struct dc_location {
    const char *parameter; /* A literal with Microsoft's names. `index` is shown in its "[]", if any. */
    unsigned index;
    void *objects[DC_MAX_OBJECTS]; /* Direct3D objects, whose debug names are shown. Rules never call them. */
};

#define DC_PARAMETER(name) (&(const struct dc_location){.parameter = (name)})
#define DC_ELEMENT(name, number) (&(const struct dc_location){.parameter = (name), .index = (number)})

struct dc_finding {
    enum dc_rule_id rule;
    enum dc_effect effect; /* The rule's, unless the check knows better for this call. */
    struct dc_location location;
    char message[DC_MESSAGE_SIZE]; /* Empty if the sink has counted the finding already. */
};

struct dc_findings;

/* The receiver of a list of findings. */
struct dc_findings_sink {
    /* Asked before a message is formatted. A finding that is not wanted is left out, but still enforced. */
    bool (*wants)(const struct dc_findings *findings, enum dc_rule_id rule,
                  const struct dc_location *location);
    /*
     * Asked next, unless it is NULL. True if the sink has counted the finding as a repeat or as suppressed,
     * and needs no message. An answer of false has no side effect.
     */
    bool (*counts)(const struct dc_findings *findings, enum dc_rule_id rule,
                   const struct dc_location *location);
    /* Reports the items of a full list, which is then emptied, so that a call can have any number. */
    void (*report)(const struct dc_findings *findings);
};

struct dc_findings {
    unsigned count;
    bool blocks_call; /* A broken rule has an effect, so enforce mode must not forward the call as it is. */
    enum dc_effect effect;               /* That of the first such rule. */
    const struct dc_findings_sink *sink; /* If NULL, the list keeps the first DC_MAX_FINDINGS. */
    /*
     * The parameter and the objects for findings that name none of their own, or NULL. The interception sets
     * it, since the rules see descriptions and not objects.
     */
    const struct dc_location *location;
    struct dc_finding items[DC_MAX_FINDINGS];
};

/* Use this and not `= {0}`, which would clear every message. */
static inline void dc_findings_init(struct dc_findings *findings)
{
    findings->count = 0;
    findings->blocks_call = false;
    findings->effect = DC_EFFECT_NONE;
    findings->sink = NULL;
    findings->location = NULL;
}

/*
 * The message gives the offending value and what is allowed. A rule gets one finding for each parameter and
 * index. Use `blocks_call` to learn whether the call is invalid so far: `count` leaves out muted rules.
 */
PRINTF_LIKE(3)
RARELY_CALLED void dc_findings_add(struct dc_findings *findings, enum dc_rule_id rule, const char *format,
                                   ...);

PRINTF_LIKE(4)
RARELY_CALLED void dc_findings_add_at(struct dc_findings *findings, enum dc_rule_id rule,
                                      const struct dc_location *location, const char *format, ...);

/*
 * For a finding that is costly to confirm or to describe. True if nothing more is to be done, because it is
 * muted, suppressed or a known repeat. It has then been counted, and is enforced. Otherwise nothing has
 * changed, and the caller goes on to add the finding with the same `location`, which may be NULL.
 */
bool dc_findings_settle(struct dc_findings *findings, enum dc_rule_id rule,
                        const struct dc_location *location);

/* Returned by value, so that `dc_parameter_text(...).text` can be an argument. */
struct dc_parameter_text {
    char text[DC_PARAMETER_SIZE];
};

/* "ppViews[2]", or "" if the location names no parameter. */
struct dc_parameter_text dc_parameter_text(const struct dc_location *location);

/* A finding as users get it. It points into the arguments. Its `parameter` is "", for the caller to set. */
struct d3dconform_finding dc_describe_finding(const struct dc_finding *finding, const char *call,
                                              const char *object);

#endif
