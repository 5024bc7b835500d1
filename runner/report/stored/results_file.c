#include "runner/report/stored/results_file.h"

#include "runner/base/json.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/report/escape.h"
#include "runner/report/folder.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define FORMAT_NAME "d3dconform results"

enum {
    FORMAT_VERSION = 1,
    MAX_RESULTS_MEBIBYTES = 1024,
    MAX_SHARDS = 1 << 20,
};

void add_case_json(struct text *text, const struct recorded_case *record)
{
    cJSON *json = shape_to_json(&case_shape, record);
    add_json(text, json);
    cJSON_Delete(json);
}

void add_results_json(struct text *text, const struct run *run)
{
    text_format(text, "{\n\"format\": \"" FORMAT_NAME "\",\n\"version\": %d,\n", FORMAT_VERSION);
    cJSON *heading = shape_to_json(&run_shape, run);
    for (const cJSON *member = heading->child; member; member = member->next) {
        text_format(text, "\"%s\": ", member->string);
        add_json(text, member);
        text_add(text, ",\n");
    }
    cJSON_Delete(heading);

    text_add(text, "\"cases\": [");
    for (size_t i = 0; i < run->case_count; i++) {
        text_add(text, i ? ",\n" : "\n");
        add_case_json(text, &run->cases[i]);
    }
    text_add(text, "\n]\n}\n");
}

static bool check_version(const cJSON *root, struct error *error)
{
    const char *format = cJSON_GetStringValue(cJSON_GetObjectItem(root, "format"));
    const double version = cJSON_GetNumberValue(cJSON_GetObjectItem(root, "version"));
    if (!format || !same_name(format, FORMAT_NAME))
        return set_error(error, "this is not the " RESULTS_FILE " of a d3dconform run");
    if (version > FORMAT_VERSION)
        return set_error(error, "version %g is from a newer d3dconform; this one reads up to version %d",
                         version, FORMAT_VERSION);
    if (version != FORMAT_VERSION)
        return set_error(error, "\"version\" needs a whole number from 1 up");
    return true;
}

/* Names go unquoted into CSV files and baselines, one to a line. */
static bool is_case_name(const char *name)
{
    for (const char *at = name; *at; at++)
        if (*at == ',' || iscntrl((unsigned char)*at))
            return false;
    return *name != '\0';
}

/* Release 0.1.0 stored no "no_device", and gave these two reasons instead. */
static void recognise_absent_device(struct recorded_case *record)
{
    static const char *const starts[] = {"needs feature level ", "the --driver folder has no "};
    struct case_result *result = &record->result;
    if (record->api || result->outcome != STATUS_SKIP || !result->reason)
        return;
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        result->no_device |= without_prefix(result->reason, starts[i]) != result->reason;
}

static bool read_case(const cJSON *json, struct recorded_case *record, struct error *error)
{
    if (!shape_from_json(&case_shape, json, record, error))
        return false;
    make_lower_case(record->name);
    recognise_absent_device(record);
    if (!is_case_name(record->name))
        return set_error(error, "\"%.300s\" cannot be a case's name", record->name);
    const struct case_result *result = &record->result;
    if (result->outcome > STATUS_MISSING)
        return set_error(error, "%s is a status, and cannot be an \"outcome\"",
                         status_names[result->outcome]);
    if (result->status <= STATUS_MISSING && result->status != result->outcome)
        return set_error(error, "the outcome %s cannot have the status %s", status_names[result->outcome],
                         status_names[result->status]);
    return true;
}

static bool read_heading(struct run *run, const cJSON *root, struct error *error)
{
    if (!check_version(root, error) || !shape_from_json(&run_shape, root, run, error))
        return false;
    if (!gate_parse(run->fail_on, &run->gate, error))
        return prefix_error(error, "\"fail_on\": ");
    if (run->shard < 1 || run->shard > run->shard_count || run->shard_count > MAX_SHARDS)
        return set_error(error, "there can be no shard %u of %u", run->shard, run->shard_count);
    if (!cJSON_IsArray(cJSON_GetObjectItem(root, "cases")))
        return set_error(error, "\"cases\" needs a list");
    return true;
}

static bool read_run(struct run *run, const char *path, const cJSON *root, struct error *error)
{
    if (!read_heading(run, root, error))
        return prefix_error(error, "%s: ", path);
    for (const cJSON *item = cJSON_GetObjectItem(root, "cases")->child; item; item = item->next)
        if (!read_case(item, APPEND(run->cases, run->case_count), error))
            return prefix_error(error, "%s:%d: ", path, json_line(item));
    if (!run_sort_cases(run, error))
        return prefix_error(error, "%s: ", path);
    return true;
}

static bool replay_line(struct run *run, const char *line, struct error *error)
{
    struct recorded_case record = {0};
    cJSON *json = cJSON_Parse(line);
    bool ok = json ? read_case(json, &record, error) : set_error(error, "not valid JSON");
    cJSON_Delete(json);
    struct recorded_case *place = ok ? run_find(run, record.name) : NULL;
    if (place) {
        shape_free(&case_shape, place);
        *place = record;
        return true;
    }
    if (ok)
        set_error(error, "%s is not part of this run", record.name);
    shape_free(&case_shape, &record);
    return false;
}

/* A last line without its newline was cut short, and its case stays Missing. */
static bool replay_journal(struct run *run, const char *path, struct error *error)
{
    char *text = read_text_file(path, MAX_RESULTS_MEBIBYTES, error);
    if (!text)
        return prefix_error(error, "the run did not finish, so it needs its journal: ");
    bool ok = true;
    size_t number = 1;
    for (char *line = text, *end = NULL; ok && (end = strchr(line, '\n')); line = end + 1, number++) {
        *end = '\0';
        if (*trimmed(line) && !replay_line(run, line, error))
            ok = prefix_error(error, "%s:%zu: ", path, number);
    }
    free(text);
    return ok;
}

bool run_load(struct run *run, const char *path, struct error *error)
{
    *run = (struct run){0};
    char *file = is_folder(path) ? format_string("%s/" RESULTS_FILE, path) : copy_string(path);
    cJSON *root =
        results_are_current(file, error) ? read_json_file(file, MAX_RESULTS_MEBIBYTES, error) : NULL;
    bool ok = root && read_run(run, file, root, error);
    cJSON_Delete(root);
    if (ok && !run->finished) {
        char *journal = path_beside(file, JOURNAL_FILE);
        ok = replay_journal(run, journal, error);
        free(journal);
    }
    free(file);
    return ok;
}

struct run *runs_load(const char *const *paths, size_t count, struct error *error)
{
    struct run *runs = allocate(count, sizeof(*runs));
    for (size_t i = 0; i < count; i++) {
        if (!run_load(&runs[i], paths[i], error)) {
            runs_free(runs, count);
            return NULL;
        }
    }
    return runs;
}

void runs_free(struct run *runs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        run_free(&runs[i]);
    free(runs);
}

/* Two different runs are unlikely to start together and also take the same time, to the microsecond. */
static bool is_same_run(const struct run *a, const struct run *b)
{
    return strcmp(a->started, b->started) == 0 && a->seconds == b->seconds && a->shard == b->shard &&
           strcmp(a->selection_digest, b->selection_digest) == 0 && strcmp(a->rerun, b->rerun) == 0;
}

bool check_distinct_runs(const struct run *runs, const char *const *paths, size_t count, struct error *error)
{
    for (size_t i = 1; i < count; i++)
        for (size_t j = 0; j < i; j++)
            if (is_same_run(&runs[j], &runs[i]))
                return set_error(error, "%s and %s hold the same run, which started at %s", paths[j],
                                 paths[i], runs[i].started);
    return true;
}
