#include "runner/load/decode.h"

#include "layer/rules/catalogue.h"
#include "runner/base/json.h"
#include "runner/base/names.h"
#include "runner/load/bytes.h"
#include "runner/load/number.h"
#include "runner/load/own_rules.h"
#include "runner/load/shaders/bytecode.h"
#include "runner/load/store.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool decode_field(struct decoder *decoder, const struct field *field, const cJSON *value,
                         char *memory);

static bool refuse_kind(struct decoder *decoder, const cJSON *value, const char *wanted)
{
    return refuse(decoder, value, "must be %s, not %s", wanted, json_kind(value));
}

/* The loader checks that the case defines the rule. A worker needs only its id. */
static const struct dc_rule *make_own_rule(struct decoder *decoder, const char *typed)
{
    char *id = allocate_in(decoder->allocations, strlen(typed) + 1, 1);
    memcpy(id, typed, strlen(typed) + 1);
    make_lower_case(id);
    struct dc_rule *rule = allocate_in(decoder->allocations, 1, sizeof(*rule));
    *rule = own_rule_with_id(id);
    return rule;
}

static const struct dc_rule *find_rule(struct decoder *decoder, const struct field *field, const cJSON *value)
{
    for (enum dc_rule_id id = 0; id < DC_RULE_COUNT; id++)
        if (same_name(dc_rule(id)->id, value->valuestring))
            return dc_rule(id);
    if (field->kind == FIELD_ANY_RULE)
        return make_own_rule(decoder, value->valuestring);
    refuse_unknown_rule(decoder, value, NULL);
    return NULL;
}

/* A string that is kept as it is, or that names a rule or an object. */
static bool decode_string(struct decoder *decoder, const struct field *field, const cJSON *value,
                          char *memory)
{
    if (!cJSON_IsString(value))
        return refuse_kind(decoder, value, "a string");
    const void *pointer = value->valuestring;
    if (field->kind == FIELD_RULE || field->kind == FIELD_ANY_RULE)
        pointer = find_rule(decoder, field, value);
    if (field->kind == FIELD_OBJECT) {
        struct object *object = decoder_find_object(decoder, value, value->valuestring, field->object_kind);
        if (object)
            object->is_released = field->releases;
        pointer = object;
    }
    store_pointer(memory, field->at, pointer);
    return pointer != NULL;
}

static bool decode_real(struct decoder *decoder, const struct field *field, const cJSON *value, char *memory)
{
    for (const char *const *name = real_names; cJSON_IsString(value) && *name; name++) {
        if (same_name(*name, value->valuestring)) {
            store_real(memory, field->at, strtod(*name, NULL));
            return true;
        }
    }
    if (!cJSON_IsNumber(value))
        return refuse_kind(decoder, value, "a number");
    if (fabs(value->valuedouble) > FLT_MAX)
        return refuse(decoder, value, "%g is too large for a float", value->valuedouble);
    store_real(memory, field->at, value->valuedouble);
    return true;
}

static bool decode_list(struct decoder *decoder, const struct field *field, const cJSON *list, char *memory)
{
    if (!cJSON_IsArray(list))
        return refuse_kind(decoder, list, "a list");
    const uint64_t count = (uint64_t)cJSON_GetArraySize(list);
    const uint64_t min = field->kind == FIELD_ONE_OF ? 1 : field->min;
    if (count < min || count > field_max(field))
        return refuse(decoder, list, "must have %s %" PRIu64 " items, not %" PRIu64,
                      count < min ? "at least" : "at most", count < min ? min : field_max(field), count);

    store_default(decoder, field, memory); /* For the items after the last that is given. */
    store_integer(memory, field->count_at, count);
    char *items = field->kind == FIELD_ARRAY ? allocate_items(decoder, field, count, memory)
                                             : memory + field->at.offset;
    size_t index = 0;
    for (const cJSON *item = list->child; item; item = item->next, index++)
        if (!decode_field(decoder, field->element, item, items + index * field->element->at.size))
            return prefix_error(&decoder->place, "[%zu]", index);
    return true;
}

static bool decode_one_of(struct decoder *decoder, const struct field *field, const cJSON *value,
                          char *memory)
{
    const cJSON *choices = cJSON_IsObject(value) ? json_member(value, "one_of") : NULL;
    if (!choices)
        return decode_field(decoder, field->element, value, memory + field->at.offset);
    if (cJSON_GetArraySize(value) > 1)
        return refuse(decoder, value, "\"one_of\" must be the only key here");
    if (!decode_list(decoder, field, choices, memory))
        return prefix_error(&decoder->place, ".one_of");
    return true;
}

static bool decode_shorthand(struct decoder *decoder, const struct field *field, const cJSON *value,
                             char *memory)
{
    struct nearest nearest = {.wrong = value->valuestring};
    for (const struct shorthand *shorthand = field->shorthands; shorthand->word; shorthand++) {
        if (same_name(shorthand->word, value->valuestring)) {
            cJSON *full = cJSON_Parse(shorthand->json);
            const bool ok = decode_field(decoder, field, full, memory);
            cJSON_Delete(full);
            return ok;
        }
        nearest_consider(&nearest, shorthand->word);
    }
    return refuse(decoder, value, "unknown constant \"%s\"%s", value->valuestring, nearest_hint(&nearest));
}

static bool decode_field(struct decoder *decoder, const struct field *field, const cJSON *value, char *memory)
{
    if (field->shorthands && cJSON_IsString(value))
        return decode_shorthand(decoder, field, value, memory);
    if (field->nullable && cJSON_IsNull(value))
        return true;
    store_integer(memory, field->count_at, 1);

    uint64_t number = 0;
    switch (field->kind) {
    case FIELD_NUMBER:
    case FIELD_SIGNED:
    case FIELD_FLAGS:
    case FIELD_FORMAT:
    case FIELD_WORD:
        if (!decode_number(decoder, field, value, &number))
            return false;
        store_integer(memory, field->at, number);
        return true;
    case FIELD_BOOL:
        if (!cJSON_IsBool(value))
            return refuse_kind(decoder, value, "true or false");
        store_integer(memory, field->at, cJSON_IsTrue(value) != 0);
        return true;
    case FIELD_REAL:
        return decode_real(decoder, field, value, memory);
    case FIELD_TEXT:
    case FIELD_RULE:
    case FIELD_ANY_RULE:
    case FIELD_OBJECT:
        return decode_string(decoder, field, value, memory);
    case FIELD_STRUCT:
        return decode_struct(decoder, value, field->fields, memory + field->at.offset);
    case FIELD_LIST:
        return decode_list(decoder, field, value, memory);
    case FIELD_ONE_OF:
        return decode_one_of(decoder, field, value, memory);
    case FIELD_POINTER:
    case FIELD_ARRAY:
        /* An array's single item needs no brackets. */
        if (field->kind == FIELD_ARRAY && (cJSON_IsArray(value) || field->min > 1))
            return decode_list(decoder, field, value, memory);
        return decode_field(decoder, field->element, value, allocate_items(decoder, field, 1, memory));
    case FIELD_BYTES:
        if (field->is_bytecode)
            return decode_bytecode(decoder, field, value, memory);
        return decode_bytes(decoder, field, value, memory);
    case FIELD_JSON:
        break;
    }
    store_pointer(memory, field->at, value);
    return true;
}

const struct field *find_field(const struct field *fields, const char *key)
{
    for (const struct field *field = fields; field && field->name; field++)
        if (same_name(field->name, key) || (field->alias && same_name(field->alias, key)))
            return field;
    return NULL;
}

/* The member of `object` that gives the field, or NULL. */
static const cJSON *find_value(const cJSON *object, const struct field *field)
{
    const cJSON *value = json_member(object, field->name);
    return value || !field->alias ? value : json_member(object, field->alias);
}

static const struct decode_target *find_target(const struct decode_target *targets, size_t count,
                                               const char *key)
{
    for (size_t i = 0; i < count; i++)
        if (find_field(targets[i].fields, key))
            return &targets[i];
    return NULL;
}

static bool refuse_key(struct decoder *decoder, const cJSON *member, const struct decode_target *targets,
                       size_t count)
{
    struct nearest nearest = {.wrong = member->string};
    for (size_t i = 0; i < count; i++) {
        for (const struct field *field = targets[i].fields; field && field->name; field++) {
            nearest_consider(&nearest, field->name);
            if (field->alias)
                nearest_consider(&nearest, field->alias);
        }
    }
    return refuse(decoder, member, "unknown key \"%s\"%s", member->string, nearest_hint(&nearest));
}

static bool decode_member(struct decoder *decoder, const cJSON *object, const cJSON *member,
                          const struct decode_target *targets, size_t count)
{
    const struct decode_target *target = find_target(targets, count, member->string);
    if (!target)
        return refuse_key(decoder, member, targets, count);
    const struct field *field = find_field(target->fields, member->string);
    const bool by_alias = !same_name(field->name, member->string);
    if (by_alias && json_member(object, field->name))
        return refuse(decoder, member, "\"%s\" and \"%s\" are two names for one key", field->alias,
                      field->name);
    if (!decode_field(decoder, field, member, target->memory))
        return prefix_error(&decoder->place, ".%s", by_alias ? field->alias : field->name);
    return true;
}

/*
 * An object may hold the keys of an `inlined` array's first item in place of the array. This returns that
 * item if the array is left out and some key belongs to no other target. Otherwise it returns an empty
 * target.
 */
static struct decode_target inlined_target(struct decoder *decoder, const cJSON *object,
                                           const struct decode_target *targets, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (const struct field *field = targets[i].fields; field && field->name; field++) {
            if (!field->inlined || find_value(object, field))
                continue;
            const cJSON *other = object->child;
            while (other && find_target(targets, count, other->string))
                other = other->next;
            if (!other)
                continue;
            char *memory = targets[i].memory;
            char *item = field->kind == FIELD_ARRAY ? allocate_items(decoder, field, 1, memory)
                                                    : memory + field->at.offset;
            return (struct decode_target){field->element->fields, item};
        }
    }
    return (struct decode_target){0};
}

static bool finish_missing_fields(struct decoder *decoder, const cJSON *object,
                                  const struct decode_target *target)
{
    for (const struct field *field = target->fields; field && field->name; field++) {
        if ((!field->required && !field->default_from.size) || find_value(object, field))
            continue;
        if (field->required)
            return refuse(decoder, object, "the key \"%s\" is missing",
                          field->alias ? field->alias : field->name);
        copy_default(field, target->memory);
    }
    return true;
}

bool decode_object(struct decoder *decoder, const cJSON *object, const struct decode_target *given_targets,
                   size_t count)
{
    if (!cJSON_IsObject(object))
        return refuse_kind(decoder, object, "an object");
    struct decode_target targets[MAX_DECODE_TARGETS + 1];
    memcpy(targets, given_targets, count * sizeof(*targets));
    targets[count] = inlined_target(decoder, object, given_targets, count);
    count++;

    /* Defaults come first, so that they cannot overwrite another member of a union. */
    for (size_t i = 0; i < count; i++)
        for (const struct field *field = targets[i].fields; field && field->name; field++)
            if (field->default_value != 0 && !find_value(object, field))
                store_default(decoder, field, targets[i].memory);

    for (const cJSON *member = object->child; member; member = member->next)
        if (!decode_member(decoder, object, member, targets, count))
            return false;

    for (size_t i = 0; i < count; i++)
        if (!finish_missing_fields(decoder, object, &targets[i]))
            return false;
    return true;
}

bool decode_struct(struct decoder *decoder, const cJSON *object, const struct field *fields, void *memory)
{
    return decode_object(decoder, object, &(struct decode_target){fields, memory}, 1);
}
