/* --fail-on-output: finds the lines of a driver's output that the user counts as failures. */
#ifndef RUNNER_SCHEDULE_OUTPUT_FILTER_H
#define RUNNER_SCHEDULE_OUTPUT_FILTER_H

#include "runner/base/text.h"
#include "runner/judge/result.h"

struct output_filter;

/* Both are NULL if no line has matched. */
struct output_match {
    char *line;
    char *part; /* What the expression matched. */
};

void output_match_free(struct output_match *match);

/* A line matches if any of the expressions does. NULL on failure. */
struct output_filter *output_filter_create(const char *const *expressions, size_t count, struct error *error);

/* NULL is allowed. */
void output_filter_free(struct output_filter *filter);

/* `line` is valid UTF-8. */
struct output_match output_filter_match(const struct output_filter *filter, const char *line);

/* Adds a divergence for the match to a case whose last step was `step`, and frees the match. */
void blame_case_for_output(struct case_result *result, struct output_match *match, unsigned step,
                           bool only_warns);

/* The filter remembers the first match that belongs to no case. This frees the match. */
void output_filter_note_device_match(struct output_filter *filter, struct output_match *match);

/* Makes the result of releasing the devices Fail if there was such a match, and nothing worse happened. */
void blame_devices_for_output(struct output_filter *filter, struct case_result *release);

/* Whether one of the result's divergences is a match. */
bool result_has_output_match(const struct case_result *result);

#endif
