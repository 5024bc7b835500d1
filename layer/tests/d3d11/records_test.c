/* The lives of records, and what the layer does when a pipeline is stale. */
#include "layer/d3d11/follow.h"
#include "layer/d3d11/generated/calls.h"
#include "layer/d3d11/track.h"
#include "layer/tests/harness/harness.h"
#include "layer/tests/mock/engine.h"
#include "layer/tests/mock/object.h"

#include <stdio.h>

enum {
    MANY = 5000 /* Enough to grow the table, and for several sweeps. */
};

static char heard[256];

static void hear(const struct d3dconform_finding *finding, void *user)
{
    (void)user;
    const size_t used = strlen(heard);
    snprintf(heard + used, sizeof(heard) - used, "%s;", finding->rule);
}

static struct engine start(enum d3dconform_mode mode)
{
    const struct d3dconform_options options = {mode, hear, .callback_only = true};
    return start_engine((struct mock_options){.revision = MOCK_LATEST_REVISION}, &options);
}

static struct dc_context *wrapper_of(struct engine engine)
{
    return dc_context_from_wrapper((ID3D11DeviceContext4 *)engine.context);
}

static ID3D11Buffer *create_buffer(ID3D11Device *device, UINT size)
{
    const D3D11_BUFFER_DESC desc = {size, .BindFlags = D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_STREAM_OUTPUT};
    ID3D11Buffer *buffer = NULL;
    ID3D11Device_CreateBuffer(device, &desc, NULL, &buffer);
    return buffer;
}

static void bind_vertices(struct engine engine, ID3D11Buffer *buffer)
{
    const UINT zero = 0;
    ID3D11DeviceContext_IASetVertexBuffers(engine.context, 0, 1, &buffer, &zero, &zero);
}

static void count_record(struct dc_record *record, void *count)
{
    (void)record;
    ++*(unsigned *)count;
}

START_TEST(each_live_object_has_its_own_record)
{
    static ID3D11Buffer *buffers[MANY];
    const struct engine engine = start(D3DCONFORM_MODE_REPORT);
    uint64_t seed = 3;
    unsigned survivors = 0, live = 0, visited = 0;
    for (int i = 0; i < 10 * MANY; i++) {
        const UINT index = random_below(&seed, MANY);
        ID3D11Buffer *old = buffers[index];
        dc_release(old);
        survivors += dc_find_record(old) != NULL;
        buffers[index] = random_below(&seed, 4) ? create_buffer(engine.device, index + 1) : NULL;
    }
    for (UINT i = 0; i < MANY; i++) {
        const struct dc_resource_record *record = buffers[i] ? (void *)dc_peek_record(buffers[i]) : NULL;
        ck_assert(!buffers[i] || (record && record->base.was_created && record->facts.width == i + 1));
        live += buffers[i] != NULL;
    }
    dc_visit_records(wrapper_of(engine)->device, false, count_record, &visited);
    ck_assert_uint_eq(survivors, 0);
    ck_assert_uint_eq(visited, live);
    for (UINT i = 0; i < MANY; i++)
        dc_release(buffers[i]);
    ck_assert_uint_eq(stop_engine(engine), 0);
}
END_TEST

static bool has_private_data(void *object)
{
    return ((struct face *)object)->object->private_data != NULL;
}

/* The mock's own `release` stands for the method of another interface, which has no hook. */
START_TEST(a_record_ends_with_its_object_whichever_interface_is_released_last)
{
    const struct engine engine = start(D3DCONFORM_MODE_REPORT);
    ID3D11Buffer *buffer = create_buffer(engine.device, 16);
    ck_assert(!has_private_data(buffer));
    add_reference((struct face *)buffer);
    ck_assert_uint_eq(ID3D11Buffer_Release(buffer), 1);
    ck_assert(dc_find_record(buffer) && dc_find_record(buffer)->life.is_held);
    release((struct face *)buffer);
    ck_assert(!dc_find_record(buffer));
    ck_assert_uint_eq(stop_engine(engine), 0);
}
END_TEST

START_TEST(an_object_is_watched_before_its_private_data_is_used)
{
    const struct engine engine = start(D3DCONFORM_MODE_REPORT);
    ID3D11Buffer *buffer = create_buffer(engine.device, 16);
    UINT size = 0;
    if (_i == 0)
        ID3D11Buffer_GetPrivateData(buffer, &IID_IUnknown, &size, NULL);
    else if (_i == 1)
        ID3D11Buffer_SetPrivateData(buffer, &IID_IUnknown, sizeof(size), &size);
    else
        ID3D11Buffer_SetPrivateDataInterface(buffer, &IID_IUnknown, NULL);
    ck_assert_int_eq(dc_find_record(buffer)->watch_state, DC_WATCHED);
    dc_release(buffer);
    ck_assert_uint_eq(stop_engine(engine), 0);
}
END_TEST

static ID3D11BufferVtbl below_overlay;
static ULONG overlay_count = 1;

static ULONG STDMETHODCALLTYPE overlay_add_reference(ID3D11Buffer *buffer)
{
    overlay_count++;
    return below_overlay.AddRef(buffer);
}

static ULONG STDMETHODCALLTYPE overlay_release(ID3D11Buffer *buffer)
{
    overlay_count--;
    return below_overlay.Release(buffer);
}

START_TEST(an_overlay_that_counts_references_ends_at_zero)
{
    const struct engine engine = start(D3DCONFORM_MODE_REPORT);
    ID3D11Buffer *buffer = create_buffer(engine.device, 16);
    ID3D11BufferVtbl overlay = below_overlay = *buffer->lpVtbl;
    overlay.AddRef = overlay_add_reference;
    overlay.Release = overlay_release;
    buffer->lpVtbl = &overlay;
    ck_assert_uint_eq(ID3D11Buffer_Release(buffer), 0);
    ck_assert_uint_eq(overlay_count, 0);
    ck_assert(!dc_find_record(buffer));
    ck_assert_uint_eq(stop_engine(engine), 0);
}
END_TEST

START_TEST(a_record_ends_although_an_earlier_overlay_has_removed_the_hook)
{
    ID3D11Device *plain = mock_create((struct mock_options){0});
    ID3D11Buffer *first = create_buffer(plain, 16);
    const dc_method *slot = &dc_vtable(first)[DC_SLOT_OF(ID3D11Buffer, Release)];
    const dc_method earlier = *slot;
    below_overlay.Release = (ULONG(STDMETHODCALLTYPE *)(ID3D11Buffer *))release;
    ck_assert(dc_write_slot(slot, (dc_method)overlay_release));

    const struct engine engine = start(D3DCONFORM_MODE_REPORT);
    ID3D11Buffer *buffer = create_buffer(engine.device, 16);
    ck_assert(*slot != (dc_method)overlay_release);
    ck_assert(dc_write_slot(slot, earlier));
    dc_release(buffer);
    ck_assert(!dc_find_record(buffer));
    dc_release(first);
    dc_release(plain);
    ck_assert_uint_eq(stop_engine(engine), 0);
}
END_TEST

/* Windows and DXVK do this with an object that is bound. */
static ULONG STDMETHODCALLTYPE release_but_keep(struct face *face)
{
    return --face->object->references;
}

START_TEST(a_bound_object_keeps_its_record_after_its_last_release)
{
    const struct engine engine = start(D3DCONFORM_MODE_REPORT);
    ID3D11Buffer *buffer = create_buffer(engine.device, 16);
    static ID3D11BufferVtbl methods;
    methods = *buffer->lpVtbl;
    methods.Release = (ULONG(STDMETHODCALLTYPE *)(ID3D11Buffer *))release_but_keep;
    buffer->lpVtbl = &methods;
    struct dc_record *record = dc_find_record(buffer);
    dc_follow_class(record);

    /* The first call on a context takes the checked path, and later ones the shortcut. */
    if (_i)
        bind_vertices(engine, NULL);
    bind_vertices(engine, buffer);
    ck_assert_uint_eq(ID3D11Buffer_Release(buffer), 0);
    ck_assert(dc_find_record(buffer) == record && !record->life.is_held);
    add_reference((struct face *)buffer);
    release((struct face *)buffer);
    ck_assert(!dc_find_record(buffer));
    ck_assert_uint_eq(stop_engine(engine), 0);
}
END_TEST

/* Tracking one object twice is like meeting a second at its address, after a Release that was missed. */
START_TEST(a_new_object_does_not_get_the_record_of_an_old_one_at_its_address)
{
    const struct engine engine = start(D3DCONFORM_MODE_REPORT);
    const struct dc_pipeline *pipeline = &wrapper_of(engine)->pipeline;
    ID3D11Buffer *buffer = create_buffer(engine.device, 16);
    bind_vertices(engine, NULL);
    bind_vertices(engine, buffer);
    const uint64_t old_serial = dc_bound(pipeline, DC_GROUP_VERTEX_BUFFERS, 0)->serial;

    dc_track_created(wrapper_of(engine)->device, DC_RECORD_RESOURCE, buffer,
                     &(struct dc_creation_arguments){0});
    bind_vertices(engine, buffer);
    ck_assert_uint_gt(dc_bound(pipeline, DC_GROUP_VERTEX_BUFFERS, 0)->serial, old_serial);
    dc_release(buffer);
    ck_assert_uint_eq(stop_engine(engine), 0);
}
END_TEST

START_TEST(an_object_from_before_the_layer_gets_a_record_when_it_is_bound)
{
    struct engine engine = {mock_create((struct mock_options){0}), NULL};
    ID3D11ShaderResourceView *view = create_view(engine.device, plain_texture.Format, NULL);
    ID3D11Device_GetImmediateContext(engine.device, &engine.context);
    ck_assert(d3dconform_attach_d3d11(engine.device, &engine.context,
                                      &(struct d3dconform_options){.callback_only = true}));
    ck_assert(!dc_find_record(view));

    ID3D11DeviceContext_PSSetShaderResources(engine.context, 5, 1, &view);
    const struct dc_view_record *record = dc_bound_view(
        &wrapper_of(engine)->pipeline, dc_stage_group(DC_GROUP_SHADER_RESOURCES, DC_STAGE_PIXEL), 5);
    ck_assert(record && record->base.object == view && !record->base.was_created);
    ck_assert_uint_eq(record->resource->facts.width, plain_texture.Width);
    dc_release(view);
    ck_assert_uint_eq(stop_engine(engine), 0);
}
END_TEST

/* The mock holds no reference on what is bound, so the view and its texture are destroyed at once. */
START_TEST(a_stale_slot_keeps_its_record_and_that_of_its_resource)
{
    const struct engine engine = start(D3DCONFORM_MODE_REPORT);
    ID3D11ShaderResourceView *view = create_view(engine.device, plain_texture.Format, NULL);
    ID3D11DeviceContext_VSSetShaderResources(engine.context, 0, 1, &view);
    const struct dc_view_record *record =
        dc_bound_view(&wrapper_of(engine)->pipeline, DC_GROUP_SHADER_RESOURCES, 0);
    const uint64_t serials[] = {record->base.serial, record->resource->base.serial};
    dc_release(view);
    for (int i = 0; i < MANY; i++)
        dc_release(create_view(engine.device, plain_texture.Format, NULL));
    ck_assert_uint_eq(record->base.serial, serials[0]);
    ck_assert_uint_eq(record->resource->base.serial, serials[1]);
    ck_assert_uint_eq(stop_engine(engine), 0);
}
END_TEST

START_TEST(a_hazard_is_reported_only_if_the_driver_has_the_other_binding)
{
    const struct engine engine = start((enum d3dconform_mode)_i);
    const struct dc_pipeline *pipeline = &wrapper_of(engine)->pipeline;
    ID3D11Buffer *buffer = create_buffer(engine.device, 16);
    ID3D11DeviceContext_SOSetTargets(engine.context, 1, &buffer, NULL);
    const unsigned calls_before = mock_calls(engine.device);
    bind_vertices(engine, buffer);
    ck_assert_str_eq(heard, "hazard.input;");
    ck_assert(!dc_bound(pipeline, DC_GROUP_VERTEX_BUFFERS, 0));
    /* The getter and the call itself. Only enforce mode then empties the slot. */
    ck_assert_uint_eq(mock_calls(engine.device) - calls_before, _i == D3DCONFORM_MODE_ENFORCE ? 3 : 2);

    heard[0] = '\0';
    ID3D11DeviceContext4_SOSetTargets(wrapper_of(engine)->driver, 0, NULL, NULL);
    bind_vertices(engine, buffer);
    ck_assert_str_eq(heard, "");
    ck_assert(dc_bound(pipeline, DC_GROUP_VERTEX_BUFFERS, 0) &&
              !dc_bound(pipeline, DC_GROUP_STREAM_TARGETS, 0));
    dc_release(buffer);
    ck_assert_uint_eq(stop_engine(engine), 0);
}
END_TEST

START_TEST(a_muted_hazard_with_a_stale_output_drops_nothing)
{
    const struct d3dconform_options options = {.quiet = true, .mute = "hazard"};
    const struct engine engine = start_engine((struct mock_options){0}, &options);
    ID3D11Buffer *buffer = create_buffer(engine.device, 16);
    ID3D11DeviceContext_SOSetTargets(engine.context, 1, &buffer, NULL);
    ID3D11DeviceContext4_SOSetTargets(wrapper_of(engine)->driver, 0, NULL, NULL);
    bind_vertices(engine, buffer);
    ck_assert(dc_bound(&wrapper_of(engine)->pipeline, DC_GROUP_VERTEX_BUFFERS, 0));
    dc_release(buffer);
    ck_assert_uint_eq(stop_engine(engine), 0);
}
END_TEST

/* The check saw another description than the view now has: an invalid one, or one without a format. */
START_TEST(the_driver_describes_a_view_that_it_may_have_changed)
{
    const struct engine engine = start(D3DCONFORM_MODE_REPORT);
    ID3D11ShaderResourceView *view = create_view(engine.device, DXGI_FORMAT_R8G8B8A8_UNORM, NULL);
    const struct dc_view_record first = *(struct dc_view_record *)dc_find_record(view);
    dc_retire_record(dc_find_record(view));

    struct dc_call call;
    dc_call_init(&call, DC_METHOD_CreateShaderResourceView, &wrapper_of(engine)->device->base, NULL);
    call.view = first.facts;
    call.findings.blocks_call = _i == 0;
    call.view.format = _i == 0 ? DXGI_FORMAT_R32_UINT : DXGI_FORMAT_UNKNOWN;
    dc_record_CreateShaderResourceView(&call, first.resource->base.object, &view, S_OK);
    ck_assert_int_eq(((struct dc_view_record *)dc_find_record(view))->facts.format,
                     DXGI_FORMAT_R8G8B8A8_UNORM);
    dc_release(view);
    ck_assert_uint_eq(stop_engine(engine), 0);
}
END_TEST

static bool is_cached(struct dc_record_cache *cache, const void *object)
{
    return dc_look_in_cache(cache, object, 0) || dc_look_in_cache(cache, object, 1);
}

START_TEST(the_cache_holds_objects_at_any_regular_distance_and_gives_them_all_up)
{
    enum {
        COUNT = 128,
        MAX_DISTANCE = 8192
    };
    static char heap[COUNT * MAX_DISTANCE];
    static struct dc_record_cache cache;
    static struct dc_record records[COUNT];
    for (size_t distance = 16; distance <= MAX_DISTANCE; distance += 16) {
        unsigned kept = 0, left = 0;
        for (size_t i = 0; i < COUNT; i++) {
            records[i].object = &heap[i * distance];
            records[i].kind = DC_RECORD_SAMPLER;
            dc_cache_record(&cache, &records[i]);
        }
        for (size_t i = 0; i < COUNT; i++) {
            kept += is_cached(&cache, records[i].object);
            dc_uncache_record(&cache, &records[i]);
            left += is_cached(&cache, records[i].object);
        }
        ck_assert_msg(kept >= COUNT * 7 / 8 && !left, "%u kept and %u left at %zu", kept, left, distance);
    }
}
END_TEST

/* Returns how many of the records had to be added. */
static size_t use_in_turn(struct dc_record_cache *cache, struct dc_record *records, size_t count)
{
    size_t misses = 0;
    for (size_t i = 0; i < count; i++) {
        /* Fixed addresses, so that the same objects share their places in every run. */
        records[i] = (struct dc_record){.object = (void *)(256 * (i + 1)), .kind = DC_RECORD_SAMPLER};
        if (!is_cached(cache, records[i].object)) {
            dc_cache_record(cache, &records[i]);
            misses++;
        }
    }
    return misses;
}

START_TEST(the_cache_grows_only_for_more_objects_than_it_holds)
{
    static struct dc_record_cache cache;
    static struct dc_record records[8192];
    size_t misses = 0;
    for (int frame = 0; frame < 3000; frame++)
        misses += use_in_turn(&cache, records, DC_SMALL_CACHE_ENTRIES - 12);
    ck_assert_msg(misses > 10000 && !cache.large, "%zu misses", misses);

    for (int frame = 0; frame < 4; frame++)
        misses = use_in_turn(&cache, records, COUNT_OF(records));
    ck_assert_uint_lt(misses, COUNT_OF(records) / 20);
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        dc_uncache_record(&cache, &records[i]);
        ck_assert(!is_cached(&cache, records[i].object));
    }
    dc_free_record_cache(&cache);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_cache_grows_only_for_more_objects_than_it_holds);
    tcase_add_test(tests, the_cache_holds_objects_at_any_regular_distance_and_gives_them_all_up);
    tcase_add_loop_test(tests, the_driver_describes_a_view_that_it_may_have_changed, 0, 2);
    tcase_add_test(tests, each_live_object_has_its_own_record);
    tcase_add_test(tests, a_record_ends_with_its_object_whichever_interface_is_released_last);
    tcase_add_loop_test(tests, an_object_is_watched_before_its_private_data_is_used, 0, 3);
    tcase_add_test(tests, an_overlay_that_counts_references_ends_at_zero);
    tcase_add_test(tests, a_record_ends_although_an_earlier_overlay_has_removed_the_hook);
    tcase_add_loop_test(tests, a_bound_object_keeps_its_record_after_its_last_release, 0, 2);
    tcase_add_test(tests, a_new_object_does_not_get_the_record_of_an_old_one_at_its_address);
    tcase_add_test(tests, an_object_from_before_the_layer_gets_a_record_when_it_is_bound);
    tcase_add_test(tests, a_muted_hazard_with_a_stale_output_drops_nothing);
    tcase_add_test(tests, a_stale_slot_keeps_its_record_and_that_of_its_resource);
    tcase_add_loop_test(tests, a_hazard_is_reported_only_if_the_driver_has_the_other_binding,
                        D3DCONFORM_MODE_REPORT, D3DCONFORM_MODE_ENFORCE + 1);
}
