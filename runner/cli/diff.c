#include "runner/cli/commands.h"
#include "runner/cli/options.h"
#include "runner/report/stored/difference.h"
#include "runner/report/stored/results_file.h"

#include <stdlib.h>

static enum exit_status run_diff(int argc, char **argv)
{
    bool markdown = false;
    struct arguments paths = {0};
    const struct command_option options[] = {{"markdown", .flag = &markdown}, {0}};
    struct error error;
    const bool ok = parse_options(argc, argv, options, &paths, &error) &&
                    (paths.count == 2 || set_error(&error, "diff needs two runs, the old and the new"));
    struct run *runs = ok ? runs_load(paths.items, paths.count, &error) : NULL;
    free(paths.items);
    if (!runs)
        return could_not_run(&error);

    struct page page = page_for_output();
    const size_t regressions = markdown ? add_difference_markdown(&page.text, &runs[0], &runs[1])
                                        : describe_difference(&page, &runs[0], &runs[1]);
    page_print(&page);
    runs_free(runs, paths.count);
    return regressions ? EXIT_DIVERGED : EXIT_AS_EXPECTED;
}

const struct command diff_command = {
    .name = "diff",
    .arguments = "OLD NEW",
    .summary = "List the regressions and fixes between two runs. Exits with 1 on a regression.",
    .options = "  --markdown   write tables for a job summary\n"
               "\nEach run is an --out folder, or its results.json.\n",
    .run = run_diff,
};
