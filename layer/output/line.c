#include "layer/output/line.h"

#include "layer/platform/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    REPLACEMENT_CHARACTER = 0xfffd
};

void dc_line_print(struct dc_line *line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text + line->length, sizeof(line->text) - line->length, format, arguments);
    va_end(arguments);
    line->length += strlen(line->text + line->length);
}

static bool is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0x2028 || code == 0x2029;
}

static void add_escaped(struct dc_line *line, const char *text, bool in_quotes)
{
    const char *plain = text; /* Where the text that is still to be copied begins. */
    while (*text) {
        uint32_t code;
        const int length = dc_decode_utf8(text, &code);
        const bool needs_backslash = in_quotes && (code == '"' || code == '\\');
        if (length > 0 && !is_control(code) && !needs_backslash) {
            text += length;
            continue;
        }
        dc_line_print(line, "%.*s", (int)(text - plain), plain);
        if (length > 0 && needs_backslash)
            dc_line_print(line, "\\%c", *text);
        else
            dc_line_print(line, "\\u%04x", length > 0 ? (unsigned)code : REPLACEMENT_CHARACTER);
        plain = text += length > 0 ? length : 1;
    }
    dc_line_print(line, "%s", plain);
}

void dc_line_add_text(struct dc_line *line, const char *text)
{
    add_escaped(line, text, false);
}

void dc_line_add_json(struct dc_line *line, const char *text)
{
    dc_line_print(line, "\"");
    add_escaped(line, text, true);
    dc_line_print(line, "\"");
}

void dc_line_add_member(struct dc_line *line, const char *key, const char *value)
{
    dc_line_print(line, "\"%s\":", key);
    dc_line_add_json(line, value);
    dc_line_print(line, ",");
}

void dc_line_add_finding(struct dc_line *line, const struct d3dconform_finding *finding,
                         const char *descriptions)
{
    dc_line_print(line, "%s: %s", finding->rule, finding->call);
    if (finding->object[0]) {
        dc_line_print(line, " on \"");
        dc_line_add_text(line, finding->object);
        dc_line_print(line, "\"");
    } else if (descriptions[0]) {
        dc_line_print(line, " on %s", descriptions);
    }
    dc_line_print(line, ": ");
    dc_line_add_text(line, finding->message);
    if (finding->parameter[0])
        dc_line_print(line, " (at %s)", finding->parameter);
    dc_line_print(line, "%s %c%s. Fix: %s", line->text[line->length - 1] == '.' ? "" : ".",
                  toupper((unsigned char)finding->consequence[0]), finding->consequence + 1, finding->fix);
}

void dc_text_add(struct dc_text *text, const char *part)
{
    const size_t length = strlen(part);
    char *chars = text->is_lost ? NULL : realloc(text->chars, text->length + length + 1);
    if (!chars) {
        free(text->chars);
        *text = (struct dc_text){.is_lost = true};
        return;
    }
    memcpy(chars + text->length, part, length + 1);
    text->chars = chars;
    text->length += length;
}

void dc_text_add_json(struct dc_text *text, const char *prefix, const char *value)
{
    struct dc_line line = {0};
    dc_line_print(&line, "%s", prefix);
    dc_line_add_json(&line, value);
    dc_text_add(text, line.text);
}
