/* The hidden command that a run starts its workers with. */
#include "runner/execute/worker/worker.h"
#include "runner/cli/commands.h"
#include "runner/cli/options.h"
#include "runner/schedule/target.h"

#include <stdlib.h>

static enum exit_status serve(int argc, char **argv)
{
    struct driver_choice choice = {0};
    struct debug_options debug = {0};
    const char *layer = "";
    const struct command_option options[] = {
        {"layer", .value = &layer},
        {"driver", .value = &choice.folder},
        {"adapter", .value = &choice.adapter},
        {"warp", .flag = &choice.warp},
        {"labels", .flag = &debug.adds_labels},
        {"wait", .flag = &debug.waits_for_driver},
        {"dump", .value = &debug.dump_folder},
        {0},
    };
    struct arguments operands = {0};
    struct error error;
    size_t mode = 0;
    const bool ok = parse_options(argc, argv, options, &operands, &error) &&
                    parse_choice("layer", layer, mode_names, MODE_COUNT, &mode, &error);
    free(operands.items);
    return ok ? worker_serve(&choice, (enum d3dconform_mode)mode, &debug) : could_not_run(&error);
}

const struct command worker_command = {.name = "worker", .run = serve};
