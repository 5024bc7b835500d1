#include "runner/load/lists/list_file.h"

#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/base/text.h"

#include <stdlib.h>
#include <string.h>

static void start_group(struct list_file *file, struct text *comment, size_t comment_number)
{
    *APPEND(file->groups, file->group_count) =
        (struct list_group){.comment = text_take(comment), .comment_number = comment_number};
}

/* A spreadsheet puts quotes around a comment that has a comma. Other lines stay as they are. */
static char *unquoted_comment(char *line)
{
    if (strncmp(line, "\"#", 2) != 0)
        return line;
    *strrchr(line, '"') = '\0';
    return line + 1;
}

struct list_file list_file_parse(const char *path, const char *text)
{
    struct list_file file = {.path = copy_string(path)};
    struct text comment = {0};
    char *copy = copy_string(text);
    char *rest = copy;
    size_t comment_number = 0;
    for (size_t number = 1; *rest; number++) {
        const char *line = unquoted_comment(take_text_line(&rest));
        if (*line == '#') {
            comment_number = comment.length ? comment_number : number;
            text_format(&comment, "%s\n", line);
            continue;
        }
        if (comment.length || (*line && file.group_count == 0))
            start_group(&file, &comment, comment_number);
        if (*line) {
            struct list_group *group = &file.groups[file.group_count - 1];
            *APPEND(group->lines, group->line_count) = (struct list_line){copy_string(line), number};
        }
    }
    if (comment.length)
        start_group(&file, &comment, comment_number);
    free(copy);
    return file;
}

void list_file_free(struct list_file *file)
{
    for (size_t i = 0; i < file->group_count; i++) {
        struct list_group *group = &file->groups[i];
        for (size_t j = 0; j < group->line_count; j++)
            free(group->lines[j].text);
        free(group->lines);
        free(group->comment);
    }
    free(file->groups);
    free(file->path);
}

const char *comment_value(const char *line, const char *label)
{
    const char *start = line + strspn(line, "# \t");
    const char *colon = without_prefix(start, label);
    return colon != start && *colon == ':' ? colon + 1 + strspn(colon + 1, " \t") : NULL;
}

enum impact listed_impact(const char *line)
{
    const char *value = comment_value(line, IMPACT_LABEL);
    if (!value)
        return IMPACT_NONE;
    /* A spreadsheet may add separators, but "# impact: missing textures in one game" is prose. */
    static const char separators[] = ",; \t";
    const size_t length = strcspn(value, separators);
    char *name = format_string("%.*s", (int)length, value);
    const enum impact impact =
        value[length + strspn(value + length, separators)] ? IMPACT_NONE : impact_named(name);
    free(name);
    return impact;
}

char *list_group_reason(const struct list_group *group)
{
    struct text reason = {0};
    char *copy = copy_string(group->comment);
    for (char *rest = copy; *rest;) {
        const char *line = take_text_line(&rest);
        line += strspn(line, "# \t");
        if (*line && !comment_value(line, RULE_LABEL) && !comment_value(line, OTHER_RULES_LABEL) &&
            !listed_impact(line))
            text_add_item(&reason, " ", line);
    }
    free(copy);
    return text_take(&reason);
}
