/* The run's end of a worker: each request gets one answer, even if the worker dies or hangs. */
#ifndef RUNNER_SCHEDULE_WORKER_LINK_H
#define RUNNER_SCHEDULE_WORKER_LINK_H

#include "runner/execute/worker/protocol.h"
#include "runner/judge/result.h"

struct worker_settings {
    char **command;
    double timeout;                   /* Seconds for each case. */
    const struct child *server_watch; /* Exits if a server that the workers need has gone. May be NULL. */
    bool verbose;                     /* Pass on what the driver prints. */
};

struct worker_link;

struct answer {
    enum message_kind kind; /* A crash or hang comes as MESSAGE_LAST_RESULT. */
    cJSON *value;           /* Unless it is a result. */
    struct case_result result;
};

void answer_free(struct answer *answer);

/* NULL on failure. `settings` must outlast the link. */
struct worker_link *link_open(const struct worker_settings *settings, struct error *error);

/* Queues a request. link_receive() sends what is queued. */
void link_send(struct worker_link *link, const struct request *request);

/* Does not wait. The caller frees the answer. After MESSAGE_LAST_RESULT, only close the link. */
bool link_receive(struct worker_link *link, struct answer *answer);

/* The end of what the driver has printed since the latest case began. */
const char *link_printed(const struct worker_link *link);

/* The last lines of that, without blank ones. NULL if there are none. The caller frees them. */
char *link_last_lines(const struct worker_link *link);

/* Tells an idle worker to release its devices and end. */
void link_dismiss(struct worker_link *link);

/* Waits for a dismissed worker, within the time limit, and kills any other. NULL is allowed. */
void link_close(struct worker_link *link);

#endif
