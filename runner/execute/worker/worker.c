#include "runner/execute/worker/worker.h"

#include "runner/base/clock.h"
#include "runner/base/memory.h"
#include "runner/execute/execution.h"
#include "runner/execute/worker/device_creation.h"
#include "runner/execute/worker/protocol.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A cached device, or the failure to create it, since each attempt can take seconds. */
struct device_slot {
    struct device_request request;
    struct device *device;
    enum status outcome; /* Without a device: what its cases get, and why. */
    char *reason;
};

struct worker {
    const struct driver_choice *choice;
    enum d3dconform_mode mode;
    struct driver drivers[API_COUNT];
    bool loaded[API_COUNT];
    struct device_slot *slots;
    size_t slot_count;
    double creation_seconds; /* Spent creating devices. It is added to the next result. */
};

/* The original stdout. What a driver prints there goes to stderr instead. */
static int message_file;

static void write_all(int file, const char *bytes, size_t count)
{
    while (count > 0) {
        const ssize_t written = write(file, bytes, (unsigned)count);
        if (written <= 0)
            _Exit(EXIT_COULD_NOT_RUN);
        bytes += written;
        count -= (size_t)written;
    }
}

/* Takes the value over. The first newline ends any line that a driver has begun. */
static void send_message(enum message_kind kind, cJSON *value)
{
    char *json = cJSON_PrintUnformatted(value);
    char *line = format_string("\n" MESSAGE_MARK "%c%s\n", kind, json);
    write_all(message_file, line, strlen(line));
    free(line);
    free(json);
    cJSON_Delete(value);
}

/* For a short value that is valid JSON as it is. It allocates nothing, since the heap may be corrupt. */
PRINTF_LIKE(2) static void send_unescaped(enum message_kind kind, const char *format, ...)
{
    char value[512];
    char line[sizeof(value) + sizeof(MESSAGE_MARK) + 4];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof(value), format, arguments);
    va_end(arguments);
    write_all(message_file, line,
              (size_t)snprintf(line, sizeof(line), "\n" MESSAGE_MARK "%c%s\n", kind, value));
}

static void send_step(unsigned step)
{
    send_unescaped(MESSAGE_STEP, "%u", step);
}

static void send_result_if_lost(const struct case_result *result)
{
    send_message(MESSAGE_RESULT_IF_LOST, result_to_json(result));
}

static void send_fault(const char *cause)
{
    send_unescaped(MESSAGE_FAULT, "\"%s\"", cause);
}

/* NULL on failure. */
static const struct driver *find_driver(struct worker *worker, enum api api, struct error *error)
{
    if (!worker->loaded[api])
        worker->loaded[api] = driver_load(&worker->drivers[api], api, worker->choice, error);
    return worker->loaded[api] ? &worker->drivers[api] : NULL;
}

static void fill_slot(struct worker *worker, struct device_slot *slot)
{
    struct error error;
    const struct driver *driver = find_driver(worker, slot->request.api, &error);
    if (driver && (slot->device = device_create(driver, &slot->request, worker->mode, &error)))
        return;
    const D3D_FEATURE_LEVEL highest = driver ? highest_feature_level(driver) : 0;
    /* The run began with a device of this API, so to get none at all now says nothing of the case. */
    slot->outcome = highest ? STATUS_FAIL : STATUS_MISSING;
    if (highest && highest < slot->request.feature_level) {
        slot->outcome = STATUS_SKIP;
        set_error(&error, "needs feature level %s, and the device offers %s",
                  dc_feature_level_name(slot->request.feature_level), dc_feature_level_name(highest));
    }
    slot->reason = copy_string(error.message);
}

/* D3D12CreateDevice returns an adapter's existing device if there is one, with the layer already attached. */
static void release_d3d12_device(struct worker *worker)
{
    for (size_t i = 0; i < worker->slot_count; i++) {
        if (worker->slots[i].device && worker->slots[i].request.api == API_D3D12) {
            device_destroy(worker->slots[i].device);
            worker->slots[i] = worker->slots[--worker->slot_count];
            return;
        }
    }
}

static const struct device_slot *find_slot(struct worker *worker, const struct device_request *request)
{
    for (size_t i = 0; i < worker->slot_count; i++) {
        const struct device_request *held = &worker->slots[i].request;
        if (held->api == request->api && held->feature_level == request->feature_level &&
            held->portability_level == request->portability_level)
            return &worker->slots[i];
    }
    send_unescaped(MESSAGE_CREATING_DEVICE, "null");
    if (request->api == API_D3D12)
        release_d3d12_device(worker);
    struct device_slot *slot = APPEND(worker->slots, worker->slot_count);
    *slot = (struct device_slot){.request = *request};
    const uint64_t start = uv_hrtime();
    fill_slot(worker, slot);
    worker->creation_seconds += seconds_since(start);
    return slot;
}

/* Prefers the device that was asked for, because the first case needs that one anyway. */
static void identify(struct worker *worker, struct device_request request)
{
    send_unescaped(MESSAGE_CREATING_DEVICE, "null");
    struct error error;
    const struct driver *driver = find_driver(worker, request.api, &error);
    if (!driver) {
        const bool named = worker->choice->folder || worker->choice->adapter;
        send_message(named ? MESSAGE_WRONG_CHOICE : MESSAGE_NO_DEVICE, cJSON_CreateString(error.message));
        return;
    }
    driver_prepare_to_identify();
    const struct device_slot *slot = find_slot(worker, &request);
    if (!slot->device && (request.feature_level = highest_feature_level(driver)))
        slot = find_slot(worker, &request);
    if (slot->device)
        send_message(MESSAGE_IDENTITY, driver_identify(driver, slot->device));
    else
        send_message(MESSAGE_NO_DEVICE, cJSON_CreateString(slot->reason));
}

static void run_case(struct worker *worker, const struct request *request)
{
    write_all(STDERR_FILENO, &(char){CASE_SEPARATOR}, 1);
    const struct device_slot *slot = find_slot(worker, &request->device);
    struct case_result result = {0};
    bool usable = true;
    if (slot->device) {
        slot->device->request = request->device;
        usable = execute_case(slot->device, request->steps,
                              &(struct case_observer){send_step, send_result_if_lost}, &result);
    } else {
        result = (struct case_result){.outcome = slot->outcome,
                                      .reason = copy_string(slot->reason),
                                      .no_device = slot->outcome == STATUS_SKIP};
    }
    result.status = result.outcome;
    result.seconds += worker->creation_seconds;
    result.driver_seconds += worker->creation_seconds;
    worker->creation_seconds = 0;
    send_message(usable ? MESSAGE_RESULT : MESSAGE_LAST_RESULT, result_to_json(&result));
    result_free(&result);
    if (!usable)
        _Exit(EXIT_AS_EXPECTED); /* Releasing a removed device can crash or hang. */
}

/* False at the end of the input. */
static bool read_line(struct text *line)
{
    line->length = 0;
    for (char block[4096]; fgets(block, sizeof(block), stdin);) {
        text_add(line, block);
        if (line->length > 0 && line->chars[line->length - 1] == '\n')
            return true;
    }
    return false;
}

enum exit_status worker_serve(const struct driver_choice *choice, enum d3dconform_mode mode)
{
    prepare_worker_process(send_fault);
    message_file = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    setvbuf(stderr, NULL, _IONBF, 0);

    struct worker worker = {.choice = choice, .mode = mode};
    struct text line = {0};
    for (struct request request; read_line(&line) && parse_request(line.chars, &request);) {
        if (request.kind == REQUEST_IDENTIFY)
            identify(&worker, request.device);
        else
            run_case(&worker, &request);
    }
    for (size_t i = 0; i < worker.slot_count; i++) {
        if (worker.slots[i].device)
            device_destroy(worker.slots[i].device);
        free(worker.slots[i].reason);
    }
    free(worker.slots);
    free(line.chars);
    return EXIT_AS_EXPECTED;
}
