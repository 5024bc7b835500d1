/* The layer's memory does not grow with what an application does. */
#include "layer/tests/harness/harness.h"
#include "layer/tests/mock/engine.h"

#include <malloc.h>
#include <stdio.h>

enum {
    MILLION = 1000000,
    WARM_UP = 2 * D3D11_INFO_QUEUE_DEFAULT_MESSAGE_COUNT_LIMIT
};

#ifdef __SANITIZE_ADDRESS__
/* GCC has the function but not its header. */
size_t __sanitizer_get_current_allocated_bytes(void); /* NOLINT(bugprone-reserved-identifier) */
#define ALLOCATED_BYTES __sanitizer_get_current_allocated_bytes()
#else
#define ALLOCATED_BYTES mallinfo2().uordblks
#endif

static const struct d3dconform_options options = {.json_path = "json", .quiet = true};

static void create_and_release(struct engine engine, unsigned times)
{
    for (unsigned i = 0; i < times; i++) {
        ID3D11DeviceContext *deferred = NULL;
        if (i % 10 == 0)
            ID3D11Device_CreateDeferredContext(engine.device, 0, &deferred);
        dc_release(create_view(engine.device, plain_texture.Format, NULL));
        dc_release(deferred);
    }
}

/* Each frame leaves its objects bound, and the mock destroys them at once, so the slots are always stale. */
static void run_frames(struct engine engine, unsigned times)
{
    static const D3D11_BUFFER_DESC desc = {16, .BindFlags = D3D11_BIND_CONSTANT_BUFFER};
    ID3D11DeviceContext *deferred = NULL;
    ID3D11Device_CreateDeferredContext(engine.device, 0, &deferred);
    for (unsigned i = 0; i < times; i++) {
        ID3D11DeviceContext *context = i % 3 ? engine.context : deferred;
        ID3D11ShaderResourceView *view = create_view(engine.device, plain_texture.Format, NULL);
        ID3D11Buffer *constants = NULL;
        ID3D11Device_CreateBuffer(engine.device, &desc, NULL, &constants);
        ID3D11DeviceContext_PSSetShaderResources(context, i % 128, 1, &view);
        ID3D11DeviceContext_VSSetConstantBuffers(context, i % 14, 1, &constants);
        ID3D11DeviceContext_Draw(context, 3, 0);
        if (i % 1000 == 0)
            ID3D11DeviceContext_FinishCommandList(deferred, FALSE, NULL);
        dc_release(constants);
        dc_release(view);
    }
    dc_release(deferred);
}

static void repeat_a_finding(struct engine engine, unsigned times)
{
    for (unsigned i = 0; i < times; i++)
        ID3D11DeviceContext_GenerateMips(engine.context, NULL);
}

/* The queue stores repeats when it is used, and is then full. */
static void fill_the_info_queue(struct engine engine, unsigned times)
{
    repeat_a_finding(engine, times);
    ID3D11InfoQueue *queue = dc_query(engine.device, &IID_ID3D11InfoQueue);
    ck_assert_uint_eq(ID3D11InfoQueue_GetNumStoredMessages(queue),
                      D3D11_INFO_QUEUE_DEFAULT_MESSAGE_COUNT_LIMIT);
}

static void misuse_short_lived_objects(struct engine engine, unsigned times)
{
    static unsigned number;
    for (unsigned i = 0; i < times; i++) {
        char name[16];
        snprintf(name, sizeof(name), "%u", number++);
        generate_integer_mips(engine, name, 1);
    }
}

static void make_devices(struct engine engine, unsigned times)
{
    (void)engine;
    for (unsigned i = 0; i < times; i++)
        stop_engine(start_engine((struct mock_options){0}, &options));
}

static const struct {
    void (*work)(struct engine engine, unsigned times);
    unsigned times;
    UINT creation_flags;
} workloads[] = {
    {create_and_release, MILLION, 0},
    {run_frames, MILLION, 0},
    {repeat_a_finding, MILLION, 0},
    {fill_the_info_queue, MILLION, D3D11_CREATE_DEVICE_DEBUG},
    {misuse_short_lived_objects, MILLION / 20, 0},
    {make_devices, WARM_UP, 0},
};

START_TEST(memory_stays_flat)
{
    const struct engine engine =
        start_engine((struct mock_options){.creation_flags = workloads[_i].creation_flags}, &options);
    /* Both turns have the same stack, because a finding with another one is no repeat. */
    size_t allocated[2];
    for (volatile size_t turn = 0; turn < COUNT_OF(allocated); turn++) {
        workloads[_i].work(engine, turn == 0 ? WARM_UP : workloads[_i].times);
        allocated[turn] = ALLOCATED_BYTES;
    }
    ck_assert_uint_eq(allocated[1], allocated[0]);
    ck_assert_uint_eq(stop_engine(engine), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, memory_stays_flat, 0, COUNT_OF(workloads));
}
