/* The built-in Direct3D 12 device's descriptors and objects, which no case can see, with and without the
 * layer. */
#include "d3dconform_d3d12.h"
#include "layer/d3d12/abi.h"
#include "layer/tests/harness/harness.h"
#include "runner/device/d3d12/descriptor.h"
#include "runner/device/missing.h"

#include <dlfcn.h>

static PFN_D3D12_CREATE_DEVICE create_device;
static ID3D12Device *device;
static ID3D12DescriptorHeap *heap;

static void open_device(void)
{
    void *symbol = dlsym(dlopen(BINARY_DIR "/lib/d3dconform/llvmpipe.so", RTLD_NOW), "D3D12CreateDevice");
    ck_assert_msg(symbol, "%s", dlerror());
    memcpy(&create_device, &symbol, sizeof(symbol));
    ck_assert_int_eq(create_device(NULL, D3D_FEATURE_LEVEL_11_0, &IID_ID3D12Device, (void **)&device), S_OK);
    const D3D12_DESCRIPTOR_HEAP_DESC desc = {.NumDescriptors = 2};
    ck_assert_int_eq(
        ID3D12Device_CreateDescriptorHeap(device, &desc, &IID_ID3D12DescriptorHeap, (void **)&heap), S_OK);
}

static void close_device(void)
{
    dc_release(heap);
    ck_assert_uint_eq(ID3D12Device_Release(device), 0);
}

static D3D12_RESOURCE_DESC texture_desc(UINT width, UINT height, DXGI_FORMAT format)
{
    return (D3D12_RESOURCE_DESC){
        .Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
        .Width = width,
        .Height = height,
        .DepthOrArraySize = 1,
        .MipLevels = 1,
        .Format = format,
        .SampleDesc.Count = 1,
    };
}

static ID3D12Resource *create_texture(const D3D12_RESOURCE_DESC *desc)
{
    const D3D12_HEAP_PROPERTIES properties = {.Type = D3D12_HEAP_TYPE_DEFAULT};
    void *texture = NULL;
    ck_assert_int_eq(ID3D12Device_CreateCommittedResource(device, &properties, 0, desc, 0, NULL,
                                                          &IID_ID3D12Resource, &texture),
                     S_OK);
    return texture;
}

static D3D12_CPU_DESCRIPTOR_HANDLE second_handle(void)
{
    const UINT step =
        ID3D12Device_GetDescriptorHandleIncrementSize(device, D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV);
    return (D3D12_CPU_DESCRIPTOR_HANDLE){dc_d3d12_heap_start(heap).ptr + step};
}

static const struct {
    D3D12_RESOURCE_DIMENSION dimension;
    UINT16 slices;
    UINT samples;
    D3D12_SHADER_RESOURCE_VIEW_DESC view;
} defaults[] = {
    {D3D12_RESOURCE_DIMENSION_TEXTURE1D,
     1,
     1,
     {.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE1D, .Texture1D = {0, 4, 0}}},
    {D3D12_RESOURCE_DIMENSION_TEXTURE1D,
     3,
     1,
     {.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE1DARRAY, .Texture1DArray = {0, 4, 0, 3, 0}}},
    {D3D12_RESOURCE_DIMENSION_TEXTURE2D,
     1,
     1,
     {.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2D, .Texture2D = {0, 4, 0, 0}}},
    {D3D12_RESOURCE_DIMENSION_TEXTURE2D,
     3,
     1,
     {.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DARRAY, .Texture2DArray = {0, 4, 0, 3, 0, 0}}},
    {D3D12_RESOURCE_DIMENSION_TEXTURE2D, 1, 4, {.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DMS}},
    {D3D12_RESOURCE_DIMENSION_TEXTURE2D,
     3,
     4,
     {.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DMSARRAY, .Texture2DMSArray = {0, 3}}},
    {D3D12_RESOURCE_DIMENSION_TEXTURE3D,
     32,
     1,
     {.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE3D, .Texture3D = {0, 6, 0}}},
};

START_TEST(a_default_view_covers_every_mip_and_slice)
{
    D3D12_RESOURCE_DESC desc = texture_desc(8, 1, DXGI_FORMAT_R16_FLOAT);
    desc.Dimension = defaults[_i].dimension;
    desc.DepthOrArraySize = defaults[_i].slices;
    desc.SampleDesc.Count = defaults[_i].samples;
    desc.MipLevels = desc.SampleDesc.Count > 1 ? 1 : 0;
    ID3D12Resource *texture = create_texture(&desc);
    ID3D12Device_CreateShaderResourceView(device, texture, NULL, second_handle());

    const struct builtin_descriptor *written = builtin_descriptor_at(second_handle());
    ck_assert_ptr_eq(written->resource, texture);
    ck_assert_int_eq(written->view.Format, DXGI_FORMAT_R16_FLOAT);
    ck_assert_int_eq(written->view.ViewDimension, defaults[_i].view.ViewDimension);
    ck_assert_mem_eq(&written->view.Texture2DArray, &defaults[_i].view.Texture2DArray,
                     sizeof(D3D12_TEX2D_ARRAY_SRV));
    ck_assert_ptr_null(builtin_descriptor_at(dc_d3d12_heap_start(heap))->resource);
    dc_release(texture);
}
END_TEST

START_TEST(a_bad_minmip_call_replaces_the_view_with_a_null_descriptor)
{
    const struct d3dconform_options options = {.mode = D3DCONFORM_MODE_ENFORCE, .callback_only = true};
    ck_assert(d3dconform_attach_d3d12(device, &options));
    const D3D12_RESOURCE_DESC map_desc = texture_desc(8, 4, DXGI_FORMAT_R8_UINT);
    ID3D12Resource *map = create_texture(&map_desc);
    D3D12_RESOURCE_DESC target = texture_desc(1024, 512, DXGI_FORMAT_BC7_UNORM);
    const struct builtin_descriptor *written = builtin_descriptor_at(second_handle());

    d3dconform_create_minmip_view(device, NULL, &target, map, NULL, second_handle());
    ck_assert_ptr_eq(written->resource, map);
    target.Width = 1536;
    d3dconform_create_minmip_view(device, NULL, &target, map, NULL, second_handle());
    ck_assert_ptr_null(written->resource);
    ck_assert_int_eq(written->view.ViewDimension, D3D12_SRV_DIMENSION_TEXTURE2D);
    dc_release(map);
}
END_TEST

static unsigned handle_findings;

static void count_handle_finding(const struct d3dconform_finding *finding, void *user)
{
    (void)user;
    ck_assert_str_eq(finding->rule, "d3d12.descriptor-handle");
    handle_findings++;
}

START_TEST(a_view_is_valid_only_in_a_heap_for_views)
{
    const struct d3dconform_options options = {D3DCONFORM_MODE_ENFORCE, count_handle_finding,
                                               .callback_only = true};
    ck_assert(d3dconform_attach_d3d12(device, &options));
    D3D12_RESOURCE_DESC target = texture_desc(256, 256, DXGI_FORMAT_R8G8B8A8_UNORM);
    target.Layout = D3D12_TEXTURE_LAYOUT_64KB_UNDEFINED_SWIZZLE;
    const D3D12_RESOURCE_DESC map_desc = texture_desc(4, 4, DXGI_FORMAT_R8_UINT);
    ID3D12Resource *map = create_texture(&map_desc);

    /* Each heap takes the place of one that has been destroyed. */
    for (unsigned round = 0; round < 2 * D3D12_DESCRIPTOR_HEAP_TYPE_NUM_TYPES; round++) {
        const D3D12_DESCRIPTOR_HEAP_DESC desc = {round % D3D12_DESCRIPTOR_HEAP_TYPE_NUM_TYPES,
                                                 .NumDescriptors = 2};
        const bool fits = desc.Type == D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV;
        dc_release(heap);
        ID3D12Device_CreateDescriptorHeap(device, &desc, &IID_ID3D12DescriptorHeap, (void **)&heap);
        builtin_descriptor_at(second_handle())->view.Format = DXGI_FORMAT_D16_UNORM;
        handle_findings = 0;
        ck_assert_int_eq(
            d3dconform_create_minmip_view(device, NULL, &target, map, NULL, second_handle()).valid, fits);
        ID3D12Device_CreateShaderResourceView(device, map, NULL, second_handle());
        ck_assert_uint_eq(handle_findings, fits ? 0 : 2);
        ck_assert_int_eq(builtin_descriptor_at(second_handle())->view.Format,
                         fits ? map_desc.Format : DXGI_FORMAT_D16_UNORM);
    }
    dc_release(map);
}
END_TEST

START_TEST(a_child_knows_its_device_and_its_name)
{
    void *parent = NULL;
    ck_assert_int_eq(ID3D12DescriptorHeap_GetDevice(heap, &IID_ID3D12Device, &parent), S_OK);
    ck_assert_ptr_eq(parent, device);
    dc_release(parent);
    ck_assert_int_eq(ID3D12DescriptorHeap_GetDevice(heap, &IID_ID3D12Device1, &parent), E_NOINTERFACE);

    WCHAR name[8];
    UINT size = sizeof(name);
    ck_assert_int_eq(ID3D12DescriptorHeap_SetName(heap, L"views"), S_OK);
    ck_assert_int_eq(ID3D12DescriptorHeap_GetPrivateData(heap, &WKPDID_D3DDebugObjectNameW, &size, name),
                     S_OK);
    ck_assert_mem_eq(name, L"views", sizeof(L"views"));
}
END_TEST

START_TEST(it_has_the_feature_levels_from_11_0_to_12_0)
{
    ck_assert_int_eq(create_device(NULL, D3D_FEATURE_LEVEL_10_1, &IID_ID3D12Device, NULL), E_INVALIDARG);
    ck_assert_int_eq(create_device(NULL, D3D_FEATURE_LEVEL_12_0, &IID_ID3D12Device, NULL), S_FALSE);
    ck_assert_int_eq(create_device(NULL, D3D_FEATURE_LEVEL_12_1, &IID_ID3D12Device, NULL),
                     DXGI_ERROR_UNSUPPORTED);
}
END_TEST

START_TEST(a_method_that_it_lacks_is_reported)
{
    void *fence;
    ck_assert_int_eq(ID3D12Device_CreateFence(device, 0, D3D12_FENCE_FLAG_NONE, &IID_ID3D12Fence, &fence),
                     E_NOTIMPL);
    struct builtin_missing_name name;
    UINT size = sizeof(name);
    ck_assert_int_eq(ID3D12Device_GetPrivateData(device, &builtin_missing_key, &size, &name), S_OK);
    ck_assert_str_eq(name.text, "ID3D12Device::CreateFence");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_device, close_device);
    tcase_add_loop_test(tests, a_default_view_covers_every_mip_and_slice, 0, COUNT_OF(defaults));
    tcase_add_test(tests, a_bad_minmip_call_replaces_the_view_with_a_null_descriptor);
    tcase_add_test(tests, a_view_is_valid_only_in_a_heap_for_views);
    tcase_add_test(tests, a_child_knows_its_device_and_its_name);
    tcase_add_test(tests, it_has_the_feature_levels_from_11_0_to_12_0);
    tcase_add_test(tests, a_method_that_it_lacks_is_reported);
}
