/* What d3dconform_create_minmip_view returns is what reaches the driver. */
#include "layer/tests/d3d12/mock.h"

#include <stdlib.h>

static const D3D12_CPU_DESCRIPTOR_HANDLE handle = {0x4000};
static const D3D12_SHADER_RESOURCE_VIEW_DESC array_view = {
    .Format = DXGI_FORMAT_R8_UINT,
    .ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DARRAY,
    .Texture2DArray = {.MipLevels = 1, .ArraySize = 1},
};

static ID3D12Device *device;
static struct mock_resource target, map;

static void set_up(void)
{
    device = mock_create(0);
    target = mock_texture(1024, 512, DXGI_FORMAT_BC7_UNORM);
    target.heap_result = E_INVALIDARG;
    target.name = "terrain";
    map = mock_texture(4, 2, DXGI_FORMAT_R8_UINT);
    map.name = "residency";
}

/* Also checks that the driver got one view, and that the result says truly which. */
static struct d3dconform_minmip_descriptor call(ID3D12Resource *map_resource,
                                                const D3D12_SHADER_RESOURCE_VIEW_DESC *view)
{
    mock.calls = 0;
    const struct d3dconform_minmip_descriptor descriptor =
        d3dconform_create_minmip_view(device, &target.com, NULL, map_resource, view, handle);
    ck_assert_uint_eq(mock.calls, 1);
    ck_assert_uint_eq(mock.destination, handle.ptr);
    ck_assert_ptr_eq(mock.viewed, descriptor.is_null ? NULL : map_resource);
    if (!descriptor.is_null)
        ck_assert_ptr_eq(mock.view_pointer, view);
    return descriptor;
}

START_TEST(a_valid_call_writes_an_ordinary_view_of_the_map)
{
    mock_attach((enum d3dconform_mode)_i);
    const struct d3dconform_minmip_descriptor by_default = call(&map.com, NULL);
    ck_assert(by_default.valid && !by_default.is_null);
    const struct d3dconform_minmip_descriptor described = call(&map.com, &array_view);
    ck_assert(described.valid && !described.is_null);
    const struct d3dconform_minmip_descriptor without_map = call(NULL, &array_view);
    ck_assert(without_map.valid && without_map.is_null);
    ck_assert_ptr_eq(mock.view_pointer, &array_view);
    ck_assert_str_eq(mock.rules, "");
}
END_TEST

START_TEST(only_enforce_mode_leaves_a_null_descriptor_after_an_error)
{
    mock_attach((enum d3dconform_mode)_i);
    map.desc.Width = 3;
    const struct d3dconform_minmip_descriptor descriptor = call(&map.com, &array_view);
    ck_assert(!descriptor.valid);
    ck_assert_int_eq(descriptor.is_null, _i == D3DCONFORM_MODE_ENFORCE);
    ck_assert_int_eq(mock.view.ViewDimension, array_view.ViewDimension);
    ck_assert_str_eq(mock.rules, "minmip.fraction ");
    ck_assert_str_eq(mock.call, "CreateMinMipShaderResourceViewX");
    ck_assert_str_eq(mock.object, "residency, terrain");
}
END_TEST

START_TEST(the_view_is_not_reported_again_by_the_hook)
{
    mock_attach(D3DCONFORM_MODE_REPORT);
    map.desc.Format = DXGI_FORMAT_R8_TYPELESS;
    call(&map.com, NULL);
    ck_assert_str_eq(mock.rules, "minmip.format d3d12.default-view ");
}
END_TEST

START_TEST(a_target_warns_only_if_it_is_known_not_to_be_reserved)
{
    mock_attach(D3DCONFORM_MODE_ENFORCE);
    target.desc.Layout = D3D12_TEXTURE_LAYOUT_64KB_UNDEFINED_SWIZZLE;
    target.heap_result = E_NOTIMPL;
    call(&map.com, NULL);
    ck_assert_str_eq(mock.rules, "");
    target.heap_result = S_OK;
    ck_assert(call(&map.com, NULL).valid);
    ck_assert_str_eq(mock.rules, "minmip.target-reserved ");
}
END_TEST

START_TEST(under_the_debug_layer_only_the_layout_tells_a_reserved_target)
{
    mock.has_debug_layer = true;
    mock_attach(D3DCONFORM_MODE_REPORT);
    target.heap_result = S_OK;
    target.desc.Layout = D3D12_TEXTURE_LAYOUT_64KB_UNDEFINED_SWIZZLE;
    call(&map.com, NULL);
    ck_assert_str_eq(mock.rules, "");
    target.desc.Layout = D3D12_TEXTURE_LAYOUT_UNKNOWN;
    call(&map.com, NULL);
    ck_assert_str_eq(mock.rules, "minmip.target-reserved ");
    ck_assert_uint_eq(mock.references, 1);
}
END_TEST

START_TEST(a_null_device_gives_an_invalid_descriptor)
{
    ck_assert(!d3dconform_create_minmip_view(NULL, &target.com, NULL, &map.com, NULL, handle).valid);
}
END_TEST

START_TEST(a_device_that_was_never_attached_follows_the_environment)
{
    setenv("D3DCONFORM_LOG", "log.txt", 1);
    setenv("D3DCONFORM_MODE", _i ? "enforce" : "report", 1);
    const struct mock before = mock;
    map.desc.MipLevels = 2;
    const struct d3dconform_minmip_descriptor descriptor = call(&map.com, NULL);
    ck_assert(!descriptor.valid);
    ck_assert_int_eq(descriptor.is_null, _i);
    ck_assert_mem_eq(&mock.vtable, &before.vtable, sizeof(mock.vtable));
    assert_contains(read_test_file("log.txt"), "minmip.mip-levels");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, a_valid_call_writes_an_ordinary_view_of_the_map, 0, 2);
    tcase_add_loop_test(tests, only_enforce_mode_leaves_a_null_descriptor_after_an_error, 0, 2);
    tcase_add_test(tests, the_view_is_not_reported_again_by_the_hook);
    tcase_add_test(tests, a_target_warns_only_if_it_is_known_not_to_be_reserved);
    tcase_add_test(tests, under_the_debug_layer_only_the_layout_tells_a_reserved_target);
    tcase_add_test(tests, a_null_device_gives_an_invalid_descriptor);
    tcase_add_loop_test(tests, a_device_that_was_never_attached_follows_the_environment, 0, 2);
}
