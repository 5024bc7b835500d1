/* Loads case files, expands their matrices and checks every resulting case, before anything runs. */
#ifndef RUNNER_LOAD_SUITE_H
#define RUNNER_LOAD_SUITE_H

#include "layer/platform/direct3d.h"
#include "layer/rules/facts.h"
#include "runner/load/step_type.h"

#include <cjson/cJSON.h>

struct device_request {
    enum api api;
    D3D_FEATURE_LEVEL feature_level;
    D3D_FEATURE_LEVEL portability_level; /* 0 for none. */
    /* A correct driver may remove the device during this case. See schedule/isolation.h. */
    bool isolated;
    bool strict_findings; /* A finding that a step does not list fails the case, instead of being a note. */
};

/* What a case has to do with a rule. */
enum rule_use {
    RULE_UNUSED,
    RULE_PASSED, /* It is judged under the rule, and the layer must not raise it. */
    RULE_RAISED, /* The layer must raise it. */
};

/* One combination of a matrix. */
struct test_case {
    char *name;
    const char *about;
    const char *file;
    int line;
    cJSON *parameters; /* {"level": "11_0", ...}: each axis's value as the name shows it. */
    bool judges_layer; /* No driver has a part in its outcome. */
    bool is_undefined[D3DCONFORM_MODE_ENFORCE + 1]; /* For each layer mode, whether a step is undefined. */
    double mebibytes;                               /* Of the resources that it creates. */
    struct device_request device;
    char *steps;                           /* A JSON list on one line, with nothing left to substitute. */
    unsigned char rule_use[DC_RULE_COUNT]; /* enum rule_use */
    cJSON *own_rule_ids;                   /* Those that its steps name, or NULL. */
};

struct suite {
    struct test_case *cases; /* Sorted by name. */
    size_t count;
    char **strings; /* What the cases share. */
    size_t string_count;
    cJSON *own_rules; /* The rules that the case files define, or NULL. */
};

/* `paths` are files or folders. None means the installed cases. Free the suite after failure too. */
bool suite_load(struct suite *suite, const char *const *paths, size_t path_count,
                const struct vocabulary *vocabulary, struct error *error);
void suite_free(struct suite *suite);

/* NULL if there is none. */
const struct test_case *suite_find(const struct suite *suite, const char *name);

/* "d3d11" and "11_0". */
const char *api_name(enum api api);

#endif
