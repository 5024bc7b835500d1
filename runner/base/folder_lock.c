#include "runner/base/folder_lock.h"

#include "runner/base/file_request.h"
#include "runner/base/text.h"

#include <stdlib.h>

#ifdef _WIN32
static uv_file open_locked(const char *folder)
{
    /* No other process can open this file, and Windows deletes it when its handle closes. */
    const int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXLOCK | UV_FS_O_TEMPORARY;
    char *path = format_string("%s/.d3dconform.lock", folder);
    uv_fs_t request;
    const uv_file file = FILE_CALL(&request, open, path, flags, 0666);
    free(path);
    return file;
}
#else
#include <errno.h>
#include <sys/file.h>

/* libuv offers UV_FS_O_EXLOCK only on Windows and macOS. */
static uv_file open_locked(const char *folder)
{
    uv_fs_t request;
    const uv_file file = FILE_CALL(&request, open, folder, UV_FS_O_RDONLY, 0);
    if (file < 0 || flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return file;
    FILE_CALL(&request, close, file);
    return UV_EBUSY;
}
#endif

bool lock_folder(const char *folder)
{
    static uv_file held = -1;
    static uv_stat_t held_folder;
    uv_stat_t wanted;
    file_status(folder, &wanted);
    if (held >= 0 && wanted.st_dev == held_folder.st_dev && wanted.st_ino == held_folder.st_ino)
        return true;

    uv_fs_t request;
    if (held >= 0)
        FILE_CALL(&request, close, held);
    held = open_locked(folder);
    held_folder = wanted;
    return held != UV_EBUSY;
}
