#include "runner/load/store.h"

#include <string.h>

void store_real(char *memory, struct member member, double real)
{
    if (member.size == sizeof(float))
        memcpy(memory + member.offset, &(float){(float)real}, sizeof(float));
    else
        memcpy(memory + member.offset, &real, sizeof(real));
}

void store_pointer(char *memory, struct member member, const void *pointer)
{
    memcpy(memory + member.offset, &pointer, sizeof(pointer));
}

char *allocate_items(struct decoder *decoder, const struct field *field, size_t count, char *memory)
{
    char *items = allocate_in(decoder->allocations, count, field->element ? field->element->at.size : 1);
    store_pointer(memory, field->at, items);
    store_integer(memory, field->count_at, count);
    return items;
}

void copy_default(const struct field *field, char *memory)
{
    if (field->default_from.size)
        store_integer(memory, field->at, load_integer(memory, field->default_from));
}

static void store_struct_defaults(struct decoder *decoder, const struct field *fields, char *memory)
{
    for (const struct field *field = fields; field->name; field++)
        store_default(decoder, field, memory);
    for (const struct field *field = fields; field->name; field++)
        copy_default(field, memory);
}

void store_default(struct decoder *decoder, const struct field *field, char *memory)
{
    if (field->default_value == 0)
        return;
    switch (field->kind) {
    case FIELD_STRUCT:
        store_struct_defaults(decoder, field->fields, memory + field->at.offset);
        break;
    case FIELD_LIST:
        for (size_t offset = 0; offset < field->at.size; offset += field->element->at.size)
            store_struct_defaults(decoder, field->element->fields, memory + field->at.offset + offset);
        break;
    case FIELD_POINTER:
        store_struct_defaults(decoder, field->element->fields, allocate_items(decoder, field, 1, memory));
        break;
    case FIELD_ARRAY:
    case FIELD_BYTES:
        allocate_items(decoder, field, 0, memory);
        break;
    case FIELD_REAL:
        store_real(memory, field->at, field->default_value);
        break;
    default:
        store_integer(memory, field->at, (uint64_t)(int64_t)field->default_value);
    }
}
