#include "runner/load/field.h"

const struct object_kind answer_kind = {.noun = "a query's answer"};

const char *constant_name(const struct constants *constants, uint64_t value)
{
    for (const struct constant *constant = constants->items; constant->name; constant++)
        if (constant->value == value)
            return constant->name;
    return NULL;
}

uint64_t field_most(const struct field *field)
{
    if (field->most)
        return field->most;
    if (field->element)
        return field->at.size / field->element->at.size;
    return UINT64_MAX >> (64 - 8 * field->at.size);
}
