#include "runner/schedule/child.h"

#include "runner/base/memory.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* On Windows a detached child would leave the job object that ends it with its parent. */
#ifdef _WIN32
#define SPAWN_FLAGS 0
#else
#define SPAWN_FLAGS UV_PROCESS_DETACHED
#endif

static void provide_buffer(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
{
    (void)handle;
    (void)wanted;
    static char block[1 << 16];
    *buffer = uv_buf_init(block, sizeof(block));
}

static void on_read(uv_stream_t *pipe, ssize_t count, const uv_buf_t *buffer)
{
    struct child_stream *stream = (struct child_stream *)pipe;
    if (count >= 0) {
        text_add_bytes(&stream->text, buffer->base, (size_t)count);
    } else {
        stream->ended = true;
        uv_read_stop(pipe);
    }
}

static void on_exit_of(uv_process_t *process, int64_t exit_status, int signal_number)
{
    struct child *child = (struct child *)process;
    child->exited = true;
    child->exit_status = exit_status;
    child->signal_number = signal_number;
}

static void on_closed(uv_handle_t *handle)
{
    struct child *child = handle->data;
    child->open_handles--;
}

static void close_handle(struct child *child, void *any_handle)
{
    uv_handle_t *handle = any_handle;
    handle->data = child;
    if (!uv_is_closing(handle))
        uv_close(handle, on_closed);
}

/*
 * libuv's own pipes are sockets on Linux, to which a worker's many short messages take twice as long to
 * write. If the result has UV_INHERIT_FD, the caller closes that file once the child has it.
 */
static uv_stdio_container_t connect_stream(uv_pipe_t *pipe, bool is_input)
{
    uv_pipe_init(uv_default_loop(), pipe, false);
#ifndef _WIN32
    uv_file ends[2];
    if (!is_input && uv_pipe(ends, 0, 0) == 0) {
        uv_pipe_open(pipe, ends[0]);
        return (uv_stdio_container_t){UV_INHERIT_FD, .data.fd = ends[1]};
    }
#endif
    return (uv_stdio_container_t){UV_CREATE_PIPE | (is_input ? UV_READABLE_PIPE : UV_WRITABLE_PIPE),
                                  .data.stream = (uv_stream_t *)pipe};
}

struct child *child_start(char **command, struct error *error)
{
    struct child *child = allocate(1, sizeof(*child));
    uv_pipe_t *const pipes[] = {&child->input, &child->output.pipe, &child->errors.pipe};
    uv_stdio_container_t streams[COUNT_OF(pipes)];
    for (size_t i = 0; i < COUNT_OF(pipes); i++)
        streams[i] = connect_stream(pipes[i], pipes[i] == &child->input);
    const uv_process_options_t options = {
        .file = command[0],
        .args = command,
        .flags = SPAWN_FLAGS,
        .stdio = streams,
        .stdio_count = COUNT_OF(streams),
        .exit_cb = on_exit_of,
    };
    child->open_handles = COUNT_OF(pipes) + 1;
    const int result = uv_spawn(uv_default_loop(), &child->process, &options);
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        if (streams[i].flags == UV_INHERIT_FD)
            close(streams[i].data.fd);
    if (result < 0) {
        set_error(error, "cannot start %s: %s", command[0], uv_strerror(result));
        child->exited = true;
        child_free(child);
        return NULL;
    }
    uv_read_start((uv_stream_t *)&child->output.pipe, provide_buffer, on_read);
    uv_read_start((uv_stream_t *)&child->errors.pipe, provide_buffer, on_read);
    return child;
}

/* A failed write is ignored: the child has gone, and its exit status gives the cause. */
static void on_written(uv_write_t *request, int result)
{
    (void)result;
    free(request->data);
    free(request);
}

void child_write(struct child *child, struct text *text)
{
    const uv_buf_t buffer = uv_buf_init(text->chars, (unsigned)text->length);
    uv_write_t *request = allocate(1, sizeof(*request));
    request->data = text_take(text);
    const int result = uv_write(request, (uv_stream_t *)&child->input, &buffer, 1, on_written);
    if (result < 0)
        on_written(request, result);
}

void child_close_input(struct child *child)
{
    close_handle(child, &child->input);
}

void child_free(struct child *child)
{
    if (!child->exited)
        uv_process_kill(&child->process, SIGKILL);
    /* A process that is stuck in a kernel driver outlives even SIGKILL, and must not stop the run. */
    for (unsigned milliseconds = 0; !child->exited && milliseconds < 2000; milliseconds++) {
        uv_sleep(1);
        uv_run(uv_default_loop(), UV_RUN_NOWAIT);
    }
    close_handle(child, &child->process);
    close_handle(child, &child->input);
    close_handle(child, &child->output.pipe);
    close_handle(child, &child->errors.pipe);
    while (child->open_handles > 0)
        uv_run(uv_default_loop(), UV_RUN_ONCE);
    free(child->output.text.chars);
    free(child->errors.text.chars);
    free(child);
}

bool child_was_killed(const struct child *child)
{
    const int number = child->signal_number;
    return number == SIGKILL || number == SIGTERM || number == SIGINT || number == SIGHUP;
}

char *child_ending(const struct child *child)
{
#define SIGNAL(name)                                                                                         \
    {                                                                                                        \
        name, #name                                                                                          \
    }
    static const struct {
        int number;
        const char *name;
    } signals[] = {SIGNAL(SIGSEGV), SIGNAL(SIGABRT), SIGNAL(SIGFPE),
                   SIGNAL(SIGILL),  SIGNAL(SIGKILL), SIGNAL(SIGTERM)};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (child->signal_number == signals[i].number)
            return format_string("signal %d (%s)", child->signal_number, signals[i].name);
    if (child->signal_number)
        return format_string("signal %d", child->signal_number);
    const unsigned status = (unsigned)child->exit_status;
    return status > UINT8_MAX ? format_string("exit status 0x%08X", status)
                              : format_string("exit status %u", status);
}
