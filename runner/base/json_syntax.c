#include "runner/base/json_syntax.h"

#include "runner/base/json.h"
#include "runner/base/names.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define WRONG_CASE "JSON spells these true, false and null, in lower case"
#define NOT_FINITE "JSON has no NaN or Infinity"

enum {
    JSON_WORD_COUNT = 3 /* true, false and null. */
};

static bool starts_with_any(const char *text, const char *const *starts)
{
    for (; *starts; starts++)
        if (strncasecmp(text, *starts, strlen(*starts)) == 0)
            return true;
    return false;
}

/* What people and programs write outside a string that JSON does not have. NULL for anything else. */
static const char *foreign_token_cause(const char *at)
{
    static const struct {
        const char *starts[6];
        const char *cause;
    } mistakes[] = {
        {{"//", "/*", "#"}, "JSON has no comments"},
        {{"'"}, "JSON strings take double quotes"},
        {{"\u201c", "\u201d", "\u201e", "\u2018", "\u2019"},
         "this is a curly quote; JSON strings take straight ones (\")"},
        {{"\u00a0", "\u202f", "\u200b", "\u3000", "\ufeff"},
         "this is a no-break or invisible space; JSON takes only plain spaces"},
        {{"\u2212", "\u2013"}, "this is a typographic dash; a negative number takes a plain minus (-)"},
        {{"```"}, "this is a Markdown code fence; remove it and the one at the end"},
        {{"0x"}, "JSON has no hexadecimal numbers; put this one in double quotes"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        if (starts_with_any(at, mistakes[i].starts))
            return mistakes[i].cause;
    return NULL;
}

bool has_bad_escape(const char *at)
{
    if (at[0] != '\\')
        return false;
    return at[1] == 'u' ? strspn(at + 2, "0123456789abcdefABCDEF") < 4
                        : !at[1] || !strchr("\"\\/bfnrt", at[1]);
}

/* Moves `*at` from a string's opening quote past its closing one, or else to the mistake in it. */
static const char *string_cause(const char **at)
{
    const char *curly = NULL;
    const char *escaped_quote = NULL;
    for (++*at; **at && **at != '"' && **at != '\n'; ++*at) {
        if (starts_with_any(*at, (const char *const[]){"\u201c", "\u201d", NULL}))
            curly = *at;
        if (**at != '\\')
            continue;
        if (has_bad_escape(*at))
            return "a backslash in a JSON string must be doubled (\\\\); in a path, / works too";
        escaped_quote = (*at)[1] == '"' ? *at : escaped_quote;
        ++*at;
    }
    const bool is_closed = **at == '"';
    const char *next = is_closed ? *at + 1 + strspn(*at + 1, " \t\r\n") : NULL;
    /* A string that lost its closing quote runs on to the end of the line, or to the next opening quote. */
    if ((!next || !strchr(",:]}\"", *next)) && (curly || escaped_quote)) {
        *at = curly ? curly : escaped_quote;
        return curly ? foreign_token_cause(curly)
                     : "this backslash keeps the quote from ending the string; double it (\\\\)";
    }
    if (**at == '\n')
        return "the string has no closing quote on its line";
    *at += is_closed;
    return NULL;
}

/* Moves `*at` past a run of letters, or else leaves it at the mistake. */
static const char *word_cause(const char **at)
{
    static const struct {
        const char *word;
        const char *cause;
    } words[] = {
        {"true", WRONG_CASE}, {"false", WRONG_CASE}, {"null", WRONG_CASE},     {"None", WRONG_CASE},
        {"NaN", NOT_FINITE},  {"inf", NOT_FINITE},   {"Infinity", NOT_FINITE},
    };
    const char *word = *at + (**at == '-');
    size_t length = 0;
    while (isalpha((unsigned char)word[length]))
        length++;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (length != strlen(words[i].word) || strncasecmp(word, words[i].word, length) != 0)
            continue;
        if (i >= JSON_WORD_COUNT || strncmp(word, words[i].word, length) != 0)
            return words[i].cause;
        *at = word + length;
        return NULL;
    }
    return "a key or a word needs double quotes";
}

/* Moves `*at` past one token or character, or else to the mistake in it. */
static const char *token_cause(const char **at)
{
    if (**at == '"')
        return string_cause(at);
    if (isalpha((unsigned char)(*at)[**at == '-']))
        return word_cause(at);
    if (**at == ',' && strspn(*at + 1 + strspn(*at + 1, " \t\r\n"), "]}") > 0)
        return "JSON allows no comma before a closing bracket";
    const char *cause = foreign_token_cause(*at);
    if (!cause)
        *at += isdigit((unsigned char)**at) ? strspn(*at, "0123456789.eE+-") : 1;
    return cause;
}

/* The first known mistake up to `*place`, where cJSON gave up. Moves `*place` to it. NULL if there is none.
 */
static const char *known_mistake(const char *text, const char **place)
{
    for (const char *at = without_prefix(text, "\ufeff"); *at && at <= *place;) {
        const char *cause = token_cause(&at);
        if (cause) {
            *place = at;
            return cause;
        }
    }
    return NULL;
}

static const char *syntax_cause(const char *text, const char **place)
{
    const char *known = known_mistake(text, place);
    if (known)
        return known;
    if (!**place)
        return text[strspn(text, " \t\r\n")] ? "the file ends before its JSON does" : "the file is empty";
    return "not valid JSON; is a comma, colon, quote or bracket missing or extra?";
}

void explain_json_syntax(const char *path, const char *text, const char *stop, struct error *error)
{
    const char *cause = syntax_cause(text, &stop);
    int line = 1;
    int column = 1;
    int depth = 0;
    for (const char *at = text; at < stop; at++) {
        line += *at == '\n';
        /* Editors count characters, so UTF-8's continuation bytes add nothing. */
        column = *at == '\n' ? 1 : column + ((*at & 0xc0) != 0x80);
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
    }
    if (depth >= CJSON_NESTING_LIMIT)
        set_error(error, "%s:%d: nested deeper than the limit of %d", path, line, MAX_JSON_DEPTH);
    else
        set_error(error, "%s:%d:%d: %s", path, line, column, cause);
}
