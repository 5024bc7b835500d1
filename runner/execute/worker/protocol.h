/*
 * The messages between a run and its workers, one to a line.
 *
 * A request is its kind, the members of struct device_request as numbers, the case's name, a tab and its
 * steps. A message is MESSAGE_MARK, its kind and a JSON value. Lines without the mark are a driver's: under
 * Wine, nothing that a Windows program does keeps the Linux libraries beneath it from printing on its stdout.
 */
#ifndef RUNNER_EXECUTE_WORKER_PROTOCOL_H
#define RUNNER_EXECUTE_WORKER_PROTOCOL_H

#include "runner/base/text.h"
#include "runner/load/suite.h"

#define MESSAGE_MARK "\036d3dconform "

/*
 * Written on stderr just before each message for which message_ends_output() holds. The two pipes are read
 * at different times, so only this tells which case printed what on stderr.
 */
#define OUTPUT_END_MARK "\036d3dconform: end of output\036"

enum request_kind {
    REQUEST_IDENTIFY = 'i',
    REQUEST_RUN = 'r',
};

enum message_kind {
    /* Progress. */
    MESSAGE_CREATING_DEVICE = 'c',
    MESSAGE_DEVICE_CREATED = 'd', /* How many seconds it took. The case starts now. */
    MESSAGE_STEP = 's',           /* Its number. */
    MESSAGE_FAULT = 'f',          /* The signal or exception that is about to end the worker. */
    MESSAGE_FRAME = 'b',          /* After the fault: [number, text]. See struct crash_observer. */
    MESSAGE_RESULT_IF_LOST = 'u', /* See struct case_observer. */
    /* Each request gets one of these. */
    MESSAGE_IDENTITY = 'i',     /* See driver_identify(). */
    MESSAGE_NO_DEVICE = 'n',    /* Why. */
    MESSAGE_WRONG_CHOICE = 'w', /* Why the driver or adapter that the user named cannot be had. */
    MESSAGE_RESULT = 'r',
    MESSAGE_LAST_RESULT = 'l', /* The worker runs nothing more. */
};

bool message_is_progress(enum message_kind kind);
bool message_ends_output(enum message_kind kind);

struct request {
    enum request_kind kind;
    struct device_request device;
    const char *name; /* It has no control characters. */
    const char *steps;
};

void add_request(struct text *lines, const struct request *request);

/* The request points into `line`, which is changed. */
bool parse_request(char *line, struct request *request);

#endif
