#include "layer/output/suppressions.h"

#include "layer/platform/language.h"
#include "layer/platform/text.h"
#include "layer/platform/wide_text.h"
#include "layer/rules/catalogue.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const char *const dc_finding_trait_names[DC_FINDING_TRAIT_COUNT] = {
    [DC_FINDING_CALL] = "call",     [DC_FINDING_OBJECT] = "object",     [DC_FINDING_EVENT] = "event",
    [DC_FINDING_MODULE] = "module", [DC_FINDING_FUNCTION] = "function", [DC_FINDING_CALLER] = "caller",
};

static const char spaces[] = " \t";

PRINTF_LIKE(2) static bool refuse(char why[DC_SUPPRESSION_ERROR_SIZE], const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why, DC_SUPPRESSION_ERROR_SIZE, format, arguments);
    va_end(arguments);
    return false;
}

/* Not tolower(), whose answer depends on the program's locale. */
static char lower_case(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static void make_lower_case(char *text)
{
    for (; *text; text++)
        *text = lower_case(*text);
}

static bool is_escape(const char *pattern)
{
    return pattern[0] == '\\' && pattern[1] && strchr("\\\"*", pattern[1]);
}

/* Unlike a rule's pattern, this must match all of the text, ignores letter case and has escapes. */
static bool value_matches(const char *pattern, const char *text)
{
    const char *after_star = NULL;
    const char *star_end = NULL;
    while (*pattern || *text) {
        const char *literal = pattern + is_escape(pattern);
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (*text && lower_case(*literal) == lower_case(*text)) {
            pattern = literal + 1;
            text++;
        } else if (after_star && *star_end) {
            pattern = after_star;
            text = ++star_end;
        } else {
            return false;
        }
    }
    return true;
}

/* A line that is being parsed. Its words are copied out one after another, each with a terminator. */
struct parser {
    const char *rest;
    char *words;
    char *why;
};

static char *take(struct parser *parser, size_t length)
{
    char *word = memcpy(parser->words, parser->rest, length);
    word[length] = '\0';
    parser->words += length + 1;
    parser->rest += length;
    return word;
}

static char skip_spaces(struct parser *parser)
{
    parser->rest += strspn(parser->rest, spaces);
    return *parser->rest;
}

/* NULL if the closing quote is missing. */
static const char *take_value(struct parser *parser)
{
    if (skip_spaces(parser) != '"')
        return take(parser, *parser->rest == '#' ? 0 : strcspn(parser->rest, spaces));
    const char *end = ++parser->rest;
    while (*end && *end != '"')
        end += 1 + is_escape(end);
    if (!*end)
        return NULL;
    const char *value = take(parser, (size_t)(end - parser->rest));
    parser->rest++;
    return value;
}

static bool set_max_sites(struct dc_suppression *suppression, const char *value, char *why)
{
    const size_t digits = strspn(value, "0123456789");
    if (!value[digits] && digits <= 9)
        suppression->max_sites = (unsigned)strtoul(value, NULL, 10);
    return suppression->max_sites > 0 ||
           refuse(why, "sites=%.40s is not a number from 1 to 999999999", value);
}

static bool parse_condition(struct parser *parser, struct dc_suppression *suppression)
{
    char *key = take(parser, strcspn(parser->rest, " \t="));
    if (skip_spaces(parser) != '=')
        return refuse(parser->why,
                      "\"%.60s\" is not of the form KEY=VALUE; a value with spaces needs double quotes", key);
    parser->rest++;
    make_lower_case(key);
    const char *value = take_value(parser);
    if (!value)
        return refuse(parser->why, "the value of %.60s has no closing quote", key);
    if (!*value)
        return refuse(parser->why, "%.60s has no value", key);
    if (strcmp(key, "sites") == 0)
        return set_max_sites(suppression, value, parser->why);

    enum dc_finding_trait trait = 0;
    while (trait < DC_FINDING_TRAIT_COUNT && strcmp(key, dc_finding_trait_names[trait]) != 0)
        trait++;
    if (trait == DC_FINDING_TRAIT_COUNT)
        return refuse(parser->why,
                      "\"%.60s\" is not one of call, object, event, module, function, caller and sites", key);
    if (trait == DC_FINDING_MODULE && strpbrk(value, "/\\"))
        return refuse(parser->why, "module takes the name of a file, without its folder");
    if (suppression->condition_count == DC_MAX_CONDITIONS)
        return refuse(parser->why, "the line has more than %d conditions", DC_MAX_CONDITIONS);
    suppression->conditions[suppression->condition_count++] = (struct dc_condition){trait, value};
    return true;
}

static bool parse_line(struct parser *parser, struct dc_suppression *suppression)
{
    const char *start = parser->rest;
    char *rule = take(parser, strcspn(parser->rest, spaces));
    make_lower_case(rule);
    suppression->rule = rule;
    if (rule[strspn(rule, "abcdefghijklmnopqrstuvwxyz0123456789.-_*")])
        return refuse(parser->why,
                      "the line must begin with a rule and a space, but it begins with \"%.60s\"", rule);

    const char *end = parser->rest;
    for (; skip_spaces(parser) && *parser->rest != '#'; end = parser->rest)
        if (!parse_condition(parser, suppression))
            return false;
    if (suppression->condition_count == 0 && !rule[strspn(rule, "*.")])
        return refuse(parser->why, "the line would suppress every finding; name a rule or add a condition");
    memcpy(suppression->text, start, (size_t)(end - start));
    return true;
}

/* The capacity is the next power of two, so it need not be stored. */
static bool make_room(struct dc_suppressions *list)
{
    if (list->count & (list->count - 1))
        return true;
    struct dc_suppression *items = realloc(list->items, (list->count ? 2 * list->count : 1) * sizeof(*items));
    if (items)
        list->items = items;
    return items != NULL;
}

bool dc_suppressions_add(struct dc_suppressions *list, const char *text, unsigned line,
                         char why[DC_SUPPRESSION_ERROR_SIZE])
{
    text += strspn(text, spaces);
    if (!*text || *text == '#')
        return true;
    const size_t length = strlen(text);
    if (length > DC_MAX_SUPPRESSION_LENGTH)
        return refuse(why, "the line is longer than the limit of %d bytes", DC_MAX_SUPPRESSION_LENGTH);
    if (list->count == DC_MAX_SUPPRESSIONS)
        return refuse(why, "there are more suppressions than the limit of %d", DC_MAX_SUPPRESSIONS);
    for (size_t i = 0, size; i < length; i += size) {
        uint32_t code;
        if (!(size = (size_t)dc_decode_utf8(text + i, &code)))
            return refuse(why, "byte 0x%02x is not UTF-8 text; save the file as UTF-8",
                          (unsigned char)text[i]);
    }

    /* The text, and then the words, each of which may need a byte more than it takes in the text. */
    struct dc_suppression suppression = {.text = calloc(3, length + 1), .line = line};
    bool ok = suppression.text && make_room(list);
    if (ok)
        ok = parse_line(&(struct parser){text, suppression.text + length + 1, why}, &suppression);
    else
        refuse(why, "out of memory");
    if (ok)
        list->items[list->count++] = suppression;
    else
        free(suppression.text);
    return ok;
}

bool dc_suppressions_read(struct dc_suppressions *list, const char *bytes, size_t count,
                          dc_bad_line_handler report_bad_line, void *listener)
{
    bool is_whole = false;
    char *text = dc_decode_file(bytes, count, &is_whole);
    if (!text || !is_whole) {
        report_bad_line(listener, 1,
                        text ? "the file is neither UTF-8 nor UTF-16 with a byte order mark; save it as UTF-8"
                             : "out of memory");
        free(text);
        return false;
    }
    bool all_are_good = true, goes_on = true;
    unsigned number = 1;
    for (char *line = text, *next; goes_on && *line; line = next, number++) {
        char *end = line + strcspn(line, "\r\n");
        next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        char why[DC_SUPPRESSION_ERROR_SIZE];
        if (!dc_suppressions_add(list, line, number, why)) {
            all_are_good = false;
            goes_on = report_bad_line(listener, number, why);
        }
    }
    free(text);
    return all_are_good;
}

void dc_suppressions_free(struct dc_suppressions *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i].text);
    free(list->items);
    *list = (struct dc_suppressions){0};
}

static bool condition_holds(const struct dc_condition *condition, const struct dc_finding_traits *finding)
{
    const struct dc_trait_values *values = &finding->values[condition->trait];
    for (size_t i = 0; i < values->count; i++) {
        const char *value = values->items[i];
        /* A call may be named without its interface. */
        const char *method = condition->trait == DC_FINDING_CALL ? strrchr(value, ':') : NULL;
        if (value_matches(condition->pattern, value) ||
            (method && value_matches(condition->pattern, method + 1)))
            return true;
    }
    return false;
}

bool dc_suppression_matches(const struct dc_suppression *suppression, const struct dc_finding_traits *finding)
{
    bool matches = dc_pattern_matches(suppression->rule, finding->rule);
    for (unsigned i = 0; matches && i < suppression->condition_count; i++)
        matches = condition_holds(&suppression->conditions[i], finding);
    return matches;
}

bool dc_suppression_tests(const struct dc_suppression *suppression, enum dc_finding_trait trait)
{
    for (unsigned i = 0; i < suppression->condition_count; i++)
        if (suppression->conditions[i].trait == trait)
            return true;
    return false;
}

bool dc_suppression_needs_check_log(const struct dc_suppression *suppression)
{
    return suppression->max_sites || dc_suppression_tests(suppression, DC_FINDING_FUNCTION) ||
           dc_suppression_tests(suppression, DC_FINDING_CALLER);
}

bool dc_suppression_names_a_rule(const struct dc_suppression *suppression)
{
    for (int rule = 0; rule < DC_RULE_COUNT; rule++)
        if (dc_pattern_matches(suppression->rule, dc_rule((enum dc_rule_id)rule)->id))
            return true;
    return false;
}
