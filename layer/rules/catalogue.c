#include "layer/rules/catalogue.h"

#include "layer/platform/direct3d.h"

static const struct dc_rule rules[] = {
#define RULE(symbol, text_id, rule_severity, rule_basis, ...)                                                \
    [DC_RULE_##symbol] = {.id = (text_id),                                                                   \
                          .severity = D3DCONFORM_SEVERITY_##rule_severity,                                   \
                          .basis = DC_BASIS_##rule_basis,                                                    \
                          __VA_ARGS__},
#include "layer/rules/catalogue/all.def"
#undef RULE
};

const struct dc_rule *dc_rule(enum dc_rule_id id)
{
    return &rules[id];
}

const struct dc_rule *dc_rule_named(const char *id)
{
    for (size_t i = 0; i < DC_RULE_COUNT; i++)
        if (strcmp(rules[i].id, id) == 0)
            return &rules[i];
    return NULL;
}

#define BASES(X)                                                                                             \
    X(DC_BASIS_DOCUMENTED, "documented") X(DC_BASIS_OBSERVED, "observed") X(DC_BASIS_INFERRED, "inferred")
#define SEVERITIES(X)                                                                                        \
    X(D3DCONFORM_SEVERITY_INFO, "info")                                                                      \
    X(D3DCONFORM_SEVERITY_WARNING, "warning") X(D3DCONFORM_SEVERITY_ERROR, "error")

#define AS_NAME(value, name) [value] = (name),
const char *const dc_basis_names[] = {BASES(AS_NAME) NULL};
const char *const dc_severity_names[] = {SEVERITIES(AS_NAME) NULL};

#define AS_CONSTANT(value, name) {(name), (value)},
static const struct dc_constant bases[] = {BASES(AS_CONSTANT){0}};
static const struct dc_constant severities[] = {SEVERITIES(AS_CONSTANT){0}};
const struct dc_constants dc_basis_constants = {.prefix = "", .items = bases};
const struct dc_constants dc_severity_constants = {.prefix = "", .items = severities};

const char *dc_basis_name(enum dc_basis basis)
{
    return dc_basis_names[basis];
}

const char *dc_severity_name(enum d3dconform_severity severity)
{
    return dc_severity_names[severity];
}

const char *dc_consequence(const struct dc_rule *rule, enum dc_effect effect)
{
    if (rule->consequence)
        return rule->consequence;
    if (rule->undefined)
        return effect == DC_EFFECT_NONE
                   ? "the outcome on Windows is not known"
                   : "the outcome on Windows is not known, and enforce mode stops the call";

    static const char *const texts[] = {
        [DC_EFFECT_NONE] = "the call will go ahead",
        [DC_EFFECT_REFUSED] = "the call will fail with E_INVALIDARG",
        [DC_EFFECT_REFUSED_BY_DXGI] = "the call will fail with DXGI_ERROR_INVALID_CALL",
        [DC_EFFECT_IGNORED] = "the call will do nothing",
        [DC_EFFECT_NULL_DESCRIPTOR] = "the descriptor will not be usable",
    };
    return texts[effect];
}
