/* Whole files and folders, by UTF-8 path on every platform. Each error names the path. */
#ifndef RUNNER_BASE_FILES_H
#define RUNNER_BASE_FILES_H

#include "runner/base/error.h"

#include <stddef.h>

enum {
    MEBIBYTE = 1 << 20
};

/* Gives UTF-8 without a byte order mark, from UTF-8 or marked UTF-16. NULL on failure. Pipes work too. */
char *read_text_file(const char *path, size_t most_mebibytes, struct error *error);

/* Replaces the file in one step, so that no reader or crash sees half of it. */
bool write_file(const char *path, const char *bytes, size_t count, struct error *error);

/* Whether the file can be read, and has `mark` in its first kilobyte. */
bool file_is_marked(const char *path, const char *mark);

bool path_exists(const char *path);
bool is_folder(const char *path);

/* Makes missing parents too. */
bool make_folder(const char *path, struct error *error);

struct path_list {
    char **paths;
    size_t count;
};

/* Adds the files in and below `folder` whose names end in `suffix`, in order. Hidden ones are left out. */
bool find_files(const char *folder, const char *suffix, struct path_list *found, struct error *error);

/* The same for what a user names: files, and folders that must have some. Each file is added once. */
bool find_named_files(const char *const *paths, size_t count, const char *suffix, struct path_list *found,
                      struct error *error);
void path_list_free(struct path_list *list);

/* A path in the installation that this program belongs to, such as "share/d3dconform/cases". */
char *installed_path(const char *relative);

/* `relative` as seen from the folder that holds `file`. An absolute path stays. The caller frees it. */
char *path_beside(const char *file, const char *relative);

#endif
