#include "runner/base/files.h"

#include "runner/base/encoding.h"
#include "runner/base/file_request.h"
#include "runner/base/memory.h"
#include "runner/base/text.h"

#include <pcre2.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_PATH_LENGTH = 4096,
    MAX_MATCHED_BYTES = 1024,
    BLOCK_SIZE = 1 << 16
};

/* Negative for an error, 0 at the end of the file, and positive if it has more than `limit` bytes. */
static int read_bytes(const char *path, size_t limit, struct text *bytes)
{
    uv_fs_t request;
    const uv_file file = FILE_CALL(&request, open, path, UV_FS_O_RDONLY, 0);
    if (file < 0)
        return file;
    char block[BLOCK_SIZE];
    const uv_buf_t buffer = uv_buf_init(block, sizeof(block));
    int count = 0;
    do {
        count = FILE_CALL(&request, read, file, &buffer, 1, -1);
        text_add_bytes(bytes, block, count > 0 ? (size_t)count : 0);
    } while (count > 0 && bytes->length <= limit);
    FILE_CALL(&request, close, file);
    return count;
}

bool read_file_bytes(const char *path, size_t max_mebibytes, struct text *bytes, struct error *error)
{
    const size_t limit = max_mebibytes * MEBIBYTE;
    /* A pipe has no size, so reading it must keep to the limit too. */
    uv_stat_t status;
    const bool is_too_large = file_status(path, &status) == 0 && status.st_size > limit;
    const int result = is_too_large ? 1 : read_bytes(path, limit, bytes);
    if (result < 0)
        return set_error(error, "%s: cannot read it: %s", path, uv_strerror(result));
    if (result != 0)
        return set_error(error, "%s: larger than the limit of %zu MiB", path, max_mebibytes);
    return true;
}

char *read_text_file(const char *path, size_t max_mebibytes, struct error *error)
{
    struct text bytes = {0};
    char *text = read_file_bytes(path, max_mebibytes, &bytes, error)
                     ? decode_text(path, bytes.chars, bytes.length, error)
                     : NULL;
    free(bytes.chars);
    return text;
}

bool file_starts_like(const char *path, const char *pattern)
{
    uv_stat_t status;
    struct text bytes = {0};
    /* Looking into a pipe would use up its start. */
    if (file_status(path, &status) < 0 || !S_ISREG(status.st_mode) || read_bytes(path, 0, &bytes) < 0)
        return false;
    int problem = 0;
    PCRE2_SIZE place = 0;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, 0, &problem, &place, NULL);
    pcre2_match_data *match = pcre2_match_data_create(1, NULL);
    const size_t length = bytes.length < MAX_MATCHED_BYTES ? bytes.length : MAX_MATCHED_BYTES;
    const bool matches = pcre2_match(code, (PCRE2_SPTR)bytes.chars, length, 0, 0, match, NULL) >= 0;
    pcre2_match_data_free(match);
    pcre2_code_free(code);
    free(bytes.chars);
    return matches;
}

bool file_is_marked(const char *path, const char *mark)
{
    char *literal = format_string("\\Q%s\\E", mark);
    const bool is_marked = file_starts_like(path, literal);
    free(literal);
    return is_marked;
}

bool path_exists(const char *path)
{
    uv_fs_t request;
    return FILE_CALL(&request, access, path, F_OK) == 0;
}

bool is_regular_file(const char *path)
{
    uv_stat_t status;
    return file_status(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_folder(const char *path)
{
    uv_stat_t status;
    return file_status(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_link(const char *path)
{
    uv_fs_t request;
    return FILE_CALL(&request, readlink, path) == 0;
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
        const int made = FILE_CALL(&request, mkdir, part, 0777);
        /* Below a parent that could not be made, "no such file" would hide the cause. */
        if (made != UV_ENOENT || result == 0 || result == UV_EEXIST)
            result = made;
        part[end] = path[end];
    }
    free(part);
    if (!is_folder(path))
        return set_error(error, "%s: cannot make this folder: %s", path, uv_strerror(result));
    return true;
}

char *real_path(const char *path)
{
    uv_fs_t request;
    char *real = copy_string(uv_fs_realpath(NULL, &request, path, NULL) == 0 ? request.ptr : path);
    uv_fs_req_cleanup(&request);
    return real;
}

char *installed_path(const char *relative)
{
    char program[MAX_PATH_LENGTH] = "";
    size_t length = sizeof(program);
    if (uv_exepath(program, &length) != 0)
        length = 0;
    /* Drops "/bin/d3dconform", or the longer path at which a Linux installation keeps the program for Wine.
     */
    static const char in_wine[] = "\\lib\\d3dconform\\d3dconform.exe";
    const bool is_in_wine =
        length > strlen(in_wine) && strcmp(program + length - strlen(in_wine), in_wine) == 0;
    for (int separators = 0; length > 0 && separators < (is_in_wine ? 3 : 2);)
        if (is_separator(program[--length]))
            separators++;

    char *path = format_string("%.*s/%s", (int)length, program, relative);
    /* A build tree links to the sources, and messages should name the file that the user edits. */
    char *real = real_path(path);
    free(path);
    return real;
}

static bool is_absolute(const char *path)
{
#ifdef _WIN32
    if (path[0] && path[1] == ':')
        return true;
#endif
    return is_separator(path[0]);
}

char *path_beside(const char *file, const char *relative)
{
    size_t folder_length = is_absolute(relative) ? 0 : strlen(file);
    while (folder_length > 0 && !is_separator(file[folder_length - 1]))
        folder_length--;
    return format_string("%.*s%s", (int)folder_length, file, relative);
}
