#include "runner/base/shape.h"

#include "runner/base/json.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double MICROSECONDS = 1e6;

static void add_properties(const struct shape *shape, const char *value, cJSON *object);

static cJSON *list_to_json(const struct property *property, const char *value)
{
    const char *items = *(char *const *)(value + property->offset);
    const size_t count = *(const size_t *)(value + property->count_offset);
    if (count == 0 && property->optional)
        return NULL;
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(list, shape_to_json(property->shape, items + i * property->shape->size));
    return list;
}

/* NULL for what is left out. */
static cJSON *property_to_json(const struct property *property, const char *value)
{
    const void *member = value + property->offset;
    switch (property->kind) {
    case PROPERTY_TEXT: {
        const char *text = *(char *const *)member;
        return text || !property->optional ? cJSON_CreateStringReference(text ? text : "") : NULL;
    }
    case PROPERTY_COUNT:
        return cJSON_CreateNumber(*(const unsigned *)member);
    case PROPERTY_SECONDS: {
        const double seconds = round(*(const double *)member * MICROSECONDS) / MICROSECONDS;
        return seconds > 0 || !property->optional ? cJSON_CreateNumber(fmax(seconds, 0)) : NULL;
    }
    case PROPERTY_FLAG:
        return *(const bool *)member || !property->optional ? cJSON_CreateBool(*(const bool *)member) : NULL;
    case PROPERTY_WORD: {
        const unsigned index = *(const unsigned *)member;
        return index || !property->optional ? cJSON_CreateStringReference(property->words[index]) : NULL;
    }
    case PROPERTY_LIST:
        return list_to_json(property, value);
    default: {
        const cJSON *json = *(cJSON *const *)member;
        return json ? (cJSON_IsArray(json) ? cJSON_CreateArrayReference
                                           : cJSON_CreateObjectReference)(json->child)
                    : NULL;
    }
    }
}

static void add_properties(const struct shape *shape, const char *value, cJSON *object)
{
    for (const struct property *property = shape->properties; property->key; property++) {
        if (property->kind == PROPERTY_INLINE) {
            add_properties(property->shape, value + property->offset, object);
            continue;
        }
        cJSON *json = property_to_json(property, value);
        if (json)
            cJSON_AddItemToObjectCS(object, property->key, json);
    }
}

cJSON *shape_to_json(const struct shape *shape, const void *value)
{
    cJSON *object = cJSON_CreateObject();
    add_properties(shape, value, object);
    return object;
}

static bool check_kind(bool is_right, const char *what, const cJSON *json, struct error *error)
{
    if (!is_right)
        return set_error(error, "needs %s, not %s", what, json_kind(json));
    return true;
}

static bool is_in_range(const cJSON *json)
{
    return cJSON_IsNumber(json) && json->valuedouble >= 0 && json->valuedouble <= UINT_MAX;
}

static bool is_list_of_strings(const cJSON *json)
{
    for (const cJSON *item = json->child; item; item = item->next)
        if (!cJSON_IsString(item))
            return false;
    return cJSON_IsArray(json);
}

static bool read_word(const char *const *words, const cJSON *json, unsigned *index, struct error *error)
{
    if (!check_kind(cJSON_IsString(json), "a string", json, error))
        return false;
    for (unsigned i = 0; words[i]; i++) {
        if (same_name(words[i], json->valuestring)) {
            *index = i;
            return true;
        }
    }
    return set_error(error, "\"%s\" is not one of its values", json->valuestring);
}

static bool read_list(const struct property *property, const cJSON *json, char *value, struct error *error)
{
    if (!check_kind(cJSON_IsArray(json), "a list", json, error))
        return false;
    char **items = (char **)(value + property->offset);
    size_t *count = (size_t *)(value + property->count_offset);
    const size_t size = property->shape->size;
    for (const cJSON *item = json->child; item; item = item->next) {
        *items = grow(*items, *count, size);
        if (!shape_from_json(property->shape, item, *items + (*count)++ * size, error))
            return prefix_error(error, "item %zu: ", *count);
    }
    return true;
}

static bool read_property(const struct property *property, const cJSON *json, char *value,
                          struct error *error)
{
    void *member = value + property->offset;
    switch (property->kind) {
    case PROPERTY_TEXT:
        *(char **)member = copy_string(cJSON_GetStringValue(json));
        return check_kind(cJSON_IsString(json), "a string", json, error);
    case PROPERTY_COUNT:
        *(unsigned *)member = is_in_range(json) ? (unsigned)json->valuedouble : 0;
        if (!is_in_range(json) || *(unsigned *)member != json->valuedouble)
            return set_error(error, "needs a whole number from 0 up");
        return true;
    case PROPERTY_SECONDS:
        *(double *)member = json->valuedouble;
        if (!is_in_range(json))
            return set_error(error, "needs a number of seconds");
        return true;
    case PROPERTY_FLAG:
        *(bool *)member = cJSON_IsTrue(json);
        return check_kind(cJSON_IsBool(json), "true or false", json, error);
    case PROPERTY_WORD:
        return read_word(property->words, json, member, error);
    case PROPERTY_LIST:
        return read_list(property, json, value, error);
    case PROPERTY_TEXTS:
        *(cJSON **)member = cJSON_Duplicate(json, true);
        if (!is_list_of_strings(json))
            return set_error(error, "needs a list of strings");
        return true;
    default:
        *(cJSON **)member = cJSON_Duplicate(json, true);
        return check_kind(cJSON_IsObject(json), "an object", json, error);
    }
}

bool shape_from_json(const struct shape *shape, const cJSON *json, void *value, struct error *error)
{
    memset(value, 0, shape->size);
    if (!check_kind(cJSON_IsObject(json), "an object", json, error))
        return false;
    for (const struct property *property = shape->properties; property->key; property++) {
        const cJSON *member = json_member(json, property->key);
        if (property->kind == PROPERTY_INLINE) {
            if (!shape_from_json(property->shape, json, (char *)value + property->offset, error))
                return false;
        } else if (!member || cJSON_IsNull(member)) {
            if (!property->optional)
                return set_error(error, "\"%s\" is missing", property->key);
        } else if (!read_property(property, member, value, error)) {
            return prefix_error(error, "\"%s\": ", property->key);
        }
    }
    return true;
}

static void free_property(const struct property *property, char *value)
{
    void *member = value + property->offset;
    switch (property->kind) {
    case PROPERTY_TEXT:
        free(*(char **)member);
        break;
    case PROPERTY_TEXTS:
    case PROPERTY_OBJECT:
        cJSON_Delete(*(cJSON **)member);
        break;
    case PROPERTY_LIST:
        for (size_t i = 0; i < *(size_t *)(value + property->count_offset); i++)
            shape_free(property->shape, *(char **)member + i * property->shape->size);
        free(*(char **)member);
        break;
    case PROPERTY_INLINE:
        shape_free(property->shape, member);
        break;
    default:
        break;
    }
}

void shape_free(const struct shape *shape, void *value)
{
    for (const struct property *property = shape->properties; property->key; property++)
        free_property(property, value);
    memset(value, 0, shape->size);
}
