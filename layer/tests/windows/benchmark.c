/*
 * What the layer adds to a call. Both sides use one device: "off" calls the methods that it had before the
 * layer was attached, and the driver's own context. Rounds alternate, and each side's fastest counts.
 *
 * Usage: layer_benchmark.exe [D3D11.DLL]. The exit status is 1 if a target is missed.
 */
#include "d3dconform.h"
#include "layer/platform/language.h"
#include "layer/tests/windows/scene.h"

#include <math.h>
#include <stdio.h>

enum {
    FRAME_DRAWS = 2000,
    MAX_CREATION_NANOSECONDS = 150
};

struct side {
    ID3D11DeviceVtbl methods;
    ID3D11DeviceContext *context;
};

static ID3D11Device *device;
static struct scene scene;
static D3D11_TEXTURE2D_DESC texture_desc;
static ID3D11Resource *texture, *depth_texture, *buffer;
static ID3D11RenderTargetView *target;
static ID3D11Asynchronous *frame_end;

static double now(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return 1e9 * (double)ticks.QuadPart / (double)frequency.QuadPart;
}

static void finish(ID3D11DeviceContext *context)
{
    ID3D11DeviceContext_End(context, frame_end);
    while (ID3D11DeviceContext_GetData(context, frame_end, NULL, 0, 0) == S_FALSE)
        SwitchToThread();
}

static void ask_context_type(const struct side *side)
{
    ID3D11DeviceContext_GetType(side->context);
}

static void set_viewport(const struct side *side)
{
    static const D3D11_VIEWPORT viewport = {0, 0, SCENE_SIZE, SCENE_SIZE, 0, 1};
    ID3D11DeviceContext_RSSetViewports(side->context, 1, &viewport);
}

static void create_texture(const struct side *side)
{
    ID3D11Texture2D *created = NULL;
    REQUIRE(side->methods.CreateTexture2D(device, &texture_desc, NULL, &created));
    dc_release(created);
}

static const D3D11_BUFFER_DESC buffer_desc = {1024, .BindFlags = D3D11_BIND_UNORDERED_ACCESS};

static void create_buffer(const struct side *side)
{
    ID3D11Buffer *created = NULL;
    REQUIRE(side->methods.CreateBuffer(device, &buffer_desc, NULL, &created));
    dc_release(created);
}

static void create_shader_view(const struct side *side)
{
    static const D3D11_SHADER_RESOURCE_VIEW_DESC desc = {DXGI_FORMAT_R8G8B8A8_UNORM,
                                                         D3D11_SRV_DIMENSION_TEXTURE2D, .Texture2D = {0, 7}};
    ID3D11ShaderResourceView *created = NULL;
    REQUIRE(side->methods.CreateShaderResourceView(device, texture, &desc, &created));
    dc_release(created);
}

static void create_target_view(const struct side *side)
{
    static const D3D11_RENDER_TARGET_VIEW_DESC desc = {DXGI_FORMAT_R8G8B8A8_UNORM,
                                                       D3D11_RTV_DIMENSION_TEXTURE2D, .Texture2D = {0}};
    ID3D11RenderTargetView *created = NULL;
    REQUIRE(side->methods.CreateRenderTargetView(device, texture, &desc, &created));
    dc_release(created);
}

static void create_depth_view(const struct side *side)
{
    static const D3D11_DEPTH_STENCIL_VIEW_DESC desc = {DXGI_FORMAT_D32_FLOAT, D3D11_DSV_DIMENSION_TEXTURE2D,
                                                       .Texture2D = {0}};
    ID3D11DepthStencilView *created = NULL;
    REQUIRE(side->methods.CreateDepthStencilView(device, depth_texture, &desc, &created));
    dc_release(created);
}

static void create_unordered_view(const struct side *side)
{
    static const D3D11_UNORDERED_ACCESS_VIEW_DESC desc = {DXGI_FORMAT_R32_UINT, D3D11_UAV_DIMENSION_BUFFER,
                                                          .Buffer = {.NumElements = 256}};
    ID3D11UnorderedAccessView *created = NULL;
    REQUIRE(side->methods.CreateUnorderedAccessView(device, buffer, &desc, &created));
    dc_release(created);
}

static void submit_frame(const struct side *side)
{
    draw_scene(&scene, side->context, target, FRAME_DRAWS);
}

static void render_frame(const struct side *side)
{
    submit_frame(side);
    finish(side->context);
}

/* A batch is short enough to fit between two interruptions, and long enough for the clock. */
static const struct workload {
    const char *name;
    void (*run)(const struct side *side);
    unsigned batch;
    unsigned rounds;
    double max_nanoseconds; /* The target is one of these two, or neither. */
    double max_percent;
} workloads[] = {
    {"make a call that no rule checks", ask_context_type, 5000, 500, 5, 0},
    {"set a viewport", set_viewport, 5000, 500, 0, 0},
    {"create and release a buffer", create_buffer, 10, 1500, MAX_CREATION_NANOSECONDS, 0},
    {"create and release a texture", create_texture, 10, 1500, MAX_CREATION_NANOSECONDS, 0},
    {"create and release an SRV", create_shader_view, 100, 1000, MAX_CREATION_NANOSECONDS, 0},
    {"create and release an RTV", create_target_view, 100, 1000, MAX_CREATION_NANOSECONDS, 0},
    {"create and release a DSV", create_depth_view, 100, 1000, MAX_CREATION_NANOSECONDS, 0},
    {"create and release a UAV", create_unordered_view, 100, 1000, MAX_CREATION_NANOSECONDS, 0},
    {"render a frame of 2,000 draws", render_frame, 1, 300, 0, 3},
    {"only submit that frame", submit_frame, 1, 150, 0, 0},
};

static bool meets_target(const struct workload *workload, const struct side sides[2])
{
    double fastest[2] = {INFINITY, INFINITY};
    for (unsigned turn = 0; turn < 2 * workload->rounds; turn++) {
        const unsigned side = (turn ^ turn >> 1) & 1; /* Off, on, on, off: neither always goes first. */
        const double start = now();
        for (unsigned i = 0; i < workload->batch; i++)
            workload->run(&sides[side]);
        fastest[side] = fmin(fastest[side], (now() - start) / workload->batch);
        finish(sides[0].context);
    }

    const double added = fastest[1] - fastest[0];
    const double percent = 100 * added / fastest[0];
    const bool by_time = workload->max_nanoseconds > 0;
    const double most = by_time ? workload->max_nanoseconds : workload->max_percent;
    const bool met = most == 0 || (by_time ? added : percent) <= most;
    printf("%-30s %12.1f %12.1f %+10.1f %+7.1f%%", workload->name, fastest[0], fastest[1], added, percent);
    if (most > 0)
        printf("   at most %g%s: %s", most, by_time ? " ns" : "%", met ? "met" : "MISSED");
    printf("\n");
    return met;
}

int main(int argc, char **argv)
{
    char path[MAX_PATH] = "d3d11.dll";
    if (argc > 1)
        GetFullPathNameA(argv[1], sizeof(path), path, NULL);
    HMODULE driver = LoadLibraryExA(path, NULL, argc > 1 ? LOAD_WITH_ALTERED_SEARCH_PATH : 0);
    require(driver ? S_OK : HRESULT_FROM_WIN32(GetLastError()), path);
    const PFN_D3D11_CREATE_DEVICE create =
        (PFN_D3D11_CREATE_DEVICE)(void (*)(void))GetProcAddress(driver, "D3D11CreateDevice");

    struct side sides[2];
    REQUIRE(create(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION, &device, NULL,
                   &sides[0].context));
    sides[0].methods = *device->lpVtbl;
    sides[1].context = sides[0].context;
    REQUIRE(d3dconform_attach_d3d11(device, &sides[1].context, NULL) ? S_OK : E_FAIL);
    sides[1].methods = *device->lpVtbl;

    const D3D11_QUERY_DESC event = {D3D11_QUERY_EVENT, 0};
    texture_desc = describe_texture(DXGI_FORMAT_R8G8B8A8_UNORM);
    scene = create_scene(device);
    REQUIRE(ID3D11Device_CreateQuery(device, &event, (void *)&frame_end));
    REQUIRE(ID3D11Device_CreateTexture2D(device, &texture_desc, NULL, (void *)&texture));
    REQUIRE(ID3D11Device_CreateRenderTargetView(device, texture, NULL, &target));
    D3D11_TEXTURE2D_DESC depth_desc = describe_texture(DXGI_FORMAT_R32_TYPELESS);
    depth_desc.BindFlags = D3D11_BIND_DEPTH_STENCIL;
    depth_desc.MiscFlags = 0;
    REQUIRE(ID3D11Device_CreateTexture2D(device, &depth_desc, NULL, (void *)&depth_texture));
    REQUIRE(ID3D11Device_CreateBuffer(device, &buffer_desc, NULL, (void *)&buffer));

    printf("%-30s %12s %12s %10s\n", "nanoseconds to", "layer off", "layer on", "added");
    bool met = true;
    for (size_t i = 0; i < COUNT_OF(workloads); i++)
        met &= meets_target(&workloads[i], sides);
    return met ? 0 : 1;
}
