#include "runner/export/values.h"

#include "runner/base/names.h"
#include "runner/export/c_text.h"
#include "runner/judge/texel.h"
#include "runner/load/decode.h"
#include "runner/load/number.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>

enum {
    FIRST_STAND_IN = 0x5eed0001,
    MAX_MEMBERS = 32,
    MAX_DECIMAL = 0xfffffff
};

uint32_t answer_stand_in(const struct program *program, const struct object *answer)
{
    /* Each has two numbers: "levels" and "last". */
    return FIRST_STAND_IN + 2 * (uint32_t)(answer - program->scope.objects);
}

static const char *answer_text(struct program *program, uint64_t number)
{
    for (size_t i = 0; i < program->scope.count; i++) {
        const struct object *object = &program->scope.objects[i];
        if (object->kind == &answer_kind && (number == object->answer || number + 1 == object->answer))
            return program_string(program, number == object->answer ? "%s" : "%s - 1",
                                  object_text(program, object, NULL));
    }
    return NULL;
}

const char *flags_text(struct program *program, const struct dc_constants *constants, uint64_t flags)
{
    const char *whole = flags ? dc_constant_name(constants, flags) : NULL;
    if (whole)
        return program_string(program, "%s%s", constants->prefix, whole);
    struct text text = {0};
    for (const struct dc_constant *flag = constants->items; flag->name; flag++) {
        if (flag->value && (flags & flag->value) == flag->value) {
            text_add_item(&text, " | ", program_string(program, "%s%s", constants->prefix, flag->name));
            flags &= ~flag->value;
        }
    }
    if (flags || !text.length)
        text_add_item(&text, " | ", flags ? program_string(program, "0x%" PRIx64, flags) : "0");
    return program_take(program, &text);
}

const char *number_text(struct program *program, const struct field *field, uint64_t number)
{
    const struct dc_constants *constants = field_constants(field);
    if (field->kind == FIELD_FLAGS && constants)
        return flags_text(program, constants, number);
    if (field->kind == FIELD_BOOL)
        return number ? "TRUE" : "FALSE";
    const char *answer = program->step_has_answer ? answer_text(program, number) : NULL;
    if (answer)
        return answer;
    const char *name = constants ? dc_constant_name(constants, number) : NULL;
    if (name)
        return program_string(program, "%s%s", constants->prefix, name);
    if (field->kind == FIELD_SIGNED)
        return program_string(program, "%" PRId32, (int32_t)number);
    if (number == UINT32_MAX)
        return "(UINT)-1";
    return program_string(program, number > MAX_DECIMAL ? "0x%" PRIx64 : "%" PRIu64, number);
}

const char *format_text(struct program *program, DXGI_FORMAT format)
{
    return number_text(program, &(struct field){.kind = FIELD_FORMAT}, format);
}

static const char *real_text(struct program *program, double value, bool is_float)
{
    if (is_nan(value))
        return "NAN";
    if (fabs(value) == INFINITY)
        return value < 0 ? "-INFINITY" : "INFINITY";
    if (value == 0 && copysign(1, value) < 0)
        return is_float ? "-0.0f" : "-0.0";
    if (value == trunc(value) && fabs(value) <= 1 << FLT_MANT_DIG)
        return program_string(program, "%.0f", value);
    for (int digits = 1;; digits++) {
        const char *text = program_string(program, "%.*g", digits, value);
        if ((is_float ? strtof(text, NULL) : strtod(text, NULL)) == value)
            return program_string(program, "%s%s%s", text, strpbrk(text, ".e") ? "" : ".0",
                                  is_float ? "f" : "");
    }
}

const char *double_text(struct program *program, double value)
{
    return real_text(program, value, false);
}

const char *float_text(struct program *program, float value)
{
    return real_text(program, value, true);
}

static bool is_zero(const char *bytes, size_t size)
{
    return size == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}

/* Of the members that share `member`'s place: the one that ViewDimension names if it holds all that was
 * written, and otherwise the largest. */
static const struct field *union_choice(const struct field *fields, const struct field *member,
                                        const char *memory)
{
    const struct field *largest = NULL, *named = NULL, *dimension = find_field(fields, "ViewDimension");
    const char *name =
        dimension ? dc_constant_name(dimension->constants, load_integer(memory, dimension->at)) : NULL;
    for (const struct field *field = fields; field->name; field++) {
        if (field->at.offset != member->at.offset)
            continue;
        if (!largest || field->at.size > largest->at.size)
            largest = field;
        if (name && same_name(field->name, name))
            named = field;
    }
    if (named && largest &&
        is_zero(memory + named->at.offset + named->at.size, largest->at.size - named->at.size))
        return named;
    return largest;
}

/* A zero is left out, unless it has a name or the case had to ask for it. */
static bool is_worth_writing(const struct field *field, const char *memory)
{
    if (!is_zero(memory + field->at.offset, field->at.size))
        return true;
    const struct dc_constants *constants = field->kind == FIELD_FLAGS ? NULL : field_constants(field);
    return field->required || (field->default_value != 0 && !field->fields) ||
           (constants && dc_constant_name(constants, 0));
}

static size_t list_members(struct program *program, const struct field *fields, const char *memory,
                           const char *members[MAX_MEMBERS])
{
    size_t count = 0;
    for (const struct field *field = fields; field->name; field++)
        if (union_choice(fields, field, memory) == field && is_worth_writing(field, memory))
            members[count++] =
                program_string(program, ".%s = %s", field->name, value_text(program, field, memory));
    return count;
}

static const char *braced(struct program *program, const char *const *items, size_t count)
{
    struct text text = {0};
    for (size_t i = 0; i < count; i++)
        text_add_item(&text, ", ", items[i]);
    return program_string(program, "{%s}", count ? program_take(program, &text) : "0");
}

static const char *list_text(struct program *program, const struct field *field, const char *memory)
{
    const size_t size = field->element->at.size;
    const size_t count =
        field->count_at.size ? (size_t)load_integer(memory, field->count_at) : field->at.size / size;
    const char **items = allocate_in(&program->allocations, count, sizeof(*items));
    for (size_t i = 0; i < count; i++)
        items[i] = value_text(program, field->element, memory + field->at.offset + i * size);
    return braced(program, items, count);
}

const char *value_text(struct program *program, const struct field *field, const void *memory)
{
    const void *value = (const char *)memory + field->at.offset;
    const char *members[MAX_MEMBERS];
    switch (field->kind) {
    case FIELD_REAL:
        return field->at.size == sizeof(float) ? float_text(program, *(const float *)value)
                                               : double_text(program, *(const double *)value);
    case FIELD_TEXT:
        return *(const char *const *)value ? program_literal(program, *(const char *const *)value) : "NULL";
    case FIELD_STRUCT:
        return braced(program, members, list_members(program, field->fields, value, members));
    case FIELD_LIST:
        return list_text(program, field, memory);
    default:
        return number_text(program, field, load_integer(memory, field->at));
    }
}

void emit_list(struct program *program, const char *declaration, const char *const *items, size_t count)
{
    const char *line = program_string(program, "%s = %s;", declaration, braced(program, items, count));
    if (!count || strlen(line) + (size_t)program->depth * INDENT_WIDTH <= LINE_WIDTH) {
        emit(program, "%s", line);
        return;
    }
    emit(program, "%s = {", declaration);
    for (size_t i = 0; i < count; i++)
        emit(program, "%s,", items[i]);
    emit(program, "};");
}

void emit_struct(struct program *program, const char *declaration, const struct field *field,
                 const void *memory)
{
    const char *members[MAX_MEMBERS];
    const size_t count =
        list_members(program, field->fields, (const char *)memory + field->at.offset, members);
    emit_list(program, declaration, members, count);
}

const struct field *argument_field(const struct program *program, const char *key)
{
    return find_field(program->step->type->fields, key);
}

const void *argument_memory(const struct program *program, const char *key)
{
    return (const char *)program->step->arguments + argument_field(program, key)->at.offset;
}

uint32_t argument_number(const struct program *program, const char *key)
{
    return (uint32_t)load_integer(program->step->arguments, argument_field(program, key)->at);
}

double argument_double(const struct program *program, const char *key)
{
    return *(const double *)argument_memory(program, key);
}

struct object *argument_object(const struct program *program, const char *key)
{
    return *(struct object *const *)argument_memory(program, key);
}

const char *argument_text(struct program *program, const char *key)
{
    return value_text(program, argument_field(program, key), program->step->arguments);
}

const char *argument_word(const struct program *program, const char *key)
{
    return dc_constant_name(argument_field(program, key)->constants, argument_number(program, key));
}

uint32_t argument_count(const struct program *program, const char *key)
{
    return (uint32_t)load_integer(program->step->arguments, argument_field(program, key)->count_at);
}
