/* What the cases cannot see of the built-in device: start-up, lifetimes, conversions and raw storage. */
#include "runner/device/llvmpipe.h"
#include "runner/device/painter.h"
#include "runner/tests/device/fixture.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

static const struct dc_llvmpipe_description *describe(void)
{
    dc_llvmpipe_describe_function *function;
    find_export("dc_llvmpipe_describe", &function);
    return function();
}

static void *create_texture(UINT size, DXGI_FORMAT format, UINT bind, const D3D11_SUBRESOURCE_DATA *data)
{
    D3D11_TEXTURE2D_DESC desc = {
        .Width = size,
        .Height = size,
        .MipLevels = 1,
        .ArraySize = 1,
        .Format = format,
        .SampleDesc.Count = 1,
        .Usage = bind ? D3D11_USAGE_DEFAULT : D3D11_USAGE_STAGING,
        .BindFlags = bind,
        .CPUAccessFlags = bind ? 0 : D3D11_CPU_ACCESS_READ,
    };
    ID3D11Texture2D *texture;
    ck_assert_int_eq(ID3D11Device_CreateTexture2D(device, &desc, data, &texture), S_OK);
    return texture;
}

static void read_first_row(void *texture, void *row, size_t size)
{
    D3D11_TEXTURE2D_DESC desc;
    ID3D11Texture2D_GetDesc((ID3D11Texture2D *)texture, &desc);
    ID3D11Resource *staging = create_texture(desc.Width, desc.Format, 0, NULL);
    D3D11_MAPPED_SUBRESOURCE mapped;
    ID3D11DeviceContext_CopyResource(context, staging, texture);
    ck_assert_int_eq(ID3D11DeviceContext_Map(context, staging, 0, D3D11_MAP_READ, 0, &mapped), S_OK);
    memcpy(row, mapped.pData, size);
    ID3D11DeviceContext_Unmap(context, staging, 0);
    dc_release(staging);
}

static uint64_t first_texel(void *texture, size_t size)
{
    uint64_t texel = 0;
    read_first_row(texture, &texel, size);
    return texel;
}

static ID3D11RenderTargetView *view_as_target(void *texture)
{
    ID3D11RenderTargetView *view;
    ck_assert_int_eq(ID3D11Device_CreateRenderTargetView(device, texture, NULL, &view), S_OK);
    return view;
}

static void paint_first_pixel(float depth, float red, float alpha)
{
    const struct builtin_paint_vertex triangle[] = {{{-1, 1, depth, 1}, {red, 0, 0, alpha}},
                                                    {{3, 1, depth, 1}, {red, 0, 0, alpha}},
                                                    {{-1, -3, depth, 1}, {red, 0, 0, alpha}}};
    const D3D11_VIEWPORT viewport = {.Width = 1, .Height = 1, .MaxDepth = 1};
    struct builtin_painter *painter;
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
    ck_assert_int_eq(ID3D11DeviceContext_QueryInterface(context, &builtin_painter_iid, (void **)&painter),
                     S_OK);
    painter->lpVtbl->Draw(painter, BUILTIN_PAINT_COLOR, triangle, COUNT_OF(triangle));
    dc_release(painter);
}

START_TEST(is_llvmpipe_whatever_the_environment_says)
{
    setenv("GALLIUM_DRIVER", "softpipe", true);
    setenv("MESA_LOADER_DRIVER_OVERRIDE", "zink", true);
    setenv("MESA_GL_VERSION_OVERRIDE", "2.1", true);
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "another_vendor.json", true);
    ck_assert_pstr_eq(describe()->error, NULL);
    assert_contains(describe()->renderer, "llvmpipe");
    assert_contains(describe()->version, "Mesa ");
    ck_assert_int_eq(create_device(D3D_FEATURE_LEVEL_12_0), DXGI_ERROR_UNSUPPORTED);
}
END_TEST

START_TEST(names_the_package_when_mesa_is_missing)
{
    setenv("__EGL_VENDOR_LIBRARY_DIRS", ".", true);
    ck_assert_ptr_nonnull(describe()->error);
    assert_contains(describe()->error, "libegl-mesa0");
    ck_assert_int_eq(create_device(D3D_FEATURE_LEVEL_11_0), DXGI_ERROR_UNSUPPORTED);
}
END_TEST

START_TEST(bound_objects_live_on_but_do_not_keep_the_device)
{
    open_device();
    void *texture = create_texture(4, DXGI_FORMAT_R8_UNORM, D3D11_BIND_RENDER_TARGET, NULL);
    ID3D11RenderTargetView *view = view_as_target(texture), *bound;
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &view, NULL);
    dc_release(texture);
    ck_assert_uint_eq(ID3D11RenderTargetView_Release(view), 0);

    ID3D11Resource *resource;
    ID3D11DeviceContext_OMGetRenderTargets(context, 1, &bound, NULL);
    ID3D11RenderTargetView_GetResource(bound, &resource);
    ck_assert_ptr_eq(resource, texture);
    dc_release(resource);
    dc_release(bound);
    close_device();
}
END_TEST

START_TEST(private_interfaces_are_referenced_until_their_owner_goes)
{
    const GUID *key = &builtin_painter_iid;
    open_device();
    IUnknown *owner = create_texture(4, DXGI_FORMAT_R8_UNORM, 0, NULL);
    IUnknown *value = create_texture(4, DXGI_FORMAT_R8_UNORM, 0, NULL), *found = NULL;
    ID3D11DeviceChild *child = (ID3D11DeviceChild *)owner;
    UINT size = 1;
    ck_assert_int_eq(ID3D11DeviceChild_GetPrivateData(child, key, &size, NULL), DXGI_ERROR_NOT_FOUND);
    ck_assert_int_eq(ID3D11DeviceChild_SetPrivateData(child, key, 3, "old"), S_OK);
    ck_assert_int_eq(ID3D11DeviceChild_SetPrivateDataInterface(child, key, value), S_OK);
    ck_assert_int_eq(ID3D11DeviceChild_GetPrivateData(child, key, &size, &found), DXGI_ERROR_MORE_DATA);
    ck_assert_int_eq(ID3D11DeviceChild_GetPrivateData(child, key, &size, &found), S_OK);
    ck_assert_ptr_eq(found, value);
    ck_assert_uint_eq(IUnknown_Release(found), 2);
    dc_release(owner);
    ck_assert_uint_eq(IUnknown_Release(value), 0);
    close_device();
}
END_TEST

/* Each size of element, with a pitch that is no multiple of it. */
static void *store_and_read_back(void *unused)
{
    static const struct {
        DXGI_FORMAT format;
        size_t row_size;
    } rows[] = {{DXGI_FORMAT_R8_UINT, 4},          {DXGI_FORMAT_B5G6R5_UNORM, 8},
                {DXGI_FORMAT_R24G8_TYPELESS, 16},  {DXGI_FORMAT_R32G32_FLOAT, 32},
                {DXGI_FORMAT_R32G32B32_FLOAT, 48}, {DXGI_FORMAT_R32G32B32A32_SINT, 64},
                {DXGI_FORMAT_BC1_UNORM, 8},        {DXGI_FORMAT_BC7_UNORM, 16},
                {DXGI_FORMAT_G8R8_G8B8_UNORM, 8}};
    enum {
        PITCH = 67
    };
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        unsigned char written[4 * PITCH], read[PITCH];
        for (size_t byte = 0; byte < sizeof written; byte++)
            written[byte] = (unsigned char)random_below(&seed, 256);
        void *texture = create_texture(4, rows[i].format, D3D11_BIND_SHADER_RESOURCE,
                                       &(D3D11_SUBRESOURCE_DATA){written, PITCH, 0});
        read_first_row(texture, read, rows[i].row_size);
        ck_assert_mem_eq(read, written, rows[i].row_size);
        dc_release(texture);
    }
    return unused;
}

START_TEST(bytes_are_kept_on_any_thread)
{
    pthread_t thread;
    open_device();
    store_and_read_back(NULL);
    ck_assert_int_eq(pthread_create(&thread, NULL, store_and_read_back, NULL), 0);
    pthread_join(thread, NULL);
    close_device();
}
END_TEST

/* The codes follow from the D3D11.3 Functional Specification, 3.2.2 and 3.2.3. */
START_TEST(conversions_round_and_clamp_as_specified)
{
    static const struct {
        DXGI_FORMAT format;
        size_t size;
        float color[4];
        uint64_t texel;
    } clears[] = {
        {DXGI_FORMAT_B8G8R8A8_UNORM, 4, {2, -1, 0.25F, NAN}, 0x00ff0040},
        {DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, 4, {0.5F, 0.002F, 1, 0.25F}, 0x40ff07bc},
        {DXGI_FORMAT_R8G8B8A8_SNORM, 4, {-2, -0.25F, 0.25F, 1}, 0x7f20e081},
        {DXGI_FORMAT_R8G8B8A8_SINT, 4, {-200, -3, 200, 5}, 0x057ffd80},
        {DXGI_FORMAT_R16G16B16A16_FLOAT, 8, {1e6F, -0x1.003cp0F, 0x1p-24F, INFINITY}, 0x7c000001bc007bff},
        {DXGI_FORMAT_R11G11B10_FLOAT, 4, {-1, 1e6F, 1, 0}, 0x1e0U << 22 | 0x7bfU << 11},
    };
    open_device();
    for (size_t i = 0; i < COUNT_OF(clears); i++) {
        void *texture = create_texture(1, clears[i].format, D3D11_BIND_RENDER_TARGET, NULL);
        ID3D11RenderTargetView *view = view_as_target(texture);
        ID3D11DeviceContext_ClearRenderTargetView(context, view, clears[i].color);
        ck_assert_uint_eq(first_texel(texture, clears[i].size), clears[i].texel);
        dc_release(view);
        dc_release(texture);
    }
    close_device();
}
END_TEST

/* llvmpipe's pow() is an approximation. Section 3.2.3.8 allows 0.6 of a code. */
START_TEST(srgb_is_encoded_within_the_specified_error)
{
    uint64_t seed = 1;
    open_device();
    void *texture = create_texture(1, DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, D3D11_BIND_RENDER_TARGET, NULL);
    ID3D11RenderTargetView *view = view_as_target(texture);
    for (int i = 0; i < 1000; i++) {
        const float linear = powf((float)random_below(&seed, 1 << 20) / (1 << 20), 3);
        const double ideal = linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
        ID3D11DeviceContext_ClearRenderTargetView(context, view, ((const float[4]){linear}));
        ck_assert_double_eq_tol((double)first_texel(texture, 1), 255 * ideal, 0.6);
    }
    dc_release(view);
    dc_release(texture);
    close_device();
}
END_TEST

START_TEST(draws_test_depth_and_blend)
{
    const D3D11_BLEND_DESC over = {.RenderTarget[0] = {TRUE, D3D11_BLEND_SRC_ALPHA, D3D11_BLEND_INV_SRC_ALPHA,
                                                       D3D11_BLEND_OP_ADD, D3D11_BLEND_ONE, D3D11_BLEND_ZERO,
                                                       D3D11_BLEND_OP_ADD, D3D11_COLOR_WRITE_ENABLE_RED}};
    open_device();
    void *color = create_texture(1, DXGI_FORMAT_R8G8B8A8_UNORM, D3D11_BIND_RENDER_TARGET, NULL);
    void *depth = create_texture(1, DXGI_FORMAT_D24_UNORM_S8_UINT, D3D11_BIND_DEPTH_STENCIL, NULL);
    ID3D11RenderTargetView *color_view = view_as_target(color);
    ID3D11DepthStencilView *depth_view;
    ID3D11BlendState *blend;
    ck_assert_int_eq(ID3D11Device_CreateDepthStencilView(device, depth, NULL, &depth_view), S_OK);
    ck_assert_int_eq(ID3D11Device_CreateBlendState(device, &over, &blend), S_OK);
    ID3D11DeviceContext_ClearDepthStencilView(context, depth_view, D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, 1,
                                              0x5a);
    ck_assert_uint_eq(first_texel(depth, 4), 0x5affffff);

    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &color_view, depth_view);
    paint_first_pixel(0.5F, 1, 1);
    paint_first_pixel(0.75F, 0, 0);
    ck_assert_uint_eq(first_texel(color, 4), 0xff0000ff);
    ID3D11DeviceContext_OMSetBlendState(context, blend, NULL, 1);
    paint_first_pixel(0.375F, 0, 0.75F);
    ck_assert_uint_eq(first_texel(color, 4), 0xff000040);
    ID3D11DeviceContext_OMSetRenderTargets(context, 0, NULL, depth_view);
    paint_first_pixel(0.25F, 0, 0);
    ck_assert_uint_eq(first_texel(depth, 4), 0x5a400000);

    void *objects[] = {color, depth, color_view, depth_view, blend};
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        dc_release(objects[i]);
    close_device();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, is_llvmpipe_whatever_the_environment_says);
    tcase_add_test(tests, names_the_package_when_mesa_is_missing);
    tcase_add_test(tests, bound_objects_live_on_but_do_not_keep_the_device);
    tcase_add_test(tests, private_interfaces_are_referenced_until_their_owner_goes);
    tcase_add_test(tests, bytes_are_kept_on_any_thread);
    tcase_add_test(tests, conversions_round_and_clamp_as_specified);
    tcase_add_test(tests, srgb_is_encoded_within_the_specified_error);
    tcase_add_test(tests, draws_test_depth_and_blend);
}
