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

const char *dc_basis_name(enum dc_basis basis)
{
    static const char *const names[] = {
        [DC_BASIS_DOCUMENTED] = "documented",
        [DC_BASIS_OBSERVED] = "observed",
        [DC_BASIS_INFERRED] = "inferred",
    };
    return names[basis];
}

const char *dc_severity_name(enum d3dconform_severity severity)
{
    static const char *const names[] = {
        [D3DCONFORM_SEVERITY_INFO] = "info",
        [D3DCONFORM_SEVERITY_WARNING] = "warning",
        [D3DCONFORM_SEVERITY_ERROR] = "error",
    };
    return names[severity];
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
