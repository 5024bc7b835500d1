/* Strings that grow. */
#ifndef RUNNER_BASE_TEXT_H
#define RUNNER_BASE_TEXT_H

#include "layer/platform/language.h"

#include <stdarg.h>
#include <stddef.h>

/* Starts as {0}. The owner frees `chars`, which is NULL until something is added. */
struct text {
    char *chars;
    size_t length;
    size_t capacity;
};

void text_add(struct text *text, const char *string);
void text_add_bytes(struct text *text, const char *bytes, size_t count);
void text_add_char(struct text *text, char character);
PRINTF_LIKE(2) void text_format(struct text *text, const char *format, ...);
PRINTF_LIKE_LIST(2) void text_format_list(struct text *text, const char *format, va_list arguments);

/* Lengthens the text by `count` bytes, and returns where they go. */
char *text_extend(struct text *text, size_t count);

/* Adds `separator` first, unless the text is empty. */
void text_add_item(struct text *text, const char *separator, const char *item);

void text_drop_start(struct text *text, size_t count);

/* Gives the caller the string, never NULL, and leaves the text empty. */
char *text_take(struct text *text);

/* The caller frees the result. */
PRINTF_LIKE(1) char *format_string(const char *format, ...);

/* Gives the line at `*rest`, ended and trimmed in place, and moves that on to the next. */
char *take_text_line(char **rest);

/* Cuts the spaces from both ends, in place. */
char *trimmed(char *text);

#endif
