#include "runner/load/step_text.h"

#include "runner/base/names.h"
#include "runner/base/text.h"
#include "runner/load/decode.h"
#include "runner/load/shaders/bytecode.h"
#include "runner/load/step.h"
#include "runner/load/suite.h"

#include <stdlib.h>

static void add_value(struct text *text, const cJSON *value)
{
    if (cJSON_IsString(value)) {
        text_add(text, value->valuestring);
    } else if (cJSON_IsNumber(value)) {
        text_format(text, "%.10g", value->valuedouble);
    } else if (cJSON_IsArray(value) || cJSON_IsObject(value)) {
        text_add(text, cJSON_IsArray(value) ? "[" : "{");
        for (const cJSON *item = value->child; item; item = item->next) {
            if (cJSON_IsObject(value))
                text_format(text, "%s: ", item->string);
            add_value(text, item);
            text_add(text, item->next ? ", " : "");
        }
        text_add(text, cJSON_IsArray(value) ? "]" : "}");
    } else {
        text_add(text, cJSON_IsNull(value) ? "NULL" : cJSON_IsTrue(value) ? "true" : "false");
    }
}

/* Leaves out the file that the loader embedded. */
static void add_shader(struct text *text, const cJSON *shader)
{
    add_value(text, cJSON_GetObjectItem(shader, SHADER_NAME_KEY));
    for (const cJSON *member = shader->child; member; member = member->next) {
        if (!find_field(shader_fields, member->string) || same_name(member->string, SHADER_NAME_KEY))
            continue;
        text_format(text, " with %s: ", member->string);
        add_value(text, member);
    }
}

static bool is_shared_key(const char *key)
{
    const struct field *const tables[] = {every_step_fields, making_step_fields, returning_step_fields};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const struct field *field = tables[i]; field->name; field++)
            if (same_name(field->name, key))
                return true;
    return false;
}

char *describe_step(const cJSON *step)
{
    const cJSON *method = cJSON_GetObjectItem(step, "call");
    struct text words = {0};
    struct text arguments = {0};
    for (const cJSON *member = step->child; member; member = member->next) {
        if (member == method || is_shared_key(member->string))
            continue;
        /* Other steps start like a sentence: "check texture is unchanged". */
        const bool is_word = !method && (!words.length || same_name(member->string, "is") ||
                                         same_name(member->string, "with"));
        struct text *text = is_word ? &words : &arguments;
        text_add_item(text, is_word ? " " : ", ", member->string);
        text_add(text, is_word ? " " : ": ");
        if (names_shader(member))
            add_shader(text, member);
        else
            add_value(text, member);
    }

    struct text text = {0};
    const char *made = cJSON_GetStringValue(cJSON_GetObjectItem(step, "as"));
    if (made)
        text_format(&text, "%s = ", made);
    if (method)
        add_value(&text, method);
    if (words.length)
        text_add(&text, words.chars);
    if (method || arguments.length)
        text_format(&text, "%s(%s)", method ? "" : " ", arguments.length ? arguments.chars : "");
    free(words.chars);
    free(arguments.chars);
    return text_take(&text);
}

cJSON *describe_steps(const char *steps)
{
    cJSON *list = cJSON_Parse(steps);
    cJSON *lines = cJSON_CreateArray();
    for (const cJSON *step = list->child; step; step = step->next) {
        char *line = describe_step(step);
        cJSON_AddItemToArray(lines, cJSON_CreateString(line));
        free(line);
    }
    cJSON_Delete(list);
    return lines;
}
