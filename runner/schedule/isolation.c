#include "runner/schedule/isolation.h"

#include "runner/base/memory.h"
#include "runner/schedule/batch.h"
#include "runner/schedule/interruption.h"

#include <stdlib.h>
#include <string.h>

/* A few cases gain nothing from a second worker, since the first case of a lone worker needs no second pass.
 */
enum {
    MIN_CASES_SIDE_BY_SIDE = 4
};

enum attempt_kind {
    FORWARD,     /* In a shared worker, with the cases in their usual order. */
    BACKWARD,    /* In another shared worker, in reverse order. */
    FRESH,       /* As the first case of a worker. */
    FRESH_RETRY, /* The retry of a FRESH attempt, in another fresh worker. */
    ATTEMPT_KIND_COUNT
};

struct isolated_case {
    struct attempt attempts[ATTEMPT_KIND_COUNT];
};

struct isolation {
    const struct worker_settings *settings;
    const struct run_setup *setup;
    struct error *error;
    const size_t *indices;
    size_t count;
    struct isolated_case *cases; /* Indexed like setup->cases. */
    /* Whether a fresh worker contradicted a result of each pass, which shows that cases interfere. */
    bool pass_was_contradicted[BACKWARD + 1];
    char **confirmed_symptoms; /* The failures that fresh workers have shown. */
    size_t confirmed_count;
    size_t worker_count; /* So far. */
    /* The next worker, or NULL. It has had no request, and so has not loaded the driver. */
    struct worker_link *spare;
};

bool needs_isolation(const struct test_case *test, enum d3dconform_mode mode)
{
    return test->is_undefined[mode] || test->device.isolated;
}

/* Does not compare the actual values, since an undefined call may give different ones each time. */
static bool attempts_agree(const struct attempt *first, const struct attempt *second)
{
    const struct case_result *a = &first->result, *b = &second->result;
    if (!first->exists || !second->exists || a->outcome != b->outcome ||
        a->divergence_count != b->divergence_count)
        return false;
    for (size_t i = 0; i < a->divergence_count; i++) {
        const struct divergence *in_a = &a->divergences[i], *in_b = &b->divergences[i];
        if (in_a->step != in_b->step || strcmp(in_a->rule, in_b->rule) != 0 ||
            strcmp(in_a->cause, in_b->cause) != 0)
            return false;
    }
    return true;
}

/* True after a crash, a hang or a removed device. The cause may be work that an earlier case left on one of
 * the driver's threads. */
static bool lost_driver(const struct attempt *attempt)
{
    return attempt->ended_worker && attempt->result.outcome != STATUS_PASS;
}

/* A crash at the same place in the same step, after different cases. Such a case only warns. */
static bool same_loss_after_undefined_call(const struct case_result *a, const struct case_result *b)
{
    return a->outcome == STATUS_WARN && a->divergence_count > 0 &&
           strcmp(a->divergences[a->divergence_count - 1].actual,
                  b->divergences[b->divergence_count - 1].actual) == 0;
}

static bool is_unexpected(const struct run_setup *setup, const struct attempt *attempt)
{
    return attempt->result.outcome == STATUS_MISSING ||
           verdict_needs_retry(&setup->known, setup->cases[attempt->index], &attempt->result);
}

static bool symptom_is_confirmed(const struct isolation *isolation, const struct attempt *attempt)
{
    char *symptom = symptom_of(&attempt->result);
    bool found = false;
    for (size_t i = 0; i < isolation->confirmed_count && !found; i++)
        found = strcmp(isolation->confirmed_symptoms[i], symptom) == 0;
    free(symptom);
    return found;
}

static void store_attempt(struct isolation *isolation, enum attempt_kind kind, const struct attempt *attempt)
{
    struct attempt *attempts = isolation->cases[attempt->index].attempts;
    attempts[kind] = *attempt;
    if (kind != FRESH)
        return;
    for (enum attempt_kind pass = FORWARD; pass <= BACKWARD; pass++)
        if (attempts[pass].exists && !lost_driver(&attempts[pass]) &&
            !attempts_agree(&attempts[pass], attempt))
            isolation->pass_was_contradicted[pass] = true;
    if (is_unexpected(isolation->setup, attempt) && !symptom_is_confirmed(isolation, attempt))
        *APPEND(isolation->confirmed_symptoms, isolation->confirmed_count) = symptom_of(&attempt->result);
}

/* Cases for one worker, and the kind of attempt that they are. */
struct pass {
    enum attempt_kind kind;
    struct batch batch;
};

/* A driver that needs a third worker tends to need many, so from then on each starts in advance. */
static void supply_worker(struct isolation *isolation, struct batch *batch)
{
    if (batch->worker || batch_is_done(batch) || server_is_lost(isolation->settings))
        return;
    batch->worker = isolation->spare;
    const bool needs_many = ++isolation->worker_count > 2;
    isolation->spare = needs_many ? link_open(isolation->settings, &(struct error){0}) : NULL;
}

/* A worker's first case is FRESH, unless a worker beside it may have reset the GPU under it. */
static bool poll_pass(struct isolation *isolation, struct pass *pass, bool is_alone)
{
    while (!interrupted()) {
        supply_worker(isolation, &pass->batch);
        struct attempt attempt;
        if (!batch_poll(&pass->batch, isolation->settings, isolation->setup, &attempt, isolation->error))
            return false;
        if (!attempt.exists)
            break;
        const bool is_fresh = is_alone && !attempt.previous && pass->kind != FRESH_RETRY;
        store_attempt(isolation, is_fresh ? FRESH : pass->kind, &attempt);
    }
    return true;
}

/* Kills the workers afterwards. After an undefined call, a crash in releasing a device proves nothing. */
static bool run_side_by_side(struct isolation *isolation, struct pass *passes, size_t count)
{
    bool ok = true;
    for (bool goes_on = true; goes_on;) {
        bool is_done = true;
        for (size_t i = 0; ok && i < count; i++) {
            ok = poll_pass(isolation, &passes[i], count == 1);
            is_done &= batch_is_done(&passes[i].batch);
        }
        goes_on = ok && !is_done && wait_for_events();
    }
    for (size_t i = 0; i < count; i++)
        batch_clear(&passes[i].batch);
    return ok;
}

static bool run_alone(struct isolation *isolation, size_t index, enum attempt_kind kind)
{
    struct pass pass = {kind, {.is_retry = kind == FRESH_RETRY}};
    *APPEND(pass.batch.cases, pass.batch.count) = index;
    return run_side_by_side(isolation, &pass, 1);
}

static bool run_both_passes(struct isolation *isolation, bool side_by_side)
{
    struct pass passes[] = {{.kind = FORWARD}, {.kind = BACKWARD}};
    struct batch *forward = &passes[FORWARD].batch, *backward = &passes[BACKWARD].batch;
    for (size_t i = 0; i < isolation->count; i++)
        *APPEND(forward->cases, forward->count) = isolation->indices[i];
    if (!side_by_side && !run_side_by_side(isolation, &passes[FORWARD], 1))
        return false;

    for (size_t i = isolation->count; i-- > 0;) {
        /* A case that lost the driver needs a fresh worker whatever a later pass shows. */
        const struct attempt *earlier = &isolation->cases[isolation->indices[i]].attempts[FORWARD];
        if (side_by_side || (earlier->exists && !lost_driver(earlier)))
            *APPEND(backward->cases, backward->count) = isolation->indices[i];
    }
    return side_by_side ? run_side_by_side(isolation, passes, COUNT_OF(passes))
                        : run_side_by_side(isolation, &passes[BACKWARD], 1);
}

/* Whether the shared workers' results cannot be trusted, so that the case must still run alone. */
static bool is_in_doubt(const struct isolation *isolation, const struct attempt *attempts)
{
    if (attempts[FRESH].exists)
        return false;
    if (!attempts_agree(&attempts[FORWARD], &attempts[BACKWARD]))
        return true;
    if ((lost_driver(&attempts[FORWARD]) || lost_driver(&attempts[BACKWARD])) &&
        !same_loss_after_undefined_call(&attempts[FORWARD].result, &attempts[BACKWARD].result))
        return true;
    /* Once cases are known to affect each other, agreement is not enough: the case may lie between two others
     * that do the same damage. */
    if (isolation->pass_was_contradicted[FORWARD] || isolation->pass_was_contradicted[BACKWARD])
        return attempts[FORWARD].result.outcome != STATUS_PASS;
    return is_unexpected(isolation->setup, &attempts[FORWARD]) &&
           !symptom_is_confirmed(isolation, &attempts[FORWARD]);
}

static bool run_doubtful_cases_alone(struct isolation *isolation)
{
    /* A fresh worker's result can put more cases in doubt, so repeat until none is left. */
    for (bool ran_any = true; ran_any && !interrupted();) {
        ran_any = false;
        for (size_t i = 0; i < isolation->count; i++) {
            const size_t index = isolation->indices[i];
            if (!is_in_doubt(isolation, isolation->cases[index].attempts))
                continue;
            if (!run_alone(isolation, index, FRESH))
                return false;
            ran_any = true;
        }
    }
    return true;
}

/* A failure that a shared worker showed too has already been seen twice, and needs no retry. */
static bool retry_failures(struct isolation *isolation)
{
    const struct run_setup *setup = isolation->setup;
    for (size_t i = 0; i < isolation->count; i++) {
        const size_t index = isolation->indices[i];
        const struct attempt *attempts = isolation->cases[index].attempts;
        const struct attempt *fresh = &attempts[FRESH];
        if (fresh->exists && attempt_needs_retry(setup, fresh) &&
            !attempts_agree(fresh, &attempts[FORWARD]) && !attempts_agree(fresh, &attempts[BACKWARD]) &&
            !run_alone(isolation, index, FRESH_RETRY))
            return false;
    }
    return true;
}

/* The time of a case is that of all its attempts. */
static void gather_time(const struct attempt *attempts, struct case_result *total)
{
    double seconds = 0, driver_seconds = 0;
    for (enum attempt_kind kind = 0; kind < ATTEMPT_KIND_COUNT; kind++) {
        seconds += attempts[kind].result.seconds;
        driver_seconds += attempts[kind].result.driver_seconds;
    }
    total->seconds = seconds;
    total->driver_seconds = driver_seconds;
}

static void record_case(const struct isolation *isolation, struct attempt *attempts,
                        struct recorder *recorder)
{
    if (!is_in_doubt(isolation, attempts)) {
        struct attempt *first = &attempts[attempts[FRESH].exists ? FRESH : FORWARD];
        struct attempt *retry = attempts[FRESH_RETRY].exists ? &attempts[FRESH_RETRY] : NULL;
        gather_time(attempts, &first->result);
        if (server_is_lost(isolation->settings) && first->ended_worker)
            mark_unconfirmed(&first->result, SERVER_LOST);
        record_attempts(isolation->setup, recorder, first, retry);
    }
    for (enum attempt_kind kind = 0; kind < ATTEMPT_KIND_COUNT; kind++)
        result_free(&attempts[kind].result);
}

bool run_isolated(const struct worker_settings *settings, const struct run_setup *setup,
                  const size_t *indices, size_t count, size_t job_count, struct recorder *recorder,
                  struct error *error)
{
    struct isolation isolation = {
        .settings = settings,
        .setup = setup,
        .error = error,
        .indices = indices,
        .count = count,
        .cases = allocate(setup->case_count, sizeof(*isolation.cases)),
    };
    const bool side_by_side = job_count > 1 && count >= MIN_CASES_SIDE_BY_SIDE;
    const bool ok = run_both_passes(&isolation, side_by_side) && run_doubtful_cases_alone(&isolation) &&
                    retry_failures(&isolation);
    link_close(isolation.spare);
    for (size_t i = 0; i < count; i++)
        record_case(&isolation, isolation.cases[indices[i]].attempts, recorder);

    for (size_t i = 0; i < isolation.confirmed_count; i++)
        free(isolation.confirmed_symptoms[i]);
    free(isolation.confirmed_symptoms);
    free(isolation.cases);
    return ok;
}
