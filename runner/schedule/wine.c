#include "runner/schedule/wine.h"

#include "runner/base/files.h"
#include "runner/schedule/interruption.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/wait.h>

static void prepare_for_wine(void)
{
    /* Wine's processes detach themselves. Left to init, they would linger as zombies in a container. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    /* Debian 12's Wine has no preloader, and cannot start if its heap is put where Windows has fixed pages.
     */
    personality(ADDR_NO_RANDOMIZE);
}

/* Stops at the session's own process, which is libuv's to reap. */
static void reap_orphans(uv_pid_t session)
{
    for (;;) {
        siginfo_t ended = {0};
        if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || !ended.si_pid ||
            ended.si_pid == session)
            return;
        waitpid(ended.si_pid, NULL, 0);
    }
}
#else
static void prepare_for_wine(void)
{
}
static void reap_orphans(uv_pid_t session)
{
    (void)session;
}
#endif

/* The script's list ends with an empty name. It may arrive in pieces, and an empty value is not its end. */
static bool is_ready(const struct text *variables)
{
    size_t strings = 0;
    for (size_t i = 0; i < variables->length; i++)
        strings += variables->chars[i] == '\0';
    return strings % 2 == 1 && variables->length >= 2 &&
           memcmp(variables->chars + variables->length - 2, "\0", 2) == 0;
}

/* False unless they name a prefix. Without one, Wine would use the user's own. */
static bool set_variables(char *variables)
{
    bool has_prefix = false;
    for (char *name = variables; *name;) {
        const char *value = name + strlen(name) + 1;
        if (*value)
            has_prefix |= uv_os_setenv(name, value) == 0 && strcmp(name, "WINEPREFIX") == 0;
        else
            uv_os_unsetenv(name);
        name += strlen(name) + strlen(value) + 2;
    }
    return has_prefix;
}

struct child *wine_open(enum wine_purpose purpose, struct error *error)
{
    prepare_for_wine();
    char *command[] = {installed_path("lib/d3dconform/wine-session"),
                       purpose == WINE_FOR_PROGRAM ? (char[]){"--for-program"} : NULL, NULL};
    struct child *session = child_start(command, error);
    free(command[0]);
    if (!session)
        return NULL;
    const struct text *output = &session->output.text;
    while (!is_ready(output) && !session->errors.ended && wait_for_events())
        continue;
    if (is_ready(output) && set_variables(output->chars))
        return session;
    const struct text *cause = &session->errors.text;
    if (interrupted())
        set_error(error, "interrupted");
    else
        set_error(error, "cannot set Wine up: %s",
                  cause->length ? trimmed(cause->chars) : "there is no prefix");
    wine_close(session);
    return NULL;
}

void wine_close(struct child *session)
{
    child_close_input(session);
    /* Wine's server waits half a second for any of its processes that is still there, even as a zombie. */
    while (!session->exited) {
        reap_orphans(session->process.pid);
        uv_sleep(1);
        uv_run(uv_default_loop(), UV_RUN_NOWAIT);
    }
    child_free(session);
    reap_orphans(0);
}

static void on_exit_of(uv_process_t *handle, int64_t exit_status, int signal_number)
{
    struct attached_process *process = (struct attached_process *)handle;
    process->exited = true;
    process->exit_status = signal_number ? 128 + signal_number : (int)exit_status;
    uv_close((uv_handle_t *)handle, NULL);
}

const struct attached_process *start_attached(char **command, struct error *error)
{
    uv_stdio_container_t streams[3];
    for (int i = 0; i < 3; i++)
        streams[i] = (uv_stdio_container_t){.flags = UV_INHERIT_FD, .data.fd = i};
    const uv_process_options_t options = {
        .file = command[0], .args = command, .stdio = streams, .stdio_count = 3, .exit_cb = on_exit_of};
    static struct attached_process process;
    const int result = uv_spawn(uv_default_loop(), &process.handle, &options);
    if (result == 0)
        return &process;
    set_error(error, "cannot start %s: %s", command[0], uv_strerror(result));
    return NULL;
}

bool wine_run_command(char **command, int *exit_status, struct error *error)
{
    struct child *session = wine_open(WINE_FOR_SUITE, error);
    if (!session)
        return false;
    const struct attached_process *process = start_attached(command, error);
    /* Ctrl-C is for the command, which may be a debugger. */
    signal(SIGINT, SIG_IGN);
    while (process && !process->exited)
        uv_run(uv_default_loop(), UV_RUN_ONCE);
    wine_close(session);
    if (process)
        *exit_status = process->exit_status;
    return process;
}
