/* `d3dconform with-wine COMMAND...`, for tests: runs a Linux command in the set-up of --target wine. */
#include "runner/cli/commands.h"
#include "runner/schedule/wine.h"

static enum exit_status with_wine(int argc, char **argv)
{
    struct error error = {"with-wine needs a command, such as: wine program.exe"};
    int status = 0;
    return argc > 1 && wine_run_command(argv + 1, &status, &error) ? (enum exit_status)status
                                                                   : could_not_run(&error);
}

const struct command with_wine_command = {.name = "with-wine", .run = with_wine};
