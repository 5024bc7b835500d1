/*
 * Random calls with wild numbers and NULL objects, and no layer to refuse them. The sanitizers fail the test
 * if the device touches memory that is not its own. As in a call step, arrays and data are as long as the
 * call says.
 */
#include "layer/formats/format.h"
#include "runner/device/painter.h"
#include "runner/tests/device/fixture.h"

#include <limits.h>
#include <stdlib.h>

enum {
    SEEDS = 2,
    CALLS = 8000,
    POOL_SIZE = 6,
    MAX_SLOTS = 200, /* More than any stage has. */
    /* The data of one call. A texture that is given data is small enough for it. */
    MAX_PITCH = 512,
    DATA_SIZE = 1 << 20,
};

static uint64_t seed;
static void *resources[POOL_SIZE], *shader_views[POOL_SIZE], *targets[POOL_SIZE], *depth_views[POOL_SIZE];
static void *samplers[POOL_SIZE], *queries[POOL_SIZE];
static void **const pools[] = {resources, shader_views, targets, depth_views, samplers, queries};
static unsigned char data[DATA_SIZE];

static bool one_in(uint32_t chances)
{
    return random_below(&seed, chances) == 0;
}

/* Mostly from `min` to `max`, so that many calls get past the device's first checks. */
static UINT number(UINT min, UINT max)
{
    static const UINT wild[] = {0, 1, 3, 7, 17, 16385, 0x2aaaaaab, INT_MAX, 1U << 31, UINT_MAX - 1, UINT_MAX};
    return one_in(16) ? wild[random_below(&seed, COUNT_OF(wild))] : min + random_below(&seed, max - min + 1);
}

static UINT usually_zero(void)
{
    return one_in(3) ? number(0, 4) : 0;
}

static UINT pitch(void)
{
    return random_below(&seed, MAX_PITCH);
}

static DXGI_FORMAT format(void)
{
    static const DXGI_FORMAT usual[] = {DXGI_FORMAT_R8G8B8A8_UNORM,    DXGI_FORMAT_R8G8B8A8_UNORM,
                                        DXGI_FORMAT_D24_UNORM_S8_UINT, DXGI_FORMAT_R32G32B32A32_FLOAT,
                                        DXGI_FORMAT_BC3_UNORM,         DXGI_FORMAT_NV12};
    return one_in(4) ? (DXGI_FORMAT)number(0, DC_FORMAT_COUNT) : usual[random_below(&seed, COUNT_OF(usual))];
}

static void *pick(void *const *pool)
{
    return one_in(16) ? NULL : pool[random_below(&seed, POOL_SIZE)];
}

static void keep(void **pool, void *object)
{
    void **place = &pool[random_below(&seed, POOL_SIZE)];
    if (object) {
        dc_release(*place);
        *place = object;
    }
}

static const D3D11_BOX *box(void)
{
    static D3D11_BOX result;
    result.left = usually_zero();
    result.top = usually_zero();
    result.front = usually_zero();
    result.right = number(1, 8);
    result.bottom = number(1, 4);
    result.back = number(1, 2);
    return one_in(3) ? NULL : &result;
}

static void create_resource(void)
{
    static D3D11_SUBRESOURCE_DATA entries[D3D11_REQ_MIP_LEVELS * 17];
    D3D11_TEXTURE2D_DESC desc = {.Format = format(), .CPUAccessFlags = D3D11_CPU_ACCESS_READ};
    desc.Width = number(1, 8);
    desc.Height = one_in(2) ? desc.Width : number(1, 8);
    desc.MipLevels = number(0, 2);
    desc.ArraySize = number(1, 6);
    desc.SampleDesc.Count = one_in(4) ? number(1, 4) : 1;
    desc.Usage = (D3D11_USAGE)usually_zero();
    desc.MiscFlags = usually_zero();
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        entries[i] = (D3D11_SUBRESOURCE_DATA){.pSysMem = data, .SysMemPitch = MAX_PITCH - 1};
    entries[random_below(&seed, COUNT_OF(entries))].pSysMem = NULL;
    const D3D11_SUBRESOURCE_DATA *initial = one_in(2) && desc.Width < DATA_SIZE ? entries : NULL;

    void *resource = NULL;
    if (one_in(8)) {
        /* Large buffers are valid, and would only make the test slow. */
        const D3D11_BUFFER_DESC buffer = {.ByteWidth = desc.Width % DATA_SIZE,
                                          .CPUAccessFlags = desc.CPUAccessFlags,
                                          .StructureByteStride = usually_zero()};
        ID3D11Device_CreateBuffer(device, &buffer, initial, (ID3D11Buffer **)&resource);
    } else if (one_in(8)) {
        const D3D11_TEXTURE1D_DESC line = {.Width = desc.Width,
                                           .MipLevels = desc.MipLevels,
                                           .ArraySize = desc.ArraySize,
                                           .Format = desc.Format,
                                           .Usage = desc.Usage};
        ID3D11Device_CreateTexture1D(device, &line, initial, (ID3D11Texture1D **)&resource);
    } else if (one_in(4)) {
        const D3D11_TEXTURE3D_DESC volume = {.Width = desc.Width,
                                             .Height = desc.Height,
                                             .Depth = desc.ArraySize,
                                             .MipLevels = desc.MipLevels,
                                             .Format = desc.Format,
                                             .Usage = desc.Usage};
        ID3D11Device_CreateTexture3D(device, &volume, initial, (ID3D11Texture3D **)&resource);
    } else {
        ID3D11Device_CreateTexture2D(device, &desc, initial, (ID3D11Texture2D **)&resource);
    }
    keep(resources, resource);
}

static void create_views(void)
{
    /* Each description is a format, a dimension and a few numbers. */
    union {
        UINT words[6];
        D3D11_SHADER_RESOURCE_VIEW_DESC shader;
        D3D11_RENDER_TARGET_VIEW_DESC target;
        D3D11_DEPTH_STENCIL_VIEW_DESC depth;
    } desc;
    desc.shader.Format = one_in(2) ? DXGI_FORMAT_UNKNOWN : format();
    desc.shader.ViewDimension = (D3D11_SRV_DIMENSION)number(0, D3D11_SRV_DIMENSION_BUFFEREX + 1);
    for (size_t i = 2; i < COUNT_OF(desc.words); i++)
        desc.words[i] = number(0, 2);
    const void *given = one_in(3) ? NULL : &desc;

    ID3D11ShaderResourceView *shader_view;
    ID3D11RenderTargetView *target;
    ID3D11DepthStencilView *depth_view;
    ID3D11Device_CreateShaderResourceView(device, pick(resources), given, &shader_view);
    ID3D11Device_CreateRenderTargetView(device, pick(resources), given, &target);
    ID3D11Device_CreateDepthStencilView(device, pick(resources), given, &depth_view);
    keep(shader_views, shader_view);
    keep(targets, target);
    keep(depth_views, depth_view);
}

static void update(void)
{
    ID3D11DeviceContext_UpdateSubresource(context, pick(resources), usually_zero(), box(),
                                          one_in(16) ? NULL : data, pitch(), pitch());
}

static void copy(void)
{
    ID3D11DeviceContext_CopySubresourceRegion(context, pick(resources), usually_zero(), usually_zero(),
                                              usually_zero(), usually_zero(), pick(resources), usually_zero(),
                                              box());
    ID3D11DeviceContext_CopyResource(context, pick(resources), pick(resources));
}

static void access_directly(void)
{
    ID3D11Device3 *later = dc_query(device, &IID_ID3D11Device3);
    ID3D11Device3_WriteToSubresource(later, pick(resources), usually_zero(), box(), data, pitch(), pitch());
    ID3D11Device3_ReadFromSubresource(later, one_in(16) ? NULL : data, pitch(), pitch(), pick(resources),
                                      usually_zero(), box());
}

static void clear_rectangles_and_unordered_views(void)
{
    static const FLOAT color[4] = {0.5F, -1, 2, 1};
    static const UINT bits[4] = {1, 0, UINT_MAX, 256};
    const D3D11_RECT rect = {(LONG)usually_zero(), (LONG)usually_zero(), (LONG)number(0, 9),
                             (LONG)number(0, 9)};
    ID3D11DeviceContext1 *later = dc_query(context, &IID_ID3D11DeviceContext1);
    ID3D11DeviceContext1_ClearView(later,
                                   pick(one_in(2)   ? targets
                                        : one_in(2) ? depth_views
                                                    : shader_views),
                                   color, one_in(3) ? NULL : &rect, 1);

    const D3D11_UNORDERED_ACCESS_VIEW_DESC elements = {.Format = format(),
                                                       .ViewDimension = D3D11_UAV_DIMENSION_BUFFER,
                                                       .Buffer = {usually_zero(), number(1, 2)}};
    ID3D11UnorderedAccessView *view;
    ID3D11Device_CreateUnorderedAccessView(device, pick(resources), one_in(2) ? &elements : NULL, &view);
    ID3D11DeviceContext_ClearUnorderedAccessViewUint(context, view, one_in(16) ? NULL : bits);
    ID3D11DeviceContext_ClearUnorderedAccessViewFloat(context, view, one_in(16) ? NULL : color);
    ID3D11DeviceContext_CopyStructureCount(context, pick(resources), number(0, 8), view);
    dc_release(view);
}

static void map(void)
{
    D3D11_MAPPED_SUBRESOURCE mapped;
    if (SUCCEEDED(
            ID3D11DeviceContext_Map(context, pick(resources), usually_zero(), D3D11_MAP_READ, 0, &mapped)))
        memcpy(data, mapped.pData, mapped.DepthPitch);
}

static void compute_texels(void)
{
    static const FLOAT color[4] = {0.5F, -1, 2, 1};
    ID3D11DeviceContext_GenerateMips(context, pick(shader_views));
    ID3D11DeviceContext_ResolveSubresource(context, pick(resources), usually_zero(), pick(resources),
                                           usually_zero(), format());
    ID3D11DeviceContext_ClearRenderTargetView(context, pick(targets), one_in(16) ? NULL : color);
    ID3D11DeviceContext_ClearDepthStencilView(context, pick(depth_views), number(0, 3), 1, 1);
}

/* The caller frees it. A count above MAX_SLOTS gets no items, as D3D11_KEEP_UNORDERED_ACCESS_VIEWS does. */
static void *array_of(UINT count, size_t item_size)
{
    return calloc(count <= MAX_SLOTS ? count : 0, item_size);
}

static void *objects_from(void *const *pool, UINT count)
{
    void **objects = array_of(count, sizeof *objects);
    for (UINT i = 0; count <= MAX_SLOTS && i < count; i++)
        objects[i] = pick(pool);
    return objects;
}

static void release_and_free(void **objects, UINT count)
{
    for (UINT i = 0; count <= MAX_SLOTS && i < count; i++)
        dc_release(objects[i]);
    free(objects);
}

static void bind_and_get(void)
{
    const UINT first = one_in(2) ? 0 : number(0, 130), count = one_in(2) ? 1 : number(0, 20);
    void *views = objects_from(shader_views, count), *states = objects_from(samplers, count);
    void *colors = objects_from(targets, count);
    ID3D11DeviceContext_PSSetShaderResources(context, first, count, views);
    ID3D11DeviceContext_PSSetSamplers(context, first, count, states);
    ID3D11DeviceContext_OMSetRenderTargets(context, count, colors, one_in(2) ? pick(depth_views) : NULL);

    ID3D11DeviceContext_PSGetShaderResources(context, first, count, views);
    ID3D11DeviceContext_PSGetSamplers(context, first, count, states);
    ID3D11DeviceContext_OMGetRenderTargets(context, count, colors, NULL);
    release_and_free(views, count);
    release_and_free(states, count);
    release_and_free(colors, count);
}

/* The device only holds what is bound, so any resource serves as a buffer and any view as a UAV. */
static void bind_buffers_and_uavs(void)
{
    const UINT first = one_in(2) ? 0 : number(0, 70), count = one_in(2) ? 1 : number(0, 20);
    void *buffers = objects_from(resources, count), *uavs = objects_from(shader_views, count);
    UINT *numbers = array_of(count, sizeof *numbers);
    ID3D11DeviceContext1 *context1 = dc_query(context, &IID_ID3D11DeviceContext1);
    ID3D11DeviceContext_IASetVertexBuffers(context, first, count, buffers, numbers,
                                           one_in(8) ? NULL : numbers);
    ID3D11DeviceContext_IASetIndexBuffer(context, pick(resources), format(), number(0, 8));
    ID3D11DeviceContext_SOSetTargets(context, count, buffers, numbers);
    ID3D11DeviceContext1_HSSetConstantBuffers1(context1, first, count, buffers, numbers, numbers);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, first, count, uavs, numbers);
    ID3D11DeviceContext_OMSetRenderTargetsAndUnorderedAccessViews(
        context, D3D11_KEEP_RENDER_TARGETS_AND_DEPTH_STENCIL, NULL, NULL, first, count, uavs, numbers);

    ID3D11DeviceContext_IAGetVertexBuffers(context, first, count, buffers, numbers, numbers);
    ID3D11DeviceContext1_HSGetConstantBuffers1(context1, first, count, NULL, numbers, numbers);
    ID3D11DeviceContext_OMGetRenderTargetsAndUnorderedAccessViews(context, 0, NULL, NULL, first, count, uavs);
    release_and_free(buffers, count);
    release_and_free(uavs, count);
    free(numbers);
}

static void set_rectangles(void)
{
    const UINT count = number(0, 20);
    D3D11_VIEWPORT *viewports = array_of(count, sizeof *viewports);
    D3D11_RECT *scissors = array_of(count, sizeof *scissors);
    if (count >= 1 && count <= MAX_SLOTS)
        viewports[0] = (D3D11_VIEWPORT){.Width = (float)number(1, 8), .Height = (float)number(1, 8)};
    ID3D11DeviceContext_RSSetViewports(context, count, one_in(16) ? NULL : viewports);
    ID3D11DeviceContext_RSSetScissorRects(context, count, one_in(16) ? NULL : scissors);
    if (count <= MAX_SLOTS) {
        ID3D11DeviceContext_RSGetViewports(context, &(UINT){count}, viewports);
        ID3D11DeviceContext_RSGetScissorRects(context, &(UINT){count}, scissors);
    }
    free(viewports);
    free(scissors);
}

static void use_queries_and_samplers(void)
{
    ID3D11Query *query;
    ID3D11SamplerState *sampler;
    ID3D11Device_CreateQuery(device, &(D3D11_QUERY_DESC){.Query = (D3D11_QUERY)number(0, 15)}, &query);
    ID3D11Device_CreateSamplerState(device, one_in(16) ? NULL : &(D3D11_SAMPLER_DESC){0}, &sampler);
    keep(queries, query);
    keep(samplers, sampler);

    const UINT size = random_below(&seed, 64);
    void *answer = array_of(size, 1);
    ID3D11DeviceContext_Begin(context, pick(queries));
    ID3D11DeviceContext_End(context, pick(queries));
    ID3D11DeviceContext_GetData(context, pick(queries), answer, size, 0);
    ID3D11DeviceContext_SetPredication(context, one_in(8) ? pick(queries) : NULL, (BOOL)number(0, 1));
    free(answer);
}

static void draw(void)
{
    static const struct builtin_paint_vertex triangle[] = {
        {.position = {-1, 1, 0, 1}}, {.position = {3, 1, 0, 1}}, {.position = {-1, -3, 0, 1}}};
    struct builtin_painter *painter = dc_query(context, &builtin_painter_iid);
    painter->lpVtbl->Draw(painter, (enum builtin_paint_program)random_below(&seed, 3), triangle,
                          COUNT_OF(triangle));
}

/* Makes the next calls on a deferred context, or executes what they recorded. */
static void switch_context(void)
{
    ID3D11DeviceContext *other;
    if (ID3D11DeviceContext_GetType(context) == D3D11_DEVICE_CONTEXT_IMMEDIATE) {
        ck_assert_int_eq(ID3D11Device_CreateDeferredContext(device, 0, &other), S_OK);
    } else {
        ID3D11CommandList *list;
        ID3D11Device_GetImmediateContext(device, &other);
        ck_assert_int_eq(ID3D11DeviceContext_FinishCommandList(context, one_in(2), &list), S_OK);
        ID3D11DeviceContext_ExecuteCommandList(other, list, !one_in(8));
        dc_release(list);
    }
    dc_release(context);
    context = other;
}

START_TEST(wild_calls_stay_in_the_devices_memory)
{
    static void (*const actions[])(void) = {create_resource,
                                            create_views,
                                            update,
                                            copy,
                                            map,
                                            access_directly,
                                            clear_rectangles_and_unordered_views,
                                            compute_texels,
                                            bind_and_get,
                                            bind_buffers_and_uavs,
                                            set_rectangles,
                                            use_queries_and_samplers,
                                            switch_context,
                                            draw};
    seed = (uint64_t)_i + 1;
    for (int i = 0; i < CALLS; i++)
        actions[random_below(&seed, COUNT_OF(actions))]();

    /* Full pools show that the calls were not all refused. */
    for (size_t pool = 0; pool < COUNT_OF(pools); pool++) {
        for (size_t i = 0; i < POOL_SIZE; i++) {
            ck_assert_ptr_nonnull(pools[pool][i]);
            dc_release(pools[pool][i]);
            pools[pool][i] = NULL;
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_device, close_device);
    tcase_add_loop_test(tests, wild_calls_stay_in_the_devices_memory, 0, SEEDS);
}
