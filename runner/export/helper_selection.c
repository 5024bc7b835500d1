#include "runner/export/helper_selection.h"

#include "runner/base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

extern const unsigned char export_helpers[]; /* From helpers.cmake. */

struct token {
    const char *start;
    size_t length;
    bool is_tag;    /* It follows `struct` or `enum`. */
    bool is_member; /* It follows a dot or an arrow. */
};

struct helper_name {
    struct token token;
    size_t declaration;
};

struct declaration {
    const char *start, *end;
    size_t *uses; /* Indices of earlier declarations. */
    size_t use_count;
};

/* Made on first use, and kept. */
static struct {
    struct declaration *declarations;
    size_t count;
    struct helper_name *names;
    size_t name_count;
} helpers;

static bool token_is(const struct token *token, const char *text)
{
    return token->length == strlen(text) && memcmp(token->start, text, token->length) == 0;
}

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* Skips spaces and comments. At the end of the text, the token is empty. */
static struct token next_token(const struct token *previous)
{
    const char *start = previous->start + previous->length;
    for (start += strspn(start, " \n\\"); strncmp(start, "/*", 2) == 0; start += strspn(start, " \n\\"))
        start = strstr(start + 2, "*/") + 2;

    const char *end = start + (*start != '\0');
    if (*start == '"') {
        while (*end != '"')
            end += *end == '\\' ? 2 : 1;
        end++;
    } else if (strncmp(start, "->", 2) == 0) {
        end++;
    } else {
        while (is_word_character(*start) && is_word_character(*end))
            end++;
    }
    return (struct token){start, (size_t)(end - start),
                          token_is(previous, "struct") || token_is(previous, "enum"),
                          token_is(previous, ".") || token_is(previous, "->")};
}

static struct token first_token(const char *code)
{
    return next_token(&(struct token){.start = code});
}

static const struct helper_name *find_name(const struct token *token)
{
    for (size_t i = 0; i < helpers.name_count && !token->is_member; i++) {
        const struct token *name = &helpers.names[i].token;
        if (name->length == token->length && name->is_tag == token->is_tag &&
            memcmp(name->start, token->start, token->length) == 0)
            return &helpers.names[i];
    }
    return NULL;
}

static void add_name(struct token token)
{
    *APPEND(helpers.names, helpers.name_count) = (struct helper_name){token, helpers.count - 1};
}

static const char *next_line(const char *text)
{
    return strchr(text, '\n') + 1;
}

/* The start of the line after a declaration or a directive. */
static const char *declaration_end(struct token token)
{
    if (token_is(&token, "#")) {
        const char *end = next_line(token.start);
        while (end[-2] == '\\')
            end = next_line(end);
        return end;
    }
    for (int depth = 0;; token = next_token(&token)) {
        depth += token_is(&token, "{") - token_is(&token, "}");
        if (depth == 0 && (token_is(&token, ";") || (token_is(&token, "}") && token.start[1] == '\n')))
            return next_line(token.start);
    }
}

/* The name that a declaration gives comes just before its first bracket, `=` or `;`. */
static void add_names(struct token token, const char *end)
{
    if (token_is(&token, "#")) {
        token = next_token(&token);
        add_name(next_token(&token));
        return;
    }
    const bool is_enum = token_is(&token, "enum");
    struct token next = next_token(&token);
    for (; !strchr("([{=;", *next.start); next = next_token(&next))
        token = next;
    if (!token_is(&token, "enum"))
        add_name(token);
    for (; is_enum && next.start < end; next = next_token(&next))
        if (token_is(&next, "{") || token_is(&next, ","))
            add_name(next_token(&next));
}

/* Includes and their guards are left out. */
static bool is_declaration(const struct token *first)
{
    return !token_is(first, "#") || (strncmp(first->start, "#define ", strlen("#define ")) == 0 &&
                                     strncmp(next_line(first->start) - 3, "_H", 2) != 0);
}

static void read_helpers(void)
{
    const char *start = (const char *)export_helpers;
    for (struct token token = first_token(start); token.length; token = first_token(start)) {
        const char *end = declaration_end(token);
        if (is_declaration(&token)) {
            struct declaration *declaration = APPEND(helpers.declarations, helpers.count);
            *declaration = (struct declaration){.start = start, .end = end};
            for (struct token use = token; use.start < end; use = next_token(&use)) {
                const struct helper_name *name = find_name(&use);
                if (name)
                    *APPEND(declaration->uses, declaration->use_count) = name->declaration;
            }
            add_names(token, end);
        }
        start = end;
    }
}

void add_helpers_of(struct text *out, const char *code)
{
    if (!helpers.count)
        read_helpers();
    bool *is_needed = allocate(helpers.count, sizeof(*is_needed));
    for (struct token token = first_token(code); token.length; token = next_token(&token)) {
        const struct helper_name *name = find_name(&token);
        if (name)
            is_needed[name->declaration] = true;
    }
    for (size_t i = helpers.count; i-- > 0;)
        for (size_t use = 0; is_needed[i] && use < helpers.declarations[i].use_count; use++)
            is_needed[helpers.declarations[i].uses[use]] = true;

    for (size_t i = 0; i < helpers.count; i++) {
        const struct declaration *declaration = &helpers.declarations[i];
        if (is_needed[i])
            text_add_bytes(out, declaration->start, (size_t)(declaration->end - declaration->start));
    }
    free(is_needed);
}

bool is_helper_name(const char *identifier)
{
    if (!helpers.count)
        read_helpers();
    return find_name(&(struct token){.start = identifier, .length = strlen(identifier)});
}
