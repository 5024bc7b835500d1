/* Every rule, for the layer and for the cases. The entries are in catalogue/, one file for each family. */
#ifndef LAYER_RULES_CATALOGUE_H
#define LAYER_RULES_CATALOGUE_H

#include "d3dconform.h"
#include "layer/api/constants.h"
#include "layer/rules/generated/rule_ids.h"

enum dc_basis {
    DC_BASIS_DOCUMENTED, /* An API page or the specification says so, or it follows by necessity. */
    DC_BASIS_OBSERVED,   /* Recorded behaviour of Windows. */
    DC_BASIS_INFERRED,   /* Analogy, or unverified: can warn, but never fails a driver. */
};

/* What becomes of a call that breaks the rule. Enforce mode makes it so. */
enum dc_effect {
    DC_EFFECT_NONE,            /* The call works. */
    DC_EFFECT_REFUSED,         /* It fails with E_INVALIDARG. */
    DC_EFFECT_REFUSED_BY_DXGI, /* It fails with DXGI_ERROR_INVALID_CALL. */
    DC_EFFECT_IGNORED,         /* It does nothing. */
    DC_EFFECT_NULL_DESCRIPTOR, /* It writes a null descriptor. */
};

/* What detects that the rule is broken. */
enum dc_checked_by {
    DC_CHECKED_BY_LAYER, /* The layer, and a case shows that it does. */
    DC_CHECKED_BY_CASES, /* Only a driver can break the rule, so the layer never raises it. */
};

struct dc_rule {
    const char *id;
    enum d3dconform_severity severity;
    enum dc_basis basis;
    enum dc_effect effect;
    enum dc_checked_by checked_by;
    /* No source says what such a call does to the device, so `effect` is only enforce mode's choice. */
    bool undefined;
    const char *consequence; /* NULL, unless the outcome is less certain than `effect` would say. */
    const char *summary;
    const char *source;
    const char *explanation;
    const char *fix;
};

const struct dc_rule *dc_rule(enum dc_rule_id id);

/* NULL if no rule has that id. */
const struct dc_rule *dc_rule_named(const char *id);

/* Stored cases, results and logs contain these names. Each array is indexed by its enum and ends with NULL.
 */
extern const char *const dc_basis_names[], *const dc_severity_names[];
extern const struct dc_constants dc_basis_constants, dc_severity_constants;

const char *dc_basis_name(enum dc_basis basis);
const char *dc_severity_name(enum d3dconform_severity severity);

/* What becomes of the call on Windows, as far as any source says: "the call will do nothing". */
const char *dc_consequence(const struct dc_rule *rule, enum dc_effect effect);

#endif
