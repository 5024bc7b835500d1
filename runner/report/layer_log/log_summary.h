/* What check-log makes of a layer log, as text and as JUnit XML. */
#ifndef RUNNER_REPORT_LAYER_LOG_LOG_SUMMARY_H
#define RUNNER_REPORT_LAYER_LOG_LOG_SUMMARY_H

#include "runner/report/layer_log/layer_log.h"
#include "runner/report/terminal/page.h"

/* The findings of one rule at one call site, which are all suppressed or all not. */
struct finding_group {
    const struct logged_finding *const *members; /* In the order of the log. */
    size_t member_count;
    uint64_t count;
};

struct log_summary {
    const struct layer_log *log;
    enum d3dconform_severity threshold;
    bool allows_unfinished;
    const char *program_failure; /* NULL unless the program that wrote the log is known to have failed. */

    /* Set by summarise_log(). */
    struct finding_group *groups; /* Gravest first. */
    size_t group_count;
    const struct logged_finding **sorted_findings;
    uint64_t totals[SEVERITY_COUNT];
    uint64_t suppressed;
    bool has_failing_finding;
    bool is_incomplete;
};

void summarise_log(struct log_summary *summary);
void log_summary_free(struct log_summary *summary);

enum exit_status log_summary_status(const struct log_summary *summary);

/* These add parts of the text, or all of it. */
void describe_finding_group(struct page *page, const struct log_summary *summary,
                            const struct finding_group *group, bool shows_fix);
void describe_log_faults(struct page *page, const struct log_summary *summary);
void describe_log(struct page *page, const struct log_summary *summary);

void add_log_junit(struct text *xml, const struct log_summary *summary);

/* For when the logs could not be read. */
void add_log_junit_error(struct text *xml, const char *message);

#endif
