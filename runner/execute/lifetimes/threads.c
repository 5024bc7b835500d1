/* Calls contexts from two threads. */
#include "runner/base/clock.h"
#include "runner/execute/execution.h"
#include "runner/execute/generated/d3d11_fields.h"
#include "runner/execute/steps.h"
#include "runner/judge/raised_findings.h"

#include <stdatomic.h>
#include <uv.h>

/*
 * Calls overlap only when the system runs both threads at once, or interrupts one inside a call. On one busy
 * core that takes a few time slices, so a step that expects the finding waits far longer than that.
 */
static const double seconds_without_finding = 0.02, max_seconds_until_finding = 5;

enum guard {
    GUARD_NONE,
    GUARD_LOCK,
    GUARD_MULTITHREAD
};

struct arguments {
    enum guard threads;
    struct object *context, *second_context;
};

struct caller {
    uv_thread_t thread;
    ID3D11DeviceContext *context;
    uv_mutex_t *lock; /* May be NULL. */
    atomic_bool has_called, must_stop;
};

/* A getter, so that drivers survive the race. */
static void keep_calling(void *untyped)
{
    struct caller *caller = untyped;
    while (!caller->must_stop) {
        D3D11_PRIMITIVE_TOPOLOGY topology;
        if (caller->lock)
            uv_mutex_lock(caller->lock);
        ID3D11DeviceContext_IAGetPrimitiveTopology(caller->context, &topology);
        if (caller->lock)
            uv_mutex_unlock(caller->lock);
        atomic_store_explicit(&caller->has_called, true, memory_order_relaxed);
    }
}

static void wait_for_overlap(struct execution *execution, const struct caller callers[2])
{
    const struct dc_rule *rule = dc_rule(DC_RULE_CONTEXT_TWO_THREADS);
    const double seconds = step_lists_rule(execution_step(execution), rule) ? max_seconds_until_finding
                                                                            : seconds_without_finding;
    while (!callers[0].has_called || !callers[1].has_called)
        uv_sleep(1);
    for (const uint64_t start = uv_hrtime();
         seconds_since(start) < seconds && !execution_has_raised(execution, rule);)
        uv_sleep(1);
}

static void run_callers(struct execution *execution, struct caller callers[2])
{
    size_t started = 0;
    while (started < 2 && uv_thread_create(&callers[started].thread, keep_calling, &callers[started]) == 0)
        started++;
    if (started == 2)
        wait_for_overlap(execution, callers);
    else
        execution_skip(execution, "the system did not start another thread");
    for (size_t i = 0; i < started; i++)
        callers[i].must_stop = true;
    for (size_t i = 0; i < started; i++)
        uv_thread_join(&callers[i].thread);
}

static ID3D11DeviceContext *context_of(const struct execution *execution, const struct object *deferred)
{
    return deferred ? deferred->com : execution_device(execution)->context;
}

static void call_from_two_threads(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    const bool is_protected = arguments->threads == GUARD_MULTITHREAD;
    ID3D11Multithread *multithread = dc_query(execution_device(execution)->d3d11, &IID_ID3D11Multithread);
    if (is_protected && !multithread) {
        execution_skip(execution, "this device lacks ID3D11Multithread");
        return;
    }
    /* Wine claims that the protection is on until it is turned off. */
    const BOOL was_protected =
        multithread && ID3D11Multithread_SetMultithreadProtected(multithread, is_protected);

    uv_mutex_t mutex;
    uv_mutex_init(&mutex);
    uv_mutex_t *lock = arguments->threads == GUARD_LOCK ? &mutex : NULL;
    const struct object *second = arguments->second_context ? arguments->second_context : arguments->context;
    struct caller callers[2] = {{.context = context_of(execution, arguments->context), .lock = lock},
                                {.context = context_of(execution, second), .lock = lock}};
    run_callers(execution, callers);
    uv_mutex_destroy(&mutex);
    if (multithread)
        ID3D11Multithread_SetMultithreadProtected(multithread, was_protected);
}

static const struct dc_constant guards[] = {
    {"unguarded", GUARD_NONE}, {"locked", GUARD_LOCK}, {"protected", GUARD_MULTITHREAD}, {0}};
static const struct dc_constants guard_constants = {.prefix = "", .items = guards};

static const struct step_type threads_step = {
    .verb = "threads",
    .about =
        "Two threads keep calling IAGetPrimitiveTopology, for 20 ms or, if the step lists "
        "`context.two-threads`, until that is raised. They share `context`, unless the second has its own. "
        "`locked` puts one lock around each call, and `protected` turns ID3D11Multithread on.",
    .fields =
        (const struct field[]){
            {NAMED(struct arguments, threads), .kind = FIELD_WORD, .constants = &guard_constants,
             .required = true},
            {NAMED(struct arguments, context), .kind = FIELD_OBJECT, .object_kind = &deferred_context_kind},
            {NAMED(struct arguments, second_context), .kind = FIELD_OBJECT,
             .object_kind = &deferred_context_kind},
            {0},
        },
    .arguments_size = sizeof(struct arguments),
    .tests_its_calls = true,
    .run = call_from_two_threads,
};

const struct step_type *const thread_steps[] = {&threads_step, NULL};
