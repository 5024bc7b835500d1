#include "runner/load/lists/name_list.h"

#include "runner/base/encoding.h"
#include "runner/base/files.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/base/text.h"
#include "runner/judge/status.h"
#include "runner/load/lists/list_file.h"

#include <pcre2.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_LIST_FILES = 256,
    MAX_EXPRESSIONS = 20000,
    /* The results repeat a reason for each case that it skips. */
    MAX_REASON_LENGTH = 160,
};

struct expression {
    pcre2_code *code;
    char *reason;
    struct name_list_line line;
};

struct name_list {
    struct expression *expressions;
    size_t count;
    pcre2_match_data *match;
};

static bool ends_in_status(const char *line)
{
    const char *comma = strrchr(line, ',');
    enum status status;
    return comma && status_from_name(comma + 1, &status);
}

static bool is_include(const char *line)
{
    const char *dot = strrchr(line, '.');
    return dot && same_name(dot, ".txt");
}

static char *reason_for_line(const char *comment, const char *path, size_t number)
{
    if (!*comment)
        return format_string("listed at %s:%zu", path, number);
    if (strnlen(comment, MAX_REASON_LENGTH + 1) <= MAX_REASON_LENGTH)
        return copy_string(comment);
    return format_string("%.*s... (%s has the rest)", (int)valid_text_length(comment, MAX_REASON_LENGTH),
                         comment, path);
}

static bool add_expression(struct name_list *list, const char *path, const struct list_line *line,
                           const char *reason, struct error *error)
{
    if (ends_in_status(line->text))
        return set_error(error, "this is a baseline's line; a skip or flake list takes no status");
    if (strstr(line->text, " #") || strstr(line->text, "\t#"))
        return set_error(error, "a comment needs a line of its own");
    if (list->count == MAX_EXPRESSIONS)
        return set_error(error, "more expressions than the limit of %d", MAX_EXPRESSIONS);

    int problem = 0;
    PCRE2_SIZE place = 0;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)line->text, PCRE2_ZERO_TERMINATED, PCRE2_CASELESS, &problem, &place, NULL);
    if (!code) {
        PCRE2_UCHAR message[256];
        pcre2_get_error_message(problem, message, sizeof(message));
        return set_error(error, "\"%.300s\" is not a regular expression: %s", line->text,
                         (const char *)message);
    }
    *APPEND(list->expressions, list->count) =
        (struct expression){code,
                            reason_for_line(reason, path, line->number),
                            {copy_string(path), line->number, copy_string(line->text)}};
    return true;
}

/* Included files join the end of `queue`. */
static bool add_group(struct name_list *list, const char *path, const struct list_group *group,
                      struct path_list *queue, struct error *error)
{
    char *reason = list_group_reason(group);
    bool ok = true;
    for (size_t i = 0; ok && i < group->line_count; i++) {
        const struct list_line *line = &group->lines[i];
        if (!is_include(line->text))
            ok = add_expression(list, path, line, reason, error);
        else if (queue->count < MAX_LIST_FILES)
            *APPEND(queue->paths, queue->count) = path_beside(path, line->text);
        else
            ok =
                set_error(error, "more files than the limit of %d; does one include itself?", MAX_LIST_FILES);
        if (!ok)
            prefix_error(error, "%s:%zu: ", path, line->number);
    }
    free(reason);
    return ok;
}

static bool add_file(struct name_list *list, const char *path, struct path_list *queue, struct error *error)
{
    char *text = read_text_file(path, MAX_LIST_MEBIBYTES, error);
    if (!text)
        return false;
    struct list_file file = list_file_parse(path, text);
    bool ok = true;
    for (size_t i = 0; ok && i < file.group_count; i++)
        ok = add_group(list, path, &file.groups[i], queue, error);
    list_file_free(&file);
    free(text);
    return ok;
}

struct name_list *name_list_load(const char *const *paths, size_t count, struct error *error)
{
    struct name_list *list = allocate(1, sizeof(*list));
    list->match = pcre2_match_data_create(1, NULL);
    struct path_list queue = {0};
    bool ok = find_named_files(paths, count, ".txt", &queue, error);
    for (size_t i = 0; ok && i < queue.count; i++)
        ok = add_file(list, queue.paths[i], &queue, error);
    path_list_free(&queue);
    if (ok)
        return list;
    name_list_free(list);
    return NULL;
}

void name_list_free(struct name_list *list)
{
    if (!list)
        return;
    for (size_t i = 0; i < list->count; i++) {
        pcre2_code_free(list->expressions[i].code);
        free(list->expressions[i].reason);
        free(list->expressions[i].line.path);
        free(list->expressions[i].line.text);
    }
    pcre2_match_data_free(list->match);
    free(list->expressions);
    free(list);
}

static bool matches(const struct name_list *list, size_t index, const char *name)
{
    return pcre2_match(list->expressions[index].code, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0, 0,
                       list->match, NULL) >= 0;
}

const char *name_list_reason(const struct name_list *list, const char *name)
{
    for (size_t i = 0; i < list->count; i++)
        if (matches(list, i, name))
            return list->expressions[i].reason;
    return NULL;
}

const struct name_list_line *name_list_line(const struct name_list *list, size_t index)
{
    return index < list->count ? &list->expressions[index].line : NULL;
}

bool name_list_line_is_stale(const struct name_list *list, size_t index, const struct suite *suite)
{
    for (size_t i = 0; i < suite->count; i++)
        if (matches(list, index, suite->cases[i].name))
            return false;
    return !matches(list, index, DEVICE_RELEASE_NAME);
}

/* A line may rightly name every case of a small --cases file, so it must match a made-up name too. */
static bool matches_everything(const struct name_list *list, size_t index, const struct suite *suite)
{
    bool all = matches(list, index, "qz.jx");
    for (size_t i = 0; all && i < suite->count; i++)
        all = matches(list, index, suite->cases[i].name);
    return all;
}

bool name_list_check(const struct name_list *list, const struct suite *suite, struct error *error)
{
    for (size_t i = 0; i < list->count; i++) {
        const struct name_list_line *line = &list->expressions[i].line;
        if (matches_everything(list, i, suite))
            return set_error(
                error, "%s:%zu: \"%.300s\" matches every case%s", line->path, line->number, line->text,
                strchr(line->text, '|') && matches(list, i, "") ? ", because an alternative is empty" : "");
    }
    return true;
}
