/*
 * What the layer adds to creating objects and to a whole frame. draw_benchmark.c measures single draws.
 *
 * Usage: layer_benchmark.exe [D3D11.DLL]. The exit status is 1 if a target is missed.
 */
#include "layer/platform/language.h"
#include "layer/tests/windows/scene.h"
#include "layer/tests/windows/timing.h"

enum {
    FRAME_DRAWS = 2000,
    MAX_CREATION_NANOSECONDS = 150
};

static ID3D11Device *device;
static struct scene scene;
static D3D11_TEXTURE2D_DESC texture_desc;
static ID3D11Resource *texture, *depth_texture, *buffer;
static ID3D11RenderTargetView *target;

enum object_class {
    BUFFERS,
    TEXTURES,
    SHADER_VIEWS,
    TARGET_VIEWS,
    DEPTH_VIEWS,
    UNORDERED_VIEWS,
    CLASS_COUNT
};

/* As a program does while it loads. They then last until the process ends. */
static bool keeps_objects;

/* The layer hooks Release too, so the side that is "off" keeps the method that each class had at first. */
static void release(const struct side *side, enum object_class object_class, void *object)
{
    if (keeps_objects)
        return;
    static IUnknownVtbl driver_methods[CLASS_COUNT];
    IUnknown *unknown = object;
    if (!driver_methods[object_class].Release)
        driver_methods[object_class] = *unknown->lpVtbl;
    (side->has_layer ? unknown->lpVtbl : &driver_methods[object_class])->Release(unknown);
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
    release(side, TEXTURES, created);
}

static const D3D11_BUFFER_DESC buffer_desc = {1024, .BindFlags = D3D11_BIND_UNORDERED_ACCESS};

static void create_buffer(const struct side *side)
{
    ID3D11Buffer *created = NULL;
    REQUIRE(side->methods.CreateBuffer(device, &buffer_desc, NULL, &created));
    release(side, BUFFERS, created);
}

static void create_shader_view(const struct side *side)
{
    static const D3D11_SHADER_RESOURCE_VIEW_DESC desc = {DXGI_FORMAT_R8G8B8A8_UNORM,
                                                         D3D11_SRV_DIMENSION_TEXTURE2D, .Texture2D = {0, 7}};
    ID3D11ShaderResourceView *created = NULL;
    REQUIRE(side->methods.CreateShaderResourceView(device, texture, &desc, &created));
    release(side, SHADER_VIEWS, created);
}

static void create_target_view(const struct side *side)
{
    static const D3D11_RENDER_TARGET_VIEW_DESC desc = {DXGI_FORMAT_R8G8B8A8_UNORM,
                                                       D3D11_RTV_DIMENSION_TEXTURE2D, .Texture2D = {0}};
    ID3D11RenderTargetView *created = NULL;
    REQUIRE(side->methods.CreateRenderTargetView(device, texture, &desc, &created));
    release(side, TARGET_VIEWS, created);
}

static void create_depth_view(const struct side *side)
{
    static const D3D11_DEPTH_STENCIL_VIEW_DESC desc = {DXGI_FORMAT_D32_FLOAT, D3D11_DSV_DIMENSION_TEXTURE2D,
                                                       .Texture2D = {0}};
    ID3D11DepthStencilView *created = NULL;
    REQUIRE(side->methods.CreateDepthStencilView(device, depth_texture, &desc, &created));
    release(side, DEPTH_VIEWS, created);
}

static void create_unordered_view(const struct side *side)
{
    static const D3D11_UNORDERED_ACCESS_VIEW_DESC desc = {DXGI_FORMAT_R32_UINT, D3D11_UAV_DIMENSION_BUFFER,
                                                          .Buffer = {.NumElements = 256}};
    ID3D11UnorderedAccessView *created = NULL;
    REQUIRE(side->methods.CreateUnorderedAccessView(device, buffer, &desc, &created));
    release(side, UNORDERED_VIEWS, created);
}

static void create_and_bind_shader_view(const struct side *side)
{
    ID3D11ShaderResourceView *created = NULL;
    REQUIRE(side->methods.CreateShaderResourceView(device, texture, NULL, &created));
    ID3D11DeviceContext_CSSetShaderResources(side->context, 0, 1, &created);
    release(side, SHADER_VIEWS, created);
}

static void submit_frame(const struct side *side)
{
    draw_scene(&scene, side->context, target, FRAME_DRAWS);
}

static void render_frame(const struct side *side)
{
    submit_frame(side);
    wait_for_context(side->context);
}

static const struct workload workloads[] = {
    {"make a call that no rule checks", ask_context_type, 5000, 500, 5, 0},
    {"set a viewport", set_viewport, 5000, 500, 0, 0},
    {"create and release a buffer", create_buffer, 100, 2000, MAX_CREATION_NANOSECONDS, 0},
    {"create and release a texture", create_texture, 100, 2000, MAX_CREATION_NANOSECONDS, 0},
    {"create and release an SRV", create_shader_view, 100, 4000, MAX_CREATION_NANOSECONDS, 0},
    {"create and release an RTV", create_target_view, 100, 4000, MAX_CREATION_NANOSECONDS, 0},
    {"create and release a DSV", create_depth_view, 100, 4000, MAX_CREATION_NANOSECONDS, 0},
    {"create and release a UAV", create_unordered_view, 100, 4000, MAX_CREATION_NANOSECONDS, 0},
    {"create, bind and release an SRV", create_and_bind_shader_view, 100, 1000, 0, 0},
    {"render a frame of 2,000 draws", render_frame, 1, 300, 0, 3},
    {"only submit that frame", submit_frame, 1, 150, 0, 0},
};

/* These have no target, since most of their cost is the first touch of the pages that the records take up. */
static const struct workload loading_workloads[] = {
    {"create and keep a buffer", create_buffer, 32, 200, 0, 0},
    {"create and keep a texture", create_texture, 32, 100, 0, 0},
    {"create and keep an SRV", create_shader_view, 32, 400, 0, 0},
};

static void create_resources(const struct side *side)
{
    D3D11_TEXTURE2D_DESC depth_desc = describe_texture(DXGI_FORMAT_R32_TYPELESS);
    depth_desc.BindFlags = D3D11_BIND_DEPTH_STENCIL;
    depth_desc.MiscFlags = 0;
    REQUIRE(side->methods.CreateTexture2D(device, &texture_desc, NULL, (void *)&texture));
    REQUIRE(side->methods.CreateTexture2D(device, &depth_desc, NULL, (void *)&depth_texture));
    REQUIRE(side->methods.CreateBuffer(device, &buffer_desc, NULL, (void *)&buffer));
}

/* Before the layer has seen any object, and so has hooked its class. */
static void learn_driver_methods(const struct side *off)
{
    create_resources(off);
    create_shader_view(off);
    create_target_view(off);
    create_depth_view(off);
    create_unordered_view(off);
    release(off, TEXTURES, texture);
    release(off, TEXTURES, depth_texture);
    release(off, BUFFERS, buffer);
}

int main(int argc, char **argv)
{
    struct side sides[2];
    device =
        create_timed_device(argc > 1 ? argv[1] : NULL, &(struct d3dconform_options){.quiet = true}, sides);
    texture_desc = describe_texture(DXGI_FORMAT_R8G8B8A8_UNORM);
    learn_driver_methods(&sides[0]);
    create_resources(&sides[1]);
    scene = create_scene(device);
    ID3D11Texture2D *drawn = NULL;
    REQUIRE(ID3D11Device_CreateTexture2D(device, &texture_desc, NULL, &drawn));
    REQUIRE(ID3D11Device_CreateRenderTargetView(device, (ID3D11Resource *)drawn, NULL, &target));

    print_heading();
    bool met = true;
    for (size_t i = 0; i < COUNT_OF(workloads); i++)
        met &= meets_target(&workloads[i], sides, wait_for_context);
    keeps_objects = true;
    for (size_t i = 0; i < COUNT_OF(loading_workloads); i++)
        met &= meets_target(&loading_workloads[i], sides, wait_for_context);
    return met ? 0 : 1;
}
