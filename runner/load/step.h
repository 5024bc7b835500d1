/* One step of a case: its type, its own arguments, and the keys that all steps share. */
#ifndef RUNNER_LOAD_STEP_H
#define RUNNER_LOAD_STEP_H

#include "layer/rules/findings.h"
#include "runner/load/decoder.h"
#include "runner/load/step_type.h"

enum {
    MAX_ALTERNATIVES = 8,
    MAX_STEP_FINDINGS = 14
};

/* Stands for every failing HRESULT. No Direct3D call returns it. */
#define ANY_FAILURE UINT32_MAX

struct rule_set {
    const struct dc_rule *rules[MAX_STEP_FINDINGS];
    unsigned count;
};

struct step {
    const struct step_type *type;
    void *arguments;
    struct allocations allocations; /* Of the arguments. The caller frees them, after failure too. */
    struct object *made;            /* What "as" added to the scope, or NULL. */
    const char *as;
    const char *about;
    const struct dc_rule *rule; /* Never NULL. */
    bool names_rule;
    enum dc_basis basis;
    bool names_basis;
    bool undefined; /* As the case states it. See step_is_undefined(). */
    uint32_t returns[MAX_ALTERNATIVES];
    unsigned return_count; /* At least 1. */
    struct rule_set findings[MAX_ALTERNATIVES];
    unsigned finding_set_count; /* At least 1. */
};

/* Adds what the step makes to the decoder's scope, as an object that does not exist yet. */
bool step_decode(struct decoder *decoder, const struct vocabulary *vocabulary, enum api api,
                 const cJSON *json, struct step *step);

/* Whether, with the layer in that mode, the driver gets a call whose outcome no source defines. */
bool step_is_undefined(const struct step *step, enum d3dconform_mode mode);

bool rule_set_has(const struct rule_set *set, const struct dc_rule *rule);

/* The shared keys: of every step, of those that make something, and of those that return an HRESULT. */
extern const struct field every_step_fields[], making_step_fields[], returning_step_fields[];

extern const struct dc_constants hresult_constants;

#endif
