#include "runner/schedule/worker_link.h"

#include "runner/base/memory.h"
#include "runner/execute/execution.h"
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
    struct text requests;          /* Not yet sent. */
    struct text sent_before_start; /* To send again after a restart. */
    bool has_started;              /* A message has come from it. */
    unsigned restarts;
    size_t unanswered;
    size_t parsed; /* Bytes of the child's output. */
    /* Time is counted in ticks, so that a run that was suspended does not wake up to timeouts. */
    unsigned ticks, ticks_since_exit;
    enum phase phase;
    unsigned step;
    char *fault;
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
    static const double min_seconds[] = {[PHASE_CREATING_DEVICE] = 60, [PHASE_EXITING] = 10};
    return fmax(link->settings->timeout, min_seconds[link->phase]);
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
                                 .output.echoes = settings->verbose,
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

const struct driver_output *link_output(const struct worker_link *link)
{
    return &link->output;
}

static void read_errors(struct worker_link *link)
{
    struct text *errors = &link->child->errors.text;
    output_add(&link->output, errors->chars, errors->length);
    text_drop_start(errors, errors->length);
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
    result.seconds = loss->seconds;
    *loss = result;
}

static struct answer answer_for_lost_worker(struct worker_link *link, enum status outcome, const char *what)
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
                                 .output = output_last_lines(&link->output),
                                 .seconds = seconds_waited(link)};
    if (outcome != STATUS_MISSING && link->if_lost.divergence_count > 0)
        blame_undefined_call(link, &result);
    return (struct answer){.kind = MESSAGE_LAST_RESULT, .result = result};
}

static void take_progress(struct worker_link *link, enum message_kind kind, const cJSON *value)
{
    if (kind == MESSAGE_FAULT) {
        if (!link->fault)
            link->fault = copy_string(cJSON_GetStringValue(value));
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
    }
}

/* True if the message is an answer. Takes the value over. */
static bool take_message(struct worker_link *link, enum message_kind kind, cJSON *value,
                         struct answer *answer)
{
    link->has_started = true;
    if (kind == MESSAGE_CREATING_DEVICE || kind == MESSAGE_STEP || kind == MESSAGE_FAULT ||
        kind == MESSAGE_RESULT_IF_LOST) {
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
        *answer = answer_for_lost_worker(link, STATUS_CRASH, "the worker's answer was garbled");
        return true;
    }
    if (is_result && answer->result.outcome == STATUS_MISSING)
        answer->result.output = output_last_lines(&link->output);
    result_free(&link->if_lost);
    link->unanswered--;
    link->ticks = link->step = 0;
    link->phase = PHASE_RUNNING;
    return true;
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
        link->parsed += length + 1;
        if (length < header || memcmp(line, MESSAGE_MARK, header - 1) != 0)
            output_add(&link->output, line, length > 0 ? length + 1 : 0);
        else if (take_message(link, (enum message_kind)line[header - 1],
                              cJSON_ParseWithLength(line + header, length - header), answer))
            return true;
    }
    text_drop_start(output, link->parsed);
    link->parsed = 0;
    return false;
}

static bool has_ended(const struct worker_link *link)
{
    const struct child *child = link->child;
    return child->exited &&
           ((child->output.ended && child->errors.ended) || link->ticks_since_exit >= TICKS_TO_DRAIN);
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
    link->parsed = link->ticks = link->ticks_since_exit = 0;
    text_add_bytes(&link->requests, link->sent_before_start.chars, link->sent_before_start.length);
    link->sent_before_start.length = 0;
    return true;
}

/* If the driver did not cause the exit, the case is Missing instead of Crash. */
static struct answer answer_for_exit(struct worker_link *link)
{
    const struct child *child = link->child;
    if (link->fault)
        return answer_for_lost_worker(link, STATUS_CRASH, link->fault);
    char *ending = child_ending(child);
    char *other_cause = NULL;
    if (child_was_killed(child))
        other_cause = format_string("%s from outside, perhaps for lack of memory, ended the worker", ending);
    else if (child->exit_status == EXIT_COULD_NOT_RUN &&
             strstr(output_text(&link->output), OUT_OF_MEMORY_LINE))
        other_cause = copy_string("the runner ran out of memory");
    else if (!link->has_started)
        other_cause = format_string("the worker did not start, with %s", ending);
    const struct answer answer = other_cause ? answer_for_lost_worker(link, STATUS_MISSING, other_cause)
                                             : answer_for_lost_worker(link, STATUS_CRASH, ending);
    free(other_cause);
    free(ending);
    return answer;
}

static struct answer answer_for_hang(struct worker_link *link)
{
    char *what = format_string("no answer within %g s", time_limit(link));
    const struct answer answer =
        answer_for_lost_worker(link, link->has_started ? STATUS_TIMED_OUT : STATUS_MISSING, what);
    free(what);
    return answer;
}

static bool has_exited_as_asked(const struct worker_link *link)
{
    const struct child *child = link->child;
    return link->phase == PHASE_EXITING && child->exited && child->exit_status == 0 &&
           child->signal_number == 0;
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
        *answer = (struct answer){.kind = MESSAGE_LAST_RESULT, .result.outcome = STATUS_PASS};
    else if (has_ended(link) && !restart(link))
        *answer = answer_for_exit(link);
    else if (!link->child->exited && seconds_waited(link) > time_limit(link))
        *answer = answer_for_hang(link);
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
    free(link->output.text.chars);
    free(link->fault);
    result_free(&link->if_lost);
    uv_close((uv_handle_t *)&link->timer, on_timer_closed);
    child_free(child);
}
