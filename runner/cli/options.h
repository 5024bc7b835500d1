/* Reads a command's options. main() has dealt with --help already. */
#ifndef RUNNER_CLI_OPTIONS_H
#define RUNNER_CLI_OPTIONS_H

#include "runner/base/error.h"

#include <stddef.h>

/* The strings are those of argv. The owner frees `items`. */
struct arguments {
    const char **items;
    size_t count;
};

/* Set one of the three pointers. */
struct command_option {
    const char *name;         /* Without the dashes. */
    const char **value;       /* Left alone if the option is absent. The last one given counts. */
    struct arguments *values; /* For an option that may be repeated. */
    bool *flag;               /* For an option without a value. */
};

/* `options` ends with {0}, or is NULL. `operands` gets the other arguments. Free it after failure too. */
bool parse_options(int argc, char **argv, const struct command_option *options, struct arguments *operands,
                   struct error *error);

/* The same, but everything from the first operand on is an operand. */
bool parse_leading_options(int argc, char **argv, const struct command_option *options,
                           struct arguments *operands, struct error *error);

/* Finds `value` among `choices` in any letter case, or fails with a message that lists them. */
bool parse_choice(const char *option, const char *value, const char *const *choices, size_t count,
                  size_t *chosen, struct error *error);

/* "2/4". */
bool parse_shard(const char *value, unsigned *shard, unsigned *shard_count, struct error *error);

#endif
