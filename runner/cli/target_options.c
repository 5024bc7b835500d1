#include "runner/cli/target_options.h"

#include "runner/base/memory.h"
#include "runner/cli/commands.h"

#include <stdlib.h>

enum {
    DEFAULT_TIMEOUT = 60,
    MAX_TIMEOUT = 1000000
};

bool choose_target(const struct target_options *typed, bool is_inside_wine, struct target_choice *choice,
                   struct error *error)
{
    size_t kind = default_target;
    if (typed->target && !parse_choice("target", typed->target, target_names, TARGET_COUNT, &kind, error))
        return false;
    size_t mode = kind == TARGET_LLVMPIPE ? D3DCONFORM_MODE_ENFORCE : D3DCONFORM_MODE_REPORT;
    if (typed->layer && !parse_choice("layer", typed->layer, mode_names, MODE_COUNT, &mode, error))
        return false;
    *choice = (struct target_choice){(enum target_kind)kind, (enum d3dconform_mode)mode, typed->driver,
                                     typed->adapter, is_inside_wine};
    return target_check(choice, error);
}

bool choose_timeout(const struct target_options *options, double *seconds, struct error *error)
{
    const char *typed = options->timeout;
    char *end = NULL;
    *seconds = typed ? strtod(typed, &end) : DEFAULT_TIMEOUT;
    const bool is_in_range = *seconds > 0 && *seconds <= MAX_TIMEOUT; /* False for NaN too. */
    if (typed && (*end || !is_in_range))
        return set_error(error, "--timeout takes seconds, above 0 and at most %d, not \"%s\"", MAX_TIMEOUT,
                         typed);
    return true;
}

void add_option(struct arguments *command, const char *name, const char *value)
{
    if (value) {
        *APPEND(command->items, command->count) = name;
        *APPEND(command->items, command->count) = value;
    }
}

void add_run_on_target(struct arguments *command, const struct target_options *typed)
{
    add_option(command, program_name, "run");
    add_option(command, "--target", typed->target);
    add_option(command, "--driver", typed->driver);
    add_option(command, "--layer", typed->layer);
    add_option(command, "--adapter", typed->adapter);
    add_option(command, "--timeout", typed->timeout);
}
