#include "runner/base/memory.h"
#include "runner/cli/commands.h"
#include "runner/cli/options.h"
#include "runner/report/stored/difference.h"
#include "runner/report/stored/difference_text.h"
#include "runner/report/stored/results_file.h"
#include "runner/schedule/selection.h"

#include <stdlib.h>

enum {
    OLD,
    NEW,
    RUN_COUNT
};

/* Drops the cases that `run` would not select with these patterns. */
static bool keep_selected(struct run *run, const char *const *patterns, size_t count, struct error *error)
{
    struct suite names = {.cases = allocate(run->case_count, sizeof(*names.cases)), .count = run->case_count};
    for (size_t i = 0; i < names.count; i++)
        names.cases[i].name = run->cases[i].name;
    struct selection selection;
    const bool ok = select_cases(&names, patterns, count, &selection, error);
    size_t kept = 0;
    for (size_t i = 0; i < names.count; i++) {
        if (kept < selection.count && selection.cases[kept] == &names.cases[i])
            run->cases[kept++] = run->cases[i];
        else
            shape_free(&case_shape, &run->cases[i]);
    }
    run->case_count = kept;
    free(selection.cases);
    free(names.cases);
    return ok;
}

static enum exit_status diff(struct run runs[RUN_COUNT], const struct arguments *operands, bool markdown)
{
    struct error error;
    bool ok = check_distinct_runs(runs, operands->items, RUN_COUNT, &error) &&
              check_comparable(&runs[OLD], &runs[NEW], &error);
    for (size_t i = 0; ok && i < RUN_COUNT; i++)
        if (!keep_selected(&runs[i], operands->items + RUN_COUNT, operands->count - RUN_COUNT, &error))
            ok = prefix_error(&error, "%s: ", operands->items[i]);
    if (!ok)
        return could_not_run(&error);

    struct page page = page_for_output();
    const size_t bad = markdown ? add_difference_markdown(&page.text, &runs[OLD], &runs[NEW])
                                : describe_difference(&page, &runs[OLD], &runs[NEW]);
    page_print(&page);
    if (bad)
        return EXIT_DIVERGED;
    if (have_results_in_common(&runs[OLD], &runs[NEW]))
        return EXIT_AS_EXPECTED;
    set_error(&error, "no case has a result in both runs, so nothing was compared");
    return could_not_run(&error);
}

static enum exit_status run_diff(int argc, char **argv)
{
    bool markdown = false;
    struct arguments operands = {0};
    const struct command_option options[] = {{"markdown", .flag = &markdown}, {0}};
    struct error error;
    bool ok = parse_options(argc, argv, options, &operands, &error);
    if (ok && operands.count < RUN_COUNT)
        ok = set_error(&error, "diff needs two runs, the old and the new");
    struct run *runs = ok ? runs_load(operands.items, RUN_COUNT, &error) : NULL;
    const enum exit_status status = runs ? diff(runs, &operands, markdown) : could_not_run(&error);
    if (runs)
        runs_free(runs, RUN_COUNT);
    free(operands.items);
    return status;
}

const struct command diff_command = {
    .name = "diff",
    .arguments = "OLD NEW [PATTERN...]",
    .summary = "List the regressions and fixes between two runs. Exits with 1 on a regression.",
    .options = "  --markdown   write Markdown tables, for the summary of a CI job\n"
               "\nOLD and NEW are each the --out folder of a run, or its results.json.\n"
               "The exit status is also 1 if OLD checked a case that NEW did not. If the runs selected\n"
               "different cases, add patterns to compare only the cases that they share.\n",
    .run = run_diff,
};
