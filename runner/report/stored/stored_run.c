#include "runner/report/stored/stored_run.h"

#include "runner/load/device_request.h"

#include <stdlib.h>
#include <string.h>

static const struct property case_properties[] = {
    {PROPERTY(recorded_case, name, TEXT)},
    {PROPERTY(recorded_case, result, INLINE), .shape = &result_shape},
    {PROPERTY(recorded_case, about, TEXT)},
    {PROPERTY(recorded_case, file, TEXT)},
    {PROPERTY(recorded_case, line, COUNT)},
    {PROPERTY(recorded_case, judges_layer, FLAG), .optional = true},
    {PROPERTY(recorded_case, api, TEXT), .optional = true},
    {PROPERTY(recorded_case, feature_level, TEXT), .optional = true},
    {PROPERTY(recorded_case, parameters, OBJECT), .optional = true},
    {PROPERTY(recorded_case, raises, TEXTS), .optional = true},
    {PROPERTY(recorded_case, passes, TEXTS), .optional = true},
    {PROPERTY(recorded_case, calls, TEXTS), .optional = true},
    {0},
};

const struct shape case_shape = {sizeof(struct recorded_case), case_properties};

static const struct property driver_properties[] = {
    {PROPERTY(recorded_driver, api, TEXT)},
    {PROPERTY(recorded_driver, library, TEXT)},
    {PROPERTY(recorded_driver, adapter, TEXT)},
    {PROPERTY(recorded_driver, version, TEXT)},
    {PROPERTY(recorded_driver, backend, TEXT), .optional = true},
    {PROPERTY(recorded_driver, files, OBJECT), .optional = true},
    {0},
};

const struct shape driver_shape = {sizeof(struct recorded_driver), driver_properties};

static const struct property source_properties[] = {
    {PROPERTY(baseline_source, path, TEXT)},
    {PROPERTY(baseline_source, text, TEXT)},
    {0},
};

static const struct shape source_shape = {sizeof(struct baseline_source), source_properties};

static const struct property run_properties[] = {
    {PROPERTY(run, release, TEXT)},
    {PROPERTY(run, started, TEXT)},
    {PROPERTY(run, seconds, SECONDS)},
    {PROPERTY(run, finished, FLAG)},
    {PROPERTY(run, target, TEXT)},
    {PROPERTY(run, layer_mode, TEXT)},
    {PROPERTY(run, drivers, LIST), .shape = &driver_shape,
     .count_offset = offsetof(struct run, driver_count)},
    {PROPERTY(run, rerun, TEXT)},
    {PROPERTY(run, selected, COUNT)},
    {PROPERTY(run, selection_digest, TEXT)},
    {PROPERTY(run, shard, COUNT)},
    {PROPERTY(run, shard_count, COUNT)},
    {PROPERTY(run, baseline, LIST), .optional = true, .shape = &source_shape,
     .count_offset = offsetof(struct run, baseline_count)},
    {PROPERTY(run, stale, TEXTS), .optional = true},
    {PROPERTY(run, skips, TEXTS), .optional = true},
    {PROPERTY(run, flakes, TEXTS), .optional = true},
    {PROPERTY(run, cases_digest, TEXT), .optional = true},
    {PROPERTY(run, run_id, TEXT), .optional = true},
    {PROPERTY(run, own_rules, OBJECT), .optional = true},
    {PROPERTY(run, fail_on, TEXT), .optional = true},
    {PROPERTY(run, strict_findings, FLAG), .optional = true},
    {PROPERTY(run, fail_on_output, TEXTS), .optional = true},
    {0},
};

const struct shape run_shape = {sizeof(struct run), run_properties};

void run_free(struct run *run)
{
    for (size_t i = 0; i < run->case_count; i++)
        shape_free(&case_shape, &run->cases[i]);
    free(run->cases);
    shape_free(&run_shape, run);
}

bool is_device_release(const struct recorded_case *record)
{
    return strcmp(record->name, DEVICE_RELEASE_NAME) == 0;
}

static int compare_name_with_case(const void *name, const void *record)
{
    return strcmp(name, ((const struct recorded_case *)record)->name);
}

static int compare_cases(const void *left, const void *right)
{
    return compare_name_with_case(((const struct recorded_case *)left)->name, right);
}

bool run_sort_cases(struct run *run, struct error *error)
{
    if (run->case_count)
        qsort(run->cases, run->case_count, sizeof(*run->cases), compare_cases);
    for (size_t i = 1; i < run->case_count; i++)
        if (compare_cases(&run->cases[i - 1], &run->cases[i]) == 0)
            return set_error(error, "%s has two results", run->cases[i].name);
    return true;
}

struct recorded_case *run_find(const struct run *run, const char *name)
{
    if (!run->case_count)
        return NULL;
    return bsearch(name, run->cases, run->case_count, sizeof(*run->cases), compare_name_with_case);
}

size_t run_count_cases(const struct run *run)
{
    return run_find(run, DEVICE_RELEASE_NAME) ? run->case_count - 1 : run->case_count;
}

const struct recorded_driver *run_driver(const struct run *run, const char *api)
{
    for (size_t i = 0; i < run->driver_count; i++)
        if (strcmp(run->drivers[i].api, api) == 0)
            return &run->drivers[i];
    return NULL;
}

D3D_FEATURE_LEVEL run_feature_level(const struct run *run, enum api api)
{
    D3D_FEATURE_LEVEL highest = 0;
    for (size_t i = 0; i < run->case_count; i++) {
        const struct recorded_case *record = &run->cases[i];
        const struct case_result *result = &record->result;
        const bool had_device =
            result_was_executed(result) && (!status_is_bad(result->outcome) || result->divergence_count > 0);
        if (!had_device || !record->api || !record->feature_level || strcmp(record->api, api_name(api)) != 0)
            continue;
        const D3D_FEATURE_LEVEL feature_level = feature_level_named(record->feature_level);
        highest = feature_level > highest ? feature_level : highest;
    }
    return highest;
}

struct tally tally_cases(const struct recorded_case *cases, size_t count)
{
    struct tally tally = {0};
    for (size_t i = 0; i < count; i++) {
        tally.of[cases[i].result.status]++;
        tally.bad += status_is_bad(cases[i].result.status);
    }
    return tally;
}

size_t run_count_unexpected(const struct run *run)
{
    size_t count = 0;
    for (size_t i = 0; i < run->case_count; i++)
        count += gate_fails(&run->gate, &run->cases[i].result);
    return count;
}

enum exit_status run_exit_status(const struct run *run)
{
    const struct tally tally = tally_cases(run->cases, run->case_count);
    bool has_judged_case = false;
    for (size_t i = 0; i < run->case_count && !has_judged_case; i++)
        has_judged_case = !is_device_release(&run->cases[i]) && result_was_judged(&run->cases[i].result);
    const bool is_skipped_shard = run->shard_count > 1 && tally.of[STATUS_MISSING] == 0;
    if (!has_judged_case && !is_skipped_shard)
        return EXIT_COULD_NOT_RUN;
    return run_count_unexpected(run) ? EXIT_DIVERGED : EXIT_AS_EXPECTED;
}
