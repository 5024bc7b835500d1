#include "runner/load/decode.h"

#include "layer/rules/catalogue.h"
#include "runner/base/json.h"
#include "runner/base/names.h"
#include "runner/load/number.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

static bool decode_field(struct decoder *decoder, const struct field *field, const cJSON *value,
                         char *memory);

/* Direct3D runs only on little-endian machines, so the low bytes come first. */
static void store_integer(char *memory, struct member member, uint64_t number)
{
    memcpy(memory + member.offset, &number, member.size);
}

static void store_real(char *memory, struct member member, double real)
{
    if (member.size == sizeof(float))
        memcpy(memory + member.offset, &(float){(float)real}, sizeof(float));
    else
        memcpy(memory + member.offset, &real, sizeof(real));
}

static bool store_pointer(char *memory, struct member member, const void *pointer)
{
    memcpy(memory + member.offset, &pointer, sizeof(pointer));
    return pointer != NULL;
}

static void store_fallback(const struct field *field, char *memory)
{
    if (field->fallback == 0)
        return;
    if (field->kind == FIELD_STRUCT) {
        for (const struct field *inner = field->fields; inner->name; inner++)
            store_fallback(inner, memory + field->at.offset);
    } else if (field->kind == FIELD_REAL) {
        store_real(memory, field->at, field->fallback);
    } else {
        store_integer(memory, field->at, (uint64_t)(int64_t)field->fallback);
    }
}

static bool has_kind(struct decoder *decoder, const cJSON *value, bool right, const char *wanted)
{
    return right || refuse(decoder, value, "must be %s, not %s", wanted, json_kind(value));
}

static bool is_string(struct decoder *decoder, const cJSON *value)
{
    return has_kind(decoder, value, cJSON_IsString(value), "a string");
}

static const struct dc_rule *find_rule(struct decoder *decoder, const cJSON *value)
{
    for (enum dc_rule_id id = 0; id < DC_RULE_COUNT; id++)
        if (same_name(dc_rule(id)->id, value->valuestring))
            return dc_rule(id);
    struct nearest nearest = {.wrong = value->valuestring};
    for (enum dc_rule_id id = 0; id < DC_RULE_COUNT; id++)
        nearest_consider(&nearest, dc_rule(id)->id);
    refuse(decoder, value, "unknown rule \"%s\"%s", value->valuestring, nearest_hint(&nearest));
    return NULL;
}

static bool decode_real(struct decoder *decoder, const struct field *field, const cJSON *value, char *memory)
{
    if (!has_kind(decoder, value, cJSON_IsNumber(value), "a number"))
        return false;
    if (fabs(value->valuedouble) > FLT_MAX)
        return refuse(decoder, value, "%g is too large for a float", value->valuedouble);
    store_real(memory, field->at, value->valuedouble);
    return true;
}

static bool decode_list(struct decoder *decoder, const struct field *field, const cJSON *list, char *memory)
{
    if (!has_kind(decoder, list, cJSON_IsArray(list), "a list"))
        return false;
    const uint64_t count = (uint64_t)cJSON_GetArraySize(list);
    const uint64_t least = field->kind == FIELD_ONE_OF ? 1 : field->least;
    if (count < least || count > field_most(field))
        return refuse(decoder, list, "must have %s %" PRIu64 " items, not %" PRIu64,
                      count < least ? "at least" : "at most", count < least ? least : field_most(field),
                      count);

    size_t index = 0;
    for (const cJSON *item = list->child; item; item = item->next, index++)
        if (!decode_field(decoder, field->element, item,
                          memory + field->at.offset + index * field->element->at.size))
            return prefix_error(&decoder->place, "[%zu]", index);
    store_integer(memory, field->count_at, count);
    return true;
}

static bool decode_one_of(struct decoder *decoder, const struct field *field, const cJSON *value,
                          char *memory)
{
    const cJSON *choices = cJSON_IsObject(value) ? cJSON_GetObjectItem(value, "one_of") : NULL;
    if (!choices)
        return decode_field(decoder, field->element, value, memory + field->at.offset);
    if (cJSON_GetArraySize(value) > 1)
        return refuse(decoder, value, "\"one_of\" must be the only key here");
    return decode_list(decoder, field, choices, memory) || prefix_error(&decoder->place, ".one_of");
}

static bool decode_field(struct decoder *decoder, const struct field *field, const cJSON *value, char *memory)
{
    if (field->nullable && cJSON_IsNull(value))
        return true;
    store_integer(memory, field->count_at, 1);

    uint64_t number = 0;
    switch (field->kind) {
    case FIELD_NUMBER:
    case FIELD_FLAGS:
    case FIELD_FORMAT:
        if (!decode_number(decoder, field, value, &number))
            return false;
        store_integer(memory, field->at, number);
        return true;
    case FIELD_BOOL:
        store_integer(memory, field->at, cJSON_IsTrue(value) != 0);
        return has_kind(decoder, value, cJSON_IsBool(value), "true or false");
    case FIELD_REAL:
        return decode_real(decoder, field, value, memory);
    case FIELD_TEXT:
        return is_string(decoder, value) && store_pointer(memory, field->at, value->valuestring);
    case FIELD_RULE:
        return is_string(decoder, value) && store_pointer(memory, field->at, find_rule(decoder, value));
    case FIELD_OBJECT:
        return is_string(decoder, value) &&
               store_pointer(memory, field->at,
                             decoder_find_object(decoder, value, value->valuestring, field->object_kind));
    case FIELD_STRUCT:
        return decode_struct(decoder, value, field->fields, memory + field->at.offset);
    case FIELD_LIST:
        return decode_list(decoder, field, value, memory);
    case FIELD_ONE_OF:
        return decode_one_of(decoder, field, value, memory);
    case FIELD_JSON:
        break;
    }
    return store_pointer(memory, field->at, value);
}

static bool decode_member(struct decoder *decoder, const cJSON *member, const struct decode_target *targets,
                          size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (const struct field *field = targets[i].fields; field && field->name; field++)
            if (same_name(field->name, member->string))
                return decode_field(decoder, field, member, targets[i].memory) ||
                       prefix_error(&decoder->place, ".%s", field->name);

    struct nearest nearest = {.wrong = member->string};
    for (size_t i = 0; i < count; i++)
        for (const struct field *field = targets[i].fields; field && field->name; field++)
            nearest_consider(&nearest, field->name);
    return refuse(decoder, member, "unknown key \"%s\"%s", member->string, nearest_hint(&nearest));
}

bool decode_object(struct decoder *decoder, const cJSON *object, const struct decode_target *targets,
                   size_t count)
{
    if (!has_kind(decoder, object, cJSON_IsObject(object), "an object"))
        return false;
    /* Fallbacks come first, so that they cannot overwrite another member of a union. */
    for (size_t i = 0; i < count; i++)
        for (const struct field *field = targets[i].fields; field && field->name; field++)
            if (field->fallback != 0 && !cJSON_GetObjectItem(object, field->name))
                store_fallback(field, targets[i].memory);

    for (const cJSON *member = object->child; member; member = member->next)
        if (!decode_member(decoder, member, targets, count))
            return false;

    for (size_t i = 0; i < count; i++)
        for (const struct field *field = targets[i].fields; field && field->name; field++)
            if (field->required && !cJSON_GetObjectItem(object, field->name))
                return refuse(decoder, object, "the key \"%s\" is missing", field->name);
    return true;
}

bool decode_struct(struct decoder *decoder, const cJSON *object, const struct field *fields, void *memory)
{
    return decode_object(decoder, object, &(struct decode_target){fields, memory}, 1);
}
