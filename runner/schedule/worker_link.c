#include "runner/schedule/worker_link.h"

#include "runner/base/encoding.h"
#include "runner/base/memory.h"
#include "runner/schedule/child.h"
#include "runner/schedule/interruption.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    TICK_MILLISECONDS = 50,
    /* Wine's helper processes inherit a worker's pipes, so these may not end when the worker does. */
    TICKS_TO_DRAIN = 3,
    LEAST_START_SECONDS = 60,
    MOST_END_SECONDS = 10,
    TAIL_SIZE = 1500
};

struct worker_link {
    uv_timer_t timer;
    struct child *child;
    double timeout;
    struct text requests; /* Not yet sent. */
    size_t unanswered;
    size_t parsed; /* Bytes of the child's output. */
    bool dismissed;
    /* Time is counted in ticks, so that a run that was suspended does not wake up to timeouts. */
    unsigned ticks, ticks_since_exit;
    bool creating_device;
    unsigned step;
    char *fault;
};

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
    return link->creating_device && link->timeout < LEAST_START_SECONDS ? LEAST_START_SECONDS : link->timeout;
}

struct worker_link *link_open(char **command, double timeout, struct error *error)
{
    struct child *child = child_start(command, error);
    if (!child)
        return NULL;
    struct worker_link *link = allocate(1, sizeof(*link));
    *link = (struct worker_link){.child = child, .timeout = timeout, .creating_device = true};
    uv_timer_init(uv_default_loop(), &link->timer);
    uv_timer_start(&link->timer, on_tick, TICK_MILLISECONDS, TICK_MILLISECONDS);
    return link;
}

void link_send(struct worker_link *link, const struct request *request)
{
    add_request(&link->requests, request);
    link->unanswered++;
}

static void drop_start(struct text *text, size_t count)
{
    if (count == 0)
        return;
    text->length -= count;
    memmove(text->chars, text->chars + count, text->length + 1);
}

/* Keeps the end of what the present case has printed. */
static void trim_to_tail(struct text *printed)
{
    size_t start = printed->length;
    while (start > 0 && printed->length - start < TAIL_SIZE && printed->chars[start - 1] != CASE_SEPARATOR)
        start--;
    drop_start(printed, start);
}

static void add_tail(struct text *reason, struct text *printed)
{
    trim_to_tail(printed);
    const char *separator = "; it printed:\n";
    for (size_t at = 0; at < printed->length; at++) {
        const size_t valid = valid_text_length(printed->chars + at, printed->length - at);
        const size_t in_line = strcspn(printed->chars + at, "\r\n");
        const size_t length = valid < in_line ? valid : in_line;
        if (length > 0) {
            text_format(reason, "%s%.*s", separator, (int)length, printed->chars + at);
            separator = "\n";
        }
        at += length;
    }
}

/* Takes `what` over. */
static bool give_up(struct worker_link *link, enum status outcome, char *what, struct answer *answer)
{
    struct text reason = {0};
    text_add(&reason, what);
    free(what);
    if (link->creating_device)
        text_add(&reason, " while creating the device");
    else if (link->step)
        text_format(&reason, " in step %u", link->step);
    add_tail(&reason, &link->child->errors.text);
    *answer = (struct answer){
        .kind = MESSAGE_LAST_RESULT,
        .result = {.outcome = outcome, .reason = text_take(&reason), .seconds = seconds_waited(link)},
        .executed = link->step > 0,
    };
    return true;
}

/* True if the message is an answer. Takes the value over. */
static bool take_message(struct worker_link *link, enum message_kind kind, cJSON *value,
                         struct answer *answer)
{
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

    *answer = (struct answer){.kind = kind, .value = value, .executed = link->step > 0};
    struct error error;
    const bool is_result = kind == MESSAGE_RESULT || kind == MESSAGE_LAST_RESULT;
    const bool readable = value && (!is_result || result_from_json(value, &answer->result, &error));
    if (is_result) {
        cJSON_Delete(value);
        answer->value = NULL;
    }
    if (!readable)
        return give_up(link, STATUS_CRASH, copy_string("the worker's answer was garbled"), answer);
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
            text_add_bytes(&link->child->errors.text, line, length > 0 ? length + 1 : 0);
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

bool link_receive(struct worker_link *link, struct answer *answer)
{
    if (link->requests.length > 0)
        child_write(link->child, &link->requests);
    trim_to_tail(&link->child->errors.text);
    if (link->unanswered == 0)
        return false;
    if (read_answer(link, answer))
        return true;
    if (has_ended(link))
        return give_up(link, STATUS_CRASH, link->fault ? copy_string(link->fault) : child_ending(link->child),
                       answer);
    if (!link->child->exited && seconds_waited(link) > time_limit(link))
        return give_up(link, STATUS_TIMED_OUT, format_string("no answer within %g s", time_limit(link)),
                       answer);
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
    while (!child->exited && seconds_waited(link) < MOST_END_SECONDS && wait_for_events())
        trim_to_tail(&child->errors.text);
    if (interrupted() || (child->exited && child->exit_status == 0 && child->signal_number == 0))
        return;
    struct text warning = {0};
    char *ending = child->exited ? child_ending(child) : copy_string("a hang");
    text_format(&warning, "warning: %s while a worker released its devices", ending);
    add_tail(&warning, &child->errors.text);
    struct error error;
    set_error(&error, "%s", warning.chars);
    could_not_run(&error);
    free(ending);
    free(warning.chars);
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
    free(link->fault);
    uv_close((uv_handle_t *)&link->timer, on_timer_closed);
    child_free(child);
}
