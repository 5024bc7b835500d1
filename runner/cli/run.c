#include "runner/base/memory.h"
#include "runner/base/text.h"
#include "runner/cli/commands.h"
#include "runner/cli/options.h"
#include "runner/cli/run_debugging.h"
#include "runner/cli/target_options.h"
#include "runner/execute/steps.h"
#include "runner/load/renamed_cases.h"
#include "runner/report/escape.h"
#include "runner/report/folder.h"
#include "runner/schedule/driver_variables.h"
#include "runner/schedule/selection.h"
#include "runner/schedule/suite_run.h"

#include <stdlib.h>
#include <uv.h>

enum {
    MAX_JOBS = 256
};

const char *program_name;

/* As typed. NULL if not given. */
struct run_options {
    int argc;
    char **argv;
    struct arguments patterns, rules, cases, baselines, skips, flakes, fail_on;
    struct target_options on;
    const char *out, *jobs, *shard, *run_id;
    bool verbose, strict_findings;
    struct debugging_options debugging;
};

static bool read_options(int argc, char **argv, struct run_options *typed, struct error *error)
{
    const struct command_option options[] = {
        {"cases", .values = &typed->cases},
        {"out", .value = &typed->out},
        {"baseline", .values = &typed->baselines},
        {"skips", .values = &typed->skips},
        {"flakes", .values = &typed->flakes},
        {"jobs", .value = &typed->jobs},
        {"shard", .value = &typed->shard},
        TARGET_OPTIONS(typed->on),
        {"rule", .values = &typed->rules},
        {"fail-on", .values = &typed->fail_on},
        {"run-id", .value = &typed->run_id},
        {"strict-findings", .flag = &typed->strict_findings},
        {"verbose", .flag = &typed->verbose},
        {"fail-on-output", .values = &typed->debugging.fail_on_output},
        {"repeat", .value = &typed->debugging.repeat},
        {"dump", .value = &typed->debugging.dump},
        {"in-process", .flag = &typed->debugging.in_process},
        {"wrapper", .value = &typed->debugging.wrapper},
        {"inside-wine", .value = &typed->debugging.inside_wine},
        {0},
    };
    return parse_options(argc, argv, options, &typed->patterns, error);
}

/* Marks earlier reports in the --out folder as out of date, even if the command line has a mistake. */
static bool read_options_and_outdate(int argc, char **argv, struct run_options *typed, struct error *error)
{
    const bool understood = read_options(argc, argv, typed, error);
    /* The mistake may be a misspelt --out, and then the default folder was not meant. */
    if (understood && !typed->out)
        typed->out = "results";
    return (!typed->out || outdate_folder(typed->out, error)) && understood;
}

static bool choose_jobs(const char *typed, const struct target_choice *target, size_t *jobs,
                        struct error *error)
{
    if (!typed) {
        /* wined3d's two threads wait for each other by spinning, so they must not share a core. */
        const unsigned cores_per_job = target->kind == TARGET_WINE && !target->driver ? 2 : 1;
        const unsigned job_count = (uv_available_parallelism() + cores_per_job - 1) / cores_per_job;
        *jobs = job_count < MAX_JOBS ? job_count : MAX_JOBS;
        return true;
    }
    char *end = NULL;
    const long number = strtol(typed, &end, 10);
    *jobs = (size_t)number;
    if (*end || number < 1 || number > MAX_JOBS)
        return set_error(error, "--jobs takes a number from 1 to %d, not \"%s\"", MAX_JOBS, typed);
    return true;
}

static bool choose_gate(const struct arguments *typed, struct gate *gate, struct error *error)
{
    struct text list = {0};
    for (size_t i = 0; i < typed->count; i++)
        text_add_item(&list, ",", typed->items[i]);
    const bool ok = gate_parse(list.chars, gate, error) || prefix_error(error, "--fail-on: ");
    free(list.chars);
    return ok;
}

/* Leaves the lists out, since they only change how an outcome is reported. */
static const char **rerun_command(const struct run_options *typed, const char *out_folder)
{
    struct arguments command = {0};
    add_run_on_target(&command, &typed->on);
    if (typed->strict_findings)
        *APPEND(command.items, command.count) = "--strict-findings";
    for (size_t i = 0; i < typed->cases.count; i++)
        add_option(&command, "--cases", typed->cases.items[i]);
    for (size_t i = 0; i < typed->debugging.fail_on_output.count; i++)
        add_option(&command, "--fail-on-output", typed->debugging.fail_on_output.items[i]);
    add_option(&command, "--repeat", typed->debugging.repeat);
    add_option(&command, "--out", out_folder);
    *APPEND(command.items, command.count) = NULL;
    return command.items;
}

/* --in-process on Wine takes two runners: the Linux one sets Wine up, and the Windows one runs the cases. */
static enum exit_status run_here_or_in_wine(const struct run_options *typed,
                                            const struct run_settings *settings, struct run_setup *setup)
{
    if (typed->debugging.inside_wine) {
        static const char *const no_arguments[] = {NULL};
        setup->rerun_prefix = typed->debugging.inside_wine;
        setup->rerun = no_arguments;
    } else if (settings->in_process && settings->target.kind == TARGET_WINE) {
        char *rerun = shell_command(setup->rerun_prefix, setup->rerun);
        const enum exit_status status = run_inside_wine(&typed->debugging, typed->argc, typed->argv, rerun);
        free(rerun);
        return status;
    }
    return run_suite(settings, setup);
}

static enum exit_status run_shard(const struct run_options *typed, const struct run_settings *settings,
                                  const struct selection *whole, struct run_setup *setup)
{
    const struct selection part = select_shard(whole, setup->shard, setup->shard_count);
    /* A rerun must not replace the results of the whole run. */
    char *rerun_folder = format_string("%s/rerun", typed->out);
    const char **rerun = rerun_command(typed, rerun_folder);
    setup->target = target_names[settings->target.kind];
    setup->layer_mode = mode_names[settings->target.mode];
    setup->rerun = rerun;
    char *rerun_prefix = driver_variables_for_shell(settings->target.kind);
    setup->rerun_prefix = rerun_prefix;
    setup->out_folder = typed->out;
    setup->selected = whole->cases;
    setup->selected_count = whole->count;
    setup->cases = part.cases;
    setup->case_count = part.count;
    const enum exit_status status = run_here_or_in_wine(typed, settings, setup);
    free(rerun_prefix);
    free(rerun);
    free(rerun_folder);
    free(part.cases);
    return status;
}

static enum exit_status run(int argc, char **argv)
{
    struct run_options typed = {.argc = argc, .argv = argv, .shard = "1/1"};
    struct run_settings settings = {0};
    struct suite suite = {0};
    struct run_setup setup = {.suite = &suite};
    struct selection whole = {0};
    struct baseline *baseline = NULL;
    struct name_list *flakes = NULL;
    struct name_list *skips = NULL;
    struct error error;
    const bool ok = read_options_and_outdate(argc, argv, &typed, &error) &&
                    choose_target(&typed.on, typed.debugging.inside_wine != NULL, &settings.target, &error) &&
                    choose_jobs(typed.jobs, &settings.target, &settings.jobs, &error) &&
                    choose_timeout(&typed.on, &settings.timeout, &error) &&
                    choose_debugging(&typed.debugging, &settings, &error) &&
                    choose_gate(&typed.fail_on, &setup.known.gate, &error) &&
                    parse_shard(typed.shard, &setup.shard, &setup.shard_count, &error) &&
                    (skips = name_list_load(typed.skips.items, typed.skips.count, &error)) &&
                    (flakes = name_list_load(typed.flakes.items, typed.flakes.count, &error)) &&
                    (!typed.baselines.count ||
                     (baseline = baseline_load(typed.baselines.items, typed.baselines.count, &error))) &&
                    suite_load(&suite, typed.cases.items, typed.cases.count, &all_steps, &error) &&
                    name_list_check(skips, &suite, &error) && name_list_check(flakes, &suite, &error) &&
                    (!baseline || check_for_renamed_cases(baseline, &suite, &error)) &&
                    select_cases(&suite, typed.patterns.items, typed.patterns.count, &whole, &error) &&
                    select_by_rule(&suite, typed.rules.items, typed.rules.count, &whole, &error) &&
                    check_shard_count(&whole, setup.shard_count, &error);
    for (size_t i = 0; typed.strict_findings && i < suite.count; i++)
        suite.cases[i].device.strict_findings = true;
    settings.skips = setup.skips = skips;
    setup.run_id = typed.run_id;
    settings.verbose = typed.verbose;
    setup.strict_findings = typed.strict_findings;
    setup.fail_on_output = typed.debugging.fail_on_output.items;
    setup.fail_on_output_count = typed.debugging.fail_on_output.count;
    if (baseline)
        baseline_recognise_own_rules(baseline, suite.own_rules);
    setup.known.baseline = baseline;
    setup.known.flakes = flakes;
    const enum exit_status status = ok ? run_shard(&typed, &settings, &whole, &setup) : could_not_run(&error);

    free(whole.cases);
    suite_free(&suite);
    baseline_free(baseline);
    name_list_free(flakes);
    name_list_free(skips);
    output_filter_free(settings.output_filter);
    free(typed.debugging.fail_on_output.items);
    free(typed.fail_on.items);
    free(typed.patterns.items);
    free(typed.rules.items);
    free(typed.cases.items);
    free(typed.baselines.items);
    free(typed.skips.items);
    free(typed.flakes.items);
    return status;
}

const struct command run_command = {
    .name = "run",
    .arguments = "[PATTERN...] [OPTIONS]",
    .summary = "Run cases on a driver, and report each divergence.",
    .options =
        "A pattern is a case's name or its first parts, such as mips. In a pattern, * matches any "
        "text.\n\n" TARGET_HELP "  --cases PATH       a case file or folder to load instead of the suite\n"
        "  --rule PATTERN     only the cases that test a rule with such an id\n"
        "  --fail-on LIST     the impacts that fail the run, with commas between them: crash, pixels, "
        "answer,\n"
        "                     missing, lenient and warn (default: all but warn)\n"
        "  --out DIR          where the reports go (default: results)\n"
        "  --baseline PATH    known failures, as lines of name,Status, in a file or a folder of them\n"
        "  --skips PATH       regular expressions for cases not to run\n"
        "  --flakes PATH      regular expressions for cases whose failures do not count\n"
        "  --jobs N           cases to run at once (default: enough to keep each core busy)\n"
        "  --shard I/N        divide the cases into N parts and run only part I, counting from 1\n"
        "  --run-id TEXT      marks the shards of one run, for example with the CI pipeline's number\n"
        "  --strict-findings  fail a case if the layer raises a finding that its step does not list\n"
        "  --verbose          show what the driver prints\n\n"
        "For debugging a driver:\n"
        "  --fail-on-output REGEX  fail a case during which the driver prints a matching line\n"
        "  --repeat N         run each case N times, and count its outcomes\n"
        "  --dump DIR         write wrong subresources, expected and actual, as DDS and PNG files\n"
        "  --in-process       use no worker process and catch no crash, for a debugger or a capture tool\n"
        "  --wrapper COMMAND  with --in-process on Wine, start the runner with this in place of wine\n\n"
        "--cases, --rule, --baseline, --skips, --flakes, --fail-on and --fail-on-output may be repeated.\n",
    .run = run,
};
