/* Text on its way to an output. */
#ifndef LAYER_OUTPUT_LINE_H
#define LAYER_OUTPUT_LINE_H

#include "d3dconform.h"
#include "layer/platform/language.h"

#include <stddef.h>

/* Starts as {0}. It lives on the stack, and what does not fit is left out. */
struct dc_line {
    size_t length;
    char text[8192];
};

PRINTF_LIKE(2) void dc_line_print(struct dc_line *line, const char *format, ...);

/* Both escape control characters and replace what is not UTF-8. The second writes a quoted JSON string. */
void dc_line_add_text(struct dc_line *line, const char *text);
void dc_line_add_json(struct dc_line *line, const char *text);

/* Adds `"key":"value",` for a JSON object. */
void dc_line_add_member(struct dc_line *line, const char *key, const char *value);

/* All of a finding but its severity, on one line. `descriptions` stands in for objects that have no names. */
void dc_line_add_finding(struct dc_line *line, const struct d3dconform_finding *finding,
                         const char *descriptions);

/* Text of any length, on the heap. It starts as {0}, and the owner frees `chars`. */
struct dc_text {
    char *chars; /* NULL if nothing was added, or once memory has run out. */
    size_t length;
    bool is_lost;
};

void dc_text_add(struct dc_text *text, const char *part);

/* Adds `prefix` as it is, and then `value` as a JSON string. Together they must fit a dc_line. */
void dc_text_add_json(struct dc_text *text, const char *prefix, const char *value);

#endif
