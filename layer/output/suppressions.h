/* The one reader of suppression files, for the layer and for check-log. docs/suppressions.md has the format.
 */
#ifndef LAYER_OUTPUT_SUPPRESSIONS_H
#define LAYER_OUTPUT_SUPPRESSIONS_H

#include <stdbool.h>
#include <stddef.h>

enum {
    DC_MAX_SUPPRESSIONS = 10000,
    DC_MAX_SUPPRESSION_MEBIBYTES = 8,
    DC_MAX_SUPPRESSION_LENGTH = 1200, /* Of a line. With every character escaped, it still fits a dc_line. */
    DC_MAX_CONDITIONS = 16,
    DC_SUPPRESSION_ERROR_SIZE = 256
};

/* What a condition tests. */
enum dc_finding_trait {
    DC_FINDING_CALL,
    DC_FINDING_OBJECT,
    DC_FINDING_EVENT,
    DC_FINDING_MODULE,
    DC_FINDING_FUNCTION,
    DC_FINDING_CALLER,
    DC_FINDING_TRAIT_COUNT
};

/* The keys of conditions, indexed by the enum. */
extern const char *const dc_finding_trait_names[DC_FINDING_TRAIT_COUNT];

struct dc_suppression {
    char *text;       /* The line without its comment. The other strings are in the same block. */
    const char *rule; /* A pattern, in lower case. */
    unsigned line;
    unsigned max_sites; /* 0 for any number. */
    unsigned condition_count;
    struct dc_condition {
        enum dc_finding_trait trait;
        const char *pattern;
    } conditions[DC_MAX_CONDITIONS];
};

/* Starts as {0}. */
struct dc_suppressions {
    struct dc_suppression *items;
    size_t count;
};

/* Adds one line, unless it is blank or a comment. On failure, `why` has the cause. */
bool dc_suppressions_add(struct dc_suppressions *list, const char *text, unsigned line,
                         char why[DC_SUPPRESSION_ERROR_SIZE]);

/* Returns false to stop the reading. */
typedef bool (*dc_bad_line_handler)(void *listener, unsigned line, const char *why);

/* Adds the good lines of a file, given as its bytes. Returns whether all were good. */
bool dc_suppressions_read(struct dc_suppressions *list, const char *bytes, size_t count,
                          dc_bad_line_handler report_bad_line, void *listener);

void dc_suppressions_free(struct dc_suppressions *list);

/* A finding, as conditions see it. A condition holds if any of its trait's values matches. */
struct dc_finding_traits {
    const char *rule;
    struct dc_trait_values {
        const char *const *items;
        size_t count;
    } values[DC_FINDING_TRAIT_COUNT];
};

/* `max_sites` is left to the caller. */
bool dc_suppression_matches(const struct dc_suppression *suppression,
                            const struct dc_finding_traits *finding);

bool dc_suppression_tests(const struct dc_suppression *suppression, enum dc_finding_trait trait);

/* Whether only check-log can apply the line, because that takes debug information or the whole log. */
bool dc_suppression_needs_check_log(const struct dc_suppression *suppression);

/* Whether the catalogue has a rule that the line's pattern matches. */
bool dc_suppression_names_a_rule(const struct dc_suppression *suppression);

#endif
