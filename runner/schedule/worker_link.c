#include "runner/schedule/worker_link.h"

#include "runner/base/json.h"
#include "runner/base/memory.h"
#include "runner/execute/execution.h"
#include "runner/execute/worker/crash.h"
#include "runner/schedule/child.h"

#include <math.h>
#include <stdlib.h>

enum {
    TICK_MILLISECONDS = 50,
    /* Wine's helper processes inherit a worker's pipes, so these may not end when the worker does. */
    TICKS_TO_DRAIN = 3,
    MAX_RESTARTS = 2
};

enum phase {
    PHASE_CREATING_DEVICE,
    PHASE_RUNNING,
    PHASE_EXITING
};

struct worker_link {
    uv_timer_t timer;
    struct child *child;
    const struct worker_settings *settings;
    struct driver_output output;
    bool is_at_end_mark;  /* What follows on stderr is for after the next message that ends the output. */
    struct text requests; /* Not yet sent. */
    struct text sent_before_start; /* To send again after a restart. */
    bool has_started;              /* A message has come from it. */
    unsigned restarts;
    size_t unanswered;
    size_t parsed; /* Bytes of the child's output. */
    /* Time is counted in ticks, so that a run that was suspended does not wake up to timeouts. */
    unsigned ticks, ticks_since_exit;
    enum phase phase;
    double creation_seconds; /* Of a device that the running case has made. */
    unsigned step;
    unsigned last_step; /* The same, but never CLEAN_UP_STEP. */
    char *fault;        /* From here on only frames count, though the worker's other threads may run on. */
    cJSON *backtrace;
    struct case_result if_lost; /* Has divergences once the running case has made an undefined call. */
};

void answer_free(struct answer *answer)
{
    cJSON_Delete(answer->value);
    result_free(&answer->result);
}

static void on_tick(uv_timer_t *timer)
{
    struct worker_link *link = (struct worker_link *)timer;
    if (link->unanswered > 0)
        link->ticks++;
    if (link->child->exited)
        link->ticks_since_exit++;
    uv_stop(timer->loop); /* Or libuv would go on to wait for the next event. */
}

static double seconds_waited(const struct worker_link *link)
{
    return link->ticks * TICK_MILLISECONDS / 1000.0;
}

/* A short --timeout is meant for cases, and must not fail a driver that is slow to start or to end. */
static double time_limit(const struct worker_link *link)
{
    static const double min_seconds[] = {[PHASE_CREATING_DEVICE] = 60, [PHASE_EXITING] = 30};
    return fmax(link->settings->timeout, min_seconds[link->phase]) +
           (link->fault ? MAX_BACKTRACE_SECONDS : 0);
}

bool server_is_lost(const struct worker_settings *settings)
{
    return settings->server_watch && settings->server_watch->exited;
}

struct worker_link *link_open(const struct worker_settings *settings, struct error *error)
{
    struct child *child = child_start(settings->command, error);
    if (!child)
        return NULL;
    struct worker_link *link = allocate(1, sizeof(*link));
    *link = (struct worker_link){.child = child,
                                 .settings = settings,
                                 .output = {.echoes = settings->verbose, .filter = settings->output_filter},
                                 .phase = PHASE_CREATING_DEVICE};
    uv_timer_init(uv_default_loop(), &link->timer);
    uv_timer_start(&link->timer, on_tick, TICK_MILLISECONDS, TICK_MILLISECONDS);
    return link;
}

void link_send(struct worker_link *link, const struct request *request)
{
    add_request(&link->requests, request);
    link->unanswered++;
}

/* The offset of the first end mark, or of what may be its start. `length` if there is neither. */
static size_t find_end_mark(const char *bytes, size_t length)
{
    const size_t mark_length = strlen(OUTPUT_END_MARK);
    for (size_t at = 0; at < length; at++)
        if (bytes[at] == OUTPUT_END_MARK[0] &&
            memcmp(bytes + at, OUTPUT_END_MARK, length - at < mark_length ? length - at : mark_length) == 0)
            return at;
    return length;
}

static void read_errors(struct worker_link *link)
{
    if (link->is_at_end_mark)
        return;
    struct text *errors = &link->child->errors.text;
    const size_t length = find_end_mark(errors->chars, errors->length);
    output_add(&link->output, OUTPUT_STDERR, errors->chars, length);
    link->is_at_end_mark = errors->length - length >= strlen(OUTPUT_END_MARK);
    text_drop_start(errors, length + (link->is_at_end_mark ? strlen(OUTPUT_END_MARK) : 0));
}

/* Moves the output so far into the result. Unless a case printed it, a match is the devices'. */
static void end_output(struct worker_link *link, struct case_result *result, bool is_from_case)
{
    struct output_match match;
    result->output = output_take(&link->output, &match);
    const bool made_undefined_call = link->if_lost.divergence_count > 0;
    if (match.line && is_from_case)
        blame_case_for_output(result, &match, link->last_step, made_undefined_call);
    else if (match.line)
        output_filter_note_device_match(link->settings->output_filter, &match);
    link->is_at_end_mark = false;
    read_errors(link);
}

/* Replaces a crash or hang with the result that the worker sent ahead when it made an undefined call. */
static void blame_undefined_call(struct worker_link *link, struct case_result *loss)
{
    struct case_result result = link->if_lost;
    link->if_lost = (struct case_result){0};
    struct divergence *last = &result.divergences[result.divergence_count - 1];
    free(last->actual);
    last->actual = loss->reason;
    result.output = loss->output;
    result.backtrace = loss->backtrace;
    result.seconds = loss->seconds;
    result.driver_seconds += loss->driver_seconds;
    *loss = result;
}

static char *take_last_output(struct worker_link *link)
{
    while (link->is_at_end_mark) {
        link->is_at_end_mark = false;
        read_errors(link);
    }
    /* The crash or hang is the result, whatever has matched. */
    struct output_match match;
    char *output = output_take(&link->output, &match);
    output_match_free(&match);
    return output;
}

/* Takes the output over. */
static struct answer answer_for_lost_worker(struct worker_link *link, enum status outcome, const char *what,
                                            char *output)
{
    struct text reason = {0};
    text_add(&reason, what);
    if (link->phase == PHASE_CREATING_DEVICE) {
        text_add(&reason, " while creating the device");
    } else if (link->phase == PHASE_EXITING) {
        text_add(&reason, " while releasing the devices");
    } else if (link->step) {
        char *moment = describe_moment(link->step);
        text_format(&reason, " %s", moment);
        free(moment);
    }
    struct case_result result = {.outcome = outcome,
                                 .reason = text_take(&reason),
                                 .output = output,
                                 .backtrace = link->backtrace,
                                 .seconds = link->creation_seconds + seconds_waited(link),
                                 .driver_seconds = link->creation_seconds};
    link->backtrace = NULL;
    if (outcome != STATUS_MISSING && link->if_lost.divergence_count > 0)
        blame_undefined_call(link, &result);
    return (struct answer){.kind = MESSAGE_LAST_RESULT, .result = result};
}

/* A frame comes a second time if the worker finds its name. */
static void take_frame(struct worker_link *link, const cJSON *value)
{
    const cJSON *number = cJSON_GetArrayItem(value, 0);
    const char *frame = cJSON_GetStringValue(cJSON_GetArrayItem(value, 1));
    if (!cJSON_IsNumber(number) || !frame)
        return;
    if (cJSON_GetArrayItem(link->backtrace, number->valueint))
        cJSON_ReplaceItemInArray(link->backtrace, number->valueint, cJSON_CreateString(frame));
    else
        json_append_string(&link->backtrace, frame);
}

static void take_progress(struct worker_link *link, enum message_kind kind, const cJSON *value)
{
    if (kind == MESSAGE_FAULT) {
        link->fault = copy_string(cJSON_GetStringValue(value));
    } else if (kind == MESSAGE_FRAME) {
        take_frame(link, value);
    } else if (kind == MESSAGE_DEVICE_CREATED) {
        struct case_result creation = {0};
        end_output(link, &creation, false);
        result_free(&creation);
        link->creation_seconds = cJSON_IsNumber(value) ? value->valuedouble : 0;
        link->ticks = 0;
        link->phase = PHASE_RUNNING;
    } else if (kind == MESSAGE_RESULT_IF_LOST) {
        struct case_result newer = {0};
        if (value && result_from_json(value, &newer, &(struct error){0})) {
            result_free(&link->if_lost);
            link->if_lost = newer;
        }
    } else {
        /* Creating a device is timed apart from the steps of the case. */
        if (link->phase == PHASE_CREATING_DEVICE || kind == MESSAGE_CREATING_DEVICE)
            link->ticks = 0;
        link->phase = kind == MESSAGE_CREATING_DEVICE ? PHASE_CREATING_DEVICE : PHASE_RUNNING;
        link->step = cJSON_IsNumber(value) ? (unsigned)value->valuedouble : 0;
        if (link->step != CLEAN_UP_STEP)
            link->last_step = link->step;
    }
}

/* True if the message is an answer. Takes the value over. */
static bool take_message(struct worker_link *link, enum message_kind kind, cJSON *value,
                         struct answer *answer)
{
    link->has_started = true;
    if (message_is_progress(kind)) {
        take_progress(link, kind, value);
        cJSON_Delete(value);
        return false;
    }

    struct error error;
    *answer = (struct answer){.kind = kind, .value = value};
    const bool is_result = kind == MESSAGE_RESULT || kind == MESSAGE_LAST_RESULT;
    const bool readable = value && (!is_result || result_from_json(value, &answer->result, &error));
    if (is_result) {
        cJSON_Delete(value);
        answer->value = NULL;
    }
    if (!readable) {
        *answer = answer_for_lost_worker(link, STATUS_CRASH, "the worker's answer was garbled",
                                         take_last_output(link));
        return true;
    }
    /* A case that got no device has no step. */
    end_output(link, &answer->result, is_result && link->last_step > 0);
    result_free(&link->if_lost);
    link->unanswered--;
    link->creation_seconds = 0;
    link->ticks = link->step = link->last_step = 0;
    link->phase = PHASE_RUNNING;
    return true;
}

static bool has_ended(const struct worker_link *link)
{
    const struct child *child = link->child;
    return child->exited &&
           ((child->output.ended && child->errors.ended) || link->ticks_since_exit >= TICKS_TO_DRAIN);
}

static bool read_answer(struct worker_link *link, struct answer *answer)
{
    struct text *output = &link->child->output.text;
    while (link->parsed < output->length) {
        char *line = output->chars + link->parsed;
        const char *end = memchr(line, '\n', output->length - link->parsed);
        if (!end)
            break;
        const size_t length = (size_t)(end - line);
        const size_t header = strlen(MESSAGE_MARK) + 1;
        if (length < header || memcmp(line, MESSAGE_MARK, header - 1) != 0) {
            output_add(&link->output, OUTPUT_STDOUT, line, length > 0 ? length + 1 : 0);
            link->parsed += length + 1;
            continue;
        }
        const enum message_kind kind = (enum message_kind)line[header - 1];
        const bool counts = !link->fault || kind == MESSAGE_FRAME;
        if (counts && message_ends_output(kind) && !link->is_at_end_mark && !has_ended(link))
            break; /* The rest of stderr has yet to be read. */
        link->parsed += length + 1;
        if (counts && take_message(link, kind, cJSON_ParseWithLength(line + header, length - header), answer))
            return true;
    }
    text_drop_start(output, link->parsed);
    link->parsed = 0;
    return false;
}

/* A worker that exits before its first message has failed to start, and no case is to blame. */
static bool restart(struct worker_link *link)
{
    if (link->has_started || link->restarts == MAX_RESTARTS)
        return false;
    link->restarts++;
    struct child *child = child_start(link->settings->command, &(struct error){0});
    if (!child)
        return false;
    child_free(link->child);
    link->child = child;
    link->is_at_end_mark = false;
    link->parsed = link->ticks = link->ticks_since_exit = 0;
    text_add_bytes(&link->requests, link->sent_before_start.chars, link->sent_before_start.length);
    link->sent_before_start.length = 0;
    return true;
}

/* If the driver did not cause the exit, the case is Missing instead of Crash. */
static struct answer answer_for_exit(struct worker_link *link)
{
    const struct child *child = link->child;
    char *output = take_last_output(link);
    if (link->fault)
        return answer_for_lost_worker(link, STATUS_CRASH, link->fault, output);
    char *ending = child_ending(child);
    char *other_cause = NULL;
    if (child_was_killed(child))
        other_cause = format_string("%s from outside, perhaps for lack of memory, ended the worker", ending);
    else if (child->exit_status == EXIT_COULD_NOT_RUN && output && strstr(output, OUT_OF_MEMORY_MESSAGE))
        other_cause = copy_string("the runner ran out of memory");
    else if (!link->has_started)
        other_cause = format_string("the worker did not start, with %s", ending);
    const struct answer answer = other_cause
                                     ? answer_for_lost_worker(link, STATUS_MISSING, other_cause, output)
                                     : answer_for_lost_worker(link, STATUS_CRASH, ending, output);
    free(other_cause);
    free(ending);
    return answer;
}

static struct answer answer_for_hang(struct worker_link *link)
{
    char *what = format_string("no answer within %g s", time_limit(link));
    const struct answer answer = answer_for_lost_worker(
        link, link->has_started ? STATUS_TIMED_OUT : STATUS_MISSING, what, take_last_output(link));
    free(what);
    return answer;
}

static bool has_exited_as_asked(const struct worker_link *link)
{
    const struct child *child = link->child;
    /* Wine's pipes are slow to end, so the last output is awaited only if it can matter. */
    const bool has_exited = link->settings->output_filter ? has_ended(link) : child->exited;
    return link->phase == PHASE_EXITING && has_exited && child->exit_status == 0 &&
           child->signal_number == 0 && !link->fault;
}

static struct answer answer_for_release(struct worker_link *link)
{
    struct answer answer = {.kind = MESSAGE_LAST_RESULT, .result.outcome = STATUS_PASS};
    end_output(link, &answer.result, false);
    return answer;
}

bool link_receive(struct worker_link *link, struct answer *answer)
{
    if (link->requests.length > 0 && !link->has_started)
        text_add_bytes(&link->sent_before_start, link->requests.chars, link->requests.length);
    if (link->requests.length > 0)
        child_write(link->child, &link->requests);
    read_errors(link);
    if (link->unanswered == 0)
        return false;
    if (read_answer(link, answer))
        return true;
    if (has_exited_as_asked(link))
        *answer = answer_for_release(link);
    else if (has_ended(link) && !restart(link))
        *answer = answer_for_exit(link);
    else if (!link->child->exited && seconds_waited(link) > time_limit(link))
        *answer = link->fault ? answer_for_exit(link) : answer_for_hang(link);
    else
        return false;
    return true;
}

void link_request_exit(struct worker_link *link)
{
    link->phase = PHASE_EXITING;
    link->unanswered++;
    child_close_input(link->child);
}

static void on_timer_closed(uv_handle_t *timer)
{
    free(timer);
}

void link_close(struct worker_link *link)
{
    if (!link)
        return;
    struct child *child = link->child;
    free(link->requests.chars);
    free(link->sent_before_start.chars);
    output_free(&link->output);
    cJSON_Delete(link->backtrace);
    free(link->fault);
    result_free(&link->if_lost);
    uv_close((uv_handle_t *)&link->timer, on_timer_closed);
    child_free(child);
}
