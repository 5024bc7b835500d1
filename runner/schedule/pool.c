#include "runner/schedule/pool.h"

#include "runner/base/memory.h"
#include "runner/schedule/batch.h"
#include "runner/schedule/interruption.h"
#include "runner/schedule/retries.h"

#include <stdlib.h>
#include <uv.h>

/* A job takes cases in chunks, which shrink as the run nears its end so that the jobs finish together. */
enum {
    MAX_CHUNK_SIZE = MAX_CASES_AHEAD / 2,
    MIN_CHUNKS_PER_JOB = 16,
    LARGE_CASE_MEBIBYTES = 4
};

/* One of the parallel jobs that --jobs asks for. Its usual worker is idle while a fresh one runs retries. */
struct job {
    struct batch first_attempts, retries;
};

struct pool {
    const struct worker_settings *settings;
    struct job *jobs;
    size_t job_count;
    /* Only pool_run() uses the remaining fields. */
    const struct run_setup *setup;
    struct recorder *recorder;
    const size_t *pending; /* The cases that no job has taken yet. */
    size_t pending_count;
    size_t untried_count, unrecorded_count;
    struct attempt *awaiting_retry; /* First attempts, indexed like setup->cases. */
    struct retries retries;
};

struct pool *pool_create(const struct worker_settings *settings, size_t job_count)
{
    struct pool *pool = allocate(1, sizeof(*pool));
    pool->settings = settings;
    pool->job_count = job_count;
    pool->jobs = allocate(job_count, sizeof(*pool->jobs));
    return pool;
}

bool pool_identify(struct pool *pool, const struct device_request *device, struct answer *answer,
                   struct error *error)
{
    *answer = (struct answer){0};
    for (size_t i = 0; i < pool->job_count; i++) {
        struct batch *batch = &pool->jobs[i].first_attempts;
        if (!batch_spawn_worker(batch, pool->settings, error))
            return false;
        link_send(batch->worker, &(struct request){REQUEST_IDENTIFY, *device, "", ""});
    }
    for (size_t answers_awaited = pool->job_count; answers_awaited > 0;) {
        for (size_t i = 0; i < pool->job_count; i++) {
            struct batch *batch = &pool->jobs[i].first_attempts;
            struct answer received;
            if (!batch->worker || !link_receive(batch->worker, &received))
                continue;
            answers_awaited--;
            if (received.kind == MESSAGE_LAST_RESULT)
                batch_kill_worker(batch);
            if (answer->kind == MESSAGE_IDENTITY) {
                answer_free(&received);
            } else {
                answer_free(answer);
                *answer = received;
            }
        }
        if (answers_awaited > 0 && !wait_for_events()) {
            answer_free(answer);
            return set_error(error, "interrupted");
        }
    }
    return true;
}

static void record_case(struct pool *pool, struct attempt *first, struct attempt *retry)
{
    record_attempts(pool->setup, pool->recorder, first, retry);
    pool->unrecorded_count--;
}

static void record_or_queue_retry(struct pool *pool, struct attempt *attempt)
{
    struct attempt *first = &pool->awaiting_retry[attempt->index];
    if (first->exists) {
        record_case(pool, first, attempt);
        return;
    }
    pool->untried_count--;
    if (attempt_needs_retry(pool->setup, attempt)) {
        *first = *attempt;
        retries_add(&pool->retries, first->index, &first->result, uv_now(uv_default_loop()));
    } else {
        record_case(pool, attempt, NULL);
    }
}

static bool take_finished_attempts(struct pool *pool, struct batch *batch, struct error *error)
{
    struct attempt attempt;
    while (batch_poll(batch, pool->settings, pool->setup, &attempt, error)) {
        if (!attempt.exists)
            return true;
        record_or_queue_retry(pool, &attempt);
    }
    return false;
}

/* A large case can take as long as a thousand others, so nothing is queued behind it. */
static bool ends_with_large_case(const struct pool *pool, const struct batch *batch)
{
    return !batch_is_done(batch) &&
           pool->setup->cases[batch->cases[batch->count - 1]]->mebibytes >= LARGE_CASE_MEBIBYTES;
}

/* A chunk consists of neighbouring cases, since they tend to need the same shaders compiled. */
static bool add_pending_cases(struct pool *pool, struct batch *batch)
{
    const size_t share = 1 + pool->pending_count / (MIN_CHUNKS_PER_JOB * pool->job_count);
    const size_t chunk_size = share < MAX_CHUNK_SIZE ? share : MAX_CHUNK_SIZE;
    if (pool->pending_count == 0 || batch->count - batch->done > chunk_size)
        return false;
    size_t added = 0;
    while (added < chunk_size && !ends_with_large_case(pool, batch))
        *APPEND(batch->cases, batch->count) = pool->pending[added++];
    pool->pending += added;
    pool->pending_count -= added;
    return added > 0;
}

/* Gives the job the retries that are due, or else new cases. Returns false if it was given nothing. */
static bool add_work(struct pool *pool, struct job *job)
{
    if (!batch_is_done(&job->retries))
        return false;
    batch_clear(&job->retries);
    job->retries.is_retry = true;
    /* Retries wait so that they can share a worker. After the last first attempt, waiting gains nothing. */
    const uint64_t now = pool->untried_count > 0 ? uv_now(uv_default_loop()) : UINT64_MAX;
    job->retries.count = retries_take(&pool->retries, now, &job->retries.cases);
    return job->retries.count > 0 || add_pending_cases(pool, &job->first_attempts);
}

static bool poll_job(struct pool *pool, struct job *job, struct error *error)
{
    do {
        if (!take_finished_attempts(pool, &job->first_attempts, error))
            return false;
        if (batch_is_done(&job->first_attempts) && !take_finished_attempts(pool, &job->retries, error))
            return false;
    } while (!interrupted() && add_work(pool, job));
    return true;
}

/* If the run ends early, a failure that was not retried is recorded as it is. */
static void record_without_retry(struct pool *pool)
{
    for (size_t *cases; retries_take(&pool->retries, UINT64_MAX, &cases) > 0;)
        free(cases);
    for (size_t i = 0; i < pool->setup->case_count; i++) {
        struct attempt *first = &pool->awaiting_retry[i];
        if (!first->exists)
            continue;
        if (server_is_lost(pool->settings))
            mark_unconfirmed(&first->result, SERVER_LOST);
        record_case(pool, first, NULL);
    }
}

bool pool_run(struct pool *pool, const struct run_setup *setup, const size_t *indices, size_t count,
              struct recorder *recorder, struct error *error)
{
    pool->setup = setup;
    pool->recorder = recorder;
    pool->pending = indices;
    pool->pending_count = pool->untried_count = pool->unrecorded_count = count;
    pool->awaiting_retry = allocate(setup->case_count, sizeof(*pool->awaiting_retry));
    bool ok = true;
    do {
        for (size_t i = 0; ok && i < pool->job_count; i++)
            ok = poll_job(pool, &pool->jobs[i], error);
        /* Waking for each step that a worker announces would slow it. Full chunks keep it busy meanwhile. */
        if (pool->pending_count >= pool->job_count * MIN_CHUNKS_PER_JOB * MAX_CHUNK_SIZE)
            let_events_gather();
    } while (ok && pool->unrecorded_count > 0 && wait_for_events());
    record_without_retry(pool);
    free(pool->awaiting_retry);
    return ok;
}

static struct case_result wait_for_exit(struct worker_link *worker)
{
    struct answer answer;
    while (!link_receive(worker, &answer))
        if (!wait_for_events())
            return (struct case_result){.outcome = STATUS_MISSING};
    return answer.result;
}

struct case_result pool_release_devices(struct pool *pool)
{
    for (size_t i = 0; i < pool->job_count; i++) {
        batch_clear(&pool->jobs[i].retries);
        if (pool->jobs[i].first_attempts.worker)
            link_request_exit(pool->jobs[i].first_attempts.worker);
    }
    struct case_result result = {.outcome = STATUS_SKIP};
    for (size_t i = 0; i < pool->job_count; i++) {
        struct batch *batch = &pool->jobs[i].first_attempts;
        if (batch->worker && !status_is_bad(result.outcome)) {
            result_free(&result);
            result = wait_for_exit(batch->worker);
        }
        batch_clear(batch);
    }
    if (status_is_bad(result.outcome) && server_is_lost(pool->settings))
        mark_unconfirmed(&result, SERVER_LOST);
    return result;
}

void pool_free(struct pool *pool)
{
    for (size_t i = 0; i < pool->job_count; i++) {
        batch_clear(&pool->jobs[i].first_attempts);
        batch_clear(&pool->jobs[i].retries);
    }
    free(pool->jobs);
    free(pool);
}
