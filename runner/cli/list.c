#include "runner/cli/commands.h"
#include "runner/cli/options.h"
#include "runner/execute/steps.h"
#include "runner/schedule/selection.h"

#include <stdio.h>
#include <stdlib.h>

static enum exit_status list(int argc, char **argv)
{
    struct arguments patterns = {0};
    struct arguments paths = {0};
    struct arguments rules = {0};
    const char *shard_text = "1/1";
    const struct command_option options[] = {
        {"cases", .values = &paths}, {"rule", .values = &rules}, {"shard", .value = &shard_text}, {0}};
    struct error error;
    struct suite suite = {0};
    struct selection whole = {0};
    unsigned shard = 1;
    unsigned shard_count = 1;
    const bool ok = parse_options(argc, argv, options, &patterns, &error) &&
                    parse_shard(shard_text, &shard, &shard_count, &error) &&
                    suite_load(&suite, paths.items, paths.count, &all_steps, &error) &&
                    select_cases(&suite, patterns.items, patterns.count, &whole, &error) &&
                    select_by_rule(&suite, rules.items, rules.count, &whole, &error) &&
                    check_shard_count(&whole, shard_count, &error);
    const struct selection part = select_shard(&whole, shard, shard_count);
    for (size_t i = 0; ok && i < part.count; i++)
        puts(part.cases[i]->name);
    free(part.cases);
    free(whole.cases);
    suite_free(&suite);
    free(rules.items);
    free(paths.items);
    free(patterns.items);
    return ok ? EXIT_AS_EXPECTED : could_not_run(&error);
}

const struct command list_command = {
    .name = "list",
    .arguments = "[PATTERN...] [OPTIONS]",
    .summary = "Print the names of the cases that a run would select.",
    .options = "  --cases PATH     a case file or folder to load instead of the suite; may be repeated\n"
               "  --rule PATTERN   only the cases that test a rule with such an id; may be repeated\n"
               "  --shard I/N      divide the cases into N parts and list only part I, counting from 1\n",
    .run = list,
};
