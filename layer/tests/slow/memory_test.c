/* The layer's memory does not grow with what an application does. */
#include "layer/tests/harness/harness.h"
#include "layer/tests/mock/engine.h"

#include <malloc.h>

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

static void repeat_a_finding(struct engine engine, unsigned times)
{
    generate_integer_mips(engine, "terrain", times);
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
    {repeat_a_finding, MILLION, 0},
    {repeat_a_finding, WARM_UP, D3D11_CREATE_DEVICE_DEBUG},
    {make_devices, WARM_UP, 0},
};

START_TEST(memory_stays_flat)
{
    const struct engine engine =
        start_engine((struct mock_options){.creation_flags = workloads[_i].creation_flags}, &options);
    workloads[_i].work(engine, WARM_UP);
    const size_t before = ALLOCATED_BYTES;
    workloads[_i].work(engine, workloads[_i].times);
    const size_t after = ALLOCATED_BYTES;
    ck_assert_uint_eq(after, before);
    ck_assert_uint_eq(stop_engine(engine), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, memory_stays_flat, 0, COUNT_OF(workloads));
}
