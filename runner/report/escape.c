#include "runner/report/escape.h"

#include "runner/base/encoding.h"
#include "runner/base/json_text.h"
#include "runner/base/memory.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    ASCII_COUNT = 128
};

/* Paths and drivers' strings can be any bytes. Only the text from `start` on is checked. */
static void replace_invalid_utf8(struct text *text, size_t start)
{
    while (start < text->length) {
        start += valid_text_length(text->chars + start, text->length - start);
        if (start < text->length)
            text->chars[start] = '?';
    }
}

/* The length of a character that must not be shown: C0, DEL, C1, and the two that XML forbids. Or 0. */
static size_t control_length(const unsigned char *at)
{
    if (at[0] < ' ' || at[0] == 0x7f)
        return 1;
    if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] <= 0x9f)
        return 2;
    return at[0] == 0xef && at[1] == 0xbf && at[2] >= 0xbe ? 3 : 0;
}

/* Markdown reads an underscore inside a word as itself, and constants are full of them. */
static bool is_inner_underscore(const char *string, const char *at)
{
    return *at == '_' && at > string && isalnum((unsigned char)at[-1]) && isalnum((unsigned char)at[1]);
}

static void add_escaped(struct text *text, const char *string, const char *const escapes[ASCII_COUNT])
{
    const size_t start = text->length;
    text_add(text, "");
    for (const char *at = string; *at; at++) {
        const unsigned char byte = (unsigned char)*at;
        const size_t control = control_length((const unsigned char *)at);
        if (byte < ASCII_COUNT && escapes[byte] && !is_inner_underscore(string, at)) {
            text_add(text, escapes[byte]);
        } else if (control) {
            for (size_t i = 0; i < control; i++)
                text_format(text, "\\x%02x", (unsigned char)at[i]);
            at += control - 1;
        } else {
            text_add_char(text, *at);
        }
    }
    replace_invalid_utf8(text, start);
}

void add_for_terminal(struct text *text, const char *string)
{
    static const char *const none[ASCII_COUNT] = {0};
    add_escaped(text, string, none);
}

void add_for_xml(struct text *text, const char *string)
{
    static const char *const escapes[ASCII_COUNT] = {
        ['\n'] = "&#10;", ['"'] = "&quot;", ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;",
    };
    add_escaped(text, string, escapes);
}

void add_for_markdown(struct text *text, const char *string)
{
    static const char *const escapes[ASCII_COUNT] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['\\'] = "\\\\", ['`'] = "\\`", ['*'] = "\\*",
        ['_'] = "\\_",   ['['] = "\\[",  [']'] = "\\]",  ['|'] = "\\|",   ['~'] = "\\~", ['$'] = "\\$",
    };
    add_escaped(text, string, escapes);
}

void add_json(struct text *text, const cJSON *json)
{
    const size_t start = text->length;
    text_add_json(text, json);
    const char *bracket = strchr(text->chars + start, '<');
    if (bracket) {
        char *rest = copy_string(bracket);
        text->length = (size_t)(bracket - text->chars);
        for (const char *at = rest; *at; at++) {
            if (*at == '<')
                text_add(text, "\\u003c");
            else
                text_add_char(text, *at);
        }
        free(rest);
    }
    replace_invalid_utf8(text, start);
}

void add_for_shell(struct text *text, const char *argument)
{
#ifdef _WIN32
    static const char plain[] = "_./:-\\", quote = '"', quoted_quote[] = "\\\"";
#else
    static const char plain[] = "_./:-=+,@%", quote = '\'', quoted_quote[] = "'\\''";
#endif
    const char *at = argument;
    while (*at && (isalnum((unsigned char)*at) || strchr(plain, *at)))
        at++;
    if (*argument && !*at) {
        text_add(text, argument);
        return;
    }
    text_add_bytes(text, &quote, 1);
    for (at = argument; *at; at++) {
        if (*at == quote)
            text_add(text, quoted_quote);
        else
            text_add_char(text, *at);
    }
    /* On Windows a backslash would escape the closing quote. */
    while (quote == '"' && at > argument && *--at == '\\')
        text_add(text, "\\");
    text_add_bytes(text, &quote, 1);
}

char *shell_command(const char *prefix, const char *const *arguments)
{
    struct text command = {0};
    text_add(&command, prefix ? prefix : "");
    for (const char *const *argument = arguments; *argument; argument++) {
        text_add(&command, argument > arguments ? " " : "");
        add_for_shell(&command, *argument);
    }
    return text_take(&command);
}
