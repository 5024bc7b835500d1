#include "runner/export/export.h"

#include "runner/base/names.h"
#include "runner/execute/calls/call.h"
#include "runner/execute/model/case_model.h"
#include "runner/execute/steps.h"
#include "runner/export/c_text.h"
#include "runner/export/emitters.h"
#include "runner/export/helper_selection.h"
#include "runner/load/decode.h"
#include "runner/load/own_rules.h"
#include "runner/load/shaders/bytecode.h"

#include <stdlib.h>

static const struct emitter *find_emitter(const struct step_type *type)
{
    const struct emitter *const groups[] = {query_emitters,     content_emitters, drawing_emitters,
                                            model_emitters,     probe_emitters,   lifetime_emitters,
                                            swap_chain_emitters};
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        for (const struct emitter *emitter = groups[i]; emitter->verb; emitter++)
            if (strcmp(emitter->verb, type->verb) == 0 && strcmp(emitter->name, step_type_name(type)) == 0)
                return emitter;
    return NULL;
}

static bool emit_own_step(struct program *program, const cJSON *json)
{
    const struct step_type *type = program->step->type;
    const struct emitter *emitter = find_emitter(type);
    if (!emitter)
        return set_error(program->error, "export has no C code for the %s step \"%s\"", type->verb,
                         step_type_name(type));
    for (const cJSON *key = json->child; key; key = key->next) {
        const struct field *field = find_field(type->fields, key->string);
        if (field && !strstr(emitter->keys, program_string(program, " %s ", field->name)))
            return set_error(program->error, "export has no C code for the key \"%s\"", field->name);
    }
    return emitter->emit(program);
}

static bool names_answer(struct program *program, const char *value)
{
    const char *dot = strrchr(value, '.');
    const struct object *object =
        dot ? scope_find(&program->scope, program_string(program, "%.*s", (int)(dot - value), value)) : NULL;
    return object && object->kind == &answer_kind && (same_name(dot, ".levels") || same_name(dot, ".last"));
}

/* Any number but a Quality may decide the size of an array or an image, which the program must know. */
static bool find_answers(struct program *program, const cJSON *json, const char *key)
{
    if (cJSON_IsString(json) && !same_name(key, "about") && names_answer(program, json->valuestring)) {
        program->step_has_answer = true;
        return same_name(key, "Quality") ||
               set_error(program->error,
                         "\"%s\" is a query's answer, which a program can pass only as a Quality", key);
    }
    for (const cJSON *item = json->child; item; item = item->next)
        if (!find_answers(program, item, item->string ? item->string : key))
            return false;
    return true;
}

/* A shader travels as its bytecode, so a comment says which file that came from. */
static bool note_shaders(struct program *program, const cJSON *step)
{
    for (const cJSON *value = step->child; value; value = value->next) {
        if (!names_shader(value))
            continue;
        const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(value, SHADER_NAME_KEY));
        if (cJSON_HasObjectItem(value, EMBEDDED_HLSL_KEY))
            return set_error(program->error,
                             "a program needs the bytecode of %s: put its DXBC file beside it", name);
        emit_comment(program, program_string(program, "The bytecode is %s%s.", name,
                                             cJSON_HasObjectItem(value, "patches") ? ", patched" : ""));
    }
    return true;
}

static void emit_remarks(struct program *program)
{
    const struct step *step = program->step;
    if (step->about)
        emit_comment(program, step->about);
    for (unsigned i = 0; i < step->findings[0].count; i++) {
        const struct dc_rule *rule = step->findings[0].rules[i];
        emit_comment(program, program_string(program, "This %s %s: %s",
                                             step->finding_set_count > 1 ? "may break" : "breaks", rule->id,
                                             rule->summary));
    }
}

/* Sets the program's on_divergence, on_crash and on_removal as execution.c would judge this step. */
static void emit_verdicts(struct program *program, const struct test_case *test, bool *may_be_removed)
{
    const struct step *step = program->step;
    if (!program->is_undefined && step_is_undefined(step, D3DCONFORM_MODE_REPORT)) {
        program->is_undefined = true;
        emit(program, "on_crash = %sWARN; /* No source says what this does to the device. */",
             *may_be_removed ? "" : "on_removal = ");
    }
    if (test->device.isolated && step->findings[0].count && !*may_be_removed) {
        *may_be_removed = true;
        emit(program, "on_removal = PASS; /* A correct driver may remove the device for this. */");
    }
    const char *verdict = verdict_under(program, step->rule);
    const bool only_warns = strcmp(verdict, "WARN") == 0;
    if (only_warns != program->only_warns)
        emit(program, "on_divergence = %s;", verdict);
    program->only_warns = only_warns;
}

static bool emit_steps(struct program *program, const struct test_case *test, const cJSON *steps)
{
    bool is_written = true, has_ended = false, may_be_removed = false;
    unsigned number = 0;
    for (const cJSON *json = steps->child; json && is_written && !has_ended; json = json->next) {
        struct decoder decoder = {.scope = &program->scope};
        struct step step = {0};
        program->step = &step;
        program->step_has_answer = false;
        text_add(&program->body, "\n");
        emit(program, "begin_step(%u);", ++number);
        is_written =
            find_answers(program, json, "") && (step_decode(&decoder, &all_steps, API_D3D11, json, &step) ||
                                                set_error(program->error, "%s", decoder.cause.message));
        has_ended = is_written && decoder.missing;
        if (has_ended) {
            emit(program, "require_object(NULL, %s);", program_literal(program, decoder.missing->name));
        } else if (is_written) {
            emit_remarks(program);
            emit_verdicts(program, test, &may_be_removed);
            is_written = note_shaders(program, json) &&
                         (step.type->run == run_call ? emit_call(program) : emit_own_step(program, json));
            if (is_written && program->model)
                case_model_follow(program->model, &step, json, number, false);
        }
        free_allocations(&step.allocations);
        program->step = NULL;
    }
    return is_written || prefix_error(program->error, "step %u: ", number);
}

static void emit_end(struct program *program)
{
    text_add(&program->body, "\n");
    for (size_t i = 0; i < program->scope.count; i++) {
        const struct variable *variable = &program->variables[i];
        if (variable->name && !variable->interface_name && !variable->is_used)
            emit(program, "(void)%s;", variable->name);
    }
    emit(program, "finish();");
}

static void add_paragraph(struct text *out, const char *label, const char *words)
{
    char *first = format_string(" * %-7s", label);
    add_comment_lines(out, first, " *        ", words);
    text_add(out, "\n");
    free(first);
}

static void add_rule(struct text *out, struct program *program, const struct dc_rule *rule)
{
    text_add(out, " *\n");
    add_paragraph(
        out,
        "Rule:", program_string(program, "%s (%s). %s", rule->id, dc_basis_name(rule->basis), rule->summary));
    add_paragraph(out, "Source:", rule->source);
}

static void add_heading(struct text *out, struct program *program, const struct test_case *test,
                        bool compiles_shaders)
{
    text_add(out, "/*\n");
    add_paragraph(out, "Case:", test->name);
    add_paragraph(out, "", test->about);
    const size_t length_without_rules = out->length;
    for (const cJSON *id = test->own_rule_ids ? test->own_rule_ids->child : NULL; id; id = id->next) {
        const struct dc_rule rule = find_any_rule(program->own_rules, id->valuestring);
        add_rule(out, program, &rule);
    }
    for (enum dc_rule_id id = 0; id < DC_RULE_COUNT; id++)
        if (id != DC_RULE_API_VALID_CALL && test->rule_use[id] != RULE_UNUSED)
            add_rule(out, program, dc_rule(id));
    /* Every case is under this rule, so it is named only if there is no other. */
    if (out->length == length_without_rules)
        add_rule(out, program, dc_rule(DC_RULE_API_VALID_CALL));
    text_format(
        out, " *\n * Build:  x86_64-w64-mingw32-gcc -O2 -Wall -Wextra repro.c -o repro.exe -ld3d11%s\n *\n",
        compiles_shaders ? " -ld3dcompiler_47" : "");
    text_add(out, " * The case is main(), at the end. It exits with 1 if the driver diverges or crashes, and "
                  "with 0 if it\n"
                  " * passes, only warns or is skipped. Written by d3dconform " D3DCONFORM_VERSION
                  " export.\n */\n");
}

static char *assemble(struct program *program, const struct test_case *test)
{
    const char *main_function =
        program_string(program, "\nint main(void)\n{\n%s    create_device(D3D_FEATURE_LEVEL_%s);\n%s}\n",
                       program->has_hr ? "    HRESULT hr;\n" : "",
                       dc_feature_level_name(test->device.feature_level), program->body.chars);
    struct text helper_text = {0}, out = {0};
    add_helpers_of(&helper_text, main_function);
    const char *helpers = program_take(program, &helper_text);
    const bool compiles_shaders = strstr(helpers, "D3DCompile(");

    add_heading(&out, program, test, compiles_shaders);
    text_format(&out, "#define COBJMACROS\n#include <windows.h>\n%s%s\n",
                program->needs_later_headers ? "#include <initguid.h>\n#include <d3d11_4.h>\n"
                                             : "#include <d3d11.h>\n",
                compiles_shaders ? "#include <d3dcompiler.h>\n" : "");
    const char *const standard_headers[] = {"float",  "math",  "stdarg", "stdbool",
                                            "stdint", "stdio", "stdlib", "string"};
    for (size_t i = 0; i < COUNT_OF(standard_headers); i++)
        text_format(&out, "#include <%s.h>\n", standard_headers[i]);
    text_add(&out, helpers);
    text_add(&out, main_function);
    return text_take(&out);
}

char *export_case(const struct suite *suite, const struct test_case *test, struct error *error)
{
    if (test->device.api != API_D3D11) {
        set_error(error, "only Direct3D 11 cases have a C form, and this one is for %s",
                  api_name(test->device.api));
        return NULL;
    }
    struct program *program = allocate(1, sizeof(*program));
    program->depth = 1;
    program->error = error;
    program->own_rules = suite->own_rules;
    cJSON *steps = cJSON_Parse(test->steps);
    program->model = case_model_create(steps, &program->scope);
    char *text = NULL;
    if (emit_steps(program, test, steps)) {
        emit_end(program);
        text = assemble(program, test);
    }
    case_model_free(program->model);
    cJSON_Delete(steps);
    program_free(program);
    free(program);
    return text;
}
