/* `d3dconform with-wine COMMAND...`, for tests: runs a Linux command in the set-up of --target wine. */
#include "runner/cli/commands.h"
#include "runner/schedule/wine.h"

static void on_exit_of(uv_process_t *process, int64_t exit_status, int signal_number)
{
    *(int *)process->data = signal_number ? 128 + signal_number : (int)exit_status;
    uv_close((uv_handle_t *)process, NULL);
}

/* Its exit status, or a libuv error. */
static int run_attached(char **command)
{
    uv_stdio_container_t streams[3];
    for (int i = 0; i < 3; i++)
        streams[i] = (uv_stdio_container_t){.flags = UV_INHERIT_FD, .data.fd = i};
    const uv_process_options_t options = {
        .file = command[0], .args = command, .stdio = streams, .stdio_count = 3, .exit_cb = on_exit_of};
    static uv_process_t process;
    const int result = uv_spawn(uv_default_loop(), &process, &options);
    static int status = -1;
    process.data = &status;
    while (result == 0 && status < 0)
        uv_run(uv_default_loop(), UV_RUN_ONCE);
    return result < 0 ? result : status;
}

static enum exit_status with_wine(int argc, char **argv)
{
    struct error error = {"with-wine needs a command, such as: wine program.exe"};
    struct child *session = argc > 1 ? wine_open(&error) : NULL;
    if (!session)
        return could_not_run(&error);
    const int status = run_attached(argv + 1);
    wine_close(session);
    if (status >= 0)
        return (enum exit_status)status;
    set_error(&error, "cannot start %s: %s", argv[1], uv_strerror(status));
    return could_not_run(&error);
}

const struct command with_wine_command = {.name = "with-wine", .run = with_wine};
