#include "runner/execute/calls/outputs.h"

#include "runner/base/text.h"
#include "runner/load/number.h"

#include <inttypes.h>
#include <stdlib.h>

/* Fills an output before the call, so that a driver which writes nothing cannot pass for one that wrote 0. */
enum {
    UNWRITTEN_BYTE = 0xcd
};

static const struct field byte_element = {ELEMENT(uint8_t)};

static const struct field *element_of(const struct field *output)
{
    return output->element ? output->element : &byte_element;
}

static bool holds_objects(const struct field *field)
{
    return field->is_output && element_of(field)->kind == FIELD_OBJECT;
}

void prepare_output(struct call *call, const struct field *field, struct argument *argument)
{
    if (argument->length == 0)
        return;
    const size_t item_size = element_of(field)->at.size;
    argument->passed = allocate_in(call->allocations, argument->length, item_size);
    if (!holds_objects(field))
        memset(argument->passed, UNWRITTEN_BYTE, argument->length * item_size);
}

static void add_value(struct text *text, const struct field *field, const char *memory)
{
    if (field->kind == FIELD_STRUCT) {
        for (const struct field *inner = field->fields; inner->name; inner++) {
            text_format(text, "%s%s: ", inner == field->fields ? "{" : ", ", inner->name);
            add_value(text, inner, memory + field->at.offset);
        }
        text_add(text, "}");
    } else if (field->kind == FIELD_REAL) {
        float real;
        memcpy(&real, memory + field->at.offset, sizeof(real));
        text_format(text, "%.9g", real);
    } else {
        const uint64_t number = load_integer(memory, field->at);
        const char *name = field_constants(field) ? dc_constant_name(field_constants(field), number) : NULL;
        if (name)
            text_add(text, name);
        else
            text_format(text, "%" PRId64, field->kind == FIELD_SIGNED ? (int32_t)number : (int64_t)number);
    }
}

/* Frees both texts. */
static void report_output(struct execution *execution, const struct call *call, const struct field *field,
                          size_t index, struct text expected, struct text actual)
{
    text_format(&expected, " in %s", field->name);
    if (field->kind != FIELD_POINTER)
        text_format(&expected, "[%zu]", index);
    char *cause = format_string("%s gives the wrong %s", call->type->step.name, field->name);
    execution_diverged(
        execution, &(struct mismatch){.cause = cause, .expected = expected.chars, .actual = actual.chars});
    free(cause);
    free(expected.chars);
    free(actual.chars);
}

static void judge_objects(struct execution *execution, const struct call *call, const struct field *field,
                          const struct argument *argument)
{
    for (size_t i = 0; i < argument->length; i++) {
        const struct object *wanted = i < argument->count ? ((struct object **)argument->items)[i] : NULL;
        const void *given = ((void **)argument->passed)[i];
        if (given == com_or_null(wanted))
            continue;
        struct text expected = {0}, actual = {0};
        if (wanted)
            text_format(&expected, "\"%s\"", wanted->name);
        else
            text_add(&expected, "nothing");
        text_add(&actual, given ? "another object" : "nothing");
        report_output(execution, call, field, i, expected, actual);
    }
}

/* A struct's padding is left out, since a driver need not write it. */
static bool is_same_value(const struct field *field, const char *first, const char *second)
{
    first += field->at.offset;
    second += field->at.offset;
    if (field->kind != FIELD_STRUCT)
        return memcmp(first, second, field->at.size) == 0;
    const struct field *member = field->fields;
    while (member->name && is_same_value(member, first, second))
        member++;
    return !member->name;
}

/* Reports the first item that differs. */
static void judge_values(struct execution *execution, const struct call *call, const struct field *field,
                         const struct argument *argument)
{
    const struct field *element = element_of(field);
    for (size_t i = 0; i < argument->count; i++) {
        const char *wanted = (const char *)argument->items + i * element->at.size;
        const char *given = (const char *)argument->passed + i * element->at.size;
        if (is_same_value(element, wanted, given))
            continue;
        struct text expected = {0}, actual = {0};
        add_value(&expected, element, wanted);
        add_value(&actual, element, given);
        report_output(execution, call, field, i, expected, actual);
        return;
    }
}

void judge_outputs(struct execution *execution, const struct call *call)
{
    for (size_t i = 0; i < call->type->parameter_count; i++) {
        const struct field *field = &call->type->step.fields[i];
        if (holds_objects(field))
            judge_objects(execution, call, field, &call->arguments[i]);
        else if (field->is_output)
            judge_values(execution, call, field, &call->arguments[i]);
    }
}

void release_outputs(const struct call *call)
{
    for (size_t i = 0; i < call->type->parameter_count; i++) {
        const struct argument *argument = &call->arguments[i];
        if (holds_objects(&call->type->step.fields[i]))
            for (size_t item = 0; item < argument->length; item++)
                dc_release(((void **)argument->passed)[item]);
    }
}
