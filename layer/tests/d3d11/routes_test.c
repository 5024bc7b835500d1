/* However a program reaches its device or context, it gets the same pointer, and its calls are checked. */
#include "layer/d3d11/attach.h"
#include "layer/hook/hook.h"
#include "layer/tests/harness/harness.h"
#include "layer/tests/mock/engine.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const IID *const device_iids[] = {&IID_ID3D11Device,  &IID_ID3D11Device1, &IID_ID3D11Device2,
                                         &IID_ID3D11Device3, &IID_ID3D11Device4, &IID_ID3D11Device5};
static const IID *const context_iids[] = {&IID_ID3D11DeviceContext, &IID_ID3D11DeviceContext1,
                                          &IID_ID3D11DeviceContext2, &IID_ID3D11DeviceContext3,
                                          &IID_ID3D11DeviceContext4};
static const IID *const side_iids[] = {&IID_ID3DUserDefinedAnnotation, &IID_ID3D11Multithread,
                                       &IID_ID3D11VideoContext};

static unsigned found;

static void count_finding(const struct d3dconform_finding *finding, void *user)
{
    (void)finding;
    ++*(unsigned *)user;
}

static const struct d3dconform_options counting = {
    .callback = count_finding, .user = &found, .callback_only = true};

static struct engine start(int revision)
{
    return start_engine((struct mock_options){.revision = (unsigned)revision}, &counting);
}

static void stop(struct engine engine)
{
    ck_assert_uint_eq(stop_engine(engine), 0);
    ck_assert_uint_eq(mock_live_objects(), 0);
}

/* These two make one mistake each, and return how many findings it gave. */
static unsigned device_findings(void *device)
{
    found = 0;
    D3D11_TEXTURE2D_DESC desc = plain_texture;
    desc.ArraySize = 0;
    ID3D11Device_CreateTexture2D((ID3D11Device *)device, &desc, NULL, NULL);
    return found;
}

static unsigned context_findings(void *context)
{
    found = 0;
    ID3D11DeviceContext_GenerateMips((ID3D11DeviceContext *)context, NULL);
    return found;
}

static ULONG references(void *object)
{
    IUnknown *unknown = object;
    unknown->lpVtbl->AddRef(unknown);
    return unknown->lpVtbl->Release(unknown);
}

static void assert_routes_lead_back(void *context, int revision)
{
    const ULONG count = references(context);
    ck_assert_ptr_eq(dc_query(context, &IID_IUnknown), context);
    ck_assert_ptr_eq(dc_query(context, &IID_ID3D11DeviceChild), context);
    for (int i = 0; i < (int)COUNT_OF(context_iids); i++)
        ck_assert_ptr_eq(dc_query(context, context_iids[i]), i <= revision ? context : NULL);

    void *side = context;
    for (size_t i = 0; i < COUNT_OF(side_iids); i++) {
        side = dc_query(side, side_iids[i]);
        ck_assert_ptr_eq(dc_query(side, &IID_IUnknown), context);
        ck_assert_ptr_eq(dc_query(side, &IID_ID3D11DeviceContext), context);
    }
    ck_assert_uint_eq(context_findings(context), 1);
    ck_assert_uint_eq(references(context), count);
    ck_assert_uint_eq(references(d3dconform_driver_context(context)), count);
}

START_TEST(each_revision_of_the_device_is_checked_once)
{
    const struct engine engine = start(_i);
    for (int i = 0; i <= MOCK_LATEST_REVISION; i++) {
        void *device = dc_query(engine.device, device_iids[i]);
        ck_assert_int_eq(device != NULL, i <= _i);
        if (device)
            ck_assert_uint_eq(device_findings(device), 1);
    }
    ck_assert_uint_eq(references(engine.device), 1);
    assert_routes_lead_back(engine.context, _i);
    stop(engine);
}
END_TEST

START_TEST(each_getter_gives_the_same_immediate_context)
{
    const struct engine engine = start(_i);
    ID3D11Device3 *device = dc_query(engine.device, device_iids[_i]);
    void *contexts[4] = {0};
    ID3D11Device3_GetImmediateContext(device, (void *)&contexts[0]);
    if (_i >= 1)
        ID3D11Device3_GetImmediateContext1(device, (void *)&contexts[1]);
    if (_i >= 2)
        ID3D11Device3_GetImmediateContext2(device, (void *)&contexts[2]);
    if (_i >= 3)
        ID3D11Device3_GetImmediateContext3(device, (void *)&contexts[3]);
    for (int i = 0; i <= _i && i < 4; i++) {
        ck_assert_ptr_eq(contexts[i], engine.context);
        dc_release(contexts[i]);
    }
    ck_assert_uint_eq(references(engine.context), 2);
    stop(engine);
}
END_TEST

START_TEST(deferred_contexts_are_checked_and_end_with_their_last_reference)
{
    const struct engine engine = start(_i);
    ID3D11Device3 *device = dc_query(engine.device, device_iids[_i]);
    ck_assert_int_eq(ID3D11Device3_CreateDeferredContext(device, 0, NULL), S_FALSE);
    ID3D11DeviceContext *contexts[4] = {0};
    ID3D11Device3_CreateDeferredContext(device, 0, &contexts[0]);
    if (_i >= 1)
        ID3D11Device3_CreateDeferredContext1(device, 0, (void *)&contexts[1]);
    if (_i >= 2)
        ID3D11Device3_CreateDeferredContext2(device, 0, (void *)&contexts[2]);
    if (_i >= 3)
        ID3D11Device3_CreateDeferredContext3(device, 0, (void *)&contexts[3]);

    stop_engine(engine);
    for (int i = 0; i <= _i && i < 4; i++) {
        assert_routes_lead_back(contexts[i], _i);
        ck_assert_uint_eq(ID3D11DeviceContext_Release(contexts[i]), 0);
    }
    ck_assert_uint_eq(mock_live_objects(), 0);
}
END_TEST

/* A spy stands in a slot of the driver's vtable. `call` says whether the spy's result came back. */
struct spy {
    size_t slot;
    dc_method method;
    bool (*call)(ID3D11DeviceContext4 *context);
};

static void *spied_context;

static void spy_on(void *context, bool got_the_arguments)
{
    ck_assert(got_the_arguments);
    spied_context = context;
}

#include "layer/tests/d3d11/generated/context_spies.h"

START_TEST(each_method_goes_to_the_vtable_that_the_driver_has_now)
{
    const struct engine engine = start(_i);
    ID3D11DeviceContext *driver = d3dconform_driver_context(engine.context);
    ck_assert_ptr_ne(driver, engine.context);
    for (const struct spy *spy = spies; spy < spies + COUNT_OF(spies); spy++) {
        if (spy->slot >= mock_context_slot_count((unsigned)_i))
            continue;
        const dc_method displaced = mock_context_slots(driver)[spy->slot];
        mock_context_slots(driver)[spy->slot] = spy->method;
        spied_context = NULL;
        ck_assert_msg(spy->call((ID3D11DeviceContext4 *)engine.context) && spied_context == driver,
                      "slot %zu", spy->slot);
        mock_context_slots(driver)[spy->slot] = displaced;
        ID3D11DeviceContext_Flush(driver); /* Moves the vtable. */
    }
    stop(engine);
}
END_TEST

START_TEST(the_driver_gets_its_own_context_and_is_not_checked)
{
    const struct engine engine = start(MOCK_LATEST_REVISION);
    ck_assert_ptr_eq(mock_present(engine.device), d3dconform_driver_context(engine.context));
    ck_assert_uint_eq(found, 0);
    stop(engine);
}
END_TEST

START_TEST(the_debug_layer_is_handed_the_drivers_context)
{
    const struct mock_options mock = {.creation_flags = D3D11_CREATE_DEVICE_DEBUG, .has_debug_layer = true};
    const struct engine engine = start_engine(mock, &counting);
    ID3D11Debug *debug = dc_query(engine.device, &IID_ID3D11Debug);
    ck_assert_int_eq(ID3D11Debug_ValidateContext(debug, engine.context), S_OK);
    ck_assert_int_eq(ID3D11Debug_ValidateContextForDispatch(debug, engine.context), S_OK);
    ck_assert_ptr_eq(dc_query(engine.device, &IID_ID3D11InfoQueue), debug);
    stop(engine);
}
END_TEST

START_TEST(devices_of_one_class_are_kept_apart)
{
    unsigned other_found = 0;
    const struct d3dconform_options other_options = {
        .callback = count_finding, .user = &other_found, .callback_only = true};
    const struct engine first = start(MOCK_LATEST_REVISION);
    const struct engine other = start_engine((struct mock_options){.revision = 5}, &other_options);
    ck_assert_uint_eq(device_findings(other.device), 0);
    ck_assert_uint_eq(other_found, 1);
    stop_engine(other);
    ck_assert_uint_eq(device_findings(first.device), 1);

    ID3D11Device *unattached = mock_create((struct mock_options){.revision = 5});
    ID3D11DeviceContext *context = NULL;
    ID3D11Device_GetImmediateContext(unattached, &context);
    ck_assert_ptr_eq(d3dconform_driver_context(context), context);
    dc_query(first.context, side_iids[0]);
    ck_assert_ptr_eq(dc_query(dc_query(context, side_iids[0]), &IID_IUnknown), context);
    ck_assert_uint_eq(device_findings(unattached), 0);
    ck_assert_uint_eq(mock_calls(unattached), 1);
    stop_engine((struct engine){unattached, context});
    stop(first);
}
END_TEST

START_TEST(attaching_again_changes_nothing)
{
    struct engine engine = start(MOCK_LATEST_REVISION);
    ID3D11DeviceContext *wrapper = engine.context;
    ck_assert(d3dconform_attach_d3d11(engine.device, &engine.context, NULL));
    ck_assert_ptr_eq(engine.context, wrapper);
    engine.context = d3dconform_driver_context(wrapper);
    ck_assert(d3dconform_attach_d3d11(dc_query(engine.device, &IID_ID3D11Device5), &engine.context, NULL));
    ck_assert_ptr_eq(engine.context, wrapper);
    ck_assert_uint_eq(device_findings(engine.device), 1);
    stop(engine);
}
END_TEST

START_TEST(a_device_that_cannot_be_attached_works_as_before)
{
    ck_assert_ptr_nonnull(freopen("stderr", "w", stderr));
    struct engine engine = {mock_create((struct mock_options){.refuses_private_data = true}), NULL};
    ID3D11Device_GetImmediateContext(engine.device, &engine.context);
    ID3D11DeviceContext *before = engine.context;
    ck_assert(!d3dconform_attach_d3d11(engine.device, &engine.context, &counting));
    ck_assert(!d3dconform_attach_d3d11(NULL, NULL, NULL));
    ck_assert_ptr_eq(engine.context, before);
    ck_assert_uint_eq(device_findings(engine.device), 0);
    assert_contains(read_test_file("stderr"), "nothing is checked: the device does not keep private data");
    assert_contains(read_test_file("stderr"), "nothing is checked: it is NULL");
    stop(engine);
}
END_TEST

START_TEST(an_overlay_may_copy_the_devices_vtable)
{
    const struct engine first = start(0);
    static ID3D11DeviceVtbl copy;
    copy = *first.device->lpVtbl;
    first.device->lpVtbl = &copy;
    ck_assert_uint_eq(device_findings(first.device), 1);

    ID3D11Device *second = mock_create((struct mock_options){0});
    second->lpVtbl = &copy;
    ck_assert(d3dconform_attach_d3d11(second, NULL, &counting));
    ck_assert_uint_eq(device_findings(second), 1);
    ck_assert_uint_eq(mock_calls(second), 1);
    dc_release(second);
    stop(first);
}
END_TEST

/* This program's copy of the layer stands for the drop-in DLL, and the library for the one that an engine
 * links. */
START_TEST(an_engines_options_replace_those_of_the_drop_in_dll)
{
    struct engine engine = {mock_create((struct mock_options){.revision = MOCK_LATEST_REVISION}), NULL};
    ID3D11Device_GetImmediateContext(engine.device, &engine.context);
    ID3D11DeviceContext *driver = engine.context;
    unsigned drop_in_found = 0;
    const struct d3dconform_options drop_in_options = {.callback = count_finding,
                                                       .user = &drop_in_found,
                                                       .log_path = "log",
                                                       .quiet = true,
                                                       .info_queue = _i};
    ck_assert(dc_d3d11_attach_drop_in(engine.device, &engine.context, 0, &drop_in_options));
    ID3D11DeviceContext *earlier = engine.context;

    void *library = dlopen(SHARED_LAYER, RTLD_NOW | RTLD_LOCAL);
    ck_assert_ptr_nonnull(library);
    bool (*attach)(ID3D11Device *, ID3D11DeviceContext **, const struct d3dconform_options *);
    ID3D11DeviceContext *(*driver_context)(ID3D11DeviceContext *);
    *(void **)&attach = dlsym(library, "d3dconform_attach_d3d11");
    *(void **)&driver_context = dlsym(library, "d3dconform_driver_context");
    struct d3dconform_options options = counting;
    options.mode = D3DCONFORM_MODE_ENFORCE;
    options.info_queue = !_i;
    ck_assert(attach(engine.device, &engine.context, &options));
    ck_assert(attach(engine.device, &engine.context, &drop_in_options)); /* Too late to count. */
    ck_assert_int_eq(dlclose(library), 0);

    assert_contains(read_test_file("log"), "summary");
    ck_assert_ptr_eq(engine.context, earlier);
    ck_assert_ptr_eq(driver_context(engine.context), driver);
    ck_assert_ptr_eq(driver_context(driver), driver);
    ck_assert_ptr_eq(mock_present(engine.device), driver);
    const unsigned calls = mock_calls(engine.device);
    ck_assert_uint_eq(device_findings(engine.device), 1);
    ck_assert_uint_eq(mock_calls(engine.device), calls);
    assert_routes_lead_back(engine.context, MOCK_LATEST_REVISION);
    ID3D11InfoQueue *queue = dc_query(engine.device, &IID_ID3D11InfoQueue);
    ck_assert_uint_eq(ID3D11InfoQueue_GetNumStoredMessages(queue), 2);
    ck_assert_uint_eq(drop_in_found, 0);
    stop(engine);
}
END_TEST

/* What a copy of another version does: the key and the layout are those that every version must keep. */
START_TEST(a_copy_of_another_version_may_have_fewer_options_or_more)
{
    static const GUID key = {0x8f52c6d2, 0x0b7e, 0x4a39, {0x9d, 0x14, 0x6e, 0xa3, 0x27, 0xc8, 0x5b, 0xf0}};
    const struct {
        size_t finding_size;
        bool (*attach)(ID3D11Device *, ID3D11DeviceContext **, const void *, size_t);
    } *owner = NULL;
    ck_assert_ptr_nonnull(freopen("stderr", "w", stderr));
    ID3D11Device *device = mock_create((struct mock_options){0});
    ck_assert(dc_d3d11_attach_drop_in(device, NULL, 0, NULL));
    UINT size = sizeof(owner);
    ck_assert_int_eq(ID3D11Device_GetPrivateData(device, &key, &size, &owner), S_OK);

    const struct {
        struct d3dconform_options known;
        int added;
    } newer = {{.callback = count_finding, .user = &found, .log_path = "log"}, 1};
    ck_assert(owner->attach(device, NULL, &newer,
                            _i ? sizeof(newer) : offsetof(struct d3dconform_options, log_path)));
    ck_assert_uint_eq(device_findings(device), 1);
    dc_release(device);
    ck_assert_int_eq(access("log", F_OK) == 0, _i);
    ck_assert_int_eq(strstr(read_test_file("stderr"), "ignoring options that are newer") != NULL, _i);
}
END_TEST

static unsigned detachments;

static bool detach_version_0_1(ID3D11Device *device, ID3D11DeviceContext **context)
{
    (void)device, (void)context;
    return ++detachments;
}

/* Version 0.1.0 stores a function under this key, and calls the one that it finds there. */
START_TEST(version_0_1_detaches_an_earlier_copy_and_is_detached_by_a_later_one)
{
    static const GUID key = {0x8f52c6d1, 0x0b7e, 0x4a39, {0x9d, 0x14, 0x6e, 0xa3, 0x27, 0xc8, 0x5b, 0xf0}};
    struct engine engine = {mock_create((struct mock_options){0}), NULL};
    ID3D11Device_GetImmediateContext(engine.device, &engine.context);
    ID3D11DeviceContext *driver = engine.context;
    bool (*detach)(ID3D11Device *, ID3D11DeviceContext **) = detach_version_0_1;
    UINT size = sizeof(detach);
    ID3D11Device_SetPrivateData(engine.device, &key, size, &detach);
    ck_assert(d3dconform_attach_d3d11(engine.device, &engine.context, &counting));
    ck_assert_uint_eq(detachments, 1);
    ck_assert_ptr_nonnull(dc_query(engine.device, &IID_ID3D11InfoQueue));

    ID3D11Device_GetPrivateData(engine.device, &key, &size, &detach);
    ck_assert(detach(engine.device, &engine.context));
    ck_assert_ptr_eq(engine.context, driver);
    ck_assert_uint_eq(device_findings(engine.device), 0);
    stop(engine);
}
END_TEST

START_TEST(the_hooks_outlive_the_unloading_of_the_layer)
{
    ID3D11Device *device = mock_create((struct mock_options){0});
    void *library = dlopen(SHARED_LAYER, RTLD_NOW | RTLD_LOCAL);
    bool (*attach)(ID3D11Device *, ID3D11DeviceContext **, const struct d3dconform_options *);
    *(void **)&attach = dlsym(library, "d3dconform_attach_d3d11");
    ck_assert(attach(device, NULL, &counting));
    ck_assert_int_eq(dlclose(library), 0);
    ck_assert_uint_eq(device_findings(device), 1);
    dc_release(device);
}
END_TEST

void add_tests(TCase *tests)
{
    const int revisions = MOCK_LATEST_REVISION + 1;
    tcase_add_loop_test(tests, each_revision_of_the_device_is_checked_once, 0, revisions);
    tcase_add_loop_test(tests, each_getter_gives_the_same_immediate_context, 0, revisions);
    tcase_add_loop_test(tests, deferred_contexts_are_checked_and_end_with_their_last_reference, 0, revisions);
    tcase_add_loop_test(tests, each_method_goes_to_the_vtable_that_the_driver_has_now, 0, revisions);
    tcase_add_test(tests, the_driver_gets_its_own_context_and_is_not_checked);
    tcase_add_test(tests, the_debug_layer_is_handed_the_drivers_context);
    tcase_add_test(tests, devices_of_one_class_are_kept_apart);
    tcase_add_test(tests, attaching_again_changes_nothing);
    tcase_add_test(tests, a_device_that_cannot_be_attached_works_as_before);
    tcase_add_test(tests, an_overlay_may_copy_the_devices_vtable);
    tcase_add_loop_test(tests, an_engines_options_replace_those_of_the_drop_in_dll, 0, 2);
    tcase_add_loop_test(tests, a_copy_of_another_version_may_have_fewer_options_or_more, 0, 2);
    tcase_add_test(tests, version_0_1_detaches_an_earlier_copy_and_is_detached_by_a_later_one);
    tcase_add_test(tests, the_hooks_outlive_the_unloading_of_the_layer);
}
