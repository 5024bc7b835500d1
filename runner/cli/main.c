#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/cli/commands.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

static const struct command *const commands[] = {
    &run_command,
    &explore_command,
    &list_command,
    &rules_command,
    &explain_command,
    &export_command,
    &merge_command,
    &compare_command,
    &diff_command,
    &baseline_command,
    &launch_command,
    &check_log_command,
    &reference_command,
    &worker_command,
    &with_wine_command,
#ifdef _WIN32
    &launch_in_wine_command,
#endif
};

static void print_usage(FILE *stream)
{
    fputs("d3dconform checks Direct3D drivers against what the documents require.\n\n"
          "usage: d3dconform COMMAND [ARGUMENTS]\n\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (commands[i]->summary)
            fprintf(stream, "  %-11s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\nd3dconform COMMAND --help describes a command, and d3dconform --version gives the version.\n"
          "Exit status: 0 nothing unexpected, 1 divergences, 2 could not run.\n",
          stream);
}

static bool is_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static enum exit_status start_command(const struct command *command, int argc, char **argv)
{
    const int searched = command->passes_arguments_on && argc > 2 ? 2 : argc;
    for (int i = 1; command->summary && i < searched && strcmp(argv[i], "--") != 0; i++) {
        if (is_help(argv[i])) {
            print_command_usage(command);
            return EXIT_AS_EXPECTED;
        }
    }
    return command->run(argc, argv);
}

static enum exit_status dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_COULD_NOT_RUN;
    }
    if (is_help(argv[1]) || same_name(argv[1], "help")) {
        print_usage(stdout);
        return EXIT_AS_EXPECTED;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("d3dconform " D3DCONFORM_VERSION);
        return EXIT_AS_EXPECTED;
    }
    struct nearest nearest = {.wrong = argv[1]};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (same_name(argv[1], commands[i]->name))
            return start_command(commands[i], argc - 1, argv + 1);
        if (commands[i]->summary)
            nearest_consider(&nearest, commands[i]->name);
    }
    nearest_consider(&nearest, "--help");
    nearest_consider(&nearest, "--version");
    struct error error;
    set_error(&error, "there is no command \"%s\"%s", argv[1], nearest_hint(&nearest));
    return could_not_run(&error);
}

static int run_program(int argc, char **argv)
{
    program_name = argv[0];
    exit_if_json_lacks_memory();
    const enum exit_status status = dispatch(argc, argv);
    /* A reader that has seen enough, such as `head`, is no failure. A full disk is. */
    const int cause = fflush(stdout) == 0 ? 0 : errno;
    if (cause ? cause == EPIPE : !ferror(stdout) || uv_guess_handle(fileno(stdout)) == UV_NAMED_PIPE)
        return (int)status;
    /* The stream remembers that an earlier write failed, but not why. */
    struct error error;
    set_error(&error, "cannot write the output: %s",
              cause ? strerror(cause) : "it is closed, or its disk is full");
    return (int)could_not_run(&error);
}

#ifdef _WIN32
#include "runner/execute/worker/system_windows.h"

int wmain(int argc, WCHAR **wide_argv);

int wmain(int argc, WCHAR **wide_argv)
{
    char **argv = allocate((size_t)argc + 1, sizeof(*argv));
    for (int i = 0; i < argc; i++)
        argv[i] = from_wide(wide_argv[i]);
    /* The console outlives this program, so it gets its code page back. */
    const UINT code_page = GetConsoleOutputCP();
    if (code_page != CP_UTF8)
        SetConsoleOutputCP(CP_UTF8);
    const int status = run_program(argc, argv);
    if (code_page != CP_UTF8)
        SetConsoleOutputCP(code_page);
    return status;
}
#else
#include <fcntl.h>
#include <unistd.h>

/*
 * The next file to be opened would take a closed stream's number and receive its text, and libuv aborts on
 * closing such a number. The stand-in is read-only, so that output which goes nowhere is still an error.
 */
static bool fill_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) != stream)
            return false;
    return true;
}

int main(int argc, char **argv)
{
    if (!fill_closed_streams())
        return EXIT_COULD_NOT_RUN;
    /* A limit on the size of files gives a write error that names the file, as a full disk does. */
    signal(SIGXFSZ, SIG_IGN);
    /* Writing to a worker that has crashed, or to a reader that has left, must not end the run. */
    signal(SIGPIPE, SIG_IGN);
    return run_program(argc, argv);
}
#endif
