#include "runner/cli/run_debugging.h"

#include "runner/base/memory.h"
#include "runner/schedule/wine.h"

#include <stdlib.h>

enum {
    MAX_REPEAT = 1000000
};

static bool choose_repeat(const char *typed, unsigned *repeat, struct error *error)
{
    char *end = NULL;
    const long number = typed ? strtol(typed, &end, 10) : 1;
    *repeat = (unsigned)number;
    if (typed && (*end || number < 1 || number > MAX_REPEAT))
        return set_error(error, "--repeat takes a number from 1 to %d, not \"%s\"", MAX_REPEAT, typed);
    return true;
}

bool choose_debugging(const struct debugging_options *typed, struct run_settings *settings,
                      struct error *error)
{
    const struct arguments *expressions = &typed->fail_on_output;
    if (typed->wrapper && (!typed->in_process || settings->target.kind != TARGET_WINE))
        return set_error(error, "--wrapper needs --target wine and --in-process; with another target, start "
                                "d3dconform itself under the debugger, with --in-process");
    if (typed->in_process && expressions->count > 0)
        return set_error(error,
                         "--fail-on-output cannot be used with --in-process, in which the driver prints "
                         "straight to the terminal");
    const bool is_watched = typed->in_process || expressions->count > 0;
    settings->in_process = typed->in_process;
    settings->debug = (struct debug_options){
        .adds_labels = is_watched, .waits_for_driver = is_watched, .dump_folder = typed->dump};
    return choose_repeat(typed->repeat, &settings->repeat, error) &&
           (expressions->count == 0 ||
            (settings->output_filter = output_filter_create(expressions->items, expressions->count, error)));
}

static void enable_winedbg(void)
{
    /* The session disables it, and appends this variable to its own overrides. */
    const char *overrides = getenv("WINEDLLOVERRIDES");
    char *extended = format_string("winedbg.exe=b;%s", overrides ? overrides : "");
    uv_os_setenv("WINEDLLOVERRIDES", extended);
    free(extended);
}

enum exit_status run_inside_wine(const struct debugging_options *typed, int argc, char **argv,
                                 const char *rerun_command)
{
    struct error error;
    char *runner = find_runner_for_wine(&error);
    if (!runner)
        return could_not_run(&error);
    /* The shell reads only the wrapper. All else reaches it as arguments. */
    char *script = format_string("%s \"$@\"", typed->wrapper ? typed->wrapper : "exec wine");
    const char *const start[] = {"sh",   "-c",  script,          "d3dconform",
                                 runner, "run", "--inside-wine", rerun_command};
    char **command = allocate(COUNT_OF(start) + (size_t)argc, sizeof(*command));
    memcpy(command, start, sizeof(start));
    memcpy(command + COUNT_OF(start), argv + 1, (size_t)(argc - 1) * sizeof(*argv));

    enable_winedbg();
    int status = 0;
    const bool ok = wine_run_command(command, &status, &error);
    free(command);
    free(script);
    free(runner);
    return ok ? (enum exit_status)status : could_not_run(&error);
}
