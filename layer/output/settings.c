#include "layer/output/settings.h"

#include "layer/output/environment.h"
#include "layer/platform/language.h"
#include "layer/platform/system.h"
#include "layer/platform/text.h"
#include "layer/rules/facts.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DEFAULT_REPEAT_LIMIT = 5,
    MAX_PATTERN_LENGTH = 127
};

static const struct dc_constant modes[] = {
    {"report", D3DCONFORM_MODE_REPORT}, {"enforce", D3DCONFORM_MODE_ENFORCE}, {0}};

static const struct dc_constant switches[] = {
    {"0", false}, {"1", true}, {"false", false}, {"true", true}, {"off", false}, {"on", true}, {0}};

static const struct dc_constant breaks[] = {{"0", false},   {"1", true},  {"false", false}, {"true", true},
                                            {"off", false}, {"on", true}, {"error", true},  {0}};

static const struct dc_constant portability_levels[] = {DC_FEATURE_LEVEL_NAMES, {"none", 0}, {0}};

struct reader {
    struct dc_settings *settings;
    dc_bad_setting_handler report_bad_setting;
    void *listener;
};

/* Letter case does not count, and 11.0 is 11_0. */
static bool is_word(const char *text, const char *word)
{
    while (*word && (*text == '.' ? '_' : tolower((unsigned char)*text)) == *word) {
        text++;
        word++;
    }
    return !*text && !*word;
}

static unsigned read_choice(const struct reader *reader, const char *name, const struct dc_constant *choices,
                            unsigned otherwise)
{
    char *value = dc_setting(name);
    if (!value)
        return otherwise;

    char expected[128] = "one of";
    const struct dc_constant *choice = choices;
    for (; choice->name && !is_word(value, choice->name); choice++) {
        const size_t used = strlen(expected);
        snprintf(expected + used, sizeof(expected) - used, "%s %s", choice == choices ? "" : ",",
                 choice->name);
    }
    if (!choice->name)
        reader->report_bad_setting(reader->listener, name, value, expected);
    free(value);
    return choice->name ? (unsigned)choice->value : otherwise;
}

/* Returns `value`, or the default of 0 if it is none of `choices`. */
static unsigned check_option(const struct reader *reader, const char *name, const struct dc_constant *choices,
                             unsigned value, const char *expected)
{
    for (const struct dc_constant *choice = choices; choice->name; choice++)
        if (choice->value == value)
            return value;
    char text[16];
    snprintf(text, sizeof(text), "%#x", value);
    reader->report_bad_setting(reader->listener, name, text, expected);
    return 0;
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
        reader->report_bad_setting(reader->listener, name, value, "a number from 1 to 999999999, or all");
    free(value);
}

static void mute_rules(const struct reader *reader, const char *name, const char *patterns)
{
    static const char separators[] = ",;\" \t\r\n";
    for (patterns += strspn(patterns, separators); *patterns; patterns += strspn(patterns, separators)) {
        const size_t length = strcspn(patterns, separators);
        char pattern[MAX_PATTERN_LENGTH + 1] = {0};
        memcpy(pattern, patterns, length < MAX_PATTERN_LENGTH ? length : MAX_PATTERN_LENGTH);
        char lower_case[sizeof(pattern)];
        for (size_t i = 0; i < sizeof(pattern); i++)
            lower_case[i] = (char)tolower((unsigned char)pattern[i]);
        patterns += length;

        bool any = false;
        for (int rule = 0; rule < DC_RULE_COUNT; rule++)
            if (dc_pattern_matches(lower_case, dc_rule((enum dc_rule_id)rule)->id))
                any = reader->settings->muted[rule] = true;
        char *list = reader->settings->mute_patterns;
        const size_t used = strlen(list);
        if (any)
            snprintf(list + used, sizeof(reader->settings->mute_patterns) - used, "%s%s", used ? "," : "",
                     pattern);
        else
            reader->report_bad_setting(reader->listener, name, pattern,
                                       "a rule that `d3dconform rules` lists");
    }
}

void dc_read_settings(struct dc_settings *settings, dc_bad_setting_handler report_bad_setting, void *listener)
{
    const struct reader reader = {settings, report_bad_setting, listener};
    struct d3dconform_options *options = &settings->options;
    const unsigned mode =
        check_option(&reader, "d3dconform_options.mode", modes, options->mode, "a d3dconform_mode");
    options->mode = (enum d3dconform_mode)read_choice(&reader, "D3DCONFORM_MODE", modes, mode);
    const unsigned feature_level =
        check_option(&reader, "d3dconform_options.portability_level", portability_levels,
                     options->portability_level, "a D3D_FEATURE_LEVEL");
    options->portability_level = read_choice(&reader, "D3DCONFORM_LEVEL", portability_levels, feature_level);
    options->quiet = read_choice(&reader, "D3DCONFORM_QUIET", switches, options->quiet);
    options->break_on_error = read_choice(&reader, "D3DCONFORM_BREAK", breaks, options->break_on_error);

    if (options->repeat_limit == 0)
        options->repeat_limit = DEFAULT_REPEAT_LIMIT;
    read_repeat_limit(&reader, &options->repeat_limit);

    const unsigned least =
        check_option(&reader, "d3dconform_options.least_severity", dc_severity_constants.items,
                     options->least_severity, "a d3dconform_severity");
    options->least_severity = (enum d3dconform_severity)read_choice(&reader, "D3DCONFORM_SEVERITY",
                                                                    dc_severity_constants.items, least);
    for (int rule = 0; rule < DC_RULE_COUNT; rule++)
        settings->muted[rule] = dc_rule((enum dc_rule_id)rule)->severity < options->least_severity;

    char *patterns = dc_setting("D3DCONFORM_MUTE");
    if (patterns)
        mute_rules(&reader, "D3DCONFORM_MUTE", patterns);
    else if (options->mute)
        mute_rules(&reader, "d3dconform_options.mute", options->mute);
    free(patterns);
}

bool dc_mutes_every_error(const struct dc_settings *settings, bool is_d3d11)
{
    for (int id = 0; id < DC_RULE_COUNT; id++) {
        const struct dc_rule *rule = dc_rule((enum dc_rule_id)id);
        const bool is_for_d3d11 =
            !dc_pattern_matches("d3d12", rule->id) && !dc_pattern_matches("minmip", rule->id);
        if (is_for_d3d11 == is_d3d11 && rule->severity == D3DCONFORM_SEVERITY_ERROR &&
            rule->checked_by != DC_CHECKED_BY_CASES && !settings->muted[id])
            return false;
    }
    return true;
}
