#include "runner/load/step.h"

#include "runner/base/json.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/load/decode.h"
#include "runner/load/suite.h"

#define HRESULT_CONSTANT(code)                                                                               \
    {                                                                                                        \
#code, (uint32_t)(code)                                                                              \
    }

static const struct dc_constant hresults[] = {
    HRESULT_CONSTANT(S_OK),
    HRESULT_CONSTANT(S_FALSE),
    HRESULT_CONSTANT(E_INVALIDARG),
    HRESULT_CONSTANT(E_FAIL),
    HRESULT_CONSTANT(E_NOTIMPL),
    HRESULT_CONSTANT(E_NOINTERFACE),
    HRESULT_CONSTANT(E_OUTOFMEMORY),
    HRESULT_CONSTANT(E_POINTER),
    HRESULT_CONSTANT(DXGI_ERROR_INVALID_CALL),
    HRESULT_CONSTANT(DXGI_ERROR_UNSUPPORTED),
    HRESULT_CONSTANT(DXGI_ERROR_DEVICE_REMOVED),
    HRESULT_CONSTANT(DXGI_ERROR_DEVICE_HUNG),
    HRESULT_CONSTANT(DXGI_ERROR_DEVICE_RESET),
    HRESULT_CONSTANT(DXGI_ERROR_DRIVER_INTERNAL_ERROR),
    {"FAILED", ANY_FAILURE},
    {0},
};
const struct dc_constants hresult_constants = {.prefix = "", .items = hresults};

static const struct field one_rule = {ELEMENT(const struct dc_rule *), .kind = FIELD_RULE};
static const struct field one_rule_set = {ELEMENT(struct rule_set), .kind = FIELD_LIST, .element = &one_rule,
                                          .max = MAX_STEP_FINDINGS,
                                          .count_at = MEMBER(struct rule_set, count)};
static const struct field one_hresult = {ELEMENT(uint32_t), .constants = &hresult_constants};

const struct field every_step_fields[] = {
    {NAMED(struct step, about), .kind = FIELD_TEXT},
    {NAMED(struct step, rule), .kind = FIELD_ANY_RULE, .count_at = MEMBER(struct step, names_rule)},
    {NAMED(struct step, basis), .constants = &dc_basis_constants,
     .count_at = MEMBER(struct step, names_basis)},
    {NAMED(struct step, undefined), .kind = FIELD_BOOL},
    {NAMED(struct step, findings), .kind = FIELD_ONE_OF, .element = &one_rule_set,
     .count_at = MEMBER(struct step, finding_set_count)},
    {0},
};

const struct field making_step_fields[] = {
    {NAMED(struct step, as), .kind = FIELD_TEXT},
    {0},
};

const struct field returning_step_fields[] = {
    {NAMED(struct step, returns), .kind = FIELD_ONE_OF, .element = &one_hresult,
     .count_at = MEMBER(struct step, return_count)},
    {0},
};

bool rule_set_has(const struct rule_set *set, const struct dc_rule *rule)
{
    for (unsigned i = 0; i < set->count; i++)
        if (set->rules[i] == rule)
            return true;
    return false;
}

static bool leaves_undefined(const struct step *step, const struct rule_set *broken,
                             enum d3dconform_mode mode)
{
    bool undefined = step->undefined;
    for (unsigned i = 0; i < broken->count; i++) {
        const struct dc_rule *rule = broken->rules[i];
        if (mode == D3DCONFORM_MODE_ENFORCE && rule->effect != DC_EFFECT_NONE)
            return false;
        const bool inferred =
            rule->basis == DC_BASIS_INFERRED || (step->names_basis && step->basis == DC_BASIS_INFERRED);
        undefined |= rule->undefined || (inferred && rule->severity != D3DCONFORM_SEVERITY_INFO);
    }
    return undefined;
}

bool step_is_undefined(const struct step *step, enum d3dconform_mode mode)
{
    for (unsigned i = 0; i < step->finding_set_count; i++)
        if (leaves_undefined(step, &step->findings[i], mode))
            return true;
    return false;
}

/* Finds the first key of the step that is a verb, and returns any step type with that verb. */
static const struct step_type *find_verb(struct decoder *decoder, const struct vocabulary *vocabulary,
                                         const cJSON *json)
{
    for (const cJSON *member = json->child; member; member = member->next)
        for (struct step_types types = {.vocabulary = vocabulary}; next_step_type(&types);)
            if (same_name(types.type->verb, member->string))
                return types.type;

    struct nearest nearest = {.wrong = json->child ? json->child->string : ""};
    for (struct step_types types = {.vocabulary = vocabulary}; next_step_type(&types);)
        nearest_consider(&nearest, types.type->verb);
    refuse(decoder, json, "no key says what the step does%s", nearest_hint(&nearest));
    return NULL;
}

static const struct step_type *find_type(struct decoder *decoder, const struct vocabulary *vocabulary,
                                         enum api api, const cJSON *json)
{
    const struct step_type *verb = find_verb(decoder, vocabulary, json);
    if (!verb)
        return NULL;
    const cJSON *selector = json_member(json, verb->selector ? verb->selector : verb->verb);
    if (verb->selector && !cJSON_IsString(selector)) {
        refuse(decoder, json, "a \"%s\" step needs a name under \"%s\"", verb->verb, verb->selector);
        return NULL;
    }

    const char *name = verb->selector ? selector->valuestring : verb->verb;
    const struct step_type *other_api = NULL;
    for (struct step_types types = {.vocabulary = vocabulary}; next_step_type(&types);) {
        if (!same_name(step_type_name(types.type), name) || !same_name(types.type->verb, verb->verb))
            continue;
        if (types.type->api == api)
            return types.type;
        other_api = types.type;
    }

    struct nearest nearest = {.wrong = name};
    for (struct step_types types = {.vocabulary = vocabulary}; next_step_type(&types);)
        if (types.type->api == api && same_name(types.type->verb, verb->verb))
            nearest_consider(&nearest, step_type_name(types.type));
    if (other_api)
        refuse(decoder, selector, "\"%s\" needs a device with \"api\": \"%s\"", name,
               api_name(other_api->api));
    else
        refuse(decoder, selector, "unknown %s \"%s\"%s", verb->verb, name, nearest_hint(&nearest));
    return NULL;
}

static bool add_to_scope(struct decoder *decoder, const cJSON *json, struct step *step)
{
    struct scope *scope = decoder->scope;
    if (scope_find(scope, step->as))
        return refuse(decoder, json, "an earlier step already makes \"%s\"", step->as);
    step->made = &scope->objects[scope->count++];
    *step->made = (struct object){.name = step->as,
                                  .kind = step->type->makes,
                                  .is_foreign = step->type->makes == &device_kind || decoder->foreign};
    return true;
}

/* Once a deferred context has this name, it gets the steps that name no context. */
static bool use_default_context(struct decoder *decoder, const cJSON *json, struct step *step)
{
    const struct object *deferred = scope_find(decoder->scope, "default-context");
    const struct field *field = deferred ? find_field(step->type->fields, "context") : NULL;
    if (!field || field->object_kind != deferred->kind)
        return true;
    struct object **context = (void *)((char *)step->arguments + field->at.offset);
    if (!*context)
        *context = decoder_find_object(decoder, json, deferred->name, deferred->kind);
    return *context != NULL;
}

bool step_decode(struct decoder *decoder, const struct vocabulary *vocabulary, enum api api,
                 const cJSON *json, struct step *step)
{
    *step = (struct step){.rule = dc_rule(DC_RULE_API_VALID_CALL),
                          .returns = {S_OK},
                          .return_count = 1,
                          .finding_set_count = 1};
    if (!cJSON_IsObject(json))
        return refuse(decoder, json, "a step must be an object, not %s", json_kind(json));
    const struct step_type *type = step->type = find_type(decoder, vocabulary, api, json);
    if (!type)
        return false;

    step->arguments = allocate_in(&step->allocations, 1, type->arguments_size);
    const char *selected = NULL;
    const struct field selector[] = {{.name = type->selector, .kind = FIELD_TEXT}, {0}};
    const struct decode_target targets[MAX_DECODE_TARGETS] = {
        {selector, &selected},
        {type->fields, step->arguments},
        {every_step_fields, step},
        {type->makes ? making_step_fields : NULL, step},
        {type->returns_hresult ? returning_step_fields : NULL, step},
    };
    decoder->allocations = &step->allocations;
    decoder->foreign = NULL;
    const bool decoded = decode_object(decoder, json, targets, COUNT_OF(targets));
    decoder->allocations = NULL;
    if (!decoded || !use_default_context(decoder, json, step))
        return false;
    if (decoder->foreign && !type->takes_foreign_objects)
        return refuse(
            decoder, json,
            "\"%s\" is from a device that the case creates, and this step works only on the first device",
            decoder->foreign->name);
    if (!step->names_rule && step->findings[0].count)
        step->rule = step->findings[0].rules[0];
    return !step->as || add_to_scope(decoder, json, step);
}
