#include "runner/cli/commands.h"
#include "runner/cli/options.h"
#include "runner/report/folder.h"
#include "runner/report/html.h"
#include "runner/report/stored/results_file.h"
#include "runner/report/terminal/page.h"

#include <stdlib.h>

static bool compare(const char *folder, const struct arguments *paths, struct error *error)
{
    struct run *runs = runs_load(paths->items, paths->count, error);
    if (!runs)
        return false;
    struct text html = {0};
    const bool has_folder = check_distinct_runs(runs, paths->items, paths->count, error) &&
                            claim_folder_for_comparison(folder, error);
    if (has_folder)
        add_html(&html, runs, paths->items, paths->count);
    runs_free(runs, paths->count);
    if (!has_folder || !write_into_folder(folder, HTML_FILE, &html, error))
        return false;

    struct page page = page_for_output();
    page_line(&page, STYLE_PLAIN, "%zu runs side by side: %s/" HTML_FILE, paths->count, folder);
    page_print(&page);
    return true;
}

static enum exit_status run_compare(int argc, char **argv)
{
    const char *folder = NULL;
    struct arguments paths = {0};
    const struct command_option options[] = {{"out", .value = &folder}, {0}};
    struct error error;
    bool ok = parse_options(argc, argv, options, &paths, &error);
    if (ok && (!folder || paths.count < 2))
        ok = set_error(&error, "compare needs --out DIR and at least two runs");
    ok = ok && compare(folder, &paths, &error);
    free(paths.items);
    return ok ? EXIT_AS_EXPECTED : could_not_run(&error);
}

const struct command compare_command = {
    .name = "compare",
    .arguments = "--out DIR RUN...",
    .summary = "Put runs of several drivers or nights side by side in one page.",
    .options = "  --out DIR   the folder for the page, index.html\n"
               "\nA RUN is the --out folder of a run, or its results.json.\n",
    .run = run_compare,
};
