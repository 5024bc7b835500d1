#include "runner/cli/options.h"

#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/base/text.h"
#include "runner/cli/commands.h"

#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What getopt_long() returns when its short options are "-:". */
enum {
    OPERAND = 1,
    MISSING_VALUE = ':',
    FIRST_OPTION = 256
};

void print_command_usage(const struct command *command)
{
    printf("usage: d3dconform %s %s\n\n%s\n", command->name, command->arguments, command->summary);
    if (command->options)
        printf("\n%s", command->options);
}

static bool refuse_option(const char *command, const char *argument, const struct option *known,
                          struct error *error)
{
    if (optopt >= FIRST_OPTION)
        return set_error(error, "--%s takes no value", known[optopt - FIRST_OPTION].name);
    const size_t dashes = strspn(argument, "-");
    char *name = format_string("%.*s", (int)strcspn(argument + dashes, "="), argument + dashes);
    struct nearest nearest = {.wrong = name};
    for (const struct option *option = known; option->name; option++)
        nearest_consider(&nearest, option->name);
    if (nearest.name)
        set_error(error, "%s has no option \"%s\"; did you mean \"--%s\"?", command, argument, nearest.name);
    else if (known->name)
        set_error(error, "%s has no option \"%s\"; see d3dconform %s --help", command, argument, command);
    else
        set_error(error, "%s takes no options, but got \"%s\"", command, argument);
    free(name);
    return false;
}

static bool take_option(const struct command_option *option, const char *value, struct error *error)
{
    if (option->flag)
        *option->flag = true;
    else if (!value || !*value)
        return set_error(error, "--%s needs a value", option->name);
    else if (option->values)
        *APPEND(option->values->items, option->values->count) = value;
    else
        *option->value = value;
    return true;
}

static bool parse(int argc, char **argv, const char *ordering, const struct command_option *options,
                  struct arguments *operands, struct error *error)
{
    size_t count = 0;
    while (options && options[count].name)
        count++;
    struct option *known = allocate(count + 1, sizeof(*known));
    for (size_t i = 0; i < count; i++)
        known[i] = (struct option){options[i].name, options[i].flag ? no_argument : required_argument, NULL,
                                   FIRST_OPTION + (int)i};

    /* Reading goes on after the first mistake, so that the caller learns the other options, such as --out. */
    bool ok = true;
    struct error later;
    optind = 0;
    for (int at = 1, found; (found = getopt_long(argc, argv, ordering, known, NULL)) != -1; at = optind) {
        struct error *mistake = ok ? error : &later;
        if (found == OPERAND)
            *APPEND(operands->items, operands->count) = optarg;
        else if (options && found >= FIRST_OPTION)
            ok &= take_option(&options[found - FIRST_OPTION], optarg, mistake);
        else if (options && found == MISSING_VALUE)
            ok &= take_option(&options[optopt - FIRST_OPTION], NULL, mistake);
        else
            ok &= refuse_option(argv[0], argv[at], known, mistake);
    }
    for (int i = optind; ok && i < argc; i++)
        *APPEND(operands->items, operands->count) = argv[i];
    free(known);
    return ok;
}

bool parse_options(int argc, char **argv, const struct command_option *options, struct arguments *operands,
                   struct error *error)
{
    return parse(argc, argv, "-:", options, operands, error);
}

bool parse_leading_options(int argc, char **argv, const struct command_option *options,
                           struct arguments *operands, struct error *error)
{
    return parse(argc, argv, "+:", options, operands, error);
}

bool parse_choice(const char *option, const char *value, const char *const *choices, size_t count,
                  size_t *chosen, struct error *error)
{
    for (*chosen = 0; *chosen < count; ++*chosen)
        if (same_name(value, choices[*chosen]))
            return true;
    struct text list = {0};
    for (size_t i = 0; i < count; i++)
        text_add_item(&list, i + 1 < count ? ", " : " or ", choices[i]);
    set_error(error, "--%s takes %s, not \"%s\"", option, list.chars, value);
    free(list.chars);
    return false;
}

bool parse_shard(const char *value, unsigned *shard, unsigned *shard_count, struct error *error)
{
    char *end = NULL;
    const long part = strtol(value, &end, 10);
    const long count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end || part < 1 || part > count || count >= INT_MAX)
        return set_error(error, "--shard takes I/N, with I from 1 to N, not \"%s\"", value);
    *shard = (unsigned)part;
    *shard_count = (unsigned)count;
    return true;
}
