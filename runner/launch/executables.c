#include "runner/launch/executables.h"

#include "runner/base/file_request.h"
#include "runner/base/files.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"

#include <stdlib.h>
#include <string.h>

/* From Microsoft's "PE Format" page. */
enum {
    DOS_HEADER_SIZE = 64,
    PE_OFFSET_FIELD = 60,
    PE_HEADER_SIZE = 24,
    MACHINE_FIELD = 4,
    CHARACTERISTICS_FIELD = 22,
    MACHINE_I386 = 0x14c,
    MACHINE_AMD64 = 0x8664,
    CHARACTERISTIC_DLL = 0x2000,
};

enum {
    MAX_DROP_IN_MEBIBYTES = 64
};

static uint32_t little_endian(const char *bytes, size_t count)
{
    uint32_t value = 0;
    while (count-- > 0)
        value = value << 8 | (uint8_t)bytes[count];
    return value;
}

static bool read_exactly(uv_file file, int64_t offset, char *bytes, unsigned count)
{
    uv_fs_t request;
    const uv_buf_t buffer = uv_buf_init(bytes, count);
    return FILE_CALL(&request, read, file, &buffer, 1, offset) == (int)count;
}

static bool check_image(const char *path, bool wants_dll, struct error *error)
{
    const char *wanted = wants_dll ? "DLL" : "program";
    uv_stat_t status;
    uv_fs_t request;
    const int found = file_status(path, &status);
    if (found == 0 && (status.st_mode & S_IFMT) != S_IFREG)
        return set_error(error, "%s: it is not a file", path);
    const uv_file file = found < 0 ? found : FILE_CALL(&request, open, path, UV_FS_O_RDONLY, 0);
    if (file < 0)
        return set_error(error, "%s: cannot read it: %s", path, uv_strerror(file));
    char dos[DOS_HEADER_SIZE], pe[PE_HEADER_SIZE];
    const bool is_image = read_exactly(file, 0, dos, sizeof(dos)) && memcmp(dos, "MZ", 2) == 0 &&
                          read_exactly(file, little_endian(dos + PE_OFFSET_FIELD, 4), pe, sizeof(pe)) &&
                          memcmp(pe, "PE\0\0", 4) == 0;
    FILE_CALL(&request, close, file);

    if (!is_image)
        return set_error(error, "%s: it is not a Windows %s", path, wanted);
    const uint32_t machine = little_endian(pe + MACHINE_FIELD, 2);
    if (machine != MACHINE_AMD64)
        return set_error(error, "%s: it is %s, and the layer works only in 64-bit (x86-64) programs", path,
                         machine == MACHINE_I386 ? "32-bit" : "for another processor");
    const bool is_dll = little_endian(pe + CHARACTERISTICS_FIELD, 2) & CHARACTERISTIC_DLL;
    return is_dll == wants_dll ||
           set_error(error, "%s: it is a %s, not a %s", path, is_dll ? "DLL" : "program", wanted);
}

bool check_program(const char *path, struct error *error)
{
    return check_image(path, false, error);
}

bool check_dll(const char *path, struct error *error)
{
    return check_image(path, true, error);
}

bool is_drop_in_dll(const char *path)
{
    static const char mark[] = "D3DCONFORM_DRIVER";
    struct text bytes = {0};
    struct error ignored;
    bool found = false;
    if (read_file_bytes(path, MAX_DROP_IN_MEBIBYTES, &bytes, &ignored))
        for (size_t at = 0; !found && at + strlen(mark) <= bytes.length; at++)
            found = bytes.chars[at] == mark[0] && memcmp(bytes.chars + at, mark, strlen(mark)) == 0;
    free(bytes.chars);
    return found;
}

char *find_in_folder(const char *folder, const char *name)
{
    uv_fs_t request;
    char *path = NULL;
    if (uv_fs_scandir(NULL, &request, folder, 0, NULL) >= 0)
        for (uv_dirent_t entry; uv_fs_scandir_next(&request, &entry) == 0;)
            if (!path && same_name(entry.name, name))
                path = format_string("%s/%s", folder, entry.name);
    uv_fs_req_cleanup(&request);
    return path;
}

char *folder_of(const char *path)
{
    char *given = path_beside(path, ".");
    char *folder = real_path(given);
    free(given);
    return folder;
}

const char *name_of(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1]))
        name--;
    return name;
}

char *choose_driver_dll(const char *driver_folder, const char *program)
{
    char *folder = driver_folder ? real_path(driver_folder) : folder_of(program);
    char *dll = find_in_folder(folder, "d3d11.dll");
    free(folder);
    if (dll && !driver_folder && is_drop_in_dll(dll)) {
        free(dll);
        return NULL;
    }
    return dll;
}
