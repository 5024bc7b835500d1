#include "runner/report/stored/merge.h"

#include "runner/base/memory.h"
#include "runner/cli/commands.h"
#include "runner/cli/options.h"
#include "runner/report/folder.h"
#include "runner/report/publish.h"
#include "runner/report/stored/results_file.h"
#include "runner/report/terminal/run_text.h"

#include <stdlib.h>
#include <string.h>

static bool is_among_shards(const char *folder, const struct arguments *paths)
{
    char *out = real_path(folder);
    bool found = false;
    for (size_t i = 0; !found && i < paths->count; i++) {
        const char *path = paths->items[i];
        char *its_folder = is_folder(path) ? copy_string(path) : path_beside(path, ".");
        char *real = real_path(its_folder);
        found = strcmp(real, out) == 0;
        free(real);
        free(its_folder);
    }
    free(out);
    return found;
}

static enum exit_status merge(const char *folder, const struct arguments *paths)
{
    struct error error;
    /* After a refusal, what an earlier merge left in the folder must not pass as this one's. */
    if (!is_among_shards(folder, paths) && !outdate_folder(folder, &error))
        return could_not_run(&error);
    struct run *shards = runs_load(paths->items, paths->count, &error);
    if (!shards)
        return could_not_run(&error);
    enum exit_status status = EXIT_COULD_NOT_RUN;
    if (merge_shards(shards, paths->items, paths->count, &error)) {
        struct page page = page_for_output();
        describe_identity(&page, &shards[0]);
        page_print(&page);
        status = publish_run(folder, &shards[0]);
    } else {
        could_not_run(&error);
    }
    runs_free(shards, paths->count);
    return status;
}

static enum exit_status run_merge(int argc, char **argv)
{
    const char *folder = NULL;
    struct arguments paths = {0};
    const struct command_option options[] = {{"out", .value = &folder}, {0}};
    struct error error;
    bool ok = parse_options(argc, argv, options, &paths, &error);
    if (ok && (!folder || paths.count == 0))
        ok = set_error(&error, "merge needs --out DIR and the folder of each shard");
    const enum exit_status status = ok ? merge(folder, &paths) : could_not_run(&error);
    free(paths.items);
    return status;
}

const struct command merge_command = {
    .name = "merge",
    .arguments = "--out DIR RUN...",
    .summary = "Join the shards of a run, or write the reports of a run that was killed.",
    .options = "  --out DIR   the folder for the reports of the whole run\n"
               "\nA RUN is the --out folder of a run, or its results.json.\n",
    .run = run_merge,
};
