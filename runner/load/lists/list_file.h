/* What baselines, skip lists and flake lists share: one entry a line, in groups under `#` comments. */
#ifndef RUNNER_LOAD_LISTS_LIST_FILE_H
#define RUNNER_LOAD_LISTS_LIST_FILE_H

#include "runner/judge/impact.h"

#include <stddef.h>

#define RULE_LABEL "rule"
#define OTHER_RULES_LABEL "other rules"
#define IMPACT_LABEL "impact"

/* Stands in results and lists for the release of the devices at the end of a run. No case can have the name.
 */
#define DEVICE_RELEASE_NAME "_device-release"

enum {
    MAX_LIST_MEBIBYTES = 64
};

struct list_line {
    char *text; /* Without the spaces around it. */
    size_t number;
};

struct list_group {
    char *comment;         /* Its lines as written, each ending with a newline. "" for none. */
    size_t comment_number; /* Of its first line. */
    struct list_line *lines;
    size_t line_count; /* 0 for a comment that stands alone, such as a file's heading. */
};

struct list_file {
    char *path;
    struct list_group *groups;
    size_t group_count;
};

/* Takes any text. A comment is a line that starts with `#`, and a blank line ends it. */
struct list_file list_file_parse(const char *path, const char *text);
void list_file_free(struct list_file *file);

/* The impact that a line of a comment gives, or IMPACT_NONE. */
enum impact listed_impact(const char *line);

/* For the line "# LABEL: value", gives the value. NULL for any other line. */
const char *comment_value(const char *line, const char *label);

/* The group's comment as one line of prose, without `#` signs or the lines that name rules. The caller frees
 * it. */
char *list_group_reason(const struct list_group *group);

#endif
