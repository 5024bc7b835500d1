#include "runner/tests/report/made_up_run.h"

#include "runner/base/memory.h"
#include "runner/judge/evidence.h"
#include "runner/report/recorder.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static char *or_else(const char *given, const char *fallback)
{
    return copy_string(given ? given : fallback);
}

static cJSON *make_evidence(const struct made_up_case *wanted)
{
    static const struct sample_position expected[] = {{4, 4}, {-4, -4}}, measured[] = {{4, -4}, {NAN, NAN}};
    static const uint8_t texels[3][2 * 4] = {
        {10, 20, 30, 255, 40, 50, 60, 255}, {10, 20, 30, 255, 0, 0, 0, 255}, {0, 0, 0, 255, 255, 0, 0, 255}};
    return wanted->has_positions
               ? evidence_of_positions(expected, measured, 2)
               : evidence_of_pictures(&(struct pictures){"level 1", 2, 1, texels[0], texels[1], texels[2]});
}

static struct case_result make_result(const struct made_up_case *wanted)
{
    struct case_result result = {.outcome = wanted->outcome, .seconds = 0.25};
    if (wanted->outcome != STATUS_FAIL && wanted->outcome != STATUS_WARN) {
        result.reason = copy_string(wanted->cause);
        return result;
    }
    *APPEND(result.divergences, result.divergence_count) = (struct divergence){
        .only_warns = wanted->outcome == STATUS_WARN,
        .step = 1,
        .call = copy_string("GenerateMips(view: v)"),
        .rule = copy_string("mips.view-format"),
        .cause = or_else(wanted->cause, "a level changed"),
        .expected = copy_string("texel 40"),
        .actual = copy_string("texel 0"),
        .evidence = make_evidence(wanted),
    };
    return result;
}

static struct suite make_suite(const struct made_up_run *run)
{
    struct suite suite = {0};
    for (const struct made_up_case *wanted = run->cases; wanted->name; wanted++) {
        struct test_case *test = APPEND(suite.cases, suite.count);
        *test = (struct test_case){
            .name = copy_string(wanted->name),
            .about = run->about ? run->about : "It must hold.",
            .file = "made-up.json",
            .line = 7,
            .parameters = cJSON_CreateObject(),
            .steps = copy_string("[{\"call\": \"GenerateMips\", \"view\": \"v\"}]"),
        };
        test->rule_use[dc_rule_named("mips.view-format") - dc_rule(0)] = RULE_RAISED;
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
        struct case_result retry = {.outcome = wanted->passes_retry ? STATUS_PASS : wanted->outcome};
        const bool is_retried = verdict_needs_retry(&setup->known, setup->cases[i], &result);
        verdict_settle(&setup->known, setup->cases[i], i ? setup->cases[i - 1]->name : NULL, &result,
                       is_retried ? &retry : NULL);
        recorder_add(recorder, i, &result);
        if (i + 1 == run->killed_after)
            raise(SIGKILL);
    }
}

/* The process ends straight after this, without a check for leaks, so nothing is freed. */
static enum exit_status record_here(const struct made_up_run *run)
{
    struct error error;
    const struct suite suite = make_suite(run);
    const struct test_case **selected = allocate(suite.count, sizeof(*selected));
    const struct test_case **cases = allocate(suite.count, sizeof(*cases));
    struct run_setup setup = {
        .target = or_else(run->target, "wine"),
        .layer_mode = or_else(run->layer_mode, "report"),
        .drivers[API_D3D11] = {copy_string("dlls/d3d11.dll"), or_else(run->adapter, "A GPU"),
                               copy_string("1.2.3")},
        .rerun = (const char *const[]){"d3dconform", "run", "--driver", "it's here", NULL},
        .out_folder = run->out,
        .suite = &suite,
        .selected = selected,
        .selected_count = suite.count,
        .cases = cases,
        .shard = run->shard ? run->shard : 1,
        .shard_count = run->shard ? run->shard_count : 1,
        .known = {run->baseline ? baseline_load(&run->baseline, 1, &error) : NULL,
                  run->flakes ? name_list_load(&run->flakes, 1, &error) : NULL},
    };
    for (size_t i = 0; i < suite.count; i++) {
        selected[i] = &suite.cases[i];
        if (i % setup.shard_count + 1 == setup.shard)
            cases[setup.case_count++] = selected[i];
    }
    const bool has_lists = !run->baseline == !setup.known.baseline && !run->flakes == !setup.known.flakes;
    struct recorder *recorder = has_lists ? recorder_open(&setup, &error) : NULL;
    if (!recorder)
        return could_not_run(&error);
    add_results(recorder, &setup, run);
    return recorder_close(recorder);
}

struct command_result record_run(const struct made_up_run *run)
{
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        if (!freopen("terminal.txt", "w", stdout) || dup2(fileno(stdout), STDERR_FILENO) < 0)
            abort();
        _exit((int)record_here(run));
    }
    int status = 0;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    const char *output = read_test_file("terminal.txt");
    assert_lacks(output, "Sanitizer");
    assert_lacks(output, "runtime error");
    return (struct command_result){WIFEXITED(status) ? WEXITSTATUS(status) : -1, output};
}

size_t count_occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (const char *at = text; (at = strstr(at, part)); at++)
        count++;
    return count;
}
