/*
 * The messages between a run and its workers, one to a line.
 *
 * A request is its kind, the members of struct device_request as numbers, and the steps.
 * A message is MESSAGE_MARK, its kind and a JSON value. Lines without the mark are a driver's: under Wine,
 * nothing that a Windows program does keeps the Linux libraries beneath it from printing on its stdout.
 */
#ifndef RUNNER_EXECUTE_WORKER_PROTOCOL_H
#define RUNNER_EXECUTE_WORKER_PROTOCOL_H

#include "runner/base/text.h"
#include "runner/load/suite.h"

#define MESSAGE_MARK "\036d3dconform "

/* On stderr before each case, so that a crash is not shown with what earlier cases printed. */
#define CASE_SEPARATOR '\036'

enum request_kind {
    REQUEST_IDENTIFY = 'i',
    REQUEST_RUN = 'r',
};

enum message_kind {
    /* Progress. */
    MESSAGE_CREATING_DEVICE = 'c',
    MESSAGE_STEP = 's',           /* Its number. */
    MESSAGE_FAULT = 'f',          /* The signal or exception that is about to end the worker. */
    MESSAGE_RESULT_IF_LOST = 'u', /* See struct case_observer. */
    /* Each request gets one of these. */
    MESSAGE_IDENTITY = 'i',     /* See driver_identify(). */
    MESSAGE_NO_DEVICE = 'n',    /* Why. */
    MESSAGE_WRONG_CHOICE = 'w', /* Why the driver or adapter that the user named cannot be had. */
    MESSAGE_RESULT = 'r',
    MESSAGE_LAST_RESULT = 'l', /* The worker runs nothing more. */
};

struct request {
    enum request_kind kind;
    struct device_request device;
    const char *steps;
};

void add_request(struct text *lines, const struct request *request);

/* The request points into `line`. */
bool parse_request(const char *line, struct request *request);

#endif
