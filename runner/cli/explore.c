#include "runner/base/memory.h"
#include "runner/cli/commands.h"
#include "runner/cli/target_options.h"
#include "runner/explore/explorer.h"
#include "runner/explore/sequence.h"
#include "runner/report/escape.h"
#include "runner/schedule/driver_variables.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <uv.h>

enum {
    DEFAULT_MINUTES = 1,
    MAX_MINUTES = 1000000,
    DEFAULT_SEEDS = 1000000000, /* Few enough digits to type. */
};

/* Leaves `number` alone if the option is absent. */
static bool choose_number(const char *option, const char *typed, uint32_t min, uint32_t *number,
                          struct error *error)
{
    if (!typed)
        return true;
    char *end = NULL;
    const unsigned long long value = strtoull(typed, &end, 10);
    *number = (uint32_t)value;
    if (!isdigit((unsigned char)*typed) || *end || value < min || value > UINT32_MAX)
        return set_error(error, "--%s takes a whole number from %u to %u, not \"%s\"", option, (unsigned)min,
                         (unsigned)UINT32_MAX, typed);
    return true;
}

static bool choose_duration(const char *typed, bool has_count, double *seconds, struct error *error)
{
    char *end = NULL;
    const double minutes = typed ? strtod(typed, &end) : has_count ? INFINITY : DEFAULT_MINUTES;
    const bool is_in_range = minutes > 0 && minutes <= MAX_MINUTES; /* False for NaN too. */
    *seconds = 60 * minutes;
    if (typed && (*end || !is_in_range))
        return set_error(error, "--minutes takes a number above 0 and at most %d, not \"%s\"", MAX_MINUTES,
                         typed);
    return true;
}

static bool check_left_out(const struct arguments *typed, struct error *error)
{
    for (size_t i = 0; i < typed->count; i++)
        if (!*typed->items[i] || !describes_an_operation(typed->items[i]))
            return set_error(error,
                             "--without takes words of one operation, such as \"GenerateMips\" or \"on a 3D "
                             "texture\", not \"%s\"",
                             typed->items[i]);
    return true;
}

/* The caller frees it. */
static char *command_to_run_on(const struct target_options *typed, enum target_kind target)
{
    struct arguments command = {0};
    add_run_on_target(&command, typed);
    *APPEND(command.items, command.count) = NULL;
    char *variables = driver_variables_for_shell(target);
    char *text = shell_command(variables, command.items);
    free(variables);
    free(command.items);
    return text;
}

static enum exit_status run(int argc, char **argv)
{
    struct explore_settings settings = {.seed = (uint32_t)(uv_hrtime() % DEFAULT_SEEDS),
                                        .first = 1,
                                        .count = UINT32_MAX,
                                        .out_folder = "sequences"};
    struct target_options target = {0};
    const char *seed = NULL, *minutes = NULL, *count = NULL, *first = NULL;
    struct arguments left_out = {0};
    const struct command_option options[] = {
        {"seed", .value = &seed},
        {"minutes", .value = &minutes},
        {"count", .value = &count},
        {"first", .value = &first},
        {"without", .values = &left_out},
        {"out", .value = &settings.out_folder},
        {"save-all", .flag = &settings.saves_all},
        {"verbose", .flag = &settings.verbose},
        TARGET_OPTIONS(target),
        {0},
    };
    struct arguments operands = {0};
    struct error error;
    const bool ok = parse_options(argc, argv, options, &operands, &error) &&
                    (operands.count == 0 ||
                     set_error(&error, "explore takes only options, not \"%s\"", operands.items[0])) &&
                    choose_number("seed", seed, 0, &settings.seed, &error) &&
                    choose_number("first", first, 1, &settings.first, &error) &&
                    choose_number("count", count, 1, &settings.count, &error) &&
                    choose_duration(minutes, count != NULL, &settings.seconds, &error) &&
                    check_left_out(&left_out, &error) &&
                    choose_target(&target, false, &settings.target, &error) &&
                    choose_timeout(&target, &settings.timeout, &error);
    free(operands.items);
    if (!ok) {
        free(left_out.items);
        return could_not_run(&error);
    }
    *APPEND(left_out.items, left_out.count) = NULL;
    settings.left_out = left_out.items;
    char *command = command_to_run_on(&target, settings.target.kind);
    settings.run_command = command;
    const enum exit_status status = explore(&settings);
    free(command);
    free(left_out.items);
    return status;
}

const struct command explore_command = {
    .name = "explore",
    .arguments = "[OPTIONS]",
    .summary = "Run random sequences of valid calls, and shrink each failure to a case file.",
    .options =
        "  --seed N           which sequences to run (default: a new seed, which is printed)\n"
        "  --minutes N        how long to run, such as 10 or 0.5 (default: 1, or no limit with --count)\n"
        "  --count N          run at most N sequences\n"
        "  --first N          begin with the seed's sequence N (default: 1)\n"
        "  --without WORDS    leave out the operations with these words, such as \"on a 3D texture\"; may be "
        "repeated\n"
        "  --out DIR          where the case files go (default: sequences)\n"
        "  --save-all         write every sequence there, and not only the failures\n" TARGET_HELP
        "  --verbose          show what the driver prints\n",
    .run = run,
};
