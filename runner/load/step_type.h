/* One kind of step: how a case writes it, and the function that runs it. */
#ifndef RUNNER_LOAD_STEP_TYPE_H
#define RUNNER_LOAD_STEP_TYPE_H

#include "layer/rules/catalogue.h"
#include "runner/base/error.h"
#include "runner/load/field.h"

enum api {
    API_D3D11,
    API_D3D12,
    API_COUNT
};

struct execution;
struct step;

/*
 * The verb is a key of the step. The selector is the key whose value picks among the verb's types:
 *
 *   {"call": "GenerateMips", ...}           .verb = "call",  .selector = "call", .name = "GenerateMips"
 *   {"check": "t", "is": "unchanged"}       .verb = "check", .selector = "is",   .name = "unchanged"
 *   {"fill": "t", "with": "noise"}          .verb = "fill"
 *
 * A verb that is not its own selector is listed in `fields` like any other key. The keys that all steps
 * share are in step.h.
 */
struct step_type {
    const char *verb;
    const char *selector;
    const char *name;
    const char *about; /* One sentence, for the schema and the reference. NULL for a generated call. */
    enum api api;
    const struct field *fields; /* Ends with {0}. NULL for none. */
    size_t arguments_size;
    const struct object_kind *makes; /* Allows "as". */
    bool returns_hresult;            /* Allows "returns". */
    /* Its Direct3D calls are what the case tests. The layer is muted during those of any other step. */
    bool tests_its_calls;
    /* It does not assume that its objects are those of the case's first device. */
    bool takes_foreign_objects;
    /* Rules that it judges without the case naming them, for coverage. NULL, or ends with DC_RULE_COUNT. */
    const enum dc_rule_id *rules;
    /* Refuses at load time what no single field can. Objects are still empty then. May be NULL. */
    bool (*validate)(const struct step *step, struct error *error);
    /* The size of what it creates, which counts towards a case's limit. May be NULL. */
    double (*mebibytes)(const struct step *step);
    void (*run)(struct execution *execution, const void *arguments);
};

#define CALL_STEP(method) .verb = "call", .selector = "call", .name = (method), .tests_its_calls = true
#define CHECK_STEP(property) .verb = "check", .selector = "is", .name = (property)
#define REQUIRE_STEP(capability) .verb = "require", .selector = "require", .name = (capability)

/* All step types: groups that each end with NULL, and then NULL. */
struct vocabulary {
    const struct step_type *const *const *groups;
};

/* for (struct step_types types = {.vocabulary = v}; next_step_type(&types);) */
struct step_types {
    const struct vocabulary *vocabulary;
    const struct step_type *type;
    size_t group, next;
};

static inline bool next_step_type(struct step_types *types)
{
    for (; types->vocabulary->groups[types->group]; types->group++, types->next = 0) {
        types->type = types->vocabulary->groups[types->group][types->next++];
        if (types->type)
            return true;
    }
    return false;
}

/* Its name, or its verb if it has no selector. */
static inline const char *step_type_name(const struct step_type *type)
{
    return type->selector ? type->name : type->verb;
}

#endif
