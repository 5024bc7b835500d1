/* The layer is a safe guest: whatever else goes on in the process, it neither harms it nor stops checking. */
#include "layer/tests/harness/harness.h"
#include "layer/tests/mock/engine.h"

#include <dlfcn.h>
#include <errno.h>
#include <setjmp.h>

static unsigned found;

static void count_finding(const struct d3dconform_finding *finding, void *user)
{
    (void)finding;
    ++*(unsigned *)user;
}

static const struct d3dconform_options counting = {
    .callback = count_finding, .user = &found, .callback_only = true};

/* These two make one mistake each, and return how many findings it gave. */
static unsigned device_findings(ID3D11Device *device)
{
    found = 0;
    ID3D11Device_CreateTexture2D(device, NULL, NULL, NULL);
    return found;
}

static unsigned context_findings(ID3D11DeviceContext *context)
{
    found = 0;
    ID3D11DeviceContext_GenerateMips(context, NULL);
    return found;
}

static struct engine create_unattached(unsigned revision)
{
    struct engine engine = {mock_create((struct mock_options){.revision = revision}), NULL};
    ID3D11Device_GetImmediateContext(engine.device, &engine.context);
    return engine;
}

/* What an overlay does to hook one device. `below` gets the methods that the overlay would call. */
static ID3D11DeviceVtbl below;

static void copy_vtable(ID3D11Device *device, ID3D11DeviceVtbl *copy)
{
    below = *copy = *device->lpVtbl;
    device->lpVtbl = copy;
}

/* Exceptions */

static jmp_buf catcher;

static HRESULT faulting_create(ID3D11Device *self, const D3D11_BUFFER_DESC *desc,
                               const D3D11_SUBRESOURCE_DATA *data, ID3D11Buffer **buffer)
{
    (void)self, (void)desc, (void)data, (void)buffer;
    longjmp(catcher, 1);
}

START_TEST(a_fault_in_the_driver_leaves_the_thread_checked)
{
    static ID3D11DeviceVtbl vtable;
    static struct engine engine;
    engine = create_unattached(0);
    copy_vtable(engine.device, &vtable);
    vtable.CreateBuffer = faulting_create;
    ck_assert(d3dconform_attach_d3d11(engine.device, &engine.context, &counting));
    if (!setjmp(catcher))
        ID3D11Device_CreateBuffer(engine.device, &(D3D11_BUFFER_DESC){.ByteWidth = 16}, NULL, NULL);
    ck_assert_uint_eq(device_findings(engine.device), 1);
    ID3D11DeviceContext *context = NULL;
    ID3D11Device_GetImmediateContext(engine.device, &context);
    ck_assert_ptr_eq(context, engine.context);
    stop_engine(engine);
}
END_TEST

static void faulting_get_type(ID3D11Resource *self, D3D11_RESOURCE_DIMENSION *dimension)
{
    (void)self;
    *dimension = D3D11_RESOURCE_DIMENSION_UNKNOWN;
    longjmp(catcher, 1);
}

START_TEST(a_fault_in_a_check_leaves_the_thread_checked)
{
    static const ID3D11ResourceVtbl vtable = {.GetType = faulting_get_type};
    static ID3D11Resource dangling = {&vtable};
    static struct engine engine;
    engine = start_engine((struct mock_options){0}, &counting);
    if (!setjmp(catcher))
        ID3D11Device_CreateShaderResourceView(engine.device, &dangling, NULL, NULL);
    ck_assert_uint_eq(device_findings(engine.device), 1);
    stop_engine(engine);
}
END_TEST

static void count_and_throw(const struct d3dconform_finding *finding, void *user)
{
    count_finding(finding, user);
    longjmp(catcher, 1);
}

START_TEST(a_callback_that_throws_is_called_again)
{
    static struct engine engine;
    engine = start_engine(
        (struct mock_options){0},
        &(struct d3dconform_options){.callback = count_and_throw, .user = &found, .callback_only = true});
    for (volatile int i = 0; i < 2; i++)
        if (!setjmp(catcher))
            ID3D11Device_CreateTexture2D(engine.device, NULL, NULL, NULL);
    if (!setjmp(catcher))
        ID3D11DeviceContext_GenerateMips(engine.context, NULL);
    ck_assert_uint_eq(found, 3);
    stop_engine(engine);
}
END_TEST

/* Overlays */

static unsigned overlay_calls;

static HRESULT overlay_create(ID3D11Device *self, const D3D11_TEXTURE2D_DESC *desc,
                              const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture2D **texture)
{
    const HRESULT result = below.CreateTexture2D(self, desc, data, texture);
    overlay_calls++;
    return result;
}

static ULONG overlay_add_reference(ID3D11Device *self)
{
    return below.AddRef(self);
}

static void assert_checked_once_through_overlay(ID3D11Device *device)
{
    const unsigned calls = mock_calls(device);
    overlay_calls = 0;
    ck_assert_uint_eq(device_findings(device), 1);
    ck_assert_uint_eq(overlay_calls, 1);
    ck_assert_uint_eq(mock_calls(device), calls + 1);
}

START_TEST(a_copied_vtable_keeps_the_hooks_that_only_another_device_needed)
{
    static ID3D11DeviceVtbl copy;
    const struct engine first = start_engine(
        (struct mock_options){0}, &(struct d3dconform_options){.callback_only = true, .info_queue = true});
    struct engine second = create_unattached(0);
    copy_vtable(second.device, &copy);
    ck_assert(d3dconform_attach_d3d11(second.device, &second.context, &counting));
    ck_assert_ptr_eq(dc_query(second.device, &IID_IUnknown), second.device);
    ck_assert_ptr_null(dc_query(second.device, &IID_ID3D11InfoQueue));
    ck_assert_uint_eq(device_findings(second.device), 1);
    stop_engine(second);
    stop_engine(first);
}
END_TEST

START_TEST(the_layer_may_hook_an_overlay_that_has_hooked_the_layer)
{
    static ID3D11DeviceVtbl copy;
    const struct engine first = start_engine((struct mock_options){0}, &counting);
    struct engine second = create_unattached(0);
    copy_vtable(second.device, &copy);
    copy.CreateTexture2D = overlay_create;
    ck_assert(d3dconform_attach_d3d11(second.device, &second.context, &counting));
    assert_checked_once_through_overlay(second.device);
    stop_engine(second);
    stop_engine(first);
}
END_TEST

START_TEST(an_overlay_that_hooks_in_place_is_left_on_top)
{
    const struct engine first = start_engine((struct mock_options){0}, &counting);
    below = *first.device->lpVtbl;
    ck_assert(
        dc_write_slot((const dc_method *)&first.device->lpVtbl->CreateTexture2D, (dc_method)overlay_create));
    const struct engine second = start_engine((struct mock_options){0}, &counting);
    ck_assert(second.device->lpVtbl->CreateTexture2D == overlay_create);
    assert_checked_once_through_overlay(second.device);
    stop_engine(second);
    stop_engine(first);
}
END_TEST

static HRESULT other_driver_create(ID3D11Device *self, const D3D11_TEXTURE2D_DESC *desc,
                                   const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture2D **texture)
{
    (void)self, (void)desc, (void)data, (void)texture;
    return E_NOTIMPL;
}

/* The copy is of an attached device's vtable, or of an unattached one's of the same class. */
START_TEST(a_copied_vtable_leads_to_its_own_driver_whatever_was_hooked_first)
{
    static ID3D11DeviceVtbl other_class, copy;
    struct engine other = create_unattached(0);
    copy_vtable(other.device, &other_class);
    other_class.CreateTexture2D = other_driver_create;
    other_class.AddRef = overlay_add_reference;
    ck_assert(d3dconform_attach_d3d11(other.device, &other.context, &counting));

    const struct engine attached = start_engine((struct mock_options){0}, &counting);
    const struct engine unattached = create_unattached(0);
    ID3D11Device *device = _i ? attached.device : unattached.device;
    copy_vtable(device, &copy);
    copy.AddRef = overlay_add_reference;
    ck_assert_int_eq(ID3D11Device_CreateTexture2D(device, &plain_texture, NULL, NULL), S_FALSE);
    ck_assert_int_eq(device_findings(device), _i);
    ck_assert_int_eq(ID3D11Device_CreateTexture2D(other.device, &plain_texture, NULL, NULL), E_NOTIMPL);
    stop_engine(unattached);
    stop_engine(attached);
    stop_engine(other);
}
END_TEST

START_TEST(an_overlay_on_addref_is_not_taken_for_the_driver)
{
    static ID3D11DeviceVtbl copy;
    struct engine engine = create_unattached(0);
    ID3D11DeviceContext *driver = engine.context;
    copy_vtable(engine.device, &copy);
    copy.AddRef = overlay_add_reference;
    ck_assert(d3dconform_attach_d3d11(engine.device, &engine.context, &counting));
    ck_assert_ptr_eq(mock_present(engine.device), driver);
    ck_assert_uint_eq(found, 0);
    stop_engine(engine);
}
END_TEST

static HRESULT create_deferred_by_later_revision(ID3D11Device1 *self, UINT flags,
                                                 ID3D11DeviceContext **context)
{
    return ID3D11Device1_CreateDeferredContext1(self, flags, (ID3D11DeviceContext1 **)context);
}

START_TEST(a_context_that_passes_two_hooks_is_wrapped_once)
{
    static ID3D11Device1Vtbl vtable;
    struct engine engine = create_unattached(1);
    ID3D11Device1 *device = (ID3D11Device1 *)engine.device;
    vtable = *device->lpVtbl;
    vtable.CreateDeferredContext = create_deferred_by_later_revision;
    device->lpVtbl = &vtable;
    ck_assert(d3dconform_attach_d3d11(engine.device, &engine.context, &counting));
    ID3D11DeviceContext *deferred = NULL;
    ID3D11Device1_CreateDeferredContext(device, 0, &deferred);
    ck_assert_uint_eq(context_findings(deferred), 1);
    dc_release(deferred);
    stop_engine(engine);
}
END_TEST

/* Other copies of the layer */

typedef bool attach_function(ID3D11Device *, ID3D11DeviceContext **, const struct d3dconform_options *);

static attach_function *attach_of_other_copy(void)
{
    attach_function *attach;
    *(void **)&attach = dlsym(dlopen(SHARED_LAYER, RTLD_NOW | RTLD_LOCAL), "d3dconform_attach_d3d11");
    ck_assert(attach != NULL);
    return attach;
}

START_TEST(the_context_stays_valid_however_often_two_copies_attach)
{
    struct engine engine = start_engine((struct mock_options){.revision = MOCK_LATEST_REVISION}, &counting);
    ID3D11DeviceContext *held = engine.context;
    for (int i = 0; i < 2; i++) {
        ck_assert(attach_of_other_copy()(engine.device, &engine.context, &counting));
        ck_assert(d3dconform_attach_d3d11(engine.device, &engine.context, &counting));
        ck_assert_uint_eq(context_findings(held), 1);
        ck_assert_ptr_eq(engine.context, held);
        ck_assert_uint_eq(device_findings(engine.device), 1);
    }
    stop_engine(engine);
}
END_TEST

/* An engine's own device class, which is in the module that makes the calls. */
static HRESULT engine_set_private_interface(ID3D11Device *self, REFGUID key, const IUnknown *data)
{
    return below.SetPrivateDataInterface(self, key, data);
}

START_TEST(a_device_that_the_program_implements_is_checked)
{
    static ID3D11DeviceVtbl vtable;
    struct engine engine = create_unattached(0);
    copy_vtable(engine.device, &vtable);
    vtable.AddRef = overlay_add_reference;
    vtable.SetPrivateDataInterface = engine_set_private_interface;
    ck_assert(attach_of_other_copy()(engine.device, &engine.context, &counting));
    ck_assert_uint_eq(device_findings(engine.device), 1);
    stop_engine(engine);
}
END_TEST

/* What the program can observe */

static void change_errno(const struct d3dconform_finding *finding, void *user)
{
    count_finding(finding, user);
    errno = EIO;
}

START_TEST(errno_is_left_as_it_was)
{
    /* Neither log can be written. */
    const struct d3dconform_options options = {
        .callback = change_errno, .user = &found, .log_path = "no/such/folder", .json_path = "/dev/full"};
    struct engine engine = create_unattached(0);
    errno = EDOM;
    d3dconform_attach_d3d11(engine.device, &engine.context, &options);
    const int after_attaching = errno;
    const unsigned findings = device_findings(engine.device) + context_findings(engine.context);
    const int after_findings = errno;
    stop_engine(engine);
    const int after_release = errno;
    ck_assert_uint_eq(findings, 2);
    ck_assert_int_eq(after_attaching, EDOM);
    ck_assert_int_eq(after_findings, EDOM);
    ck_assert_int_eq(after_release, EDOM);
}
END_TEST

static HRESULT strict_format_support(ID3D11Device *self, DXGI_FORMAT format, UINT *support)
{
    ck_assert(format != DXGI_FORMAT_R1_UNORM && format != DXGI_FORMAT_UNKNOWN);
    return below.CheckFormatSupport(self, format, support);
}

static HRESULT strict_quality_levels(ID3D11Device *self, DXGI_FORMAT format, UINT count, UINT *levels)
{
    ck_assert(format != DXGI_FORMAT_R1_UNORM && count >= 1 && count <= D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT);
    return below.CheckMultisampleQualityLevels(self, format, count, levels);
}

START_TEST(the_layer_asks_nothing_that_a_debug_layer_objects_to)
{
    static ID3D11DeviceVtbl vtable;
    struct engine engine = create_unattached(0);
    copy_vtable(engine.device, &vtable);
    vtable.CheckFormatSupport = strict_format_support;
    vtable.CheckMultisampleQualityLevels = strict_quality_levels;
    ck_assert(d3dconform_attach_d3d11(engine.device, &engine.context, &counting));

    const D3D11_TEXTURE2D_DESC mistakes[] = {
        {4, 4, 1, 1, DXGI_FORMAT_R1_UNORM, {4, 0}, .BindFlags = D3D11_BIND_RENDER_TARGET},
        {4, 4, 1, 1, plain_texture.Format, {64, 0}, .BindFlags = D3D11_BIND_RENDER_TARGET},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        found = 0;
        ID3D11Device_CreateTexture2D(engine.device, &mistakes[i], NULL, NULL);
        ck_assert_uint_gt(found, 0);
    }
    stop_engine(engine);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_fault_in_the_driver_leaves_the_thread_checked);
    tcase_add_test(tests, a_fault_in_a_check_leaves_the_thread_checked);
    tcase_add_test(tests, a_callback_that_throws_is_called_again);
    tcase_add_test(tests, a_copied_vtable_keeps_the_hooks_that_only_another_device_needed);
    tcase_add_test(tests, the_layer_may_hook_an_overlay_that_has_hooked_the_layer);
    tcase_add_test(tests, an_overlay_that_hooks_in_place_is_left_on_top);
    tcase_add_loop_test(tests, a_copied_vtable_leads_to_its_own_driver_whatever_was_hooked_first, 0, 2);
    tcase_add_test(tests, an_overlay_on_addref_is_not_taken_for_the_driver);
    tcase_add_test(tests, a_context_that_passes_two_hooks_is_wrapped_once);
    tcase_add_test(tests, the_context_stays_valid_however_often_two_copies_attach);
    tcase_add_test(tests, a_device_that_the_program_implements_is_checked);
    tcase_add_test(tests, errno_is_left_as_it_was);
    tcase_add_test(tests, the_layer_asks_nothing_that_a_debug_layer_objects_to);
}
