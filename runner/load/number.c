#include "runner/load/number.h"

#include "layer/formats/format.h"
#include "runner/base/json.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <uv.h>

/* Above this a JSON number is no longer exact. */
#define MAX_EXACT_NUMBER 9007199254740991.0

static struct dc_constant format_items[DC_FORMAT_COUNT + 1];

static void list_formats(void)
{
    for (unsigned id = 0; id < DC_FORMAT_COUNT; id++)
        format_items[id] = (struct dc_constant){dc_format_name((DXGI_FORMAT)id), id};
}

static const struct dc_constants *format_constants(void)
{
    static const struct dc_constants formats = {.prefix = "DXGI_FORMAT_", .items = format_items};
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, list_formats);
    return &formats;
}

const struct dc_constants *field_constants(const struct field *field)
{
    return field->kind == FIELD_FORMAT ? format_constants() : field->constants;
}

static bool decode_answer(struct decoder *decoder, const cJSON *value, const char *dot, uint64_t *number)
{
    char *name = copy_string(value->valuestring);
    name[dot - value->valuestring] = '\0';
    const struct object *object = decoder_find_object(decoder, value, name, &answer_kind);
    free(name);
    if (!object)
        return false;
    const bool last = same_name(dot, ".last");
    if (!last && !same_name(dot, ".levels"))
        return refuse(decoder, value, "an answer has \".levels\" and \".last\", not \"%s\"", dot);
    /* Zero quality levels minus one wraps around, as it does in an application. */
    *number = last ? (uint32_t)(object->answer - 1) : object->answer;
    return true;
}

static bool parse_integer(const char *text, uint64_t *number)
{
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, without_prefix(text, "0x") == text ? 10 : 16);
    return isdigit((unsigned char)*text) && !*end && errno == 0;
}

static bool decode_name(struct decoder *decoder, const struct field *field, const cJSON *value,
                        uint64_t *number)
{
    static const struct dc_constant no_items[] = {{0}};
    static const struct dc_constants none = {.items = no_items};
    const struct dc_constants *constants = field_constants(field) ? field_constants(field) : &none;
    const char *text = value->valuestring;
    const char *name = constants->prefix ? without_prefix(text, constants->prefix) : text;
    for (const struct dc_constant *constant = constants->items; constant->name; constant++) {
        if (same_name(constant->name, name)) {
            *number = constant->value;
            return true;
        }
    }

    if (field->kind != FIELD_WORD) {
        const char *dot = strrchr(text, '.');
        if (dot && decoder->scope)
            return decode_answer(decoder, value, dot, number);
        if (parse_integer(text, number))
            return true;
    }
    if (constants == &none)
        return refuse(decoder, value, "must be a number, not \"%s\"", text);
    struct nearest nearest = {.wrong = name};
    for (const struct dc_constant *constant = constants->items; constant->name; constant++)
        nearest_consider(&nearest, constant->name);
    return refuse(decoder, value, "unknown %s \"%s\"%s", field->kind == FIELD_FORMAT ? "format" : "constant",
                  text, nearest_hint(&nearest));
}

static bool decode_flag_list(struct decoder *decoder, const struct field *field, const cJSON *list,
                             uint64_t *flags)
{
    *flags = 0;
    for (const cJSON *item = list->child; item; item = item->next) {
        uint64_t flag = 0;
        if (!decode_number(decoder, field, item, &flag))
            return false;
        *flags |= flag;
    }
    return true;
}

static bool decode_literal(struct decoder *decoder, const struct field *field, const cJSON *value,
                           uint64_t *number)
{
    if (field->kind == FIELD_WORD)
        return refuse(decoder, value, "must be a name such as \"%s\", not %s",
                      field->constants->items[0].name, json_kind(value));
    if (!cJSON_IsNumber(value))
        return refuse(decoder, value, "must be a number%s, not %s",
                      field_constants(field) ? " or a name" : "", json_kind(value));
    const double real = value->valuedouble;
    const uint64_t all_bits = UINT64_MAX >> (64 - 8 * field->at.size);
    const double min = field->kind == FIELD_SIGNED ? -ldexp(1, 8 * (int)field->at.size - 1) : -1;
    if (real != floor(real) || real < min || real > MAX_EXACT_NUMBER) {
        if (field->kind == FIELD_SIGNED)
            return refuse(decoder, value, "must be a whole number from %.0f up, not %.15g", min, real);
        return refuse(decoder, value, "must be a whole number from 0 up, or -1 for all bits, not %g", real);
    }
    *number = real < 0 ? (uint64_t)(int64_t)real & all_bits : (uint64_t)real;
    return true;
}

bool decode_number(struct decoder *decoder, const struct field *field, const cJSON *value, uint64_t *number)
{
    if (field->kind == FIELD_FLAGS && cJSON_IsArray(value))
        return decode_flag_list(decoder, field, value, number);
    const bool decoded = cJSON_IsString(value) ? decode_name(decoder, field, value, number)
                                               : decode_literal(decoder, field, value, number);
    if (!decoded)
        return false;
    if (*number < field->min || *number > field_max(field))
        return refuse(decoder, value, "must be from %" PRIu64 " to %" PRIu64 ", not %" PRIu64, field->min,
                      field_max(field), *number);
    return true;
}
