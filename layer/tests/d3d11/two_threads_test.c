/* One context in two threads at once. A callback runs during its call, so it can make two calls overlap. */
#include "layer/tests/harness/harness.h"
#include "layer/tests/mock/engine.h"

#include <setjmp.h>
#include <stdatomic.h>
#include <stdio.h>

static struct engine engine;
static void (*during_the_call)(void);
static atomic_uint accusations;
static char accusation[512];

static void hear(const struct d3dconform_finding *finding, void *user)
{
    (void)user;
    if (strcmp(finding->rule, "context.two-threads") != 0)
        during_the_call();
    else if (accusations++ == 0)
        snprintf(accusation, sizeof(accusation), "%s: %s", finding->call, finding->message);
}

static void start(void)
{
    const struct d3dconform_options options = {.callback = hear, .callback_only = true};
    engine = start_engine((struct mock_options){.revision = MOCK_LATEST_REVISION}, &options);
}

static void stop(void)
{
    ck_assert_uint_eq(stop_engine(engine), 0);
}

static void run_on_another_thread(void *(*function)(void *), void *argument)
{
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, function, argument), 0);
    pthread_join(thread, NULL);
}

static void *flush(void *context)
{
    ID3D11DeviceContext_Flush((ID3D11DeviceContext *)context);
    return NULL;
}

static ID3D11DeviceContext *intruders_context;

static void flush_on_another_thread(void)
{
    run_on_another_thread(flush, intruders_context);
}

static void overlap(ID3D11DeviceContext *context, void (*action)(void))
{
    during_the_call = action;
    ID3D11DeviceContext_GenerateMips(context, NULL);
}

START_TEST(overlapping_calls_on_one_context_are_reported)
{
    ID3D11DeviceContext *deferred = NULL;
    ID3D11Device_CreateDeferredContext(engine.device, 0, &deferred);
    intruders_context = _i ? deferred : engine.context;
    overlap(_i ? engine.context : deferred, flush_on_another_thread);
    ck_assert_uint_eq(accusations, 0);

    overlap(intruders_context, flush_on_another_thread);
    ck_assert_uint_eq(accusations, 1);
    assert_contains(accusation, "GenerateMips: Another thread called Flush");
    assert_contains(accusation, _i ? "deferred" : "immediate");
    assert_contains(accusation, "two_threads+0x");
    dc_release(deferred);
}
END_TEST

static void *ask_for_the_type(void *context)
{
    ID3D11DeviceContext_AddRef((ID3D11DeviceContext *)context);
    ID3D11DeviceContext_GetType((ID3D11DeviceContext *)context);
    dc_release(context);
    return NULL;
}

static void make_harmless_calls(void)
{
    run_on_another_thread(ask_for_the_type, engine.context);
    flush(engine.context);
}

START_TEST(free_threaded_methods_and_calls_from_a_callback_are_not)
{
    overlap(engine.context, make_harmless_calls);
    ck_assert_uint_eq(accusations, 0);
}
END_TEST

static jmp_buf handler;

static void throw(void)
{
    longjmp(handler, 1);
}

START_TEST(a_call_that_an_exception_left_does_not_count_as_running)
{
    if (!setjmp(handler))
        overlap(engine.context, throw);
    run_on_another_thread(flush, engine.context);
    flush(engine.context);
    ck_assert_uint_eq(accusations, 0);
}
END_TEST

enum {
    THREADS = 3,
    CALLS = 20000
};

static void *flush_often(void *own_lock)
{
    for (unsigned i = 0; i < CALLS; i++) {
        if (own_lock)
            pthread_mutex_lock(own_lock);
        flush(engine.context);
        if (own_lock)
            pthread_mutex_unlock(own_lock);
    }
    return NULL;
}

/* The mock's context aborts if two calls overlap, so this also shows that the layer takes the driver's lock.
 */
START_TEST(threads_may_share_a_context_under_their_own_lock_or_the_drivers)
{
    pthread_mutex_t own_lock = PTHREAD_MUTEX_INITIALIZER;
    ID3D11Multithread *multithread = dc_query(engine.context, &IID_ID3D11Multithread);
    flush(engine.context);
    ID3D11Multithread_SetMultithreadProtected(multithread, _i != 0);
    const unsigned calls_before = mock_calls(engine.device);
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, flush_often, _i ? NULL : &own_lock), 0);
    flush_often(_i ? NULL : &own_lock);
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    ck_assert_uint_eq(mock_calls(engine.device) - calls_before, (size_t)(THREADS + 1) * CALLS);
    ck_assert_uint_eq(accusations, 0);

    ID3D11Multithread_SetMultithreadProtected(multithread, FALSE);
    intruders_context = engine.context;
    overlap(engine.context, flush_on_another_thread);
    ck_assert_uint_eq(accusations, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, start, stop);
    tcase_add_loop_test(tests, overlapping_calls_on_one_context_are_reported, 0, 2);
    tcase_add_test(tests, free_threaded_methods_and_calls_from_a_callback_are_not);
    tcase_add_test(tests, a_call_that_an_exception_left_does_not_count_as_running);
    tcase_add_loop_test(tests, threads_may_share_a_context_under_their_own_lock_or_the_drivers, 0, 2);
}
