#include "runner/schedule/output_filter.h"

#include "runner/base/encoding.h"
#include "runner/base/memory.h"

#include <pcre2.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_QUOTED_LINE = 2000,
    MAX_QUOTED_PART = 100,
    /* How much of a line that is too long to quote comes before the match. */
    CONTEXT_BYTES = 200
};

struct output_filter {
    pcre2_code **expressions;
    size_t count;
    pcre2_match_data *match_data;
    struct output_match device_match;
};

void output_match_free(struct output_match *match)
{
    free(match->line);
    free(match->part);
    *match = (struct output_match){0};
}

static bool add_expression(struct output_filter *filter, const char *expression, struct error *error)
{
    if (!*expression)
        return set_error(error,
                         "--fail-on-output needs a regular expression; to match any output, give \".\"");
    int problem = 0;
    PCRE2_SIZE place = 0;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)expression, PCRE2_ZERO_TERMINATED,
                                     PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C, &problem, &place, NULL);
    if (!code) {
        PCRE2_UCHAR message[256];
        pcre2_get_error_message(problem, message, sizeof(message));
        return set_error(error, "--fail-on-output \"%.300s\" is not a regular expression: %s, at offset %zu",
                         expression, (const char *)message, (size_t)place);
    }
    *APPEND(filter->expressions, filter->count) = code;
    return true;
}

struct output_filter *output_filter_create(const char *const *expressions, size_t count, struct error *error)
{
    struct output_filter *filter = allocate(1, sizeof(*filter));
    filter->match_data = exit_if_null(pcre2_match_data_create(1, NULL));
    for (size_t i = 0; i < count; i++) {
        if (!add_expression(filter, expressions[i], error)) {
            output_filter_free(filter);
            return NULL;
        }
    }
    return filter;
}

void output_filter_free(struct output_filter *filter)
{
    if (!filter)
        return;
    for (size_t i = 0; i < filter->count; i++)
        pcre2_code_free(filter->expressions[i]);
    free(filter->expressions);
    pcre2_match_data_free(filter->match_data);
    output_match_free(&filter->device_match);
    free(filter);
}

static char *quote(const char *text, size_t length, size_t max_length)
{
    const size_t kept = valid_text_length(text, length < max_length ? length : max_length);
    return format_string("%.*s%s", (int)kept, text, kept < length ? "..." : "");
}

/* `match_start` is an offset in the line. */
static char *quote_line(const char *line, size_t match_start)
{
    if (match_start > MAX_QUOTED_LINE - CONTEXT_BYTES)
        line += valid_text_length(line, match_start - CONTEXT_BYTES);
    return quote(line, strlen(line), MAX_QUOTED_LINE);
}

struct output_match output_filter_match(const struct output_filter *filter, const char *line)
{
    for (size_t i = 0; i < filter->count; i++) {
        const int found = pcre2_match(filter->expressions[i], (PCRE2_SPTR)line, PCRE2_ZERO_TERMINATED, 0, 0,
                                      filter->match_data, NULL);
        if (found == PCRE2_ERROR_NOMATCH)
            continue;
        /* A line on which PCRE2 gives up must not pass for a clean one. */
        if (found < 0)
            return (struct output_match){quote_line(line, 0),
                                         copy_string("a line too hard for the expression")};
        const PCRE2_SIZE *span = pcre2_get_ovector_pointer(filter->match_data);
        return (struct output_match){quote_line(line, span[0]),
                                     quote(line + span[0], span[1] - span[0], MAX_QUOTED_PART)};
    }
    return (struct output_match){0};
}

static void add_divergence(struct case_result *result, struct output_match *match, unsigned step,
                           const char *call, bool only_warns)
{
    const enum status outcome = only_warns ? STATUS_WARN : STATUS_FAIL;
    if (result->outcome == STATUS_SKIP) {
        free(result->reason);
        result->reason = NULL;
        result->offers_more = false;
    }
    if (outcome > result->outcome)
        result->outcome = result->status = outcome;
    const struct dc_rule *rule = dc_rule(DC_RULE_API_DRIVER_OUTPUT);
    *APPEND(result->divergences, result->divergence_count) = (struct divergence){
        .side = SIDE_DEVICE,
        .only_warns = only_warns,
        .impact = IMPACT_ANSWER,
        .step = step,
        .call = copy_string(call),
        .rule = copy_string(rule->id),
        .basis = rule->basis,
        .cause = format_string("the driver prints \"%s\"", match->part),
        .expected = copy_string("no output that matches --fail-on-output"),
        .actual = copy_string(match->line),
    };
    output_match_free(match);
}

void blame_case_for_output(struct case_result *result, struct output_match *match, unsigned step,
                           bool only_warns)
{
    add_divergence(result, match, step, "this step, an earlier one, or the release of the case's objects",
                   only_warns);
}

void output_filter_note_device_match(struct output_filter *filter, struct output_match *match)
{
    if (filter->device_match.line) {
        output_match_free(match);
        return;
    }
    filter->device_match = *match;
    *match = (struct output_match){0};
}

void blame_devices_for_output(struct output_filter *filter, struct case_result *release)
{
    if (filter->device_match.line && release->outcome < STATUS_CRASH)
        add_divergence(release, &filter->device_match, 1, "the creation or release of a device", false);
}

bool result_has_output_match(const struct case_result *result)
{
    /* The match is judged after all steps. */
    return result->divergence_count > 0 && strcmp(result->divergences[result->divergence_count - 1].rule,
                                                  dc_rule(DC_RULE_API_DRIVER_OUTPUT)->id) == 0;
}
