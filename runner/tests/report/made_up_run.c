/*
 * made_up_run OUT [OPTIONS] CASE...
 *
 * Takes made-up results through the real verdicts and recorder, so that reports are tested without a driver.
 * Give the cases in order of name, each as NAME[:OUTCOME[:KEY=VALUE]...]. The outcome is Pass by default.
 */
#include "runner/base/memory.h"
#include "runner/judge/evidence.h"
#include "runner/report/recorder.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_BAD_USAGE = 64 /* Apart from the statuses of a run. */
};

struct made_up_case {
    const char *name;
    enum status outcome;
    const char *cause;        /* cause=TEXT: of the divergence for Fail and Warn, and otherwise the reason. */
    const char *format;       /* format=NAME: gives the case the axes `format` and `level`. */
    const char *axes;         /* axes=KEY+VALUE+KEY+VALUE: gives it these instead. */
    enum impact impact;       /* impact=NAME: pixels by default. */
    enum impact second;       /* second=NAME: adds a failing divergence of that impact. */
    bool warns_first;         /* warning=first: puts a warning before the other divergences. */
    enum impact retry_impact; /* retry=NAME: the second attempt has that impact instead. */
    bool passes_retry;        /* retry=Pass */
    bool has_positions;       /* evidence=positions, instead of pictures. */
};

struct made_up_run {
    const char *out;
    struct made_up_case *cases;
    size_t case_count;
    unsigned shard, shard_count;
    const char *baseline, *flakes;
    const char *target, *layer_mode, *adapter, *about;
    const char *fail_on;
    size_t killed_after; /* The process kills itself after this many results. */
};

static _Noreturn void refuse(const char *argument)
{
    fprintf(stderr, "made_up_run: cannot use \"%s\"\n", argument);
    exit(EXIT_BAD_USAGE);
}

static struct made_up_case parse_case(char *text)
{
    struct made_up_case wanted = {.name = strsep(&text, ":"), .impact = IMPACT_PIXELS};
    if (text && !status_from_name(strsep(&text, ":"), &wanted.outcome))
        refuse(wanted.name);
    while (text) {
        char *value = strsep(&text, ":");
        const char *key = strsep(&value, "=");
        if (strcmp(key, "cause") == 0)
            wanted.cause = value;
        else if (strcmp(key, "format") == 0)
            wanted.format = value;
        else if (strcmp(key, "axes") == 0)
            wanted.axes = value;
        else if (value && strcmp(key, "impact") == 0 && impact_named(value))
            wanted.impact = impact_named(value);
        else if (value && strcmp(key, "second") == 0 && impact_named(value))
            wanted.second = impact_named(value);
        else if (value && strcmp(key, "warning") == 0 && strcmp(value, "first") == 0)
            wanted.warns_first = true;
        else if (value && strcmp(key, "retry") == 0 && strcmp(value, "Pass") == 0)
            wanted.passes_retry = true;
        else if (value && strcmp(key, "retry") == 0 && impact_named(value))
            wanted.retry_impact = impact_named(value);
        else if (value && strcmp(key, "evidence") == 0 && strcmp(value, "positions") == 0)
            wanted.has_positions = true;
        else
            refuse(key);
    }
    return wanted;
}

static void set_option(struct made_up_run *run, const char *name, char *value)
{
    if (strcmp(name, "baseline") == 0)
        run->baseline = value;
    else if (strcmp(name, "flakes") == 0)
        run->flakes = value;
    else if (strcmp(name, "target") == 0)
        run->target = value;
    else if (strcmp(name, "layer") == 0)
        run->layer_mode = value;
    else if (strcmp(name, "adapter") == 0)
        run->adapter = value;
    else if (strcmp(name, "about") == 0)
        run->about = value;
    else if (strcmp(name, "killed-after") == 0)
        run->killed_after = strtoul(value, NULL, 10);
    else if (strcmp(name, "fail-on") == 0)
        run->fail_on = value;
    else if (strcmp(name, "shard") != 0 || sscanf(value, "%u/%u", &run->shard, &run->shard_count) != 2)
        refuse(name);
}

static struct made_up_run parse_arguments(int argc, char **argv)
{
    struct made_up_run run = {
        .out = argv[1],
        .shard = 1,
        .shard_count = 1,
        .target = "wine",
        .layer_mode = "report",
        .adapter = "A GPU",
        .about = "It must hold.",
    };
    for (int i = 2; i < argc; i++) {
        if (strncmp(argv[i], "--", 2) == 0 && i + 1 < argc) {
            set_option(&run, argv[i] + 2, argv[i + 1]);
            i++;
        } else {
            *APPEND(run.cases, run.case_count) = parse_case(argv[i]);
        }
    }
    if (!run.cases)
        refuse("a run without cases");
    return run;
}

static cJSON *make_evidence(const struct made_up_case *wanted)
{
    static const struct sample_position expected[] = {{4, 4}, {-4, -4}}, measured[] = {{4, -4}, {NAN, NAN}};
    static const uint8_t texels[3][2 * 4] = {
        {10, 20, 30, 255, 40, 50, 60, 255}, {10, 20, 30, 255, 0, 0, 0, 255}, {0, 0, 0, 255, 255, 0, 0, 255}};
    return wanted->has_positions
               ? evidence_of_positions(expected, measured, 2)
               : evidence_of_pictures(&(struct pictures){"mip 1", 2, 1, texels[0], texels[1], texels[2]});
}

static void add_divergence(struct case_result *result, const struct made_up_case *wanted, bool only_warns,
                           enum impact impact, const char *cause)
{
    *APPEND(result->divergences, result->divergence_count) = (struct divergence){
        .only_warns = only_warns,
        .impact = impact,
        .step = 1,
        .call = copy_string("GenerateMips(view: v)"),
        .rule = copy_string("mips.view-format"),
        .cause = copy_string(cause),
        .expected = copy_string("texel 40"),
        .actual = copy_string("texel 0"),
        .evidence = make_evidence(wanted),
    };
}

static struct case_result make_result(const struct made_up_case *wanted)
{
    struct case_result result = {.outcome = wanted->outcome, .seconds = 0.25};
    if (wanted->warns_first)
        add_divergence(&result, wanted, true, IMPACT_ANSWER, "a mere warning");
    if (wanted->outcome == STATUS_FAIL || wanted->outcome == STATUS_WARN)
        add_divergence(&result, wanted, wanted->outcome == STATUS_WARN, wanted->impact,
                       wanted->cause ? wanted->cause : "a level changed");
    else
        result.reason = copy_string(wanted->cause);
    if (wanted->second)
        add_divergence(&result, wanted, false, wanted->second, "a second cause");
    return result;
}

static struct suite make_suite(const struct made_up_run *run)
{
    struct suite suite = {0};
    for (size_t i = 0; i < run->case_count; i++) {
        const struct made_up_case *wanted = &run->cases[i];
        struct test_case *test = APPEND(suite.cases, suite.count);
        *test = (struct test_case){
            .name = copy_string(wanted->name),
            .about = run->about,
            .file = "made-up.json",
            .line = 7,
            .parameters = cJSON_CreateObject(),
            .steps = copy_string("[{\"call\": \"GenerateMips\", \"view\": \"v\"}]"),
        };
        test->rule_use[dc_rule_named("mips.view-format") - dc_rule(0)] = RULE_RAISED;
        test->rule_use[DC_RULE_API_VALID_CALL] = RULE_PASSED;
        for (char *axes = copy_string(wanted->axes); axes;) {
            const char *axis = strsep(&axes, "+");
            cJSON_AddStringToObject(test->parameters, axis, axes ? strsep(&axes, "+") : "");
        }
        if (wanted->format) {
            cJSON_AddStringToObject(test->parameters, "level", "11_0");
            cJSON_AddStringToObject(test->parameters, "format", wanted->format);
        }
    }
    return suite;
}

static void add_results(struct recorder *recorder, const struct run_setup *setup,
                        const struct made_up_run *run)
{
    for (size_t i = 0; i < setup->case_count; i++) {
        const struct made_up_case *wanted = &run->cases[setup->cases[i] - setup->suite->cases];
        struct case_result result = make_result(wanted);
        struct made_up_case again = *wanted;
        again.impact = wanted->retry_impact ? wanted->retry_impact : wanted->impact;
        struct case_result retry =
            wanted->passes_retry ? (struct case_result){.outcome = STATUS_PASS} : make_result(&again);
        const bool is_retried = verdict_needs_retry(&setup->known, setup->cases[i], &result);
        verdict_settle(&setup->known, setup->cases[i], i ? setup->cases[i - 1]->name : NULL, &result,
                       is_retried ? &retry : NULL);
        recorder_add(recorder, i, &result);
        if (i + 1 == run->killed_after)
            raise(SIGKILL);
    }
}

static enum exit_status record(const struct made_up_run *run)
{
    struct error error;
    const struct suite suite = make_suite(run);
    const struct test_case **selected = allocate(suite.count, sizeof(*selected));
    const struct test_case **cases = allocate(suite.count, sizeof(*cases));
    struct run_setup setup = {
        .target = run->target,
        .layer_mode = run->layer_mode,
        .drivers[API_D3D11] = {copy_string("dlls/d3d11.dll"), copy_string(run->adapter),
                               copy_string("1.2.3")},
        .rerun = (const char *const[]){"d3dconform", "run", "--driver", "it's here", NULL},
        .out_folder = run->out,
        .suite = &suite,
        .selected = selected,
        .selected_count = suite.count,
        .cases = cases,
        .shard = run->shard,
        .shard_count = run->shard_count,
        .known.baseline = run->baseline ? baseline_load(&run->baseline, 1, &error) : NULL,
        .known.flakes = run->flakes ? name_list_load(&run->flakes, 1, &error) : NULL,
    };
    for (size_t i = 0; i < suite.count; i++) {
        selected[i] = &suite.cases[i];
        if (i % setup.shard_count + 1 == setup.shard)
            cases[setup.case_count++] = selected[i];
    }
    const bool has_lists = !run->baseline == !setup.known.baseline && !run->flakes == !setup.known.flakes;
    struct recorder *recorder = has_lists && gate_parse(run->fail_on, &setup.known.gate, &error)
                                    ? recorder_open(&setup, &error)
                                    : NULL;
    if (!recorder)
        return could_not_run(&error);
    add_results(recorder, &setup, run);
    return recorder_close(recorder);
}

int main(int argc, char **argv)
{
    const struct made_up_run run = parse_arguments(argc, argv);
    const enum exit_status status = record(&run);
    fflush(stdout);
    /* The made-up suite is never freed, and this way out has no check for leaks. */
    _Exit((int)status);
}
