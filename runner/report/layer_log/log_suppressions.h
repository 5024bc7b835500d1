/* The suppressions that apply to a layer log: those of the user's file, and those that the layer copied to
 * it. */
#ifndef RUNNER_REPORT_LAYER_LOG_LOG_SUPPRESSIONS_H
#define RUNNER_REPORT_LAYER_LOG_LOG_SUPPRESSIONS_H

#include "layer/output/suppressions.h"
#include "runner/report/layer_log/logged_finding.h"
#include "runner/report/layer_log/text_index.h"

struct log_suppression {
    struct dc_suppressions parsed; /* It has one item. */
    char *place;                   /* "FILE:LINE". */
    uint64_t count;                /* Of the findings that it suppressed, here or in the layer. */
    bool has_matched;              /* Perhaps only findings that an earlier line suppressed. */
    size_t site_count; /* Set only if it exceeds the line's `sites`, so that the line does not apply. */
};

/* Starts as {0}. Lines with the same text count as one. */
struct log_suppressions {
    struct log_suppression *items;
    size_t count;
    struct text_index by_text;
    uint64_t denied; /* Findings that the programs' info queue filters suppressed. */
};

/* The entry for a line, which is added if it is new. NULL if the line is bad. */
struct log_suppression *add_log_suppression(struct log_suppressions *list, const char *text,
                                            const char *place, struct error *error);

/* Fails at the first bad line. */
bool read_suppression_file(struct log_suppressions *list, const char *path, struct error *error);

/* How many places in the source have findings that the line's conditions match. */
size_t count_matching_sites(const struct dc_suppression *suppression, const struct logged_finding *findings,
                            size_t count);

/* Sets `suppressed_by` in each finding that lacks it and matches. The findings must have their frames. */
void apply_suppression(struct log_suppression *suppression, struct logged_finding *findings, size_t count);

void log_suppressions_free(struct log_suppressions *list);

#endif
