#include "runner/cli/commands.h"
#include "runner/cli/options.h"
#include "runner/report/stored/baseline_update.h"
#include "runner/report/stored/results_file.h"
#include "runner/report/terminal/page.h"

#include <stdio.h>
#include <stdlib.h>

static struct baseline *load_folder(const char *folder, struct error *error)
{
    struct path_list found = {0};
    struct baseline *baseline = find_files(folder, ".txt", &found, error)
                                    ? baseline_load((const char *const *)found.paths, found.count, error)
                                    : NULL;
    path_list_free(&found);
    return baseline;
}

/* What is at `out` already, or else the baseline that the run was judged by, or else one empty file. */
static struct baseline *starting_point(const struct run *run, const char *out, struct error *error)
{
    if (out && is_folder(out))
        return load_folder(out, error);
    if (out && path_exists(out))
        return baseline_load(&out, 1, error);
    char nothing[] = "";
    return run->baseline_count ? baseline_parse(run->baseline, run->baseline_count, error)
                               : baseline_parse(&(struct baseline_source){nothing, nothing}, 1, error);
}

static bool write_changed_files(const struct updated_baseline *updated, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < updated->file_count; i++) {
        const struct updated_file *file = &updated->files[i];
        ok = !file->changed || write_file(file->path, file->text.chars, file->text.length, error);
    }
    return ok;
}

static bool write_updated(const struct updated_baseline *updated, const char *out, struct error *error)
{
    if (out && path_exists(out))
        return write_changed_files(updated, error);

    struct page all = {0};
    for (size_t i = 0; i < updated->file_count; i++)
        if (updated->files[i].text.length)
            text_add_item(&all.text, "\n", updated->files[i].text.chars);
    if (!out) {
        page_print(&all);
        return true;
    }
    const bool ok = write_file(out, all.text.chars, all.text.length, error);
    free(all.text.chars);
    return ok;
}

/* On standard error, because the baseline itself may be on standard output. */
static void tell_changes(const struct updated_baseline *updated, const struct run *run)
{
    fprintf(stderr, "%zu line%s added, %zu removed, %zu changed in status.\n", updated->added,
            plural(updated->added), updated->removed, updated->altered);
    const struct tally tally = tally_cases(run->cases, run->case_count);
    if (tally.of[STATUS_FLAKE])
        fprintf(stderr, "Left out as flaky, for a --flakes list: %zu.\n", tally.of[STATUS_FLAKE]);
    if (tally.of[STATUS_MISSING])
        fprintf(stderr, "Left as they were, because they did not run: %zu.\n", tally.of[STATUS_MISSING]);
    if (!updated->has_feature_levels)
        fputs("This run does not show the driver's feature levels, so the baseline has none.\n", stderr);
}

/* For "new/" that is the folder itself. */
static bool make_parent_folder(const char *out, struct error *error)
{
    char *parent = path_beside(out, ".");
    const bool ok = make_folder(parent, error);
    free(parent);
    return ok;
}

static bool update_from_run(const struct run *run, const char *out, struct error *error)
{
    struct baseline *baseline =
        !out || make_parent_folder(out, error) ? starting_point(run, out, error) : NULL;
    if (!baseline)
        return false;
    baseline_recognise_own_rules(baseline, run->own_rules);
    struct updated_baseline updated = update_baseline(baseline, run, out && is_folder(out) ? out : NULL);
    const bool ok = write_updated(&updated, out, error);
    if (ok)
        tell_changes(&updated, run);
    updated_baseline_free(&updated);
    baseline_free(baseline);
    return ok;
}

static enum exit_status run_baseline(int argc, char **argv)
{
    const char *out = NULL;
    struct arguments paths = {0};
    const struct command_option options[] = {{"out", .value = &out}, {0}};
    struct error error;
    struct run run = {0};
    bool ok = parse_options(argc, argv, options, &paths, &error);
    if (ok && paths.count != 1)
        ok = set_error(&error, "baseline needs one run; `merge` joins shards");
    ok = ok && run_load(&run, paths.items[0], &error);
    if (ok && run_exit_status(&run) == EXIT_COULD_NOT_RUN)
        ok = set_error(&error, "%s: every case was skipped or did not run, so there is nothing to record",
                       paths.items[0]);
    ok = ok && update_from_run(&run, out, &error);
    const bool is_incomplete = ok && tally_cases(run.cases, run.case_count).of[STATUS_MISSING] > 0;
    run_free(&run);
    free(paths.items);
    if (!ok)
        return could_not_run(&error);
    return is_incomplete ? EXIT_DIVERGED : EXIT_AS_EXPECTED;
}

const struct command baseline_command = {
    .name = "baseline",
    .arguments = "RUN",
    .summary = "Write or update a baseline from a run, keeping its comments.",
    .options = "  --out PATH   update this file, or this folder of FAMILY.txt files, in place\n"
               "\nWithout --out, the baseline that the run used is updated and printed.\n"
               "RUN is the --out folder of a run, or its results.json.\n",
    .run = run_baseline,
};
