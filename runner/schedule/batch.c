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
    batch->unanswered_runs = 0;
}

static void send_runs(struct batch *batch, const struct run_setup *setup, unsigned repeat)
{
    for (; batch->unanswered_runs < MAX_CASES_AHEAD; batch->unanswered_runs++) {
        const size_t position = batch->done + (batch->repetition.count + batch->unanswered_runs) / repeat;
        if (position >= batch->count)
            return;
        const struct test_case *next = setup->cases[batch->cases[position]];
        link_send(batch->worker, &(struct request){REQUEST_RUN, next->device, next->name, next->steps});
    }
}

static void take_run(struct batch *batch, const struct run_setup *setup, struct answer *answer)
{
    const size_t index = batch->cases[batch->done];
    if (!batch->attempt.exists)
        batch->attempt = (struct attempt){.exists = true, .index = index, .previous = batch->previous};
    repetition_add(&batch->repetition, &answer->result);
    batch->unanswered_runs--;
    batch->previous = setup->cases[index]->name;
    if (answer->kind != MESSAGE_RESULT) {
        batch->attempt.ended_worker = true;
        batch_kill_worker(batch);
    }
}

bool batch_poll(struct batch *batch, const struct worker_settings *settings, const struct run_setup *setup,
                struct attempt *attempt, struct error *error)
{
    *attempt = (struct attempt){0};
    if (batch_is_done(batch))
        return true;
    const unsigned repeat = batch->is_retry ? 1 : settings->repeat;
    while (batch->repetition.count < repeat) {
        if (server_is_lost(settings))
            return set_error(error, SERVER_LOST);
        if (!batch_spawn_worker(batch, settings, error))
            return false;
        send_runs(batch, setup, repeat);
        struct answer answer;
        if (!link_receive(batch->worker, &answer))
            return true;
        take_run(batch, setup, &answer);
    }
    *attempt = batch->attempt;
    attempt->result = repetition_take(&batch->repetition);
    batch->attempt = (struct attempt){0};
    batch->done++;
    return true;
}

void batch_clear(struct batch *batch)
{
    link_close(batch->worker);
    result_free(&batch->repetition.worst);
    free(batch->cases);
    *batch = (struct batch){0};
}
