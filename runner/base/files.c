#include "runner/base/files.h"

#include "runner/base/encoding.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/base/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

enum {
    MOST_FOLDER_DEPTH = 16,
    LONGEST_PATH = 4096,
    MARKED_WITHIN = 1024,
    BLOCK_SIZE = 1 << 16
};

/* Ends a libuv request that has only a number to give. */
static int finished(uv_fs_t *request, int result)
{
    uv_fs_req_cleanup(request);
    return result;
}

static int read_bytes(const char *path, size_t limit, struct text *bytes)
{
    uv_fs_t request;
    const uv_file file = finished(&request, uv_fs_open(NULL, &request, path, UV_FS_O_RDONLY, 0, NULL));
    if (file < 0)
        return file;
    char block[BLOCK_SIZE];
    const uv_buf_t buffer = uv_buf_init(block, sizeof(block));
    int count = 0;
    do {
        count = finished(&request, uv_fs_read(NULL, &request, file, &buffer, 1, -1, NULL));
        text_add_bytes(bytes, block, count > 0 ? (size_t)count : 0);
    } while (count > 0 && bytes->length <= limit);
    finished(&request, uv_fs_close(NULL, &request, file, NULL));
    return count;
}

char *read_text_file(const char *path, size_t most_mebibytes, struct error *error)
{
    struct text bytes = {0};
    char *text = NULL;
    const int result = read_bytes(path, most_mebibytes * MEBIBYTE, &bytes);
    if (result < 0)
        set_error(error, "%s: cannot read it: %s", path, uv_strerror(result));
    else if (result > 0)
        set_error(error, "%s: larger than the limit of %zu MiB", path, most_mebibytes);
    else
        text = decode_text(path, bytes.chars, bytes.length, error);
    free(bytes.chars);
    return text;
}

static int write_bytes(const char *path, const char *bytes, size_t count)
{
    uv_fs_t request;
    const int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC;
    const uv_file file = finished(&request, uv_fs_open(NULL, &request, path, flags, 0666, NULL));
    if (file < 0)
        return file;
    int result = 0;
    for (size_t done = 0; result >= 0 && done < count; done += (size_t)result) {
        const size_t left = count - done;
        const uv_buf_t buffer =
            uv_buf_init((char *)bytes + done, left < MEBIBYTE ? (unsigned)left : MEBIBYTE);
        result = finished(&request, uv_fs_write(NULL, &request, file, &buffer, 1, -1, NULL));
    }
    const int closed = finished(&request, uv_fs_close(NULL, &request, file, NULL));
    return result < 0 ? result : closed;
}

bool write_file(const char *path, const char *bytes, size_t count, struct error *error)
{
    uv_fs_t request;
    char *partial = format_string("%s.%d.partial", path, (int)uv_os_getpid());
    int result = write_bytes(partial, bytes, count);
    if (result == 0)
        result = finished(&request, uv_fs_rename(NULL, &request, partial, path, NULL));
    if (result < 0)
        finished(&request, uv_fs_unlink(NULL, &request, partial, NULL));
    free(partial);
    return result == 0 || set_error(error, "%s: cannot write it: %s", path, uv_strerror(result));
}

bool file_is_marked(const char *path, const char *mark)
{
    uv_fs_t request;
    struct text bytes = {0};
    /* Looking into a pipe would use up its start. */
    if (uv_fs_stat(NULL, &request, path, NULL) == 0 && S_ISREG(request.statbuf.st_mode))
        read_bytes(path, 0, &bytes);
    uv_fs_req_cleanup(&request);
    const char *found = bytes.chars ? strstr(bytes.chars, mark) : NULL;
    const bool is_marked = found && found - bytes.chars < MARKED_WITHIN;
    free(bytes.chars);
    return is_marked;
}

bool path_exists(const char *path)
{
    uv_fs_t request;
    return finished(&request, uv_fs_access(NULL, &request, path, F_OK, NULL)) == 0;
}

bool is_folder(const char *path)
{
    uv_fs_t request;
    const bool found = uv_fs_stat(NULL, &request, path, NULL) == 0 && S_ISDIR(request.statbuf.st_mode);
    uv_fs_req_cleanup(&request);
    return found;
}

static bool is_separator(char character)
{
#ifdef _WIN32
    if (character == '\\')
        return true;
#endif
    return character == '/';
}

bool make_folder(const char *path, struct error *error)
{
    char *part = copy_string(path);
    int result = UV_ENOENT;
    for (size_t end = 1, length = strlen(path); end <= length; end++) {
        if (end < length && !is_separator(path[end]))
            continue;
        uv_fs_t request;
        part[end] = '\0';
        result = finished(&request, uv_fs_mkdir(NULL, &request, part, 0777, NULL));
        part[end] = path[end];
    }
    free(part);
    return is_folder(path) || set_error(error, "%s: cannot make this folder: %s", path, uv_strerror(result));
}

static bool find_below(const char *folder, const char *suffix, unsigned depth, struct path_list *found,
                       struct error *error)
{
    if (depth > MOST_FOLDER_DEPTH)
        return set_error(error, "%s: folders nest deeper than the limit of %d", folder, MOST_FOLDER_DEPTH);
    uv_fs_t request;
    const int result = uv_fs_scandir(NULL, &request, folder, 0, NULL);
    bool ok = result >= 0 || set_error(error, "%s: cannot list it: %s", folder, uv_strerror(result));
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
    return find_below(folder, suffix, 0, found, error);
}

/* With links and dots resolved. A path that leads to no file, as a pipe's does, stays as it is. */
static char *real_path(const char *path)
{
    uv_fs_t request;
    char *real = copy_string(uv_fs_realpath(NULL, &request, path, NULL) == 0 ? request.ptr : path);
    uv_fs_req_cleanup(&request);
    return real;
}

struct listed_file {
    char *real_path;
    size_t index;
};

static int compare_listed_files(const void *left, const void *right)
{
    const struct listed_file *a = left, *b = right;
    const int order = strcmp(a->real_path, b->real_path);
    return order ? order : (a->index > b->index) - (a->index < b->index);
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

char *installed_path(const char *relative)
{
    char program[LONGEST_PATH] = "";
    size_t length = sizeof(program);
    if (uv_exepath(program, &length) != 0)
        length = 0;
    /* Drops "/bin/d3dconform". */
    for (int separators = 0; length > 0 && separators < 2;)
        separators += is_separator(program[--length]);

    char *path = format_string("%.*s/%s", (int)length, program, relative);
    /* A build tree links to the sources, and messages should name the file that the user edits. */
    char *real = real_path(path);
    free(path);
    return real;
}

char *path_beside(const char *file, const char *relative)
{
    const bool is_absolute = strchr("/\\", relative[0]) || relative[1] == ':';
    size_t folder_length = is_absolute ? 0 : strlen(file);
    while (folder_length > 0 && !strchr("/\\", file[folder_length - 1]))
        folder_length--;
    return format_string("%.*s%s", (int)folder_length, file, relative);
}
