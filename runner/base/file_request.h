/* Helpers for libuv's blocking file calls. */
#ifndef RUNNER_BASE_FILE_REQUEST_H
#define RUNNER_BASE_FILE_REQUEST_H

#include <stdbool.h>
#include <uv.h>

enum {
    CURRENT_POSITION = -1
};

/* Cleans up a request that has only a number to give, as libuv requires after every request. */
static inline int clean_up_request(uv_fs_t *request, int result)
{
    uv_fs_req_cleanup(request);
    return result;
}

/* Calls uv_fs_FUNCTION and waits. Gives its result, which is a libuv error code if negative. */
#define FILE_CALL(request, function, ...)                                                                    \
    clean_up_request(request, uv_fs_##function(NULL, request, __VA_ARGS__, NULL))

/* As stat(), with a libuv error code. */
static inline int file_status(const char *path, uv_stat_t *status)
{
    uv_fs_t request;
    const int result = uv_fs_stat(NULL, &request, path, NULL);
    *status = result == 0 ? request.statbuf : (uv_stat_t){0};
    return clean_up_request(&request, result);
}

/* Writes all the bytes, at an offset or at CURRENT_POSITION. Gives 0 or a libuv error code. */
int write_at(uv_file file, int64_t offset, const char *bytes, size_t count);

static inline bool is_separator(char character)
{
#ifdef _WIN32
    if (character == '\\')
        return true;
#endif
    return character == '/';
}

#endif
