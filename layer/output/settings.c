#include "layer/output/settings.h"

#include "layer/platform/language.h"
#include "layer/platform/system.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DEFAULT_REPEAT_LIMIT = 5,
    LONGEST_PATTERN = 127
};

/* A list ends with the entry that has no word. */
struct choice {
    const char *word;
    unsigned value;
};

static const struct choice modes[] = {
    {"report", D3DCONFORM_MODE_REPORT}, {"enforce", D3DCONFORM_MODE_ENFORCE}, {0}};

static const struct choice severities[] = {{"info", D3DCONFORM_SEVERITY_INFO},
                                           {"warning", D3DCONFORM_SEVERITY_WARNING},
                                           {"error", D3DCONFORM_SEVERITY_ERROR},
                                           {0}};

static const struct choice switches[] = {
    {"0", false}, {"1", true}, {"false", false}, {"true", true}, {"off", false}, {"on", true}, {0}};

static const struct choice breaks[] = {{"0", false},   {"1", true},  {"false", false}, {"true", true},
                                       {"off", false}, {"on", true}, {"error", true},  {0}};

static const struct choice levels[] = {
    {"9_1", D3D_FEATURE_LEVEL_9_1},
    {"9_2", D3D_FEATURE_LEVEL_9_2},
    {"9_3", D3D_FEATURE_LEVEL_9_3},
    {"10_0", D3D_FEATURE_LEVEL_10_0},
    {"10_1", D3D_FEATURE_LEVEL_10_1},
    {"11_0", D3D_FEATURE_LEVEL_11_0},
    {"11_1", D3D_FEATURE_LEVEL_11_1},
    {"12_0", D3D_FEATURE_LEVEL_12_0},
    {"12_1", D3D_FEATURE_LEVEL_12_1},
    {"none", 0},
    {0},
};

struct reader {
    struct dc_settings *settings;
    dc_complaint complain;
    void *listener;
};

char *dc_setting(const char *name)
{
    char *value = dc_environment(name);
    if (!value)
        return NULL;
    /* `set NAME="value" && game` leaves the quotes and a space, and a script with CRLF a carriage return. */
    static const char padding[] = "\" \t\r\n";
    const char *start = value + strspn(value, padding);
    size_t length = strlen(start);
    while (length > 0 && strchr(padding, start[length - 1]))
        length--;
    memmove(value, start, length);
    value[length] = '\0';
    if (length > 0)
        return value;
    free(value);
    return NULL;
}

/* Letter case does not count, and 11.0 is 11_0. */
static bool is_word(const char *text, const char *word)
{
    while (*word && (*text == '.' ? '_' : tolower((unsigned char)*text)) == *word) {
        text++;
        word++;
    }
    return !*text && !*word;
}

static unsigned read_choice(const struct reader *reader, const char *name, const struct choice *choices,
                            unsigned otherwise)
{
    char *value = dc_setting(name);
    if (!value)
        return otherwise;

    char expected[128] = "one of";
    const struct choice *choice = choices;
    for (; choice->word && !is_word(value, choice->word); choice++) {
        const size_t used = strlen(expected);
        snprintf(expected + used, sizeof(expected) - used, "%s %s", choice == choices ? "" : ",",
                 choice->word);
    }
    if (!choice->word)
        reader->complain(reader->listener, name, value, expected);
    free(value);
    return choice->word ? choice->value : otherwise;
}

static void check_level_option(const struct reader *reader, unsigned *level)
{
    for (const struct choice *choice = levels; choice->word; choice++)
        if (choice->value == *level)
            return;
    char value[16];
    snprintf(value, sizeof(value), "%#x", *level);
    reader->complain(reader->listener, "d3dconform_options.portability_level", value, "a D3D_FEATURE_LEVEL");
    *level = 0;
}

static void read_repeat_limit(const struct reader *reader, unsigned *limit)
{
    static const char name[] = "D3DCONFORM_REPEATS";
    char *value = dc_setting(name);
    if (!value)
        return;
    const size_t digits = strspn(value, "0123456789");
    if (is_word(value, "all"))
        *limit = D3DCONFORM_NO_LIMIT;
    else if (!value[digits] && digits <= 9 && strtoul(value, NULL, 10) > 0)
        *limit = (unsigned)strtoul(value, NULL, 10);
    else
        reader->complain(reader->listener, name, value, "a number from 1 to 999999999, or all");
    free(value);
}

/* `*` stands for any text, and a family's name for all of its rules. */
static bool matches(const char *pattern, const char *id)
{
    const char *after_star = NULL;
    const char *star_end = NULL;
    while (*id && (*pattern || *id != '.')) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = id;
        } else if (tolower((unsigned char)*pattern) == *id) {
            pattern++;
            id++;
        } else if (after_star) {
            pattern = after_star;
            id = ++star_end;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

static void mute_rules(const struct reader *reader, const char *name, const char *patterns)
{
    static const char separators[] = ",;\" \t\r\n";
    for (patterns += strspn(patterns, separators); *patterns; patterns += strspn(patterns, separators)) {
        const size_t length = strcspn(patterns, separators);
        char pattern[LONGEST_PATTERN + 1] = {0};
        memcpy(pattern, patterns, length < LONGEST_PATTERN ? length : LONGEST_PATTERN);
        patterns += length;

        bool any = false;
        for (int rule = 0; rule < DC_RULE_COUNT; rule++)
            if (matches(pattern, dc_rule((enum dc_rule_id)rule)->id))
                any = reader->settings->muted[rule] = true;
        if (!any)
            reader->complain(reader->listener, name, pattern, "a rule that `d3dconform rules` lists");
    }
}

void dc_read_settings(struct dc_settings *settings, dc_complaint complain, void *listener)
{
    const struct reader reader = {settings, complain, listener};
    struct d3dconform_options *options = &settings->options;
    options->mode = (enum d3dconform_mode)read_choice(&reader, "D3DCONFORM_MODE", modes, options->mode);
    check_level_option(&reader, &options->portability_level);
    options->portability_level = read_choice(&reader, "D3DCONFORM_LEVEL", levels, options->portability_level);
    options->quiet = read_choice(&reader, "D3DCONFORM_QUIET", switches, options->quiet);
    options->break_on_error = read_choice(&reader, "D3DCONFORM_BREAK", breaks, options->break_on_error);

    if (options->repeat_limit == 0)
        options->repeat_limit = DEFAULT_REPEAT_LIMIT;
    read_repeat_limit(&reader, &options->repeat_limit);

    const unsigned least = read_choice(&reader, "D3DCONFORM_SEVERITY", severities, options->least_severity);
    for (int rule = 0; rule < DC_RULE_COUNT; rule++)
        settings->muted[rule] = (unsigned)dc_rule((enum dc_rule_id)rule)->severity < least;

    char *patterns = dc_setting("D3DCONFORM_MUTE");
    if (patterns)
        mute_rules(&reader, "D3DCONFORM_MUTE", patterns);
    else if (options->mute)
        mute_rules(&reader, "d3dconform_options.mute", options->mute);
    free(patterns);
}
