#include "runner/load/case_file.h"

#include "runner/base/files.h"
#include "runner/base/json.h"
#include "runner/base/json_text.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/base/text.h"
#include "runner/load/decode.h"
#include "runner/load/device_request.h"
#include "runner/load/matrix/matrix.h"
#include "runner/load/own_rules.h"
#include "runner/load/setup/expand.h"
#include "runner/load/step.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

enum {
    MAX_NAME_LENGTH = 240,
    MAX_CREATED_MEBIBYTES = 512
};

/* A case as the file has it, before its matrix is expanded. */
struct written_case {
    const char *schema;
    const char *name;
    const char *about;
    bool judges_layer;
    const cJSON *matrix;
    const cJSON *device;
    const cJSON *rules;
    const cJSON *setups;
    const cJSON *steps;
};

static const struct dc_constant judged[] = {{"driver", false}, {"layer", true}, {0}};
static const struct dc_constants judged_constants = {.prefix = "", .items = judged};

const struct field case_fields[] = {
    {.name = "$schema", .at = MEMBER(struct written_case, schema), .kind = FIELD_TEXT},
    {NAMED(struct written_case, name), .kind = FIELD_TEXT, .required = true},
    {NAMED(struct written_case, about), .kind = FIELD_TEXT},
    {.name = "judges",
     .at = MEMBER(struct written_case, judges_layer),
     .kind = FIELD_WORD,
     .constants = &judged_constants},
    {NAMED(struct written_case, matrix), .kind = FIELD_JSON},
    {NAMED(struct written_case, device), .kind = FIELD_JSON},
    {NAMED(struct written_case, rules), .kind = FIELD_JSON},
    {NAMED(struct written_case, setups), .kind = FIELD_JSON},
    {NAMED(struct written_case, steps), .kind = FIELD_JSON, .required = true},
    {0},
};

struct case_list {
    const char *schema;
    const char *about;
    const cJSON *rules;
    const cJSON *setups;
    const cJSON *cases;
};

const struct field case_list_fields[] = {
    {.name = "$schema", .at = MEMBER(struct case_list, schema), .kind = FIELD_TEXT},
    {NAMED(struct case_list, about), .kind = FIELD_TEXT},
    {NAMED(struct case_list, rules), .kind = FIELD_JSON},
    {NAMED(struct case_list, setups), .kind = FIELD_JSON},
    {NAMED(struct case_list, cases), .kind = FIELD_JSON, .required = true},
    {0},
};

struct expansion {
    struct loader *loader;
    struct decoder decoder;
    const cJSON *json;
    struct written_case written;
    struct setups setups;
    struct test_case shared; /* What all combinations have in common. */
    size_t combinations_left;
    const char *name; /* Of the combination and step being checked, for messages. */
    unsigned step;
    struct step_origin origin; /* Of the step that was refused. */
};

static const char *keep_string(struct suite *suite, const char *string)
{
    char **kept = APPEND(suite->strings, suite->string_count);
    *kept = copy_string(string);
    return *kept;
}

/* A name is a field of a CSV file without quoting, a line of a baseline, and a pattern. */
static const char *objection_to_name(const char *name)
{
    const size_t length = strlen(name);
    if (!isalnum((unsigned char)name[0]))
        return "must start with its family, such as \"mips\"";
    if (length > MAX_NAME_LENGTH)
        return "is longer than the limit of 240 characters";
    if (strpbrk(name, ",*"))
        return "cannot hold a comma or a star";
    for (size_t i = 0; i < length; i++)
        if (iscntrl((unsigned char)name[i]))
            return "cannot hold a control character";
    return name[length - 1] == ' ' ? "cannot end with a space" : NULL;
}

static bool name_case(struct expansion *expansion, const struct bindings *bindings,
                      struct test_case *test_case)
{
    struct text name = {0};
    text_add(&name, expansion->written.name);
    test_case->parameters = cJSON_CreateObject();
    for (size_t i = 0; i < bindings->count; i++) {
        char *label = label_of(bindings->items[i].value);
        text_format(&name, ".%s", label);
        make_lower_case(
            cJSON_AddStringToObject(test_case->parameters, bindings->items[i].name, label)->string);
        free(label);
    }
    expansion->name = test_case->name = text_take(&name);
    make_lower_case(test_case->name);
    const char *objection = objection_to_name(test_case->name);
    if (objection)
        return refuse(&expansion->decoder, expansion->json, "the name %s", objection);
    return true;
}

static void note_rule_use(struct test_case *test_case, const struct dc_rule *rule, enum rule_use use)
{
    unsigned char *noted = &test_case->rule_use[rule - dc_rule(0)];
    if (*noted < use)
        *noted = (unsigned char)use;
}

/* The case or its file must define the rule, so that the file also loads on its own. */
static bool note_own_rule(struct expansion *expansion, const cJSON *json, const char *id,
                          struct test_case *test_case)
{
    if (!cJSON_HasObjectItem(expansion->written.rules, id) &&
        !cJSON_HasObjectItem(expansion->loader->file_rules, id)) {
        const cJSON *defined =
            expansion->written.rules ? expansion->written.rules : expansion->loader->file_rules;
        refuse_unknown_rule(&expansion->decoder, cJSON_GetObjectItem(json, "rule"), defined);
        return set_error(&expansion->decoder.place, ".rule");
    }
    const cJSON *noted = NULL;
    cJSON_ArrayForEach (noted, test_case->own_rule_ids)
        if (strcmp(noted->valuestring, id) == 0)
            return true;
    json_append_string(&test_case->own_rule_ids, id);
    return true;
}

static bool note_rules(struct expansion *expansion, const cJSON *json, const struct step *step,
                       struct test_case *test_case)
{
    struct decoder *decoder = &expansion->decoder;
    if (!step->names_rule || dc_rule_named(step->rule->id))
        note_rule_use(test_case, step->rule, RULE_PASSED);
    else if (!note_own_rule(expansion, json, step->rule->id, test_case))
        return false;
    for (const enum dc_rule_id *id = step->type->rules; id && *id != DC_RULE_COUNT; id++)
        note_rule_use(test_case, dc_rule(*id), RULE_PASSED);
    for (unsigned set = 0; set < step->finding_set_count; set++) {
        for (unsigned i = 0; i < step->findings[set].count; i++) {
            const struct dc_rule *rule = step->findings[set].rules[i];
            if (rule->checked_by == DC_CHECKED_BY_CASES)
                return refuse(decoder, json, "the layer never raises \"%s\"; name it under \"rule\"",
                              rule->id);
            note_rule_use(test_case, rule, RULE_RAISED);
        }
    }
    return true;
}

/* Objects last until their case ends, and a case runs on every core at once. */
static bool count_memory(struct expansion *expansion, const cJSON *json, const struct step *step,
                         struct test_case *test_case)
{
    test_case->mebibytes += step->type->mebibytes ? step->type->mebibytes(step) : 0;
    if (test_case->mebibytes <= MAX_CREATED_MEBIBYTES)
        return true;
    return refuse(&expansion->decoder, json,
                  "the case's resources would take %.0f MiB, and the limit is %d MiB",
                  ceil(test_case->mebibytes), MAX_CREATED_MEBIBYTES);
}

static bool validate_step(struct decoder *decoder, const cJSON *json, const struct step *step)
{
    struct error objection;
    if (step->type->validate && !step->type->validate(step, &objection))
        return refuse(decoder, json, "%s", objection.message);
    return true;
}

static bool check_step(struct expansion *expansion, const cJSON *json, struct test_case *test_case)
{
    struct decoder *decoder = &expansion->decoder;
    struct step step;
    const bool ok = step_decode(decoder, expansion->loader->vocabulary, test_case->device.api, json, &step) &&
                    validate_step(decoder, json, &step) && count_memory(expansion, json, &step, test_case) &&
                    note_rules(expansion, json, &step, test_case);
    for (enum d3dconform_mode mode = 0; ok && mode < COUNT_OF(test_case->is_undefined); mode++)
        test_case->is_undefined[mode] |= step_is_undefined(&step, mode);
    free_allocations(&step.allocations);
    return ok;
}

static bool check_steps(struct expansion *expansion, const struct expanded_steps *steps,
                        struct test_case *test_case)
{
    struct decoder *decoder = &expansion->decoder;
    struct scope scope;
    scope.count = 0;
    decoder->scope = &scope;
    bool ok = true;
    for (cJSON *step = steps->list->child; ok && step; step = step->next) {
        expansion->step++;
        ok = embed_shaders(decoder, &expansion->loader->shaders, test_case->file, step) &&
             check_step(expansion, step, test_case);
    }
    decoder->scope = NULL;
    if (ok)
        expansion->step = 0;
    else
        expansion->origin = steps->origins[expansion->step - 1];
    return ok;
}

/* Counts the combinations still to come as if they were like this one, so that the refusal is quick. */
static bool keep_steps(struct expansion *expansion, const cJSON *steps, struct test_case *test_case)
{
    test_case->steps = json_to_string(steps);
    size_t size = strlen(test_case->steps);
    /* Each case also keeps the names of its axes, which may be of any length. */
    for (const cJSON *axis = test_case->parameters->child; axis; axis = axis->next)
        size += strlen(axis->string);
    expansion->loader->step_bytes += size;
    expansion->combinations_left--;
    if (expansion->loader->step_bytes + (uint64_t)size * expansion->combinations_left >
        (uint64_t)MAX_STEP_MEBIBYTES * MEBIBYTE)
        return refuse(&expansion->decoder, steps, "the cases expand past the limit of %d MiB of steps",
                      MAX_STEP_MEBIBYTES);
    return true;
}

static bool add_steps(struct expansion *expansion, const struct bindings *bindings,
                      struct test_case *test_case)
{
    cJSON *steps = substitute(&expansion->decoder, bindings, expansion->written.steps, NULL);
    if (!steps)
        return false;
    struct expanded_steps expanded;
    const bool ok = expand_setups(&expansion->decoder, &expansion->setups, bindings->tables, steps, &expanded,
                                  &expansion->origin) &&
                    check_steps(expansion, &expanded, test_case) &&
                    keep_steps(expansion, expanded.list, test_case);
    cJSON_Delete(expanded.list);
    cJSON_Delete(steps);
    return ok;
}

static bool add_device(struct expansion *expansion, const struct bindings *bindings,
                       struct test_case *test_case)
{
    cJSON *device = NULL;
    if (expansion->written.device) {
        device = substitute(&expansion->decoder, bindings, expansion->written.device, NULL);
        if (!device)
            return false;
    }
    const bool ok = device_request_decode(&expansion->decoder, device, &test_case->device);
    test_case->device.strict_findings = expansion->written.judges_layer;
    cJSON_Delete(device);
    return ok;
}

static bool add_combination(const struct bindings *bindings, void *user)
{
    struct expansion *expansion = user;
    struct suite *suite = expansion->loader->suite;
    struct test_case *test_case = APPEND(suite->cases, suite->count);
    *test_case = expansion->shared;
    return name_case(expansion, bindings, test_case) && add_device(expansion, bindings, test_case) &&
           add_steps(expansion, bindings, test_case);
}

static bool expand(struct expansion *expansion)
{
    struct decoder *decoder = &expansion->decoder;
    const struct loader *loader = expansion->loader;
    const struct written_case *written = &expansion->written;
    if (!decode_struct(decoder, expansion->json, case_fields, &expansion->written))
        return false;
    expansion->name = written->name;
    if (!own_rules_add(&loader->suite->own_rules, decoder, written->rules) ||
        !setups_add(&expansion->setups, decoder, expansion->shared.file, written->setups) ||
        !matrix_count(decoder, loader->tables, written->matrix, &expansion->combinations_left))
        return false;
    if (expansion->combinations_left == 0)
        return refuse(decoder, written->matrix, "the matrix has no combination");
    if (loader->suite->count + expansion->combinations_left > MAX_CASES)
        return refuse(decoder, expansion->json, "the run has more than the limit of %d cases", MAX_CASES);

    expansion->shared.about = keep_string(loader->suite, written->about ? written->about : "");
    expansion->shared.judges_layer = written->judges_layer;
    return matrix_walk(decoder, loader->tables, written->matrix, add_combination, expansion);
}

static bool load_case(struct loader *loader, const struct setups *setups, const char *path, const cJSON *json,
                      struct error *error)
{
    struct expansion expansion = {.loader = loader,
                                  .json = json,
                                  .setups = {.outer = setups},
                                  .shared = {.file = path, .line = json_line(json)}};
    const bool ok = expand(&expansion);
    if (!ok)
        add_origin_to_refusal(&expansion.decoder, &expansion.origin);
    setups_free(&expansion.setups);
    if (ok)
        return true;
    struct text within = {0};
    text_format(&within, "case%s%.*s", expansion.name ? " " : "", MAX_NAME_LENGTH,
                expansion.name ? expansion.name : "");
    if (expansion.step)
        text_format(&within, ", step %u", expansion.step);
    decoder_explain(&expansion.decoder, path, within.chars, error);
    free(within.chars);
    return false;
}

static bool load_cases(struct loader *loader, const struct setups *setups, const char *path,
                       const cJSON *list, struct error *error)
{
    if (!cJSON_IsArray(list) || !list->child)
        return set_error(error, "%s:%d: expected a case, or a list of at least one", path, json_line(list));
    for (const cJSON *json = list->child; json; json = json->next)
        if (!load_case(loader, setups, path, json, error))
            return false;
    return true;
}

static bool load_case_list(struct loader *loader, const char *path, const cJSON *file, struct error *error)
{
    struct decoder decoder = {0};
    struct case_list list = {0};
    struct setups setups = {.outer = loader->shared_setups};
    bool ok = decode_struct(&decoder, file, case_list_fields, &list) &&
              own_rules_add(&loader->suite->own_rules, &decoder, list.rules) &&
              setups_add(&setups, &decoder, path, list.setups);
    loader->file_rules = list.rules;
    if (ok)
        ok = load_cases(loader, &setups, path, list.cases, error);
    else
        decoder_explain(&decoder, path, "", error);
    loader->file_rules = NULL;
    setups_free(&setups);
    return ok;
}

static bool load_any_form(struct loader *loader, const char *path, const cJSON *file, struct error *error)
{
    if (!cJSON_IsObject(file))
        return load_cases(loader, loader->shared_setups, path, file, error);
    if (cJSON_HasObjectItem(file, "cases"))
        return load_case_list(loader, path, file, error);
    if (cJSON_HasObjectItem(file, "setups") && !cJSON_HasObjectItem(file, "name") &&
        !cJSON_HasObjectItem(file, "steps"))
        return set_error(error, "%s:%d: a file with set-ups and no case needs a name that ends in \"%s\"",
                         path, json_line(file), SHARED_SETUPS_ENDING);
    return load_case(loader, loader->shared_setups, path, file, error);
}

bool load_case_file(struct loader *loader, const char *path, const cJSON *file, struct error *error)
{
    const bool ok = load_any_form(loader, keep_string(loader->suite, path), file, error);
    shader_files_free(&loader->shaders);
    return ok;
}
