#include "runner/base/text.h"

#include "runner/base/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    TYPICAL_LENGTH = 256
};

char *text_extend(struct text *text, size_t count)
{
    if (!text->chars || text->length + count >= text->capacity) {
        text->capacity = (text->chars ? 2 * text->length + TYPICAL_LENGTH : 0) + count + 1;
        text->chars = reallocate(text->chars, text->capacity, 1);
    }
    text->length += count;
    text->chars[text->length] = '\0';
    return text->chars + text->length - count;
}

void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_bytes(struct text *text, const char *bytes, size_t count)
{
    memcpy(text_extend(text, count), bytes, count);
}

void text_add_char(struct text *text, char character)
{
    *text_extend(text, 1) = character;
}

void text_format_list(struct text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    char start[TYPICAL_LENGTH];
    const int count = vsnprintf(start, sizeof(start), format, arguments);
    if (count >= 0 && count < TYPICAL_LENGTH)
        text_add_bytes(text, start, (size_t)count);
    else if (count >= 0)
        vsnprintf(text_extend(text, (size_t)count), (size_t)count + 1, format, again);
    va_end(again);
}

void text_format(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, format, arguments);
    va_end(arguments);
}

void text_add_item(struct text *text, const char *separator, const char *item)
{
    if (text->length)
        text_add(text, separator);
    text_add(text, item);
}

void text_drop_start(struct text *text, size_t count)
{
    if (count == 0)
        return;
    text->length -= count;
    memmove(text->chars, text->chars + count, text->length + 1);
}

char *text_take(struct text *text)
{
    char *chars = text->chars ? text->chars : copy_string("");
    *text = (struct text){0};
    return chars;
}

char *format_string(const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    return text_take(&text);
}

char *trimmed(char *text)
{
    for (size_t length = strlen(text); length > 0 && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    while (isspace((unsigned char)*text))
        text++;
    return text;
}

char *take_text_line(char **rest)
{
    char *line = *rest;
    char *end = line + strcspn(line, "\r\n");
    *rest = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
    *end = '\0';
    /* Joining files with `cat` leaves their byte order marks at the starts of lines. */
    return trimmed(strncmp(line, "\xef\xbb\xbf", 3) == 0 ? line + 3 : line);
}
