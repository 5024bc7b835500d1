#include "runner/load/bytes.h"

#include "runner/base/json.h"
#include "runner/base/names.h"
#include "runner/base/noise.h"
#include "runner/base/text.h"
#include "runner/load/decode.h"
#include "runner/load/store.h"

#include <stdlib.h>
#include <string.h>

struct piece {
    const char *items;
    uint32_t count;
    const char *hex;
    uint32_t seed;
};

struct data {
    struct text bytes;
    struct noise noise; /* What follows the bytes. */
    bool allows_noise;
};

/* clang-format off */
#define NUMBERS(key, type, element_kind) \
    {.name = (key), .at = MEMBER(struct piece, items), .count_at = MEMBER(struct piece, count), \
     .kind = FIELD_ARRAY, .element = &(const struct field){ELEMENT(type), .kind = (element_kind)}}
/* clang-format on */

const struct field piece_fields[] = {
    NUMBERS("uint8", uint8_t, FIELD_NUMBER),
    NUMBERS("uint16", uint16_t, FIELD_NUMBER),
    NUMBERS("uint32", uint32_t, FIELD_NUMBER),
    NUMBERS("int8", int8_t, FIELD_SIGNED),
    NUMBERS("int16", int16_t, FIELD_SIGNED),
    NUMBERS("int32", int32_t, FIELD_SIGNED),
    NUMBERS("float", float, FIELD_REAL),
    {NAMED(struct piece, hex), .kind = FIELD_TEXT},
    {"noise", MEMBER(struct piece, seed), .kind = FIELD_NUMBER},
    {"finite_noise", MEMBER(struct piece, seed), .kind = FIELD_NUMBER},
    {0},
};

enum {
    NOT_HEX = 16
};

static unsigned hex_digit(char digit)
{
    const unsigned number = (unsigned)digit - '0', letter = ((unsigned)digit | 0x20) - 'a';
    return number < 10 ? number : letter < 6 ? letter + 10 : NOT_HEX;
}

bool add_hex(struct decoder *decoder, const cJSON *json, const char *hex, struct text *bytes)
{
    char *byte = text_extend(bytes, strlen(hex) / 2);
    const char *next = hex;
    for (;; next += 2) {
        while (*next == ' ')
            next++;
        if (hex_digit(next[0]) == NOT_HEX || hex_digit(next[1]) == NOT_HEX)
            break;
        *byte++ = (char)(hex_digit(next[0]) << 4 | hex_digit(next[1]));
    }
    *byte = '\0';
    bytes->length = (size_t)(byte - bytes->chars);
    return !*next ||
           refuse(decoder, json, "\"hex\" needs two hexadecimal digits at character %td", next - hex + 1);
}

static bool add_piece(struct decoder *decoder, const cJSON *json, struct data *data)
{
    if (data->noise.kind)
        return refuse(decoder, json, "noise fills the rest of the data, so nothing can follow it");
    if (!cJSON_IsObject(json) || cJSON_GetArraySize(json) != 1)
        return refuse(decoder, json,
                      "data must be \"zeros\", or objects with one key such as {\"float\": [0, 1]}");
    struct piece piece = {0};
    if (!decode_struct(decoder, json, piece_fields, &piece))
        return false;
    if (piece.hex)
        return add_hex(decoder, json, piece.hex, &data->bytes);
    const struct field *numbers = find_field(piece_fields, json->child->string);
    if (!numbers->element) {
        data->noise =
            (struct noise){strcmp(numbers->name, "noise") == 0 ? NOISE_ANY : NOISE_FINITE, piece.seed};
        return data->allows_noise ||
               refuse(decoder, json, "noise is only for data that is written to a resource");
    }
    text_add_bytes(&data->bytes, piece.items, piece.count * numbers->element->at.size);
    return true;
}

static bool add_pieces(struct decoder *decoder, const cJSON *value, struct data *data)
{
    if (cJSON_IsString(value) && same_name(value->valuestring, "zeros"))
        return true;
    if (!cJSON_IsArray(value))
        return add_piece(decoder, value, data);
    size_t index = 0;
    for (const cJSON *piece = value->child; piece; piece = piece->next, index++)
        if (!add_piece(decoder, piece, data))
            return prefix_error(&decoder->place, "[%zu]", index);
    return true;
}

bool decode_bytes(struct decoder *decoder, const struct field *field, const cJSON *value, char *memory)
{
    struct data data = {.allows_noise = field->noise_at.size && !field->is_output && !field->length_at.size};
    const bool ok = add_pieces(decoder, value, &data);
    char *items = allocate_items(decoder, field, data.bytes.length, memory);
    if (data.bytes.length)
        memcpy(items, data.bytes.chars, data.bytes.length);
    memcpy(memory + field->noise_at.offset, &data.noise, field->noise_at.size);
    free(data.bytes.chars);
    return ok;
}
