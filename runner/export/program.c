#include "runner/export/program.h"

#include "runner/base/names.h"
#include "runner/export/c_text.h"
#include "runner/export/helper_selection.h"

#include <inttypes.h>
#include <stdlib.h>

/* Keywords, the lower-case macros of the headers, and what main() uses besides the helpers. */
static const char reserved_names[] =
    " alignas alignof asm auto bool break case char const constexpr continue default do double else enum "
    "extern"
    " false float for goto if inline int long nullptr register restrict return short signed sizeof static"
    " static_assert struct switch thread_local true typedef typeof typeof_unqual union unsigned void "
    "volatile while"
    " abnormal_termination cdecl environ errno exception_code exception_info far h_addr hyper interface"
    " math_errhandling near pascal s_addr s_host s_imp s_impno s_lh s_net small stderr stdin stdout "
    "sys_errlist"
    " sys_nerr count hr i main memset ";

void program_free(struct program *program)
{
    for (size_t i = 0; i < program->scope.count; i++) {
        const struct user_data *record = &program->scope.objects[i].user_data;
        if (record->destroy)
            record->destroy(record->data);
    }
    free(program->body.chars);
    free(program->names);
    free(program->revisions);
    free(program->noises);
    free_allocations(&program->allocations);
}

const char *program_take(struct program *program, struct text *text)
{
    char *string = text_take(text);
    *APPEND(program->allocations.blocks, program->allocations.count) = string;
    return string;
}

const char *program_string(struct program *program, const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    return program_take(program, &text);
}

const char *program_literal(struct program *program, const char *string)
{
    struct text text = {0};
    add_string_literal(&text, string);
    return program_take(program, &text);
}

void emit(struct program *program, const char *format, ...)
{
    struct text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&line, format, arguments);
    va_end(arguments);
    program->depth -= line.chars[0] == '}';
    add_code_line(&program->body, program->depth, line.chars);
    program->depth += line.chars[line.length - 1] == '{';
    free(line.chars);
}

void emit_comment(struct program *program, const char *words)
{
    const int indent = (int)program->depth * INDENT_WIDTH;
    add_comment_lines(&program->body, program_string(program, "%*s/*", indent, ""),
                      program_string(program, "%*s *", indent, ""), words);
    text_add(&program->body, " */\n");
}

static bool is_taken(struct program *program, const char *name)
{
    for (size_t i = 0; i < program->name_count; i++)
        if (strcmp(program->names[i], name) == 0)
            return true;
    return strstr(reserved_names, program_string(program, " %s ", name)) || is_helper_name(name);
}

const char *program_name_for(struct program *program, const char *wish)
{
    char *stem = identifier_from(wish);
    const char *name = program_string(program, "%s", stem);
    for (unsigned number = 2; is_taken(program, name); number++)
        name = program_string(program, "%s_%u", stem, number);
    free(stem);
    return *APPEND(program->names, program->name_count) = name;
}

struct variable *variable_of(struct program *program, const struct object *object)
{
    return &program->variables[object - program->scope.objects];
}

struct object *program_add_object(struct program *program, const char *fallback)
{
    struct object *object = program->step->made;
    if (!object) {
        object = &program->scope.objects[program->scope.count++];
        *object = (struct object){.name = "", .kind = program->step->type->makes};
    }
    object->exists = true;
    variable_of(program, object)->name = program_name_for(program, *object->name ? object->name : fallback);
    return object;
}

const char *object_text(struct program *program, const struct object *object, const char *interface_name)
{
    if (!object)
        return "NULL";
    struct variable *variable = variable_of(program, object);
    if (variable->may_be_null)
        emit(program, "require_object(%s, %s);", variable->name, program_literal(program, object->name));
    variable->may_be_null = false;
    variable->is_used = true;
    if (!interface_name || strcmp(interface_name, variable->interface_name) == 0)
        return variable->name;
    return program_string(program, "(%s *)%s", interface_name, variable->name);
}

const char *verdict_under(const struct program *program, const struct dc_rule *rule)
{
    const struct step *step = program->step;
    const bool is_inferred =
        rule->basis == DC_BASIS_INFERRED || (step->names_basis && step->basis == DC_BASIS_INFERRED);
    return is_inferred || program->is_undefined ? "WARN" : "FAIL";
}

void emit_call_with_result(struct program *program, const char *call)
{
    program->has_hr = true;
    emit(program, "hr = %s;", call);
}

const char *result_condition(struct program *program, const uint32_t *results, unsigned count)
{
    struct text condition = {0};
    for (unsigned i = 0; i < count; i++) {
        const char *cast = dc_constant_name(&hresult_constants, results[i]) ? "" : "(HRESULT)";
        text_add_item(&condition, " || ",
                      results[i] == ANY_FAILURE ? "FAILED(hr)"
                                                : program_string(program, "hr == %s%s", cast,
                                                                 result_words(program, &results[i], 1)));
    }
    return program_take(program, &condition);
}

const char *result_words(struct program *program, const uint32_t *results, unsigned count)
{
    struct text words = {0};
    for (unsigned i = 0; i < count; i++) {
        const char *name =
            results[i] == ANY_FAILURE ? "a failure" : dc_constant_name(&hresult_constants, results[i]);
        text_add_item(&words, " or ", name ? name : program_string(program, "0x%08" PRIx32, results[i]));
    }
    return program_take(program, &words);
}

void emit_result_check(struct program *program)
{
    const struct step *step = program->step;
    emit(program, "expect(%s, \"%s: expected %s, actual %%s\", result_name(hr));",
         result_condition(program, step->returns, step->return_count), step_type_name(step->type),
         result_words(program, step->returns, step->return_count));
}
