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

bool is_folder(const char *path);

/* Makes missing parents too. */
bool make_folder(const char *path, struct error *error);

struct path_list {
    char **paths;
    size_t count;
};

/* Adds the files in and below `folder` whose names end in `suffix`, in order. Hidden ones are left out. */
bool find_files(const char *folder, const char *suffix, struct path_list *found, struct error *error);
void path_list_free(struct path_list *list);

/* A path in the installation that this program belongs to, such as "share/d3dconform/cases". */
char *installed_path(const char *relative);

#endif
