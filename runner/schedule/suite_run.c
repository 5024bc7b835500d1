#include "runner/schedule/suite_run.h"

#include "runner/base/encoding.h"
#include "runner/base/memory.h"
#include "runner/base/order.h"
#include "runner/report/folder.h"
#include "runner/schedule/in_process.h"
#include "runner/schedule/interruption.h"
#include "runner/schedule/isolation.h"
#include "runner/schedule/pool.h"

#include <stdlib.h>

/* Why none of an API's cases can run. */
struct absence {
    enum status outcome;
    char *reason; /* NULL if they can. */
    char *output; /* The driver's last lines. May be NULL. */
};

struct run_state {
    const struct run_settings *settings;
    struct run_setup *setup;
    struct worker_settings workers;
    struct pool *pool; /* One of these two. */
    struct in_process *in_process;
    struct absence absences[API_COUNT];
};

/* The device of the first case that has this API, but not the feature level `other_than`. May be NULL. */
static const struct device_request *first_request(const struct run_state *run, enum api api,
                                                  D3D_FEATURE_LEVEL other_than)
{
    for (size_t i = 0; i < run->setup->selected_count; i++) {
        const struct test_case *test = run->setup->selected[i];
        if (test->device.api == api && test->device.feature_level != other_than &&
            !name_list_reason(run->settings->skips, test->name))
            return &test->device;
    }
    return NULL;
}

static const char *member(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

/* DXVK's DLLs all claim the version of Windows 10 1809, and its own is only in its log. */
static char *driver_version(const cJSON *identity, const char *output)
{
    static const char logged[] = "info:  DXVK: ";
    const char *version = member(identity, "version");
    const char *line = output ? strstr(output, logged) : NULL;
    if (!line)
        return copy_string(version);
    const char *number = line + strlen(logged);
    return format_string("DXVK %.*s %s", (int)valid_text_length(number, strcspn(number, "\r\n")), number,
                         version);
}

static void add_last_lines(struct text *problem, const char *output)
{
    if (output)
        text_format(problem, "\nThe driver's last output:\n%s", output);
}

static bool ask_for_identity(struct run_state *run, const struct device_request *device,
                             struct answer *answer, struct error *error)
{
    if (run->pool)
        return pool_identify(run->pool, device, answer, error);
    in_process_identify(run->in_process, device, answer);
    return true;
}

static bool identify_driver(struct run_state *run, const struct device_request *device, struct error *error)
{
    struct answer answer;
    if (!ask_for_identity(run, device, &answer, error))
        return false;
    /* A crash at one feature level must not cost the cases of all the others. */
    const struct device_request *other =
        answer.kind == MESSAGE_LAST_RESULT ? first_request(run, device->api, device->feature_level) : NULL;
    if (other) {
        answer_free(&answer);
        if (!ask_for_identity(run, other, &answer, error))
            return false;
    }
    const char *problem = answer.value ? cJSON_GetStringValue(answer.value) : answer.result.reason;
    if (answer.kind == MESSAGE_IDENTITY) {
        run->setup->drivers[device->api] = (struct driver_identity){
            .library = copy_string(member(answer.value, "library")),
            .adapter = copy_string(member(answer.value, "adapter")),
            .version = driver_version(answer.value, answer.result.output),
            .backend = copy_string(member(answer.value, "backend")),
            .files = cJSON_DetachItemFromObject(answer.value, "files"),
        };
    } else if (answer.kind == MESSAGE_WRONG_CHOICE) {
        struct text message = {0};
        text_add(&message, problem);
        add_last_lines(&message, result_last_output(&answer.result));
        set_error(error, "%s", message.chars);
        free(message.chars);
    } else {
        run->absences[device->api] = (struct absence){
            STATUS_MISSING, format_string("no %s device: %s", api_name(device->api), problem),
            copy_string(result_last_output(&answer.result))};
    }
    answer_free(&answer);
    return answer.kind != MESSAGE_WRONG_CHOICE;
}

/* Looks at the cases of all shards, so that each shard names the same drivers. Fails without any device. */
static bool identify_drivers(struct run_state *run, struct error *error)
{
    struct text problems = {0};
    bool ok = true;
    bool any_device = false;
    for (enum api api = 0; ok && api < API_COUNT; api++) {
        const struct device_request *first = first_request(run, api, 0);
        if (first && target_lacks_api(&run->settings->target, api))
            run->absences[api] =
                (struct absence){.outcome = STATUS_SKIP,
                                 .reason = format_string("the --driver folder has no %s.dll", api_name(api))};
        else if (first)
            ok = identify_driver(run, first, error);
        any_device |= run->setup->drivers[api].library != NULL;
        if (run->absences[api].reason)
            text_add_item(&problems, "\n", run->absences[api].reason);
        add_last_lines(&problems, run->absences[api].output);
    }
    if (ok && !any_device && problems.chars)
        ok = set_error(error, "%s", problems.chars);
    free(problems.chars);
    return ok;
}

struct queued_case {
    struct device_request device;
    size_t index;
};

static int compare_devices(const void *left, const void *right)
{
    const struct queued_case *a = left;
    const struct queued_case *b = right;
    if (a->device.api != b->device.api)
        return (int)a->device.api - (int)b->device.api;
    if (a->device.feature_level != b->device.feature_level)
        return (int)a->device.feature_level - (int)b->device.feature_level;
    return compare_sizes(a->index, b->index);
}

/*
 * One device after another, each with its cases in name order. A wined3d device has a thread that spins long
 * after its last call, so cases that alternate between devices starve each other.
 */
static void order_by_device(const struct run_setup *setup, size_t *indices, size_t count)
{
    struct queued_case *queue = allocate(count, sizeof(*queue));
    for (size_t i = 0; i < count; i++)
        queue[i] = (struct queued_case){setup->cases[indices[i]]->device, indices[i]};
    qsort(queue, count, sizeof(*queue), compare_devices);
    for (size_t i = 0; i < count; i++)
        indices[i] = queue[i].index;
    free(queue);
}

struct case_indices {
    size_t *items;
    size_t count;
};

/* Devices are released before the isolated cases run, so that no undefined call can be behind a crash there.
 */
static bool run_in_workers(struct run_state *run, struct case_indices ordinary, struct case_indices isolated,
                           struct recorder *recorder, struct error *error)
{
    if (!pool_run(run->pool, run->setup, ordinary.items, ordinary.count, recorder, error))
        return false;
    if (interrupted())
        return true;
    struct case_result release = pool_release_devices(run->pool);
    const bool ok = run_isolated(&run->workers, run->setup, isolated.items, isolated.count,
                                 run->settings->jobs, recorder, error);
    if (run->settings->output_filter)
        blame_devices_for_output(run->settings->output_filter, &release);
    recorder_set_device_release(recorder, &release);
    return ok;
}

static bool run_isolated_last(struct run_state *run, const size_t *indices, size_t count,
                              struct recorder *recorder, struct error *error)
{
    struct case_indices ordinary = {0}, isolated = {0};
    for (size_t i = 0; i < count; i++) {
        struct case_indices *group =
            needs_isolation(run->setup->cases[indices[i]], run->settings->target.mode) ? &isolated
                                                                                       : &ordinary;
        *APPEND(group->items, group->count) = indices[i];
    }
    bool ok = true;
    if (run->in_process) {
        in_process_run(run->in_process, run->setup, ordinary.items, ordinary.count, recorder);
        in_process_run(run->in_process, run->setup, isolated.items, isolated.count, recorder);
    } else {
        ok = run_in_workers(run, ordinary, isolated, recorder, error);
    }
    free(ordinary.items);
    free(isolated.items);
    return ok;
}

/* Records the cases that need no worker, and runs the rest. */
static bool run_cases(struct run_state *run, struct recorder *recorder, struct error *error)
{
    const struct run_setup *setup = run->setup;
    size_t *runnable = allocate(setup->case_count, sizeof(*runnable));
    size_t count = 0;
    for (size_t i = 0; i < setup->case_count; i++) {
        const char *name = setup->cases[i]->name;
        const char *listed = name_list_reason(run->settings->skips, name);
        const struct absence *absence = &run->absences[setup->cases[i]->device.api];
        if (!listed && !absence->reason) {
            runnable[count++] = i;
            continue;
        }
        const enum status outcome = listed ? STATUS_SKIP : absence->outcome;
        struct case_result result = {.outcome = outcome,
                                     .status = outcome,
                                     .reason = copy_string(listed ? listed : absence->reason),
                                     .output = copy_string(listed ? NULL : absence->output),
                                     .no_device = !listed};
        /* A case on a skip list says nothing about the baseline. */
        if (!listed)
            verdict_settle(&setup->known, setup->cases[i], NULL, &result, NULL);
        recorder_add(recorder, i, &result);
    }
    order_by_device(setup, runnable, count);
    const bool ok = run_isolated_last(run, runnable, count, recorder, error);
    free(runnable);
    return ok;
}

static bool open_pool(struct run_state *run, struct target *target, struct error *error)
{
    const struct run_settings *settings = run->settings;
    watch_for_interruption();
    if (!target_open(target, &settings->target, &settings->debug, error))
        return false;
    run->workers = (struct worker_settings){.command = target->command.paths,
                                            .timeout = settings->timeout,
                                            .server_watch = target->server_watch,
                                            .repeat = settings->repeat,
                                            .output_filter = settings->output_filter,
                                            .verbose = settings->verbose};
    const size_t case_count = run->setup->case_count;
    run->pool = pool_create(&run->workers, settings->jobs < case_count ? settings->jobs : case_count);
    return true;
}

enum exit_status run_suite(const struct run_settings *settings, struct run_setup *setup)
{
    struct run_state run = {.settings = settings, .setup = setup};
    struct error error;
    struct target target = {0};
    struct recorder *recorder = NULL;
    if (settings->in_process)
        run.in_process = in_process_open(settings);
    const bool ok = claim_folder(setup->out_folder, &error) &&
                    (!settings->debug.dump_folder || make_folder(settings->debug.dump_folder, &error)) &&
                    (run.in_process || open_pool(&run, &target, &error)) && identify_drivers(&run, &error) &&
                    (recorder = recorder_open(setup, &error)) && run_cases(&run, recorder, &error);
    if (run.pool)
        pool_free(run.pool);
    target_close(&target);
    const enum exit_status status = recorder ? recorder_close(recorder) : EXIT_COULD_NOT_RUN;
    /* After the reports, which a crash here must not cost. */
    in_process_close(run.in_process);

    for (enum api api = 0; api < API_COUNT; api++) {
        free(run.absences[api].reason);
        free(run.absences[api].output);
        free(setup->drivers[api].library);
        free(setup->drivers[api].adapter);
        free(setup->drivers[api].version);
        free(setup->drivers[api].backend);
        cJSON_Delete(setup->drivers[api].files);
    }
    return ok ? status : could_not_run(&error);
}
