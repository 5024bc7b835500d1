#include "runner/schedule/pool.h"

#include "runner/base/memory.h"
#include "runner/schedule/child.h"
#include "runner/schedule/interruption.h"
#include "runner/schedule/retries.h"

#include <stdlib.h>
#include <uv.h>

/* A worker gets cases ahead of time, so that it never waits for the next. Hands shrink near the end. */
enum {
    LARGEST_HAND = 32,
    MAX_CASES_AHEAD = 2 * LARGEST_HAND
};

#define SERVER_LOST "Wine's server was stopped during the run"

/* Cases for one worker at a time. If it is lost, a new one takes up the rest. */
struct shift {
    struct worker_link *worker;
    size_t *cases;
    size_t count, sent, done;
    const char *previous; /* The case that this worker ran last. */
};

/* One of the --jobs. Its regular worker rests while it has retries. */
struct lane {
    struct shift regular, retry;
};

/* A first attempt that waits for its retry. */
struct attempt {
    bool waiting;
    const char *previous;
    struct case_result result;
};

struct pool {
    struct worker_settings settings;
    struct lane *lanes;
    size_t lane_count;
    /* The rest is for pool_run(). */
    const struct run_setup *setup;
    struct recorder *recorder;
    const size_t *undealt;
    size_t undealt_count;
    size_t untried_count, unsettled_count;
    struct attempt *attempts; /* For each of setup->cases. */
    struct retries retries;
};

struct pool *pool_create(const struct worker_settings *settings, size_t jobs)
{
    struct pool *pool = allocate(1, sizeof(*pool));
    pool->settings = *settings;
    pool->lane_count = jobs;
    pool->lanes = allocate(jobs, sizeof(*pool->lanes));
    return pool;
}

static bool hire(const struct pool *pool, struct shift *shift, struct error *error)
{
    if (!shift->worker)
        shift->worker = link_open(&pool->settings, error);
    return shift->worker;
}

static void lose_worker(struct shift *shift)
{
    link_close(shift->worker);
    shift->worker = NULL;
    shift->previous = NULL;
    shift->sent = shift->done;
}

static void end_shift(struct shift *shift)
{
    link_close(shift->worker);
    free(shift->cases);
    *shift = (struct shift){0};
}

bool pool_identify(struct pool *pool, const struct device_request *device, struct answer *answer,
                   struct error *error)
{
    *answer = (struct answer){0};
    for (size_t i = 0; i < pool->lane_count; i++) {
        if (!hire(pool, &pool->lanes[i].regular, error))
            return false;
        link_send(pool->lanes[i].regular.worker, &(struct request){REQUEST_IDENTIFY, *device, ""});
    }
    for (size_t awaited = pool->lane_count; awaited > 0;) {
        for (size_t i = 0; i < pool->lane_count; i++) {
            struct shift *shift = &pool->lanes[i].regular;
            struct answer received;
            if (!shift->worker || !link_receive(shift->worker, &received))
                continue;
            awaited--;
            if (received.kind == MESSAGE_IDENTITY)
                cJSON_AddStringToObject(received.value, "printed", link_printed(shift->worker));
            else if (received.kind == MESSAGE_LAST_RESULT)
                lose_worker(shift);
            else
                received.result.output = link_last_lines(shift->worker);
            if (answer->kind == MESSAGE_IDENTITY) {
                answer_free(&received);
            } else {
                answer_free(answer);
                *answer = received;
            }
        }
        if (awaited > 0 && !wait_for_events()) {
            answer_free(answer);
            return set_error(error, "interrupted");
        }
    }
    return true;
}

static bool has_lost_server(const struct pool *pool)
{
    return pool->settings.server_watch && pool->settings.server_watch->exited;
}

/* The failure of the machine that prevents a retry may have ended the first attempt too. */
static void withdraw_accusation(struct case_result *first, const char *why)
{
    char *reason =
        format_string("%s, so its %s%s%s could not be confirmed", why, status_names[first->outcome],
                      first->reason ? " by " : "", first->reason ? first->reason : "");
    char *output = copy_string(first->output);
    result_free(first);
    *first = (struct case_result){.outcome = STATUS_MISSING, .reason = reason, .output = output};
}

static void settle(struct pool *pool, size_t index, struct case_result *retry)
{
    struct attempt *first = &pool->attempts[index];
    if (retry && retry->outcome == STATUS_MISSING &&
        (first->result.outcome == STATUS_CRASH || first->result.outcome == STATUS_TIMED_OUT))
        withdraw_accusation(&first->result, retry->reason);
    verdict_settle(&pool->setup->known, pool->setup->cases[index], first->previous, &first->result, retry);
    recorder_add(pool->recorder, index, &first->result);
    first->waiting = false;
    pool->unsettled_count--;
}

static void take_result(struct pool *pool, struct shift *shift, struct case_result *result)
{
    const size_t index = shift->cases[shift->done++];
    const char *name = pool->setup->cases[index]->name;
    struct attempt *first = &pool->attempts[index];
    if (first->waiting) {
        settle(pool, index, result);
        return;
    }
    *first = (struct attempt){.waiting = true, .previous = shift->previous, .result = *result};
    shift->previous = name;
    pool->untried_count--;
    if (verdict_needs_retry(&pool->setup->known, pool->setup->cases[index], result))
        retries_add(&pool->retries, index, result, uv_now(uv_default_loop()));
    else
        settle(pool, index, NULL);
}

/* Sends the shift's cases and takes the answers that have come. */
static bool work(struct pool *pool, struct shift *shift, struct error *error)
{
    while (shift->done < shift->count) {
        if (has_lost_server(pool))
            return set_error(error, SERVER_LOST);
        if (!hire(pool, shift, error))
            return false;
        for (; shift->sent < shift->count && shift->sent < shift->done + MAX_CASES_AHEAD; shift->sent++) {
            const struct test_case *next = pool->setup->cases[shift->cases[shift->sent]];
            link_send(shift->worker, &(struct request){REQUEST_RUN, next->device, next->steps});
        }
        struct answer answer;
        if (!link_receive(shift->worker, &answer))
            break;
        take_result(pool, shift, &answer.result);
        if (answer.kind != MESSAGE_RESULT)
            lose_worker(shift);
    }
    return true;
}

/* Deals neighbours together, since they tend to need the same shaders compiled. */
static void deal_cases(struct pool *pool, struct shift *shift)
{
    const size_t share = 1 + pool->undealt_count / (16 * pool->lane_count);
    const size_t hand = share < LARGEST_HAND ? share : LARGEST_HAND;
    if (shift->count - shift->done > hand / 2)
        return;
    for (size_t i = 0; i < hand && pool->undealt_count > 0; i++, pool->undealt_count--)
        *APPEND(shift->cases, shift->count) = *pool->undealt++;
}

static bool is_idle(const struct shift *shift)
{
    return shift->done == shift->count;
}

/* Gives the lane retries or new cases. False if it is to have none for now. */
static bool give_work(struct pool *pool, struct lane *lane)
{
    if (!is_idle(&lane->retry))
        return false;
    end_shift(&lane->retry);
    const uint64_t now = pool->untried_count > 0 ? uv_now(uv_default_loop()) : UINT64_MAX;
    lane->retry.count = retries_take(&pool->retries, now, &lane->retry.cases);
    const size_t before = lane->regular.count;
    if (lane->retry.count == 0)
        deal_cases(pool, &lane->regular);
    return lane->retry.count > 0 || lane->regular.count > before;
}

static bool work_lane(struct pool *pool, struct lane *lane, struct error *error)
{
    do {
        if (!work(pool, &lane->regular, error) ||
            (is_idle(&lane->regular) && !work(pool, &lane->retry, error)))
            return false;
    } while (!interrupted() && give_work(pool, lane));
    return true;
}

/* After an early end, a failure that was not retried stands as it is. */
static void settle_the_waiting(struct pool *pool)
{
    for (size_t *cases; retries_take(&pool->retries, UINT64_MAX, &cases) > 0;)
        free(cases);
    for (size_t i = 0; i < pool->setup->case_count; i++) {
        if (!pool->attempts[i].waiting)
            continue;
        if (has_lost_server(pool))
            withdraw_accusation(&pool->attempts[i].result, SERVER_LOST);
        settle(pool, i, NULL);
    }
}

bool pool_run(struct pool *pool, const struct run_setup *setup, const size_t *indices, size_t count,
              struct recorder *recorder, struct error *error)
{
    pool->setup = setup;
    pool->recorder = recorder;
    pool->undealt = indices;
    pool->undealt_count = pool->untried_count = pool->unsettled_count = count;
    pool->attempts = allocate(setup->case_count, sizeof(*pool->attempts));
    bool ok = true;
    do {
        for (size_t i = 0; ok && i < pool->lane_count; i++)
            ok = work_lane(pool, &pool->lanes[i], error);
    } while (ok && pool->unsettled_count > 0 && wait_for_events());
    settle_the_waiting(pool);
    free(pool->attempts);
    return ok;
}

static void end_workers(struct pool *pool)
{
    for (size_t i = 0; i < pool->lane_count; i++)
        if (pool->lanes[i].regular.worker && is_idle(&pool->lanes[i].regular))
            link_dismiss(pool->lanes[i].regular.worker);
    for (size_t i = 0; i < pool->lane_count; i++) {
        end_shift(&pool->lanes[i].regular);
        end_shift(&pool->lanes[i].retry);
    }
}

void pool_narrow(struct pool *pool)
{
    end_workers(pool);
    pool->lane_count = 1;
}

void pool_free(struct pool *pool)
{
    end_workers(pool);
    free(pool->lanes);
    free(pool);
}
