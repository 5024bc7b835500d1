/* The functions of files.h that write whole files. */
#include "runner/base/file_request.h"
#include "runner/base/files.h"
#include "runner/base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    NEW_FILE_MODE = 0666,
    PERMISSION_BITS = 07777
};

int write_at(uv_file file, int64_t offset, const char *bytes, size_t count)
{
    for (size_t done = 0; done < count;) {
        uv_fs_t request;
        const size_t left = count - done;
        const uv_buf_t buffer =
            uv_buf_init((char *)bytes + done, left < MEBIBYTE ? (unsigned)left : MEBIBYTE);
        const int written = FILE_CALL(&request, write, file, &buffer, 1,
                                      offset == CURRENT_POSITION ? offset : offset + (int64_t)done);
        if (written < 0)
            return written;
        done += (size_t)written;
    }
    return 0;
}

/* A network file system may report a failed write only here. */
static int close_after(uv_file file, int result)
{
    uv_fs_t request;
    const int closed = FILE_CALL(&request, close, file);
    return result < 0 ? result : closed;
}

/* Gives the file the owner and permissions of `old`, and flushes it so that a power cut cannot empty it. */
static int copy_attributes_and_sync(uv_file file, const uv_stat_t *old)
{
    uv_fs_t request;
    int result = 0;
#ifdef _WIN32
    (void)old; /* libuv has no owners there, and its only permission is read-only. */
#else
    result = FILE_CALL(&request, fchown, file, (uv_uid_t)old->st_uid, (uv_gid_t)old->st_gid);
    if (result == 0)
        result = FILE_CALL(&request, fchmod, file, (int)(old->st_mode & PERMISSION_BITS));
#endif
    return result < 0 ? result : FILE_CALL(&request, fsync, file);
}

/* `old` is the file whose owner and permissions the new one gets, or NULL. */
static int write_and_rename(const char *path, const uv_stat_t *old, const char *bytes, size_t count)
{
    uv_fs_t request;
    /* Containers that share a folder can have the same process id. */
    char *name = format_string(".d3dconform-%d-%" PRIx64 ".partial", (int)uv_os_getpid(), uv_hrtime());
    char *partial = path_beside(path, name);
    const uv_file file =
        FILE_CALL(&request, open, partial, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL, NEW_FILE_MODE);
    int result = file;
    if (file >= 0) {
        result = write_at(file, CURRENT_POSITION, bytes, count);
        result = close_after(file, result == 0 && old ? copy_attributes_and_sync(file, old) : result);
        if (result == 0)
            result = FILE_CALL(&request, rename, partial, path);
        if (result < 0)
            FILE_CALL(&request, unlink, partial);
    }
    free(partial);
    free(name);
    return result;
}

/* The part that lengthens the file goes first, so that a full disk shows before any old byte is changed. */
static int write_in_place(const char *path, size_t old_count, const char *bytes, size_t count)
{
    uv_fs_t request;
    const uv_file file = FILE_CALL(&request, open, path, UV_FS_O_WRONLY, 0);
    if (file < 0)
        return file;
    const size_t common = count < old_count ? count : old_count;
    int result = write_at(file, (int64_t)common, bytes + common, count - common);
    if (result == 0)
        result = write_at(file, 0, bytes, common);
    const int cut = FILE_CALL(&request, ftruncate, file, (int64_t)(result == 0 ? count : old_count));
    return close_after(file, result < 0 ? result : cut);
}

/* For what has no content to lose: a pipe, a device, or a link to a file that does not exist yet. */
static int write_through(const char *path, const char *bytes, size_t count)
{
    uv_fs_t request;
    const uv_file file = FILE_CALL(&request, open, path, UV_FS_O_WRONLY | UV_FS_O_CREAT, NEW_FILE_MODE);
    return file < 0 ? file : close_after(file, write_at(file, CURRENT_POSITION, bytes, count));
}

static int update_file(const char *path, const uv_stat_t *old, const char *bytes, size_t count)
{
    uv_fs_t request;
    int result = FILE_CALL(&request, access, path, W_OK);
    if (result < 0)
        return result;
    if (old->st_nlink == 1) {
        char *target = real_path(path);
        result = write_and_rename(target, old, bytes, count);
        free(target);
        /* These mean a read-only folder, another user's file, or a file that is mounted on its own. */
        if (result != UV_EACCES && result != UV_EROFS && result != UV_EPERM && result != UV_EBUSY)
            return result;
    }
    return write_in_place(path, (size_t)old->st_size, bytes, count);
}

static bool check_written(const char *path, int result, struct error *error)
{
    if (result != 0)
        return set_error(error, "%s: cannot write it: %s", path, uv_strerror(result));
    return true;
}

bool replace_file(const char *path, const char *bytes, size_t count, struct error *error)
{
    return check_written(path, write_and_rename(path, NULL, bytes, count), error);
}

bool write_file(const char *path, const char *bytes, size_t count, struct error *error)
{
    bytes = count ? bytes : "";
    uv_stat_t old;
    const bool exists = file_status(path, &old) == 0;
    if (exists && S_ISREG(old.st_mode))
        return check_written(path, update_file(path, &old, bytes, count), error);
    if (exists || is_link(path))
        return check_written(path, write_through(path, bytes, count), error);
    return replace_file(path, bytes, count, error);
}
