#include "runner/report/recorder.h"

#include "runner/base/encoding.h"
#include "runner/base/json.h"
#include "runner/base/memory.h"
#include "runner/load/step_text.h"
#include "runner/report/escape.h"
#include "runner/report/publish.h"
#include "runner/report/stored/inputs.h"
#include "runner/report/stored/journal.h"
#include "runner/report/terminal/progress.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

struct recorder {
    const struct run_setup *setup;
    struct run run;
    struct journal *journal;
    struct progress *progress;
    struct recorded_case device_release; /* Has a name if it is to be reported. */
    bool write_failed;
    bool dump_failed;
    size_t output_bytes;
};

static char *time_now(void)
{
    const time_t now = time(NULL);
    char text[sizeof("2000-01-01T00:00:00Z")] = "";
    strftime(text, sizeof(text), "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    return copy_string(text);
}

/*
 * Results repeat a case's "about" for each combination of its matrix. If that would be too much, each case
 * gets an equal share. All shards count, so that they agree.
 */
static size_t room_for_about(const struct run_setup *setup)
{
    static const size_t max_total = (size_t)32 * MEBIBYTE;
    size_t total = 0;
    for (size_t i = 0; i < setup->selected_count; i++) {
        total += strlen(setup->selected[i]->about);
        if (total > max_total)
            return max_total / setup->selected_count;
    }
    return max_total;
}

static char *copy_about(const char *about, size_t room)
{
    if (strnlen(about, room + 1) <= room)
        return copy_string(about);
    return format_string("%.*s... (the case file has the rest)", (int)valid_text_length(about, room), about);
}

static struct recorded_case record_case(const struct test_case *test, bool enforces, size_t about_room)
{
    struct recorded_case record = {
        .name = copy_string(test->name),
        .result = {.outcome = STATUS_MISSING, .status = STATUS_MISSING},
        .about = copy_about(test->about, about_room),
        .file = copy_string(test->file),
        .line = (unsigned)test->line,
        .judges_layer = test->judges_layer,
        .api = copy_string(api_name(test->device.api)),
        .feature_level = copy_string(dc_feature_level_name(test->device.feature_level)),
    };
    if (test->parameters && test->parameters->child)
        record.parameters = cJSON_CreateObjectReference(test->parameters->child);
    for (enum dc_rule_id id = 0; id < DC_RULE_COUNT; id++) {
        if (test->rule_use[id] == RULE_UNUSED)
            continue;
        const bool is_raised = test->rule_use[id] == RULE_RAISED;
        json_append_string(is_raised ? &record.raises : &record.passes, dc_rule(id)->id);
        /* Enforce mode stops such a call before the driver sees it. */
        record.judges_layer |= enforces && is_raised && dc_rule(id)->effect != DC_EFFECT_NONE;
    }
    const cJSON *own = NULL;
    cJSON_ArrayForEach (own, test->own_rule_ids)
        json_append_string(&record.passes, own->valuestring);
    return record;
}

static struct run record_setup(const struct run_setup *setup)
{
    struct run run = {
        .release = copy_string(D3DCONFORM_VERSION),
        .started = time_now(),
        .target = copy_string(setup->target),
        .layer_mode = copy_string(setup->layer_mode),
        .rerun = shell_command(setup->rerun_prefix, setup->rerun),
        .selected = (unsigned)setup->selected_count,
        .shard = setup->shard,
        .shard_count = setup->shard_count,
        .cases = allocate(setup->case_count, sizeof(*run.cases)),
        .case_count = setup->case_count,
    };
    for (enum api api = 0; api < API_COUNT; api++) {
        const struct driver_identity *driver = &setup->drivers[api];
        if (driver->library)
            *APPEND(run.drivers, run.driver_count) =
                (struct recorded_driver){copy_string(api_name(api)),   copy_string(driver->library),
                                         copy_string(driver->adapter), copy_string(driver->version),
                                         copy_string(driver->backend), cJSON_Duplicate(driver->files, true)};
    }
    record_inputs(&run, setup);
    const size_t about_room = room_for_about(setup);
    for (size_t i = 0; i < setup->case_count; i++)
        run.cases[i] = record_case(setup->cases[i], strcmp(setup->layer_mode, "enforce") == 0, about_room);
    return run;
}

struct recorder *recorder_open(const struct run_setup *setup, struct error *error)
{
    struct recorder *recorder = allocate(1, sizeof(*recorder));
    recorder->setup = setup;
    recorder->run = record_setup(setup);
    recorder->journal = journal_open(setup->out_folder, &recorder->run, error);
    if (!recorder->journal) {
        run_free(&recorder->run);
        free(recorder);
        return NULL;
    }
    recorder->progress = progress_open(&recorder->run);
    return recorder;
}

/* A driver that prints in every case would otherwise make the results too large to open. */
static void limit_output(struct recorder *recorder, struct case_result *result)
{
    const bool is_of_interest = result->outcome != STATUS_PASS && result->outcome != STATUS_SKIP;
    const size_t max_bytes = (size_t)(is_of_interest ? 12 : 4) * MEBIBYTE;
    if (result->output && recorder->output_bytes > max_bytes) {
        char *shorter = result->outcome >= STATUS_CRASH
                            ? copy_string(result_last_output(result))
                            : copy_string("[left out, since the run has too much output]");
        free(result->output);
        result->output = shorter;
    } else if (result->output) {
        recorder->output_bytes += strlen(result->output);
    }
}

static void report_dump_error(struct recorder *recorder, const struct case_result *result)
{
    const char *message =
        cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(result->notes, DUMP_ERROR_NOTE));
    if (!message || recorder->dump_failed)
        return;
    recorder->dump_failed = true;
    struct error error;
    set_error(&error, "--dump: %s", message);
    could_not_run(&error);
}

void recorder_add(struct recorder *recorder, size_t index, struct case_result *result)
{
    struct recorded_case *record = &recorder->run.cases[index];
    limit_output(recorder, result);
    report_dump_error(recorder, result);
    record->result = *result;
    *result = (struct case_result){0};
    const enum status outcome = record->result.outcome;
    if (outcome != STATUS_PASS && outcome != STATUS_SKIP && outcome != STATUS_MISSING)
        record->calls = describe_steps(recorder->setup->cases[index]->steps);

    struct error error;
    if (!recorder->write_failed && !journal_add(recorder->journal, &recorder->run, index, &error)) {
        recorder->write_failed = true;
        could_not_run(&error);
    }
    progress_add(recorder->progress, record);
}

static bool should_report_release(const struct run_setup *setup, enum status outcome)
{
    if (setup->skips && name_list_reason(setup->skips, DEVICE_RELEASE_NAME))
        return false;
    /* A crash there may depend on any one case, so only a run of all of them can show that it is gone. */
    const bool may_be_fixed = setup->case_count == setup->suite->count && setup->known.baseline &&
                              baseline_find(setup->known.baseline, DEVICE_RELEASE_NAME);
    return status_is_bad(outcome) || (outcome == STATUS_PASS && may_be_fixed);
}

void recorder_set_device_release(struct recorder *recorder, struct case_result *result)
{
    if (!should_report_release(recorder->setup, result->outcome)) {
        result_free(result);
        return;
    }
    char *name = copy_string(DEVICE_RELEASE_NAME);
    verdict_settle(&recorder->setup->known, &(struct test_case){.name = name}, NULL, result, NULL);
    recorder->device_release = (struct recorded_case){
        .name = name,
        .result = *result,
        .about =
            copy_string("Not a case: after the cases, each worker process releases its devices and exits."),
        .file = copy_string(""),
    };
    *result = (struct case_result){0};
}

/* This moves the cases, so it waits until recorder_add() needs their indices no more. */
static void add_device_release(struct recorder *recorder)
{
    struct run *run = &recorder->run;
    progress_add(recorder->progress, &recorder->device_release);
    run->cases = reallocate(run->cases, run->case_count + 1, sizeof(*run->cases));
    run->cases[run->case_count++] = recorder->device_release;
    run_sort_cases(run, &(struct error){0});
}

enum exit_status recorder_close(struct recorder *recorder)
{
    if (recorder->device_release.name)
        add_device_release(recorder);
    recorder->run.seconds = progress_close(recorder->progress);
    journal_close(recorder->journal);
    const enum exit_status published = publish_run(recorder->setup->out_folder, &recorder->run);
    const enum exit_status status =
        recorder->write_failed || recorder->dump_failed ? EXIT_COULD_NOT_RUN : published;
    run_free(&recorder->run);
    free(recorder);
    return status;
}
