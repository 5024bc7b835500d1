/* Lays out C source. Whatever a user's text holds, it stays text. */
#ifndef RUNNER_EXPORT_C_TEXT_H
#define RUNNER_EXPORT_C_TEXT_H

#include "runner/base/text.h"

enum {
    LINE_WIDTH = 110,
    INDENT_WIDTH = 4
};

/* With its quotes. */
void add_string_literal(struct text *out, const char *string);

/* Wrapped lines of a block comment. The first starts with `first`, and the others with `rest`. */
void add_comment_lines(struct text *out, const char *first, const char *rest, const char *words);

/* One line of code, broken after commas and operators where it is too long. */
void add_code_line(struct text *out, unsigned depth, const char *code);

/* Lower-case letters, digits and underscores, starting with a letter. The caller frees it. */
char *identifier_from(const char *name);

#endif
