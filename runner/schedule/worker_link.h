/* The connection to one worker process. Each request gets one answer, even if the worker dies or hangs. */
#ifndef RUNNER_SCHEDULE_WORKER_LINK_H
#define RUNNER_SCHEDULE_WORKER_LINK_H

#include "runner/execute/worker/protocol.h"
#include "runner/judge/result.h"
#include "runner/schedule/driver_output.h"

struct worker_settings {
    char **command;
    double timeout;                      /* Seconds for each case. */
    const struct child *server_watch;    /* Exits if a server that the workers need has gone. May be NULL. */
    unsigned repeat;                     /* How often each case runs. */
    struct output_filter *output_filter; /* May be NULL. */
    bool verbose;                        /* Pass on what the driver prints. */
};

#define SERVER_LOST "Wine's server was stopped during the run"

bool server_is_lost(const struct worker_settings *settings);

struct worker_link;

struct answer {
    enum message_kind kind;    /* A crash or hang comes as MESSAGE_LAST_RESULT. */
    cJSON *value;              /* Unless it is a result. */
    struct case_result result; /* Has `output` whatever the kind. */
};

void answer_free(struct answer *answer);

/* NULL on failure. `settings` must outlast the link. */
struct worker_link *link_open(const struct worker_settings *settings, struct error *error);

/* Queues a request. link_receive() sends what is queued. */
void link_send(struct worker_link *link, const struct request *request);

/* Does not wait. The caller frees the answer. After MESSAGE_LAST_RESULT, only close the link. */
bool link_receive(struct worker_link *link, struct answer *answer);

/* Tells an idle worker to release its devices and exit. The answer is a result: Pass, if it does. */
void link_request_exit(struct worker_link *link);

/* Kills the worker, unless it has exited. NULL is allowed. */
void link_close(struct worker_link *link);

#endif
