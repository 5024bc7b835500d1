#include "runner/schedule/batch.h"

#include <stdlib.h>

bool batch_is_done(const struct batch *batch)
{
    return batch->done == batch->count;
}

bool batch_spawn_worker(struct batch *batch, const struct worker_settings *settings, struct error *error)
{
    if (!batch->worker)
        batch->worker = link_open(settings, error);
    return batch->worker != NULL;
}

void batch_kill_worker(struct batch *batch)
{
    link_close(batch->worker);
    batch->worker = NULL;
    batch->previous = NULL;
    batch->sent = batch->done;
}

bool batch_poll(struct batch *batch, const struct worker_settings *settings, const struct run_setup *setup,
                struct attempt *attempt, struct error *error)
{
    *attempt = (struct attempt){0};
    if (batch_is_done(batch))
        return true;
    if (server_is_lost(settings))
        return set_error(error, SERVER_LOST);
    if (!batch_spawn_worker(batch, settings, error))
        return false;
    for (; batch->sent < batch->count && batch->sent < batch->done + MAX_CASES_AHEAD; batch->sent++) {
        const struct test_case *next = setup->cases[batch->cases[batch->sent]];
        link_send(batch->worker, &(struct request){REQUEST_RUN, next->device, next->steps});
    }

    struct answer answer;
    if (!link_receive(batch->worker, &answer))
        return true;
    *attempt = (struct attempt){
        .exists = true,
        .index = batch->cases[batch->done++],
        .previous = batch->previous,
        .ended_worker = answer.kind != MESSAGE_RESULT,
        .result = answer.result,
    };
    batch->previous = setup->cases[attempt->index]->name;
    if (attempt->ended_worker)
        batch_kill_worker(batch);
    return true;
}

void batch_clear(struct batch *batch)
{
    link_close(batch->worker);
    free(batch->cases);
    *batch = (struct batch){0};
}
