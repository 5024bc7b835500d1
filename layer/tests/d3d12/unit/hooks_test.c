/* What reaches a Direct3D 12 driver through the layer's hooks. */
#include "layer/tests/d3d12/mock.h"

static const D3D12_CPU_DESCRIPTOR_HANDLE handle = {0x4000};

static const struct {
    unsigned revision;
    size_t slot_count;
    unsigned hook_count;
} revisions[] = {
    {0, sizeof(ID3D12DeviceVtbl) / sizeof(dc_method), 6},
    {3, sizeof(ID3D12Device3Vtbl) / sizeof(dc_method), 6},
    {4, sizeof(ID3D12Device4Vtbl) / sizeof(dc_method), 8},
    {8, sizeof(ID3D12Device8Vtbl) / sizeof(dc_method), 10},
    {10, sizeof(ID3D12Device10Vtbl) / sizeof(dc_method), 13},
    {11, sizeof(ID3D12Device11Vtbl) / sizeof(dc_method), 13},
};

START_TEST(only_the_checked_methods_of_the_devices_revision_are_touched)
{
    ID3D12Device *device = mock_create(revisions[_i].revision);
    const struct mock before = mock;
    mock_attach(D3DCONFORM_MODE_ENFORCE);
    mock_attach(D3DCONFORM_MODE_ENFORCE);

    unsigned changed = 0;
    for (size_t slot = 0; slot < MOCK_SLOTS; slot++) {
        if (mock.vtable.slots[slot] == before.vtable.slots[slot])
            continue;
        ck_assert_uint_lt(slot, revisions[_i].slot_count);
        changed++;
    }
    ck_assert_uint_eq(changed, revisions[_i].hook_count);
    ck_assert_uint_eq(mock.calls, 0);
    ck_assert_uint_eq(ID3D12Device_Release(device), 0);
}
END_TEST

START_TEST(a_null_device_is_not_attached)
{
    ck_assert(!d3dconform_attach_d3d12(NULL, &(struct d3dconform_options){.callback_only = true}));
}
END_TEST

static const struct {
    const char *call;
    size_t argument_count;
} forms[] = {
    {"ID3D12Device::CreateCommittedResource", 7},   {"ID3D12Device4::CreateCommittedResource1", 8},
    {"ID3D12Device8::CreateCommittedResource2", 8}, {"ID3D12Device10::CreateCommittedResource3", 10},
    {"ID3D12Device::CreatePlacedResource", 7},      {"ID3D12Device8::CreatePlacedResource1", 7},
    {"ID3D12Device10::CreatePlacedResource2", 9},   {"ID3D12Device::CreateReservedResource", 5},
    {"ID3D12Device4::CreateReservedResource1", 6},  {"ID3D12Device10::CreateReservedResource2", 8},
};

enum {
    COMMITTED = 0,
    FIRST_RESERVED = 7
};

static void *created;

/* Every argument has a value of its own. */
static HRESULT create(int form, const D3D12_RESOURCE_DESC *description)
{
    static D3D12_RESOURCE_DESC1 storage;
    static const D3D12_HEAP_PROPERTIES properties;
    static const D3D12_CLEAR_VALUE clear;
    static ID3D12Heap heap;
    static ID3D12ProtectedResourceSession session;
    static DXGI_FORMAT casts[] = {DXGI_FORMAT_R32_UINT};
    if (description)
        memcpy(&storage, description, sizeof(*description));
    const void *desc = description ? &storage : NULL;
    ID3D12Device10 *device = &mock.com;
    const ID3D12Device10Vtbl *methods = device->lpVtbl;
    const IID *iid = &IID_ID3D12Resource;
    created = &created;
    switch (form) {
    case 0:
        return methods->CreateCommittedResource(device, &properties, 2, desc, 4, &clear, iid, &created);
    case 1:
        return methods->CreateCommittedResource1(device, &properties, 2, desc, 4, &clear, &session, iid,
                                                 &created);
    case 2:
        return methods->CreateCommittedResource2(device, &properties, 2, desc, 4, &clear, &session, iid,
                                                 &created);
    case 3:
        return methods->CreateCommittedResource3(device, &properties, 2, desc, 4, &clear, &session, 1, casts,
                                                 iid, &created);
    case 4:
        return methods->CreatePlacedResource(device, &heap, 65536, desc, 4, &clear, iid, &created);
    case 5:
        return methods->CreatePlacedResource1(device, &heap, 65536, desc, 4, &clear, iid, &created);
    case 6:
        return methods->CreatePlacedResource2(device, &heap, 65536, desc, 4, &clear, 1, casts, iid, &created);
    case 7:
        return methods->CreateReservedResource(device, desc, 4, &clear, iid, &created);
    case 8:
        return methods->CreateReservedResource1(device, desc, 4, &clear, &session, iid, &created);
    default:
        return methods->CreateReservedResource2(device, desc, 4, &clear, &session, 1, casts, iid, &created);
    }
}

/* Valid for every form. */
static D3D12_RESOURCE_DESC depth_target(UINT count, UINT quality)
{
    D3D12_RESOURCE_DESC desc = mock_texture(256, 256, DXGI_FORMAT_D32_FLOAT).desc;
    desc.SampleDesc = (DXGI_SAMPLE_DESC){count, quality};
    desc.Layout = D3D12_TEXTURE_LAYOUT_64KB_UNDEFINED_SWIZZLE;
    desc.Flags = D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL;
    return desc;
}

START_TEST(report_mode_reports_each_form_of_creation_and_forwards_it_untouched)
{
    mock_create(10);
    const D3D12_RESOURCE_DESC desc = depth_target(4, 3);
    create(_i, &desc);
    const struct mock unhooked = mock;
    memset(mock.arguments, 0, sizeof(mock.arguments));

    mock_attach(D3DCONFORM_MODE_REPORT);
    ck_assert_int_eq(create(_i, &desc), MOCK_RESULT);
    ck_assert_mem_eq(mock.arguments, unhooked.arguments, forms[_i].argument_count * sizeof(UINT));
    ck_assert_ptr_eq(created, &created);
    ck_assert_str_eq(mock.rules, "d3d12.sample-quality ");
    ck_assert_str_eq(mock.call, forms[_i].call);
    ck_assert_int_eq(mock.query_flags, _i >= FIRST_RESERVED);
}
END_TEST

START_TEST(enforce_mode_refuses_only_what_is_invalid)
{
    mock_create(10);
    mock_attach(D3DCONFORM_MODE_ENFORCE);
    D3D12_RESOURCE_DESC desc = depth_target(4, 3);
    ck_assert_int_eq(create(_i, &desc), E_INVALIDARG);
    ck_assert_ptr_null(created);
    ck_assert_int_eq(create(_i, NULL), E_INVALIDARG);
    ck_assert_uint_eq(mock.calls, 0);

    desc = depth_target(4, 2);
    ck_assert_int_eq(create(_i, &desc), MOCK_RESULT);
    desc.Layout = D3D12_TEXTURE_LAYOUT_UNKNOWN;
    ck_assert_int_eq(create(_i, &desc), _i >= FIRST_RESERVED ? E_INVALIDARG : MOCK_RESULT);
}
END_TEST

START_TEST(a_typeless_target_is_as_supported_as_its_family)
{
    mock_create(0);
    mock_attach(D3DCONFORM_MODE_REPORT);
    D3D12_RESOURCE_DESC desc = depth_target(4, 2);
    desc.Format = DXGI_FORMAT_R32_TYPELESS;
    create(COMMITTED, &desc);
    ck_assert_str_eq(mock.rules, "");
    desc.Format = DXGI_FORMAT_R16_TYPELESS;
    create(COMMITTED, &desc);
    ck_assert_str_eq(mock.rules, "d3d12.sample-count ");
}
END_TEST

/* These two come before their typeless parents in DXGI_FORMAT. */
START_TEST(the_whole_family_is_asked)
{
    mock_create(0);
    mock.multisampled_format = _i ? DXGI_FORMAT_B8G8R8X8_UNORM : DXGI_FORMAT_B8G8R8A8_UNORM;
    mock_attach(D3DCONFORM_MODE_REPORT);
    D3D12_RESOURCE_DESC desc = depth_target(4, 2);
    desc.Format = _i ? DXGI_FORMAT_B8G8R8X8_TYPELESS : DXGI_FORMAT_B8G8R8A8_TYPELESS;
    desc.Flags = D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET;
    create(COMMITTED, &desc);
    ck_assert_str_eq(mock.rules, "");
}
END_TEST

START_TEST(a_query_that_fails_accuses_nobody)
{
    mock_create(0);
    mock_attach(D3DCONFORM_MODE_ENFORCE);
    mock.query_result = DXGI_ERROR_DEVICE_REMOVED;
    const D3D12_RESOURCE_DESC desc = depth_target(4, 7);
    ck_assert_int_eq(create(COMMITTED, &desc), MOCK_RESULT);
    ck_assert_str_eq(mock.rules, "");
}
END_TEST

START_TEST(the_device_says_whether_samples_may_be_written)
{
    mock_create(0);
    mock.writes_multisampled = _i;
    mock_attach(D3DCONFORM_MODE_REPORT);
    D3D12_RESOURCE_DESC desc = depth_target(4, 0);
    create(COMMITTED, &desc);
    ck_assert(!mock.was_asked_for_options14); /* An older runtime would fail the query. */
    desc.Flags |= D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS;
    create(COMMITTED, &desc);
    ck_assert_str_eq(mock.rules, _i ? "" : "d3d12.multisample-desc ");
}
END_TEST

START_TEST(the_device_says_whether_a_reserved_texture_may_have_the_standard_swizzle)
{
    ID3D12Device *device = mock_create(0);
    mock.has_standard_swizzle = _i;
    mock_attach(D3DCONFORM_MODE_ENFORCE);
    D3D12_RESOURCE_DESC desc = mock_texture(256, 256, DXGI_FORMAT_R8G8B8A8_UNORM).desc;
    desc.Layout = D3D12_TEXTURE_LAYOUT_64KB_STANDARD_SWIZZLE;
    const HRESULT result = ID3D12Device_CreateReservedResource(device, &desc, D3D12_RESOURCE_STATE_COMMON,
                                                               NULL, &IID_ID3D12Resource, NULL);
    ck_assert_int_eq(result, _i ? MOCK_RESULT : E_INVALIDARG);
    ck_assert_str_eq(mock.rules, _i ? "" : "d3d12.reserved-desc ");
}
END_TEST

START_TEST(only_enforce_mode_corrects_the_quality_query)
{
    ID3D12Device *device = mock_create(0);
    const bool enforces = _i == D3DCONFORM_MODE_ENFORCE;
    mock_attach((enum d3dconform_mode)_i);
    mock.multisampled_format = DXGI_FORMAT_BC1_UNORM;
    const D3D12_FEATURE feature = D3D12_FEATURE_MULTISAMPLE_QUALITY_LEVELS;
    D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS query = {.Format = DXGI_FORMAT_BC1_UNORM, .SampleCount = 4};
    ck_assert_int_eq(ID3D12Device_CheckFeatureSupport(device, feature, &query, sizeof(query)), S_OK);
    ck_assert_uint_eq(query.NumQualityLevels, enforces ? 0 : 3);
    ck_assert_int_eq(ID3D12Device_CheckFeatureSupport(device, D3D12_FEATURE_ARCHITECTURE, NULL, 0),
                     MOCK_RESULT);
    ck_assert_str_eq(mock.rules, "");

    ck_assert_int_eq(ID3D12Device_CheckFeatureSupport(device, feature, NULL, 0),
                     enforces ? E_INVALIDARG : MOCK_RESULT);
    ck_assert_str_eq(mock.rules, "d3d12.query-size ");
}
END_TEST

START_TEST(an_invalid_view_is_forwarded_or_becomes_a_null_descriptor)
{
    ID3D12Device *device = mock_create(0);
    mock_attach((enum d3dconform_mode)_i);
    struct mock_resource texture = mock_texture(16, 16, DXGI_FORMAT_R8_TYPELESS);
    texture.desc.DepthOrArraySize = 2;
    texture.name = "atlas";
    ID3D12Device_CreateShaderResourceView(device, &texture.com, NULL, handle);
    ck_assert_str_eq(mock.rules, "d3d12.default-view ");
    ck_assert_str_eq(mock.object, "atlas");
    ck_assert_uint_eq(mock.calls, 1);
    ck_assert_uint_eq(mock.destination, handle.ptr);
    if (_i == D3DCONFORM_MODE_REPORT) {
        ck_assert_ptr_eq(mock.viewed, &texture);
        ck_assert_ptr_null(mock.view_pointer);
    } else {
        ck_assert_ptr_null(mock.viewed);
        ck_assert_int_eq(mock.view.ViewDimension, D3D12_SRV_DIMENSION_TEXTURE2DARRAY);
    }
}
END_TEST

START_TEST(enforce_mode_writes_nothing_through_a_handle_of_zero)
{
    ID3D12Device *device = mock_create(0);
    mock_attach(D3DCONFORM_MODE_ENFORCE);
    struct mock_resource texture = mock_texture(16, 16, DXGI_FORMAT_R8_UINT);
    ID3D12Device_CreateShaderResourceView(device, &texture.com, NULL, (D3D12_CPU_DESCRIPTOR_HANDLE){0});
    ck_assert_str_eq(mock.rules, "d3d12.descriptor-handle ");
    ck_assert_uint_eq(mock.calls, 0);
}
END_TEST

START_TEST(castable_formats_lift_the_rule_on_families)
{
    ID3D12Device *device = mock_create(10);
    mock_attach(D3DCONFORM_MODE_REPORT);
    struct mock_resource texture = mock_texture(256, 256, DXGI_FORMAT_R8G8B8A8_UNORM);
    texture.desc.Layout = D3D12_TEXTURE_LAYOUT_64KB_UNDEFINED_SWIZZLE;
    create(_i, &texture.desc);
    const D3D12_SHADER_RESOURCE_VIEW_DESC view = {.Format = DXGI_FORMAT_R32_UINT,
                                                  .ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2D,
                                                  .Texture2D.MipLevels = 1};
    ID3D12Device_CreateShaderResourceView(device, &texture.com, &view, handle);
    ck_assert_str_eq(mock.rules, strstr(forms[_i].call, "Device10") ? "" : "d3d12.view-format ");
}
END_TEST

START_TEST(the_hooks_ignore_a_device_once_it_has_ended)
{
    ID3D12Device *device = mock_create(0);
    mock_attach(D3DCONFORM_MODE_ENFORCE);
    ID3D12Device_Release(device);
    ck_assert_int_eq(create(COMMITTED, NULL), MOCK_RESULT);
    ID3D12Device_CreateShaderResourceView(device, NULL, NULL, handle);
    ck_assert_uint_eq(mock.calls, 2);
    ck_assert_str_eq(mock.rules, "");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, only_the_checked_methods_of_the_devices_revision_are_touched, 0,
                        COUNT_OF(revisions));
    tcase_add_test(tests, a_null_device_is_not_attached);
    tcase_add_loop_test(tests, report_mode_reports_each_form_of_creation_and_forwards_it_untouched, 0,
                        COUNT_OF(forms));
    tcase_add_loop_test(tests, enforce_mode_refuses_only_what_is_invalid, 0, COUNT_OF(forms));
    tcase_add_test(tests, a_typeless_target_is_as_supported_as_its_family);
    tcase_add_loop_test(tests, the_whole_family_is_asked, 0, 2);
    tcase_add_test(tests, a_query_that_fails_accuses_nobody);
    tcase_add_loop_test(tests, the_device_says_whether_samples_may_be_written, 0, 2);
    tcase_add_loop_test(tests, the_device_says_whether_a_reserved_texture_may_have_the_standard_swizzle, 0,
                        2);
    tcase_add_loop_test(tests, only_enforce_mode_corrects_the_quality_query, 0, 2);
    tcase_add_loop_test(tests, an_invalid_view_is_forwarded_or_becomes_a_null_descriptor, 0, 2);
    tcase_add_test(tests, enforce_mode_writes_nothing_through_a_handle_of_zero);
    tcase_add_loop_test(tests, castable_formats_lift_the_rule_on_families, 0, COUNT_OF(forms));
    tcase_add_test(tests, the_hooks_ignore_a_device_once_it_has_ended);
}
