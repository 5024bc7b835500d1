/* What the users of libuv's blocking file calls share. */
#ifndef RUNNER_BASE_FILE_REQUEST_H
#define RUNNER_BASE_FILE_REQUEST_H

#include <uv.h>

/* Cleans up a request that has only a number to give, as libuv requires after every request. */
static inline int finished(uv_fs_t *request, int result)
{
    uv_fs_req_cleanup(request);
    return result;
}

/* Calls uv_fs_FUNCTION and waits. Gives its result, which is a libuv error code if negative. */
#define FILE_CALL(request, function, ...)                                                                    \
    finished(request, uv_fs_##function(NULL, request, __VA_ARGS__, NULL))

/* As stat(), with a libuv error code. */
static inline int file_status(const char *path, uv_stat_t *status)
{
    uv_fs_t request;
    const int result = uv_fs_stat(NULL, &request, path, NULL);
    *status = result == 0 ? request.statbuf : (uv_stat_t){0};
    return finished(&request, result);
}

#endif
