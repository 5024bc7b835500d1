#include "runner/schedule/worker_link.h"

#include "runner/base/encoding.h"
#include "runner/base/memory.h"
#include "runner/execute/execution.h"
#include "runner/schedule/child.h"
#include "runner/schedule/interruption.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    TICK_MILLISECONDS = 50,
    /* Wine's helper processes inherit a worker's pipes, so these may not end when the worker does. */
    TICKS_TO_DRAIN = 3,
    MIN_START_SECONDS = 60,
    MAX_END_SECONDS = 10,
    MAX_RESTARTS = 2,
    MAX_PRINTED = 1 << 17,
    TAIL_SIZE = 1500
};

struct worker_link {
    uv_timer_t timer;
    struct child *child;
    const struct worker_settings *settings;
    struct text printed;
    struct text requests; /* Not yet sent. */
    struct text unheard;  /* Sent before the worker first spoke. */
    bool has_spoken;
    unsigned restarts;
    size_t unanswered;
    size_t parsed; /* Bytes of the child's output. */
    bool dismissed;
    /* Time is counted in ticks, so that a run that was suspended does not wake up to timeouts. */
    unsigned ticks, ticks_since_exit;
    bool creating_device;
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
    link->ticks += link->unanswered > 0 || link->dismissed;
    link->ticks_since_exit += link->child->exited;
    uv_stop(timer->loop); /* Or libuv would go on to wait for the next event. */
}

static double seconds_waited(const struct worker_link *link)
{
    return link->ticks * TICK_MILLISECONDS / 1000.0;
}

static double time_limit(const struct worker_link *link)
{
    const double timeout = link->settings->timeout;
    return link->creating_device && timeout < MIN_START_SECONDS ? MIN_START_SECONDS : timeout;
}

struct worker_link *link_open(const struct worker_settings *settings, struct error *error)
{
    struct child *child = child_start(settings->command, error);
    if (!child)
        return NULL;
    struct worker_link *link = allocate(1, sizeof(*link));
    *link = (struct worker_link){.child = child, .settings = settings, .creating_device = true};
    uv_timer_init(uv_default_loop(), &link->timer);
    uv_timer_start(&link->timer, on_tick, TICK_MILLISECONDS, TICK_MILLISECONDS);
    return link;
}

void link_send(struct worker_link *link, const struct request *request)
{
    add_request(&link->requests, request);
    link->unanswered++;
}

const char *link_printed(const struct worker_link *link)
{
    return link->printed.length > 0 ? link->printed.chars : "";
}

static void drop_start(struct text *text, size_t count)
{
    if (count == 0)
        return;
    text->length -= count;
    memmove(text->chars, text->chars + count, text->length + 1);
}

static void take_printed(struct worker_link *link, const char *bytes, size_t count)
{
    for (size_t at = 0; at < count; at++) {
        const char *separator = memchr(bytes + at, CASE_SEPARATOR, count - at);
        const size_t length = separator ? (size_t)(separator - bytes) - at : count - at;
        text_add_bytes(&link->printed, bytes + at, length);
        if (link->settings->verbose)
            fwrite(bytes + at, 1, length, stderr);
        if (separator)
            drop_start(&link->printed, link->printed.length);
        at += length;
    }
    if (link->printed.length > MAX_PRINTED)
        drop_start(&link->printed, link->printed.length - MAX_PRINTED / 2);
}

static void read_errors(struct worker_link *link)
{
    struct text *errors = &link->child->errors.text;
    take_printed(link, errors->chars, errors->length);
    drop_start(errors, errors->length);
}

char *link_last_lines(const struct worker_link *link)
{
    const struct text *printed = &link->printed;
    struct text tail = {0};
    for (size_t at = printed->length > TAIL_SIZE ? printed->length - TAIL_SIZE : 0; at < printed->length;
         at++) {
        const size_t length = valid_text_length(printed->chars + at, strcspn(printed->chars + at, "\r\n"));
        if (length > 0)
            text_format(&tail, "%s%.*s", tail.length ? "\n" : "", (int)length, printed->chars + at);
        at += length;
    }
    return tail.chars;
}

/* Replaces a crash or hang with what the worker said that it would mean. */
static void excuse(struct worker_link *link, struct case_result *loss)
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

/* Takes `what` over. */
static bool give_up(struct worker_link *link, enum status outcome, char *what, struct answer *answer)
{
    struct text reason = {0};
    text_add(&reason, what);
    free(what);
    if (link->creating_device)
        text_add(&reason, " while creating the device");
    else if (link->step) {
        char *moment = describe_moment(link->step);
        text_format(&reason, " %s", moment);
        free(moment);
    }
    *answer = (struct answer){
        .kind = MESSAGE_LAST_RESULT,
        .result = {.outcome = outcome,
                   .reason = text_take(&reason),
                   .output = link_last_lines(link),
                   .seconds = seconds_waited(link)},
    };
    if (outcome != STATUS_MISSING && link->if_lost.divergence_count > 0)
        excuse(link, &answer->result);
    return true;
}

/* True if the message is an answer. Takes the value over. */
static bool take_message(struct worker_link *link, enum message_kind kind, cJSON *value,
                         struct answer *answer)
{
    link->has_spoken = true;
    if (kind == MESSAGE_CREATING_DEVICE || kind == MESSAGE_STEP) {
        if (link->creating_device || kind == MESSAGE_CREATING_DEVICE)
            link->ticks = 0;
        link->creating_device = kind == MESSAGE_CREATING_DEVICE;
        link->step = cJSON_IsNumber(value) ? (unsigned)value->valuedouble : 0;
        cJSON_Delete(value);
        return false;
    }
    if (kind == MESSAGE_FAULT) {
        if (!link->fault)
            link->fault = copy_string(cJSON_GetStringValue(value));
        cJSON_Delete(value);
        return false;
    }

    struct error error;
    if (kind == MESSAGE_RESULT_IF_LOST) {
        struct case_result newer = {0};
        if (value && result_from_json(value, &newer, &error)) {
            result_free(&link->if_lost);
            link->if_lost = newer;
        }
        cJSON_Delete(value);
        return false;
    }

    *answer = (struct answer){.kind = kind, .value = value};
    const bool is_result = kind == MESSAGE_RESULT || kind == MESSAGE_LAST_RESULT;
    const bool readable = value && (!is_result || result_from_json(value, &answer->result, &error));
    if (is_result) {
        cJSON_Delete(value);
        answer->value = NULL;
    }
    if (!readable)
        return give_up(link, STATUS_CRASH, copy_string("the worker's answer was garbled"), answer);
    if (is_result && answer->result.outcome == STATUS_MISSING)
        answer->result.output = link_last_lines(link);
    result_free(&link->if_lost);
    link->unanswered--;
    link->ticks = link->step = 0;
    link->creating_device = false;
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
            take_printed(link, line, length > 0 ? length + 1 : 0);
        else if (take_message(link, (enum message_kind)line[header - 1],
                              cJSON_ParseWithLength(line + header, length - header), answer))
            return true;
    }
    drop_start(output, link->parsed);
    link->parsed = 0;
    return false;
}

static bool has_ended(const struct worker_link *link)
{
    const struct child *child = link->child;
    return child->exited &&
           ((child->output.ended && child->errors.ended) || link->ticks_since_exit >= TICKS_TO_DRAIN);
}

/* A worker speaks before it runs a case. If it ends sooner, it failed to start, and no case is to blame. */
static bool restart(struct worker_link *link)
{
    struct error error;
    struct child *child = !link->has_spoken && link->restarts++ < MAX_RESTARTS
                              ? child_start(link->settings->command, &error)
                              : NULL;
    if (!child)
        return false;
    child_free(link->child);
    link->child = child;
    link->parsed = link->ticks = link->ticks_since_exit = 0;
    text_add_bytes(&link->requests, link->unheard.chars, link->unheard.length);
    link->unheard.length = 0;
    return true;
}

/* An end that the driver did not bring about leaves the case Missing. */
static bool judge_end(struct worker_link *link, struct answer *answer)
{
    const struct child *child = link->child;
    if (link->fault)
        return give_up(link, STATUS_CRASH, copy_string(link->fault), answer);
    char *ending = child_ending(child);
    char *excused = NULL;
    if (child_was_killed(child))
        excused = format_string("%s from outside, perhaps for lack of memory, ended the worker", ending);
    else if (child->exit_status == EXIT_COULD_NOT_RUN && strstr(link_printed(link), OUT_OF_MEMORY_LINE))
        excused = copy_string("the runner ran out of memory");
    else if (!link->has_spoken)
        excused = format_string("the worker did not start, with %s", ending);
    if (!excused)
        return give_up(link, STATUS_CRASH, ending, answer);
    free(ending);
    return give_up(link, STATUS_MISSING, excused, answer);
}

bool link_receive(struct worker_link *link, struct answer *answer)
{
    if (link->requests.length > 0 && !link->has_spoken)
        text_add_bytes(&link->unheard, link->requests.chars, link->requests.length);
    if (link->requests.length > 0)
        child_write(link->child, &link->requests);
    read_errors(link);
    if (link->unanswered == 0)
        return false;
    if (read_answer(link, answer))
        return true;
    if (has_ended(link) && !restart(link))
        return judge_end(link, answer);
    if (!link->child->exited && seconds_waited(link) > time_limit(link))
        return give_up(link, link->has_spoken ? STATUS_TIMED_OUT : STATUS_MISSING,
                       format_string("no answer within %g s", time_limit(link)), answer);
    return false;
}

void link_dismiss(struct worker_link *link)
{
    link->dismissed = true;
    child_close_input(link->child);
}

/* No case is to blame for what goes wrong here, so it changes no result. */
static void wait_for_end(struct worker_link *link)
{
    struct child *child = link->child;
    while (!child->exited && seconds_waited(link) < MAX_END_SECONDS && wait_for_events())
        read_errors(link);
    if (interrupted() || (child->exited && child->exit_status == 0 && child->signal_number == 0))
        return;
    char *ending = child->exited ? child_ending(child) : copy_string("a hang");
    char *tail = link_last_lines(link);
    struct error warning;
    set_error(&warning, "warning: %s as a worker released its devices\n%s", ending, tail ? tail : "");
    could_not_run(&warning);
    free(tail);
    free(ending);
}

static void on_timer_closed(uv_handle_t *timer)
{
    free(timer);
}

void link_close(struct worker_link *link)
{
    if (!link)
        return;
    if (link->dismissed)
        wait_for_end(link);
    struct child *child = link->child;
    free(link->requests.chars);
    free(link->unheard.chars);
    free(link->printed.chars);
    free(link->fault);
    result_free(&link->if_lost);
    uv_close((uv_handle_t *)&link->timer, on_timer_closed);
    child_free(child);
}
