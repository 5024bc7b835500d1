#include "runner/export/c_text.h"

#include "layer/platform/text.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_IDENTIFIER_LENGTH = 48
};

void add_string_literal(struct text *out, const char *string)
{
    text_add(out, "\"");
    for (const unsigned char *c = (const unsigned char *)string; *c; c++) {
        if (*c < ' ' || *c > '~')
            text_format(out, "\\%03o", *c);
        else /* Two question marks could start a trigraph. */
            text_format(out, strchr("\"\\?", *c) ? "\\%c" : "%c", *c);
    }
    text_add(out, "\"");
}

/* Controls, and the marks that change the direction of text, of which compilers warn. */
static bool is_invisible(uint32_t code)
{
    return code < ' ' || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0x200e || code == 0x200f;
}

/* Keeps apart the pairs that would open or close a comment, or start a trigraph. */
static char *comment_text(const char *words)
{
    struct text safe = {0};
    for (const char *c = words; *c;) {
        uint32_t code = 0;
        const size_t length = (size_t)dc_decode_utf8(c, &code);
        if (!length || is_invisible(code))
            text_add(&safe, " ");
        else
            text_add_bytes(&safe, c, length);
        if (strncmp(c, "*/", 2) == 0 || strncmp(c, "/*", 2) == 0 || strncmp(c, "??", 2) == 0)
            text_add(&safe, " ");
        c += length ? length : 1;
    }
    return text_take(&safe);
}

void add_comment_lines(struct text *out, const char *first, const char *rest, const char *words)
{
    char *safe = comment_text(words);
    text_add(out, first);
    size_t column = strlen(first);
    for (const char *word = safe + strspn(safe, " "); *word; word += strspn(word, " ")) {
        const size_t length = strcspn(word, " ");
        if (column + 1 + length > LINE_WIDTH - strlen(" */") && column > strlen(rest)) {
            text_format(out, "\n%s", rest);
            column = strlen(rest);
        }
        text_add(out, " ");
        text_add_bytes(out, word, length);
        column += 1 + length;
        word += length;
    }
    free(safe);
}

/* The length of the longest start of `code` that fits and ends at a place for a break, or else of the
 * shortest. */
static size_t find_break(const char *code, size_t room)
{
    size_t best = 0, i = 0;
    bool in_string = false;
    for (; code[i] && (i <= room || !best); i++) {
        if (in_string && code[i] == '\\')
            i++;
        else if (code[i] == '"')
            in_string = !in_string;
        else if (!in_string && i && code[i] == ' ' && strchr(",|&", code[i - 1]))
            best = i;
    }
    return best && (code[i] || i > room) ? best : i;
}

void add_code_line(struct text *out, unsigned depth, const char *code)
{
    for (size_t indent = (size_t)depth * INDENT_WIDTH; *code; indent = (size_t)(depth + 1) * INDENT_WIDTH) {
        const size_t length = find_break(code, LINE_WIDTH - indent);
        text_format(out, "%*s%.*s\n", (int)indent, "", (int)length, code);
        code += length + (code[length] == ' ');
    }
}

char *identifier_from(const char *name)
{
    struct text identifier = {0};
    bool follows_gap = false;
    for (const unsigned char *c = (const unsigned char *)name;
         *c && identifier.length < MAX_IDENTIFIER_LENGTH; c++) {
        if (*c > '~' || !isalnum(*c)) {
            follows_gap = true;
            continue;
        }
        if (!identifier.length && isdigit(*c))
            text_add(&identifier, "object_");
        else if (identifier.length && follows_gap)
            text_add(&identifier, "_");
        text_format(&identifier, "%c", tolower(*c));
        follows_gap = false;
    }
    if (!identifier.length)
        text_add(&identifier, "object");
    return text_take(&identifier);
}
