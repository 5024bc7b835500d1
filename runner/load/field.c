#include "runner/load/field.h"

#include <string.h>

const struct object_kind answer_kind = {.noun = "a query's answer"};
const struct object_kind com_object_kind = {.noun = "a Direct3D object"};
const struct object_kind device_kind = {.noun = "a device", .parent = &com_object_kind};

const char *const real_names[] = {"NaN", "Infinity", "-Infinity", NULL};

uint64_t field_max(const struct field *field)
{
    if (field->max)
        return field->max;
    if (field->kind == FIELD_ARRAY)
        return UINT32_MAX;
    if (field->element)
        return field->at.size / field->element->at.size;
    return UINT64_MAX >> (64 - 8 * field->at.size);
}

uint64_t load_integer(const void *memory, struct member member)
{
    uint64_t number = 0;
    memcpy(&number, (const char *)memory + member.offset, member.size);
    return number;
}

void store_integer(void *memory, struct member member, uint64_t number)
{
    memcpy((char *)memory + member.offset, &number, member.size);
}
