#include "runner/launch/launch.h"
#include "runner/base/file_request.h"
#include "runner/base/files.h"
#include "runner/base/folder_lock.h"
#include "runner/cli/check_log.h"
#include "runner/cli/commands.h"
#include "runner/cli/options.h"
#include "runner/launch/executables.h"
#include "runner/launch/in_wine.h"

#include <stdlib.h>
#include <string.h>

#define LOG_FILE "findings.jsonl"

enum {
    MAX_SHOWN_FAILURES = 8
};

static bool check_driver(const struct launch *launch, struct error *error)
{
    if (launch->driver && !is_folder(launch->driver))
        return set_error(error, "--driver %s: there is no such folder", launch->driver);
    char *dll = choose_driver_dll(launch->driver, launch->program);
    bool ok = dll ? check_dll(dll, error) : true;
    if (launch->driver && !dll)
        ok = set_error(error, "--driver %s: it has no d3d11.dll", launch->driver);
    else if (launch->driver && is_drop_in_dll(dll))
        ok = set_error(error, "--driver %s: its d3d11.dll is the layer itself", launch->driver);
    free(dll);
    return ok;
}

/* The layer appends, so an earlier run's log is replaced by an empty one. */
static bool start_log(const char *folder, const char *log, struct error *error)
{
    if (!make_folder(folder, error))
        return false;
    if (!lock_folder(folder))
        return set_error(error, "%s: another d3dconform is writing to this folder; choose another --out",
                         folder);
    if (is_link(log) || (path_exists(log) && !file_starts_like(log, "\\A(\\z|\\s*\\{\"type\":\")")))
        return set_error(error, "%s: it is not a log of the layer; move it, or choose another --out", log);
    return replace_file(log, "", 0, error);
}

/* The failures on one line, or NULL if there are none. The caller frees it. */
static char *join_failures(char *lines)
{
    struct text joined = {0};
    size_t count = 0;
    while (lines && *lines) {
        const char *line = take_text_line(&lines);
        if (++count <= MAX_SHOWN_FAILURES)
            text_add_item(&joined, "; ", line);
    }
    if (count > MAX_SHOWN_FAILURES)
        text_format(&joined, "; and %zu more", count - MAX_SHOWN_FAILURES);
    return joined.chars;
}

static enum exit_status summarise(struct launch *launch, struct log_check *check)
{
    uv_stat_t log;
    if (file_status(launch->log, &log) == 0 && log.st_size == 0)
        text_add(&launch->failures, "no process created a Direct3D 11 device through the layer\n");
    char *failure = join_failures(launch->failures.chars);
    check->program_failure = failure;
    const enum exit_status status = log_check_run(check, &launch->log, 1);
    free(failure);
    return status;
}

static enum exit_status launch_and_summarise(struct launch *launch, const char *out, struct log_check *check)
{
    struct error error;
    char *log = format_string("%s/" LOG_FILE, out);
    launch->log = log;
    launch->suppress = check->suppress;
    /* The old log goes first, so that it cannot pass for that of a program that did not start. */
    const bool ok = start_log(out, log, &error) && check_program(launch->program, &error) &&
                    check_driver(launch, &error) && launch_run(launch, &error);
    const enum exit_status status = ok ? summarise(launch, check) : log_check_could_not_run(check, &error);
    launch_close(launch);
    free(launch->failures.chars);
    free(log);
    return status;
}

static enum exit_status run_launch(int argc, char **argv)
{
    struct launch launch = {0};
    struct log_check check = {.to_stderr = true};
    struct arguments command = {0};
    const char *out = "results";
    bool wants_help = false;
    const struct command_option options[] = {{"driver", .value = &launch.driver},
                                             {"out", .value = &out},
                                             {"help", .flag = &wants_help},
                                             LOG_CHECK_OPTIONS(check),
                                             {0}};
    struct error error = {"launch needs a Windows program, as in: d3dconform launch game.exe"};
    enum exit_status status = EXIT_AS_EXPECTED;
    const bool is_parsed = parse_leading_options(argc, argv, options, &command, &error);
    if (wants_help) {
        print_command_usage(&launch_command);
    } else if (!is_parsed || command.count == 0 || !log_check_prepare(&check, &error)) {
        status = could_not_run(&error);
    } else {
        launch.program = command.items[0];
        launch.arguments = command.items + 1;
        launch.argument_count = command.count - 1;
        status = launch_and_summarise(&launch, out, &check);
    }
    log_check_free(&check);
    free(command.items);
    return status;
}

const struct command launch_command = {
    .name = "launch",
    .arguments = "[OPTIONS] PROGRAM [ARGS]",
    .summary = "Run a 64-bit Windows program under the layer, and summarise its findings on stderr.",
    .options =
        "  --driver DIR                   use the d3d11.dll and dxgi.dll in DIR, such as DXVK's\n"
        "  --out DIR                      where " LOG_FILE " is written (default: results)\n" LOG_CHECK_HELP
        "\nEverything after PROGRAM goes to the program.\n"
        "Exit status: 0 clean, 1 failing findings, 2 the program failed or was not fully checked.\n",
    .passes_arguments_on = true,
    .run = run_launch,
};

#ifdef _WIN32
/* `launch-in-wine FAILURES_FILE driver|no-driver PROGRAM [ARGS]`, which the Linux runner starts. */
static enum exit_status run_launch_in_wine(int argc, char **argv)
{
    struct error error = {"launch-in-wine is started by launch"};
    if (argc < 4)
        return could_not_run(&error);
    struct launch launch = {
        .program = argv[3], .arguments = (const char *const *)argv + 4, .argument_count = (size_t)argc - 4};
    if (!launch_in_wine(&launch, strcmp(argv[2], "driver") == 0, &error))
        text_format(&launch.failures, "%s\n", error.message);
    char *failures = text_take(&launch.failures);
    const bool ok = replace_file(argv[1], failures, strlen(failures), &error);
    free(failures);
    return ok ? EXIT_AS_EXPECTED : could_not_run(&error);
}

const struct command launch_in_wine_command = {.name = "launch-in-wine", .run = run_launch_in_wine};
#endif
