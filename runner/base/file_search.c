/* The functions of files.h that list files. */
#include "runner/base/file_request.h"
#include "runner/base/files.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/base/order.h"

#include <stdlib.h>

enum {
    MAX_FOLDER_DEPTH = 16
};

static bool find_below(const char *folder, const char *suffix, unsigned depth, struct path_list *found,
                       struct error *error)
{
    if (depth > MAX_FOLDER_DEPTH)
        return set_error(error, "%s: folders nest deeper than the limit of %d", folder, MAX_FOLDER_DEPTH);
    uv_fs_t request;
    const int result = uv_fs_scandir(NULL, &request, folder, 0, NULL);
    bool ok = true;
    if (result < 0)
        ok = set_error(error, "%s: cannot list it: %s", folder, uv_strerror(result));
    for (uv_dirent_t entry; ok && uv_fs_scandir_next(&request, &entry) == 0;) {
        if (entry.name[0] == '.')
            continue;
        char *path =
            format_string("%s%s%s", folder, is_separator(folder[strlen(folder) - 1]) ? "" : "/", entry.name);
        const size_t length = strlen(path);
        if (is_folder(path))
            ok = find_below(path, suffix, depth + 1, found, error);
        else if (length > strlen(suffix) && same_name(path + length - strlen(suffix), suffix))
            *APPEND(found->paths, found->count) = copy_string(path);
        free(path);
    }
    uv_fs_req_cleanup(&request);
    return ok;
}

bool find_files(const char *folder, const char *suffix, struct path_list *found, struct error *error)
{
    const size_t before = found->count;
    const bool ok = find_below(folder, suffix, 0, found, error);
    /* uv_fs_scandir() promises no order, and every platform must give the same one. */
    if (found->count > before)
        qsort(found->paths + before, found->count - before, sizeof(*found->paths), compare_strings);
    return ok;
}

struct listed_file {
    char *real_path;
    size_t index;
};

static int compare_listed_files(const void *left, const void *right)
{
    const struct listed_file *a = left, *b = right;
    const int order = strcmp(a->real_path, b->real_path);
    return order ? order : compare_sizes(a->index, b->index);
}

static void drop_repeated_files(struct path_list *list)
{
    const size_t count = list->count;
    struct listed_file *files = allocate(count, sizeof(*files));
    for (size_t i = 0; i < count; i++)
        files[i] = (struct listed_file){real_path(list->paths[i]), i};
    qsort(files, count, sizeof(*files), compare_listed_files);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(files[i - 1].real_path, files[i].real_path) == 0) {
            free(list->paths[files[i].index]);
            list->paths[files[i].index] = NULL;
        }
    }
    list->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (list->paths[i])
            list->paths[list->count++] = list->paths[i];
        free(files[i].real_path);
    }
    free(files);
}

bool find_named_files(const char *const *paths, size_t count, const char *suffix, struct path_list *found,
                      struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        const size_t before = found->count;
        if (!is_folder(paths[i]))
            *APPEND(found->paths, found->count) = copy_string(paths[i]);
        else if (!find_files(paths[i], suffix, found, error))
            return false;
        if (found->count == before)
            return set_error(error, "%s: this folder has no *%s file", paths[i], suffix);
    }
    drop_repeated_files(found);
    return true;
}

void path_list_free(struct path_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->paths[i]);
    free(list->paths);
    *list = (struct path_list){0};
}
