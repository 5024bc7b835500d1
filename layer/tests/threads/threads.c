/* Eight threads use the layer at once, for ThreadSanitizer to watch. */
#include "layer/tests/mock/engine.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    THREADS = 8,
    ATTACH_ROUNDS = 50,
    ROUNDS = 500,
    ROUNDS_PER_DEVICE = 20,
    RECORDING_ROUNDS = 2000,
    MAILBOXES = 300 /* Enough live views to grow the table of records. */
};

static atomic_uint heard;
static struct engine shared;

static void hear(const struct d3dconform_finding *finding, void *user)
{
    (void)finding, (void)user;
    heard++;
}

static const struct d3dconform_options options = {.callback = hear,
                                                  .log_path = "/dev/null",
                                                  .json_path = "/dev/null",
                                                  .quiet = true,
                                                  .info_queue = true,
                                                  .mute = "draw"};

/* One finding. */
static void record(ID3D11Device *device)
{
    struct engine deferred = {device, NULL};
    ID3D11Device_CreateDeferredContext(device, 0, &deferred.context);
    if (dc_query(dc_query(deferred.context, &IID_ID3DUserDefinedAnnotation), &IID_IUnknown) !=
        deferred.context)
        abort();
    ID3D11ShaderResourceView *view = create_view(device, plain_texture.Format, NULL);
    ID3D11DeviceContext_GenerateMips(deferred.context, view);
    ID3D11DeviceContext_Draw(deferred.context, 3, 0);
    generate_integer_mips(deferred, "terrain", 1);
    dc_release(view);
    dc_release(deferred.context);

    ID3D11InfoQueue *queue = dc_query(device, &IID_ID3D11InfoQueue);
    if (ID3D11InfoQueue_GetNumStoredMessages(queue) > 100)
        ID3D11InfoQueue_ClearStoredMessages(queue);
}

static void *work(void *unused)
{
    for (unsigned round = 0; round < ROUNDS; round++) {
        if (round % ROUNDS_PER_DEVICE != 0) {
            record(shared.device);
            continue;
        }
        const struct engine own =
            start_engine((struct mock_options){.revision = MOCK_LATEST_REVISION}, &options);
        record(own.device);
        stop_engine(own);
    }
    return unused;
}

/* A program reads a vtable without atomics, even while a hook goes in. The slot is written in one step. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
__attribute__((visibility("default"))) const char *__tsan_default_suppressions(void);
const char *__tsan_default_suppressions(void)
{
    return "race_top:dc_write_slot";
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void run_threads(void *(*function)(void *), pthread_t threads[THREADS])
{
    for (size_t i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], NULL, function, NULL) != 0)
            abort();
}

static void join_threads(const pthread_t threads[THREADS])
{
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static pthread_barrier_t all_ready;

/* Two findings. */
static void *attach_shared(void *unused)
{
    ID3D11DeviceContext *context = shared.context;
    pthread_barrier_wait(&all_ready);
    if (!d3dconform_attach_d3d11(shared.device, &context, &options) || context == shared.context)
        abort();
    ID3D11Device_CreateTexture2D(shared.device, NULL, NULL, NULL);
    record(shared.device);
    return unused;
}

/* The first round also installs the process's first hooks. */
static bool attaching_at_once_ends_checked(void)
{
    pthread_barrier_init(&all_ready, NULL, THREADS);
    for (unsigned round = 0; round < ATTACH_ROUNDS; round++) {
        shared.device = mock_create((struct mock_options){.revision = MOCK_LATEST_REVISION});
        ID3D11Device_GetImmediateContext(shared.device, &shared.context);
        pthread_t threads[THREADS];
        run_threads(attach_shared, threads);
        join_threads(threads);
        stop_engine(shared);
    }
    printf("%u findings from devices that %d threads attached at once\n", heard, THREADS);
    return atomic_exchange(&heard, 0) == 2 * THREADS * ATTACH_ROUNDS;
}

/* Views that were bound, on their way to the thread that releases them. */
static _Atomic(ID3D11ShaderResourceView *) handed_over[MAILBOXES];
static atomic_uint next_mailbox;

/*
 * The mock keeps nothing alive, so each view is destroyed while the recording thread's pipeline still has it.
 * Binding a target then makes that thread read every such record, while other threads free and reuse records.
 */
static void *record_and_release(void *unused)
{
    ID3D11DeviceContext *deferred = NULL;
    ID3D11Texture2D *texture = NULL;
    ID3D11RenderTargetView *target = NULL;
    ID3D11Device_CreateDeferredContext(shared.device, 0, &deferred);
    ID3D11Device_CreateTexture2D(shared.device, &plain_texture, NULL, &texture);
    ID3D11Device_CreateRenderTargetView(shared.device, (ID3D11Resource *)texture, NULL, &target);
    for (unsigned round = 0; round < RECORDING_ROUNDS; round++) {
        ID3D11ShaderResourceView *view = create_view(shared.device, plain_texture.Format, NULL);
        ID3D11DeviceContext_PSSetShaderResources(deferred, round % 100, 1, &view);
        dc_release(atomic_exchange(&handed_over[next_mailbox++ % MAILBOXES], view));
        ID3D11DeviceContext_OMSetRenderTargets(deferred, 1, &target, NULL);
        if (round % 1500 == 1499)
            ID3D11DeviceContext_FinishCommandList(deferred, FALSE, NULL);
    }
    dc_release(target);
    dc_release(texture);
    dc_release(deferred);
    return unused;
}

static bool recording_while_others_release_is_silent(void)
{
    shared = start_engine((struct mock_options){.revision = MOCK_LATEST_REVISION}, &options);
    pthread_t threads[THREADS];
    run_threads(record_and_release, threads);
    join_threads(threads);
    for (size_t i = 0; i < MAILBOXES; i++)
        dc_release(handed_over[i]);
    stop_engine(shared);
    printf("%u findings from threads that record while others release\n", heard);
    return heard == 0;
}

int main(void)
{
    if (!attaching_at_once_ends_checked() || !recording_while_others_release_is_silent())
        return EXIT_FAILURE;

    shared = start_engine((struct mock_options){.revision = MOCK_LATEST_REVISION}, &options);
    pthread_t threads[THREADS];
    run_threads(work, threads);
    const D3D_FEATURE_LEVEL levels[] = {D3D_FEATURE_LEVEL_11_1, D3D_FEATURE_LEVEL_10_0,
                                        D3D_FEATURE_LEVEL_11_0};
    for (size_t i = 0; i < ROUNDS; i++)
        mock_swap_state(shared.device, shared.context, levels[i % COUNT_OF(levels)]);
    join_threads(threads);
    stop_engine(shared);

    printf("%u findings from %d threads; %u objects left\n", heard, THREADS, mock_live_objects());
    return heard == THREADS * ROUNDS && mock_live_objects() == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
