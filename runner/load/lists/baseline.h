/* A baseline in deqp-runner's form: lines of `name,Status`. */
#ifndef RUNNER_LOAD_LISTS_BASELINE_H
#define RUNNER_LOAD_LISTS_BASELINE_H

#include "runner/base/error.h"
#include "runner/judge/status.h"
#include "runner/load/lists/baseline_comments.h"

struct baseline_entry {
    char *name; /* In lower case. */
    enum status status;
    const struct list_file *file;
    const struct list_group *group;
    const struct list_line *line;
    const struct listed_rules *rules;
};

struct baseline_source {
    char *path;
    char *text;
};

struct baseline {
    struct baseline_source *sources;
    struct list_file *files; /* One for each source. */
    size_t file_count;
    struct baseline_entry *entries; /* Sorted by name. */
    size_t entry_count;
    struct listed_rules **rules; /* One for each group of each file. */
    size_t rules_count;
    struct listed_feature_level feature_levels[API_COUNT];
};

/* Several files count as one, and a folder stands for its *.txt files. NULL on failure. */
struct baseline *baseline_load(const char *const *paths, size_t count, struct error *error);

/* The same, from memory. */
struct baseline *baseline_parse(const struct baseline_source *sources, size_t count, struct error *error);

/* Lets "# rule:" comments name the rules that case files define. See own_rules.h. */
void baseline_recognise_own_rules(struct baseline *baseline, const cJSON *own_rules);

void baseline_free(struct baseline *baseline);

/* NULL if the case is not listed. */
const struct baseline_entry *baseline_find(const struct baseline *baseline, const char *name);

#endif
