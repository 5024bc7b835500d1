/*
 * What the layer adds to a draw, with every check on. DXVK's worker thread would disturb the thread that
 * submits, so the process stays on one core and lets the driver catch up between short batches.
 *
 * Usage: draw_benchmark.exe [D3D11.DLL]. The exit status is 1 if a target is missed.
 */
#include "layer/platform/language.h"
#include "layer/tests/windows/scene.h"
#include "layer/tests/windows/timing.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    BATCH = 256,
    ROUNDS = 500,
    FEW_MATERIALS = 64, /* The draws take turns with this many views and vertex buffers. */
    MANY_MATERIALS = 4096,
    FEW_OBJECTS = 1000,
    MANY_OBJECTS = 100000,
    MAX_PERCENT = 50,
    MAX_UNCHANGED_NANOSECONDS = 10
};

enum mistake {
    NO_MISTAKE,
    NO_SAMPLER,     /* Each draw finds it. */
    TARGET_AS_INPUT /* Each draw also binds a view of the render target. */
};

static struct {
    struct scene scene;
    ID3D11PixelShader *shader;
    ID3D11SamplerState *sampler;
    ID3D11Buffer *constants, *indices;
    ID3D11Resource *texture, *target_texture;
    ID3D11RenderTargetView *target;
    ID3D11ShaderResourceView *target_as_input;
    /* Half of the objects are views, and half are buffers. */
    ID3D11ShaderResourceView *views[MANY_OBJECTS / 2];
    ID3D11Buffer *vertices[MANY_OBJECTS / 2];
} objects;

static struct material {
    ID3D11ShaderResourceView *view;
    ID3D11Buffer *vertices;
} materials[MANY_MATERIALS];
static unsigned material_count; /* A power of two. */

static void draw_again(const struct side *side)
{
    ID3D11DeviceContext_DrawIndexed(side->context, 3, 0, 0);
}

static void change_and_draw(const struct side *side)
{
    static const float shift[4] = {0};
    static const UINT stride = 2 * sizeof(float), offset = 0;
    static unsigned number;
    const struct material *material = &materials[number++ & (material_count - 1)];
    ID3D11DeviceContext *context = side->context;
    ID3D11Resource *constants = (ID3D11Resource *)objects.constants;
    D3D11_MAPPED_SUBRESOURCE mapped;
    ID3D11DeviceContext_Map(context, constants, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped);
    memcpy(mapped.pData, shift, sizeof(shift));
    ID3D11DeviceContext_Unmap(context, constants, 0);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &material->view);
    ID3D11DeviceContext_IASetVertexBuffers(context, 0, 1, &material->vertices, &stride, &offset);
    ID3D11DeviceContext_DrawIndexed(context, 3, 0, 0);
}

static void draw_with_hazard(const struct side *side)
{
    ID3D11DeviceContext_PSSetShaderResources(side->context, 1, 1, &objects.target_as_input);
    change_and_draw(side);
}

static void create_shared_objects(ID3D11Device *device)
{
    objects.scene = create_scene(device);
    ID3DBlob *code = compile_shader("Texture2D image; SamplerState filter;"
                                    "float4 main(float4 place : SV_Position) : SV_Target"
                                    "{ return image.Sample(filter, place.xy); }",
                                    "ps_4_0");
    REQUIRE(ID3D11Device_CreatePixelShader(device, ID3D10Blob_GetBufferPointer(code),
                                           ID3D10Blob_GetBufferSize(code), NULL, &objects.shader));
    dc_release(code);

    const D3D11_TEXTURE_ADDRESS_MODE wrap = D3D11_TEXTURE_ADDRESS_WRAP;
    const D3D11_SAMPLER_DESC sampler = {
        .AddressU = wrap, wrap, wrap, .ComparisonFunc = D3D11_COMPARISON_NEVER};
    const D3D11_BUFFER_DESC constants = {16, D3D11_USAGE_DYNAMIC, D3D11_BIND_CONSTANT_BUFFER,
                                         .CPUAccessFlags = D3D11_CPU_ACCESS_WRITE};
    const UINT indices[3] = {0};
    const D3D11_BUFFER_DESC index_desc = {sizeof(indices), .BindFlags = D3D11_BIND_INDEX_BUFFER};
    const D3D11_TEXTURE2D_DESC texture = describe_texture(DXGI_FORMAT_R8G8B8A8_UNORM);
    REQUIRE(ID3D11Device_CreateSamplerState(device, &sampler, &objects.sampler));
    REQUIRE(ID3D11Device_CreateBuffer(device, &constants, NULL, &objects.constants));
    REQUIRE(ID3D11Device_CreateBuffer(device, &index_desc, &(D3D11_SUBRESOURCE_DATA){.pSysMem = indices},
                                      &objects.indices));
    REQUIRE(ID3D11Device_CreateTexture2D(device, &texture, NULL, (void *)&objects.texture));
    REQUIRE(ID3D11Device_CreateTexture2D(device, &texture, NULL, (void *)&objects.target_texture));
    REQUIRE(ID3D11Device_CreateRenderTargetView(device, objects.target_texture, NULL, &objects.target));
    REQUIRE(ID3D11Device_CreateShaderResourceView(device, objects.target_texture, NULL,
                                                  &objects.target_as_input));
}

/* The materials are spread evenly over all the objects. */
static void create_materials(ID3D11Device *device, unsigned object_count)
{
    const D3D11_BUFFER_DESC desc = {6 * sizeof(float), .BindFlags = D3D11_BIND_VERTEX_BUFFER};
    for (unsigned i = 0; i < object_count / 2; i++) {
        REQUIRE(ID3D11Device_CreateShaderResourceView(device, objects.texture, NULL, &objects.views[i]));
        REQUIRE(ID3D11Device_CreateBuffer(device, &desc, NULL, &objects.vertices[i]));
    }
    for (unsigned i = 0; i < material_count; i++) {
        const unsigned index = i * (object_count / 2 / material_count);
        materials[i] = (struct material){objects.views[index], objects.vertices[index]};
    }
}

static void release_objects(unsigned object_count)
{
    for (unsigned i = 0; i < object_count / 2; i++) {
        dc_release(objects.views[i]);
        dc_release(objects.vertices[i]);
    }
    void *const others[] = {objects.shader,  objects.sampler,        objects.constants,
                            objects.indices, objects.texture,        objects.target_texture,
                            objects.target,  objects.target_as_input};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        dc_release(others[i]);
    release_scene(&objects.scene);
}

static void bind_pipeline(const struct side *side, enum mistake mistake)
{
    ID3D11DeviceContext *context = side->context;
    draw_scene(&objects.scene, context, objects.target, 0);
    ID3D11DeviceContext_PSSetShader(context, objects.shader, NULL, 0);
    ID3D11DeviceContext_VSSetConstantBuffers(context, 0, 1, &objects.constants);
    ID3D11DeviceContext_IASetIndexBuffer(context, objects.indices, DXGI_FORMAT_R32_UINT, 0);
    if (mistake != NO_SAMPLER)
        ID3D11DeviceContext_PSSetSamplers(context, 0, 1, &objects.sampler);
    /* A few frames, so that the context's cache has its final size. */
    for (unsigned i = 0; i < 4 * material_count; i++)
        change_and_draw(side);
}

static void let_the_driver_catch_up(ID3D11DeviceContext *context)
{
    ID3D11DeviceContext_Flush(context);
    Sleep(1);
    wait_for_context(context);
}

enum queue_use {
    NO_QUEUE,
    DENIES_MISTAKE,
    STORES_MISTAKE
};

/* A mistake may cost twice as much as a valid draw. */
static const struct trial {
    const char *heading;
    const char *mute;
    enum mistake mistake;
    enum queue_use queue_use;
    bool has_many_objects, has_many_materials;
} trials[] = {
    {.heading = "valid, among 1,000 objects"},
    {"valid, among 100,000 objects", .has_many_objects = true},
    {"valid, using 8,192 of those in turn", .has_many_objects = true, .has_many_materials = true},
    {"with a missing sampler, repeated", .mistake = NO_SAMPLER},
    {"with a missing sampler, muted", "draw.*", .mistake = NO_SAMPLER},
    {"with a missing sampler, denied by the info queue", .mistake = NO_SAMPLER, .queue_use = DENIES_MISTAKE},
    {"with a missing sampler, stored in the info queue", .mistake = NO_SAMPLER, .queue_use = STORES_MISTAKE},
    {"with a hazard, repeated", .mistake = TARGET_AS_INPUT},
    {"with a hazard, muted", "hazard.*", .mistake = TARGET_AS_INPUT},
};

static void deny_missing_sampler(ID3D11Device *device)
{
    D3D11_MESSAGE_ID id = D3D11_MESSAGE_ID_DEVICE_DRAW_SAMPLER_NOT_SET;
    D3D11_INFO_QUEUE_FILTER filter = {.DenyList = {.NumIDs = 1, .pIDList = &id}};
    ID3D11InfoQueue *queue = dc_query(device, &IID_ID3D11InfoQueue);
    REQUIRE(ID3D11InfoQueue_PushStorageFilter(queue, &filter));
}

static bool meets_targets(const char *library, const struct trial *trial)
{
    const struct d3dconform_options options = {
        .quiet = true, .mute = trial->mute, .info_queue = trial->queue_use != NO_QUEUE};
    const unsigned object_count = trial->has_many_objects ? MANY_OBJECTS : FEW_OBJECTS;
    material_count = trial->has_many_materials ? MANY_MATERIALS : FEW_MATERIALS;
    struct side sides[2];
    ID3D11Device *device = create_timed_device(library, &options, sides);
    if (trial->queue_use == DENIES_MISTAKE)
        deny_missing_sampler(device);
    create_shared_objects(device);
    create_materials(device, object_count);
    bind_pipeline(&sides[1], trial->mistake);

    /* No target counts the time to fetch records from memory. */
    const double factor = trial->has_many_materials ? 0 : trial->mistake == NO_MISTAKE ? 1 : 2;
    const bool has_hazard = trial->mistake == TARGET_AS_INPUT;
    const struct workload changed = {"  Map, Unmap, bind two objects and draw",
                                     has_hazard ? draw_with_hazard : change_and_draw, BATCH, ROUNDS,
                                     .max_percent = factor * MAX_PERCENT};
    const struct workload unchanged = {"  draw with nothing changed", draw_again, BATCH, ROUNDS,
                                       .max_nanoseconds = factor * MAX_UNCHANGED_NANOSECONDS};
    printf("%s:\n", trial->heading);
    bool met = meets_target(&changed, sides, let_the_driver_catch_up);
    if (!has_hazard)
        met &= meets_target(&unchanged, sides, let_the_driver_catch_up);

    release_objects(object_count);
    dc_release(sides[0].context);
    dc_release(device);
    return met;
}

int main(int argc, char **argv)
{
    DWORD_PTR allowed, all;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    REQUIRE(SetProcessAffinityMask(GetCurrentProcess(), allowed & ~(allowed - 1)) ? S_OK : E_FAIL);

    print_heading();
    bool met = true;
    for (size_t i = 0; i < COUNT_OF(trials); i++)
        met &= meets_targets(argc > 1 ? argv[1] : NULL, &trials[i]);
    return met ? 0 : 1;
}
