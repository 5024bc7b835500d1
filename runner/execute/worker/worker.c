#include "runner/execute/worker/worker.h"

#include "runner/base/encoding.h"
#include "runner/base/exit.h"
#include "runner/base/json_text.h"
#include "runner/base/memory.h"
#include "runner/execute/worker/crash.h"
#include "runner/execute/worker/device_cache.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The original stdout. What a driver prints there goes to stderr instead. */
static int message_file;
/* A copy of stderr, which works even if the driver redirects its own. */
static int output_file;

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

static void mark_output_if_ended(enum message_kind kind)
{
    if (message_ends_output(kind))
        write_all(output_file, OUTPUT_END_MARK, strlen(OUTPUT_END_MARK));
}

/* Takes the value over. The first newline ends any line that a driver has begun. */
static void send_message(enum message_kind kind, cJSON *value)
{
    mark_output_if_ended(kind);
    struct text line = {0};
    text_format(&line, "\n" MESSAGE_MARK "%c", kind);
    text_add_json(&line, value);
    text_add(&line, "\n");
    write_all(message_file, line.chars, line.length);
    free(line.chars);
    cJSON_Delete(value);
}

/* For a short value that is valid JSON as it is. It allocates nothing, since the heap may be corrupt. */
PRINTF_LIKE(2) static void send_unescaped(enum message_kind kind, const char *format, ...)
{
    mark_output_if_ended(kind);
    char value[2 * MAX_CRASH_TEXT];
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

static void send_progress(enum message_kind kind, double creation_seconds)
{
    send_message(kind,
                 kind == MESSAGE_DEVICE_CREATED ? cJSON_CreateNumber(creation_seconds) : cJSON_CreateNull());
}

/* Replaces whatever would need an escape in JSON, since the names of modules and symbols may hold anything.
 */
static void copy_plain_text(const char *text, char plain[MAX_CRASH_TEXT])
{
    snprintf(plain, MAX_CRASH_TEXT, "%s", text);
    for (char *rest = plain; *(rest += valid_text_length(rest, MAX_CRASH_TEXT));)
        *rest = '?';
    for (; *plain; plain++)
        if ((unsigned char)*plain < ' ' || *plain == '"' || *plain == '\\')
            *plain = '?';
}

static void send_fault(const char *cause)
{
    char plain[MAX_CRASH_TEXT];
    copy_plain_text(cause, plain);
    send_unescaped(MESSAGE_FAULT, "\"%s\"", plain);
}

static void send_frame(unsigned number, const char *frame)
{
    char plain[MAX_CRASH_TEXT];
    copy_plain_text(frame, plain);
    send_unescaped(MESSAGE_FRAME, "[%u,\"%s\"]", number, plain);
}

static void answer_request(struct device_cache *cache, const struct request *request)
{
    if (request->kind == REQUEST_IDENTIFY) {
        cJSON *value = NULL;
        const enum message_kind kind = device_cache_identify(cache, request->device, &value);
        send_message(kind, value);
        return;
    }
    struct case_result result;
    const bool usable = device_cache_run(cache, request, &result);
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

enum exit_status worker_serve(const struct driver_choice *choice, enum d3dconform_mode mode,
                              const struct debug_options *debug)
{
    static const struct crash_observer crash_observer = {send_fault, send_frame};
    prepare_worker_process(&crash_observer);
    message_file = dup(STDOUT_FILENO);
    output_file = dup(STDERR_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    setvbuf(stderr, NULL, _IONBF, 0);

    struct device_cache cache = {.choice = choice,
                                 .mode = mode,
                                 .debug = *debug,
                                 .observer = {send_step, send_result_if_lost},
                                 .on_progress = send_progress};
    struct text line = {0};
    for (struct request request; read_line(&line) && parse_request(line.chars, &request);)
        answer_request(&cache, &request);
    device_cache_clear(&cache);
    prepare_to_exit();
    free(line.chars);
    return EXIT_AS_EXPECTED;
}
