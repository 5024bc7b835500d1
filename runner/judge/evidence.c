#include "runner/judge/evidence.h"

#include "runner/judge/image_files.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

/* RFC 4648, section 4. */
static void add_base64(struct text *text, const uint8_t *bytes, int size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (int at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        for (int i = 0; i < 3; i++)
            bits = bits << 8 | (at + i < size ? bytes[at + i] : 0);
        for (int i = 0; i < 4; i++)
            text_add_bytes(text, at + i <= size ? &digits[bits >> (18 - 6 * i) & 63] : "=", 1);
    }
}

static void add_picture(cJSON *evidence, const char *key, const struct pictures *size, const uint8_t *texels)
{
    const struct text png = pixels_as_png(texels, size->width, size->height);
    struct text encoded = {0};
    add_base64(&encoded, (const uint8_t *)png.chars, (int)png.length);
    cJSON_AddStringToObject(evidence, key, encoded.chars);
    free(encoded.chars);
    free(png.chars);
}

cJSON *evidence_of_pictures(const struct pictures *pictures)
{
    cJSON *evidence = cJSON_CreateObject();
    cJSON_AddStringToObject(evidence, "kind", "pictures");
    cJSON_AddStringToObject(evidence, "caption", pictures->caption);
    cJSON_AddNumberToObject(evidence, "width", pictures->width);
    cJSON_AddNumberToObject(evidence, "height", pictures->height);
    add_picture(evidence, "expected", pictures, pictures->expected);
    add_picture(evidence, "actual", pictures, pictures->actual);
    add_picture(evidence, "difference", pictures, pictures->difference);
    return evidence;
}

static cJSON *positions_to_json(const struct sample_position *positions, unsigned count)
{
    cJSON *list = cJSON_CreateArray();
    for (unsigned i = 0; i < count; i++) {
        const double pair[] = {positions[i].x, positions[i].y};
        const bool found = !isnan((float)(pair[0] + pair[1]));
        cJSON_AddItemToArray(list, found ? cJSON_CreateDoubleArray(pair, 2) : cJSON_CreateNull());
    }
    return list;
}

cJSON *evidence_of_positions(const struct sample_position *expected, const struct sample_position *measured,
                             unsigned count)
{
    cJSON *evidence = cJSON_CreateObject();
    cJSON_AddStringToObject(evidence, "kind", "positions");
    cJSON_AddItemToObject(evidence, "expected", positions_to_json(expected, count));
    cJSON_AddItemToObject(evidence, "measured", positions_to_json(measured, count));
    return evidence;
}
