/* Whole files and folders, by UTF-8 path on every platform. Each error names the path. */
#ifndef RUNNER_BASE_FILES_H
#define RUNNER_BASE_FILES_H

#include "runner/base/error.h"
#include "runner/base/text.h"

#include <stddef.h>

enum {
    MEBIBYTE = 1 << 20
};

/* Adds the file to `bytes` as it is. Free them after failure too. */
bool read_file_bytes(const char *path, size_t max_mebibytes, struct text *bytes, struct error *error);

/* Gives UTF-8 without a byte order mark, from UTF-8 or marked UTF-16. NULL on failure. Pipes work too. */
char *read_text_file(const char *path, size_t max_mebibytes, struct error *error);

/*
 * Writes a file that the user named. Symbolic and hard links, the owner and the permissions stay, a read-only
 * file is refused, and a full disk leaves the old content.
 */
bool write_file(const char *path, const char *bytes, size_t count, struct error *error);

/* Puts a new file under this name in one step. Other links to the old file keep its content. */
bool replace_file(const char *path, const char *bytes, size_t count, struct error *error);

/* Whether the file can be read, and the regular expression matches in its first kilobyte. */
bool file_starts_like(const char *path, const char *pattern);

/* Whether the file can be read, and has `mark` in its first kilobyte. */
bool file_is_marked(const char *path, const char *mark);

bool path_exists(const char *path);
bool is_regular_file(const char *path);
bool is_folder(const char *path);
bool is_link(const char *path);

/* With links and dots resolved. A path that leads to no file stays as it is. The caller frees the result. */
char *real_path(const char *path);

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
