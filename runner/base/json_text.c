#include "runner/base/json_text.h"

#include "runner/base/memory.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    DECIMAL_PLACES = 6,
    MILLION = 1000000
};

static void add_string(struct text *text, const char *string)
{
    static const char escaped[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    text_add_char(text, '"');
    for (const char *at = string;; at++) {
        const char *start = at;
        while ((unsigned char)*at >= ' ' && *at != '"' && *at != '\\')
            at++;
        text_add_bytes(text, start, (size_t)(at - start));
        if (!*at)
            break;
        const char *known = strchr(escaped, *at);
        if (known)
            text_add_bytes(text, (const char[]){'\\', letters[known - escaped]}, 2);
        else
            text_format(text, "\\u%04x", (unsigned)*at);
    }
    text_add_char(text, '"');
}

static void add_millionths(struct text *text, uint64_t millionths)
{
    char digits[sizeof("18446744073709.551615")];
    char *const end = digits + sizeof(digits);
    char *start = end;
    int places = millionths % MILLION ? DECIMAL_PLACES : 0;
    uint64_t rest = places ? millionths : millionths / MILLION;
    for (; places > 0 && rest % 10 == 0; places--)
        rest /= 10;
    do {
        *--start = (char)('0' + rest % 10);
        rest /= 10;
        if (--places == 0)
            *--start = '.';
    } while (rest > 0 || places >= 0);
    text_add_bytes(text, start, (size_t)(end - start));
}

/* For 1 to 99 millionths, which "%g" gives an exponent. */
static void add_with_exponent(struct text *text, unsigned millionths)
{
    const bool has_tens = millionths >= 10;
    text_add_char(text, (char)('0' + (has_tens ? millionths / 10 : millionths)));
    if (has_tens && millionths % 10)
        text_add_bytes(text, (const char[]){'.', (char)('0' + millionths % 10)}, 2);
    text_add(text, has_tens ? "e-05" : "e-06");
}

/* Nearly all numbers are counts or times in microseconds. cJSON prints the others. */
static void add_number(struct text *text, const cJSON *json)
{
    const double number = json->valuedouble;
    const double millionths = rint(number * MILLION);
    if (copysign(1, number) > 0 && number < 1e9 && millionths / MILLION == number) {
        if (millionths > 0 && millionths < 100)
            add_with_exponent(text, (unsigned)millionths);
        else
            add_millionths(text, (uint64_t)millionths);
        return;
    }
    char *printed = exit_if_null(cJSON_PrintUnformatted(json));
    text_add(text, printed);
    free(printed);
}

static void add_members(struct text *text, const cJSON *json, bool has_keys)
{
    text_add_char(text, has_keys ? '{' : '[');
    for (const cJSON *member = json->child; member; member = member->next) {
        if (member != json->child)
            text_add_char(text, ',');
        if (has_keys) {
            add_string(text, member->string);
            text_add_char(text, ':');
        }
        text_add_json(text, member);
    }
    text_add_char(text, has_keys ? '}' : ']');
}

void text_add_json(struct text *text, const cJSON *json)
{
    if (cJSON_IsString(json))
        add_string(text, json->valuestring);
    else if (cJSON_IsNumber(json))
        add_number(text, json);
    else if (cJSON_IsObject(json) || cJSON_IsArray(json))
        add_members(text, json, cJSON_IsObject(json));
    else
        text_add(text, cJSON_IsTrue(json) ? "true" : cJSON_IsFalse(json) ? "false" : "null");
}

char *json_to_string(const cJSON *json)
{
    struct text text = {0};
    text_add_json(&text, json);
    return reallocate(text.chars, text.length + 1, 1); /* Gives back the spare room. */
}
