/* Each checked call reaches its rules first, and then the driver unless enforce mode holds it back. */
#include "layer/platform/language.h"
#include "layer/tests/harness/harness.h"
#include "layer/tests/mock/engine.h"

#include <stdio.h>

static struct engine engine;
static ID3D11Device3 *device;
static ID3D11DeviceContext1 *context;
static bool enforces;

static char heard[2048];
static unsigned calls_before;

static void hear(const struct d3dconform_finding *finding, void *user)
{
    (void)user;
    ck_assert_uint_eq(mock_calls(engine.device), calls_before);
    const size_t used = strlen(heard);
    snprintf(heard + used, sizeof(heard) - used, "%s %s(%s);", finding->rule, finding->call, finding->object);
}

static void start(int mode)
{
    const struct d3dconform_options options = {(enum d3dconform_mode)mode, hear, .callback_only = true};
    engine = start_engine((struct mock_options){.revision = MOCK_LATEST_REVISION}, &options);
    device = dc_query(engine.device, &IID_ID3D11Device3);
    context = dc_query(engine.context, &IID_ID3D11DeviceContext1);
    enforces = mode == D3DCONFORM_MODE_ENFORCE;
}

static void stop(void)
{
    ck_assert_uint_eq(stop_engine(engine), 0);
}

/* `expected` is "" for a valid call. */
#define assert_call(call, expected)                                                                          \
    do {                                                                                                     \
        heard[0] = '\0';                                                                                     \
        calls_before = mock_calls(engine.device);                                                            \
        call;                                                                                                \
        ck_assert_str_eq(heard, expected);                                                                   \
        ck_assert_uint_eq(mock_calls(engine.device) - calls_before, !(enforces && (expected)[0]));           \
    } while (0)

#define assert_refusable(Method, first, second, expected)                                                    \
    do {                                                                                                     \
        HRESULT result;                                                                                      \
        void *object = &object;                                                                              \
        assert_call(result = device->lpVtbl->Method(device, first, second, (void *)&object), expected);      \
        ck_assert_int_eq(result, enforces ? E_INVALIDARG : S_OK);                                            \
        ck_assert_int_eq(object == NULL, enforces);                                                          \
        dc_release(object);                                                                                  \
        assert_call(result = device->lpVtbl->Method(device, first, second, NULL), expected);                 \
        ck_assert_int_eq(result, enforces ? E_INVALIDARG : S_FALSE);                                         \
    } while (0)

static void name_object(void *object, const char *name)
{
    ID3D11DeviceChild *child = object;
    ID3D11DeviceChild_SetPrivateData(child, &WKPDID_D3DDebugObjectName, (UINT)strlen(name), name);
}

static ID3D11Resource *create_target(UINT samples, const char *name)
{
    D3D11_TEXTURE2D_DESC desc = plain_texture;
    desc.MipLevels = 1;
    desc.MiscFlags = 0;
    desc.SampleDesc.Count = samples;
    ID3D11Texture2D *texture = NULL;
    assert_call(ID3D11Device3_CreateTexture2D(device, &desc, NULL, &texture), "");
    name_object(texture, name);
    return (ID3D11Resource *)texture;
}

START_TEST(resource_creation)
{
    start(_i);
    const DXGI_FORMAT format = plain_texture.Format;
    const D3D11_BUFFER_DESC buffer = {16, .MiscFlags = D3D11_RESOURCE_MISC_GENERATE_MIPS};
    const D3D11_TEXTURE1D_DESC line = {0, 1, 1, .Format = format};
    const D3D11_TEXTURE2D_DESC flat = {4, 4, 1, 1, format, {4, 1}, .BindFlags = D3D11_BIND_RENDER_TARGET};
    const D3D11_TEXTURE2D_DESC1 flat1 = {4, 4, 1, 1, format, {2, 0}, .BindFlags = D3D11_BIND_RENDER_TARGET};
    const D3D11_TEXTURE3D_DESC volume = {4, 4, 0, 1, .Format = format};
    const D3D11_TEXTURE3D_DESC1 volume1 = {4, 4, 0, 1, .Format = format};
    assert_refusable(CreateBuffer, &buffer, NULL, "mips.create-buffer ID3D11Device::CreateBuffer();");
    assert_refusable(CreateTexture1D, &line, NULL, "texture.zero-size ID3D11Device::CreateTexture1D();");
    assert_refusable(CreateTexture2D, &flat, NULL, "msaa.quality-range ID3D11Device::CreateTexture2D();");
    assert_refusable(CreateTexture2D1, &flat1, NULL,
                     "msaa.count-unsupported ID3D11Device3::CreateTexture2D1();");
    assert_refusable(CreateTexture3D, &volume, NULL, "texture.zero-size ID3D11Device::CreateTexture3D();");
    assert_refusable(CreateTexture3D1, &volume1, NULL,
                     "texture.zero-size ID3D11Device3::CreateTexture3D1();");
    assert_call(ID3D11Device3_CreateTexture2D(device, NULL, NULL, NULL),
                "texture.null-desc ID3D11Device::CreateTexture2D();");
    assert_call(ck_assert_int_eq(ID3D11Device3_CreateTexture2D(device, &plain_texture, NULL, NULL), S_FALSE),
                "");
    stop();
}
END_TEST

START_TEST(view_creation)
{
    start(_i);
    ID3D11Resource *texture = create_target(4, "scene");
    const DXGI_FORMAT format = plain_texture.Format;
    const D3D11_SHADER_RESOURCE_VIEW_DESC shader = {format, D3D11_SRV_DIMENSION_TEXTURE2D,
                                                    .Texture2D = {0, 1}};
    const D3D11_SHADER_RESOURCE_VIEW_DESC1 shader1 = {format, D3D11_SRV_DIMENSION_TEXTURE2D,
                                                      .Texture2D = {0, 1, 0}};
    const D3D11_RENDER_TARGET_VIEW_DESC target = {format, .ViewDimension = D3D11_RTV_DIMENSION_TEXTURE2D};
    const D3D11_RENDER_TARGET_VIEW_DESC1 target1 = {format, .ViewDimension = D3D11_RTV_DIMENSION_TEXTURE2D};
    D3D11_DEPTH_STENCIL_VIEW_DESC depth = {.ViewDimension = D3D11_DSV_DIMENSION_TEXTURE2D};
#define WRONG_DIMENSION(call) "msaa.view-dimension " call "(scene);"
    assert_refusable(CreateShaderResourceView, texture, &shader,
                     WRONG_DIMENSION("ID3D11Device::CreateShaderResourceView"));
    assert_refusable(CreateShaderResourceView1, texture, &shader1,
                     WRONG_DIMENSION("ID3D11Device3::CreateShaderResourceView1"));
    assert_refusable(CreateRenderTargetView, texture, &target,
                     WRONG_DIMENSION("ID3D11Device::CreateRenderTargetView"));
    assert_refusable(CreateRenderTargetView1, texture, &target1,
                     WRONG_DIMENSION("ID3D11Device3::CreateRenderTargetView1"));
    const D3D11_TEXTURE2D_DESC depth_desc = {
        4, 4, 1, 1, DXGI_FORMAT_D32_FLOAT, {4, 0}, .BindFlags = D3D11_BIND_DEPTH_STENCIL};
    ID3D11Resource *depth_texture = NULL;
    assert_call(ID3D11Device3_CreateTexture2D(device, &depth_desc, NULL, (void *)&depth_texture), "");
    name_object(depth_texture, "scene");
    assert_refusable(CreateDepthStencilView, depth_texture, &depth,
                     WRONG_DIMENSION("ID3D11Device::CreateDepthStencilView"));
    depth.ViewDimension = D3D11_DSV_DIMENSION_TEXTURE2DMS;
    assert_call(ID3D11Device3_CreateDepthStencilView(device, depth_texture, &depth, NULL), "");
    dc_release(depth_texture);
    assert_call(ID3D11Device3_CreateShaderResourceView(device, NULL, &shader, NULL),
                "view.null-resource ID3D11Device::CreateShaderResourceView();");
    dc_release(texture);
    stop();
}
END_TEST

START_TEST(mips_resolves_and_updates)
{
    start(_i);
    ID3D11ShaderResourceView *good = create_view(engine.device, plain_texture.Format, NULL);
    ID3D11ShaderResourceView *integer = create_view(engine.device, DXGI_FORMAT_R8_UINT, "ids");
    static const WCHAR wide_name[] = {'v', 0xe9, 0x20ac, 0xd83d, 0xde00};
    ID3D11ShaderResourceView_SetPrivateData(integer, &WKPDID_D3DDebugObjectNameW, sizeof(wide_name),
                                            wide_name);
    assert_call(ID3D11DeviceContext1_GenerateMips(context, good), "");
    assert_call(ID3D11DeviceContext1_GenerateMips(context, integer),
                "mips.view-format ID3D11DeviceContext::GenerateMips(v\u00e9\u20ac\U0001f600, ids);");
    assert_call(ID3D11DeviceContext1_GenerateMips(context, NULL),
                "mips.null-view ID3D11DeviceContext::GenerateMips();");

    ID3D11Resource *one = create_target(1, "one");
    ID3D11Resource *four = create_target(4, "four");
    assert_call(ID3D11DeviceContext1_ResolveSubresource(context, one, 0, four, 0, plain_texture.Format), "");
    assert_call(ID3D11DeviceContext1_ResolveSubresource(context, one, 0, four, 1, plain_texture.Format),
                "resolve.source-subresource ID3D11DeviceContext::ResolveSubresource(one, four);");
    assert_call(ID3D11DeviceContext1_UpdateSubresource(context, one, 0, NULL, "", 1024, 0), "");
    assert_call(ID3D11DeviceContext1_UpdateSubresource(context, four, 0, NULL, "", 0, 0),
                "msaa.update ID3D11DeviceContext::UpdateSubresource(four);");
    assert_call(ID3D11DeviceContext1_UpdateSubresource1(context, one, 0, NULL, "", 1024, 0, 0), "");
    assert_call(ID3D11DeviceContext1_UpdateSubresource1(context, four, 0, NULL, "", 0, 0, 0),
                "msaa.update ID3D11DeviceContext1::UpdateSubresource1(four);");
    void *objects[] = {good, integer, one, four};
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        dc_release(objects[i]);
    stop();
}
END_TEST

static void *create_target_view(UINT samples, const char *name)
{
    ID3D11Resource *texture = create_target(samples, "");
    ID3D11RenderTargetView *view = NULL;
    ID3D11Device3_CreateRenderTargetView(device, texture, NULL, &view);
    name_object(view, name);
    dc_release(texture);
    return view;
}

START_TEST(binding_targets)
{
    start(_i);
    ID3D11RenderTargetView *views[8] = {[1] = create_target_view(4, "a"), [7] = create_target_view(4, "b")};
    const D3D11_TEXTURE2D_DESC desc = {plain_texture.Width,
                                       plain_texture.Height,
                                       1,
                                       1,
                                       DXGI_FORMAT_D32_FLOAT,
                                       {1, 0},
                                       .BindFlags = D3D11_BIND_DEPTH_STENCIL};
    ID3D11Resource *texture = NULL;
    ID3D11DepthStencilView *depth = NULL;
    ID3D11Device3_CreateTexture2D(device, &desc, NULL, (void *)&texture);
    ID3D11Device3_CreateDepthStencilView(device, texture, NULL, &depth);
    name_object(depth, "depth");
    dc_release(texture);
    assert_call(ID3D11DeviceContext1_OMSetRenderTargets(context, 8, views, NULL), "");
    assert_call(ID3D11DeviceContext1_OMSetRenderTargets(context, 1, views, depth), "");
    assert_call(ID3D11DeviceContext1_OMSetRenderTargets(context, 8, NULL, depth), "");
    assert_call(ID3D11DeviceContext1_OMSetRenderTargets(context, 8, views, depth),
                "msaa.target-mismatch ID3D11DeviceContext::OMSetRenderTargets(a, depth);");
#define SET_WITH_UNORDERED(count)                                                                            \
    ID3D11DeviceContext1_OMSetRenderTargetsAndUnorderedAccessViews(context, count, views, depth, 0, 0, NULL, \
                                                                   NULL)
    assert_call(SET_WITH_UNORDERED(D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL), "");
    assert_call(
        SET_WITH_UNORDERED(2),
        "msaa.target-mismatch ID3D11DeviceContext::OMSetRenderTargetsAndUnorderedAccessViews(a, depth);");
    dc_release(views[1]);
    dc_release(views[7]);
    dc_release(depth);
    stop();
}
END_TEST

START_TEST(only_enforce_mode_restricts_queries)
{
    start(_i);
    D3D11_FEATURE_DATA_FORMAT_SUPPORT query = {DXGI_FORMAT_R8_UINT, 0};
    UINT answer = 0;
    ck_assert_int_eq(ID3D11Device3_CheckFormatSupport(device, query.InFormat, &answer), S_OK);
    ck_assert_int_eq(!(answer & D3D11_FORMAT_SUPPORT_MIP_AUTOGEN), enforces);
    ID3D11Device3_CheckFeatureSupport(device, D3D11_FEATURE_FORMAT_SUPPORT, &query, sizeof(query));
    ck_assert_uint_eq(query.OutFormatSupport, answer);
    ID3D11Device3_CheckFeatureSupport(device, D3D11_FEATURE_FORMAT_SUPPORT2, &query, sizeof(query));
    ck_assert_uint_eq(query.OutFormatSupport, UINT32_MAX);

    ID3D11Device3_CheckMultisampleQualityLevels(device, DXGI_FORMAT_BC1_UNORM, 4, &answer);
    ck_assert_uint_eq(answer, !enforces);
    ID3D11Device3_CheckMultisampleQualityLevels1(device, DXGI_FORMAT_BC1_UNORM, 4, 0, &answer);
    ck_assert_uint_eq(answer, !enforces);
    stop();
}
END_TEST

START_TEST(the_level_follows_the_context_state)
{
    start(_i);
    D3D11_TEXTURE2D_DESC desc = plain_texture;
    desc.Width = D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION;
    mock_swap_state((ID3D11Device *)device, context, D3D_FEATURE_LEVEL_10_0);
    assert_call(ID3D11Device3_CreateTexture2D(device, &desc, NULL, NULL),
                "texture.size-limit ID3D11Device::CreateTexture2D();");
    mock_swap_state((ID3D11Device *)device, context, D3D_FEATURE_LEVEL_11_0);
    assert_call(ID3D11Device3_CreateTexture2D(device, &desc, NULL, NULL), "");
    stop();
}
END_TEST

static void repeat_the_mistake(const struct d3dconform_finding *finding, void *count)
{
    (void)finding;
    ++*(unsigned *)count;
    ID3D11Device_CreateTexture2D(engine.device, NULL, NULL, NULL);
    ID3D11DeviceContext_GenerateMips(engine.context, NULL);
}

START_TEST(calls_from_the_callback_do_not_call_it_again)
{
    unsigned count = 0;
    const struct d3dconform_options options = {
        .callback = repeat_the_mistake, .user = &count, .callback_only = true};
    engine = start_engine((struct mock_options){0}, &options);
    ID3D11Device_CreateTexture2D(engine.device, NULL, NULL, NULL);
    ID3D11DeviceContext_GenerateMips(engine.context, NULL);
    ck_assert_uint_eq(count, 2);
    stop();
}
END_TEST

static void take_context(const struct d3dconform_finding *finding, void *taken)
{
    (void)finding;
    ID3D11Device_GetImmediateContext(engine.device, taken);
}

START_TEST(a_callback_gets_the_engines_context)
{
    ID3D11DeviceContext *taken = NULL;
    const struct d3dconform_options options = {
        .callback = take_context, .user = &taken, .callback_only = true};
    engine = start_engine((struct mock_options){0}, &options);
    ID3D11Device_CreateTexture2D(engine.device, NULL, NULL, NULL);
    ck_assert_ptr_eq(taken, engine.context);
    stop();
}
END_TEST

void add_tests(TCase *tests)
{
    const TTest *in_both_modes[] = {resource_creation,
                                    view_creation,
                                    mips_resolves_and_updates,
                                    binding_targets,
                                    only_enforce_mode_restricts_queries,
                                    the_level_follows_the_context_state};
    for (size_t i = 0; i < COUNT_OF(in_both_modes); i++)
        tcase_add_loop_test(tests, in_both_modes[i], D3DCONFORM_MODE_REPORT, D3DCONFORM_MODE_ENFORCE + 1);
    tcase_add_test(tests, calls_from_the_callback_do_not_call_it_again);
    tcase_add_test(tests, a_callback_gets_the_engines_context);
}
