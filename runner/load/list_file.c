#include "runner/load/list_file.h"

#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

char *trimmed(char *text)
{
    for (size_t length = strlen(text); length > 0 && isspace((unsigned char)text[length - 1]);)
        text[--length] = '\0';
    while (isspace((unsigned char)*text))
        text++;
    return text;
}

char *take_text_line(char **rest)
{
    char *line = *rest;
    char *end = line + strcspn(line, "\r\n");
    *rest = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
    *end = '\0';
    /* Joining files with `cat` leaves their byte order marks at the starts of lines. */
    return trimmed(strncmp(line, "\xef\xbb\xbf", 3) == 0 ? line + 3 : line);
}

static void start_group(struct list_file *file, struct text *comment)
{
    APPEND(file->groups, file->group_count)->comment = text_take(comment);
}

struct list_file list_file_parse(const char *path, const char *text)
{
    struct list_file file = {.path = copy_string(path)};
    struct text comment = {0};
    char *copy = copy_string(text);
    char *rest = copy;
    for (size_t number = 1; *rest; number++) {
        const char *line = take_text_line(&rest);
        if (*line == '#') {
            text_format(&comment, "%s\n", line);
            continue;
        }
        if (comment.length || (*line && file.group_count == 0))
            start_group(&file, &comment);
        if (*line) {
            struct list_group *group = &file.groups[file.group_count - 1];
            *APPEND(group->lines, group->line_count) = (struct list_line){copy_string(line), number};
        }
    }
    if (comment.length)
        start_group(&file, &comment);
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

char *list_group_reason(const struct list_group *group)
{
    struct text reason = {0};
    char *copy = copy_string(group->comment);
    for (char *rest = copy; *rest;) {
        const char *line = take_text_line(&rest);
        line += strspn(line, "# \t");
        if (*line && without_prefix(line, "rule:") == line)
            text_add_item(&reason, " ", line);
    }
    free(copy);
    return text_take(&reason);
}

bool find_list_files(const char *const *paths, size_t count, struct path_list *found, struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        const size_t before = found->count;
        if (!is_folder(paths[i]))
            *APPEND(found->paths, found->count) = copy_string(paths[i]);
        else if (!find_files(paths[i], ".txt", found, error))
            return false;
        if (found->count == before)
            return set_error(error, "%s: this folder has no *.txt file", paths[i]);
    }
    return true;
}

char *path_beside(const char *file, const char *relative)
{
    const bool is_absolute = strchr("/\\", relative[0]) || relative[1] == ':';
    size_t folder_length = is_absolute ? 0 : strlen(file);
    while (folder_length > 0 && !strchr("/\\", file[folder_length - 1]))
        folder_length--;
    return format_string("%.*s%s", (int)folder_length, file, relative);
}
