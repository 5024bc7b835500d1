/*
 * Makes mistakes from public bug reports, each followed by its corrected form, and knows nothing of the
 * layer. It prints what its info queue holds after each, and whether the mistake got the id that Microsoft's
 * debug layer gives it. Its working folder must hold the shaders of cases/shaders.
 */
#include "layer/tests/windows/mistakes.h"

#include "layer/platform/language.h"

#include <stdio.h>

ID3D11Device *device;
static ID3D11DeviceContext *context;

void *new_buffer(D3D11_BUFFER_DESC desc)
{
    ID3D11Buffer *buffer = NULL;
    ID3D11Device_CreateBuffer(device, &desc, NULL, &buffer);
    return buffer;
}

D3D11_TEXTURE2D_DESC one_mip(UINT width, UINT height, DXGI_FORMAT format, UINT bind_flags)
{
    return (D3D11_TEXTURE2D_DESC){width, height, 1, 1, format, {1, 0}, .BindFlags = bind_flags};
}

static const UINT texels[SCENE_SIZE * SCENE_SIZE];
enum {
    ROW_PITCH = SCENE_SIZE * sizeof(*texels)
};

static D3D11_TEXTURE2D_DESC sampled(DXGI_FORMAT format)
{
    return one_mip(SCENE_SIZE, SCENE_SIZE, format, D3D11_BIND_SHADER_RESOURCE);
}

ID3D11Resource *new_texture(D3D11_TEXTURE2D_DESC desc, const D3D11_SUBRESOURCE_DATA *data)
{
    ID3D11Texture2D *texture = NULL;
    ID3D11Device_CreateTexture2D(device, &desc, data, &texture);
    return (ID3D11Resource *)texture;
}

static ID3D11UnorderedAccessView *new_uav(void)
{
    ID3D11Resource *texture =
        new_texture(one_mip(4, 4, DXGI_FORMAT_R32_UINT, D3D11_BIND_UNORDERED_ACCESS), NULL);
    ID3D11UnorderedAccessView *view = NULL;
    REQUIRE(ID3D11Device_CreateUnorderedAccessView(device, texture, NULL, &view));
    return view;
}

struct bytecode read_shader(const char *name)
{
    struct bytecode code;
    FILE *file = fopen(name, "rb");
    require(file ? S_OK : E_FAIL, name);
    code.size = fread(code.words, 1, sizeof(code.words), file);
    fclose(file);
    return code;
}

static void sixteen_uav_slots(bool is_wrong)
{
    ID3D11UnorderedAccessView *views[16] = {new_uav()};
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, is_wrong ? 16 : 8, views, NULL);
}

static void one_uav_in_two_slots(bool is_wrong)
{
    ID3D11UnorderedAccessView *views[2] = {new_uav()};
    views[1] = is_wrong ? views[0] : new_uav();
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, 2, views, NULL);
}

static ID3D11Resource *new_texture_for(UINT output_flag)
{
    return new_texture(one_mip(4, 4, DXGI_FORMAT_R32_FLOAT, D3D11_BIND_SHADER_RESOURCE | output_flag), NULL);
}

static void draw_to_bound_texture(bool in_vertex_shader, UINT slot, bool unbinds)
{
    ID3D11Resource *texture = new_texture_for(D3D11_BIND_RENDER_TARGET);
    ID3D11ShaderResourceView *inputs[2] = {NULL};
    ID3D11RenderTargetView *target = NULL;
    REQUIRE(ID3D11Device_CreateShaderResourceView(device, texture, NULL, &inputs[0]));
    REQUIRE(ID3D11Device_CreateRenderTargetView(device, texture, NULL, &target));
    for (int i = 0; i <= unbinds; i++) {
        if (in_vertex_shader)
            ID3D11DeviceContext_VSSetShaderResources(context, slot, 1, &inputs[i]);
        else
            ID3D11DeviceContext_PSSetShaderResources(context, slot, 1, &inputs[i]);
    }
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &target, NULL);
}

static void target_still_in_pixel_shader(bool is_wrong)
{
    draw_to_bound_texture(false, 0, !is_wrong);
}

static void target_still_in_vertex_shader(bool is_wrong)
{
    draw_to_bound_texture(true, 2, !is_wrong);
}

static void compute_result_still_in_its_uav(bool is_wrong)
{
    ID3D11Resource *texture = new_texture_for(D3D11_BIND_UNORDERED_ACCESS);
    ID3D11ShaderResourceView *input = NULL;
    ID3D11UnorderedAccessView *output = NULL, *nothing = NULL;
    REQUIRE(ID3D11Device_CreateShaderResourceView(device, texture, NULL, &input));
    REQUIRE(ID3D11Device_CreateUnorderedAccessView(device, texture, NULL, &output));
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, 1, &output, NULL);
    if (!is_wrong)
        ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, 1, &nothing, NULL);
    ID3D11DeviceContext_PSSetShaderResources(context, 17, 1, &input);
}

static void bind_targets(UINT width, UINT height, UINT depth_width, UINT depth_height)
{
    ID3D11Resource *color =
        new_texture(one_mip(width, height, DXGI_FORMAT_R8G8B8A8_UNORM, D3D11_BIND_RENDER_TARGET), NULL);
    ID3D11Resource *depth = new_texture(
        one_mip(depth_width, depth_height, DXGI_FORMAT_D32_FLOAT, D3D11_BIND_DEPTH_STENCIL), NULL);
    ID3D11RenderTargetView *color_view = NULL;
    ID3D11DepthStencilView *depth_view = NULL;
    REQUIRE(ID3D11Device_CreateRenderTargetView(device, color, NULL, &color_view));
    REQUIRE(ID3D11Device_CreateDepthStencilView(device, depth, NULL, &depth_view));
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &color_view, depth_view);
}

static void smaller_depth_buffer(bool is_wrong)
{
    bind_targets(1024, 676, 1024, is_wrong ? 576 : 676);
}

static void larger_depth_buffer(bool is_wrong)
{
    bind_targets(200, 200, is_wrong ? 1920 : 200, is_wrong ? 1080 : 200);
}

static void far_plane_as_max_depth(bool is_wrong)
{
    const D3D11_VIEWPORT viewport = {0, 0, SCENE_SIZE, SCENE_SIZE, 0, is_wrong ? 1000 : 1};
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
}

static void index_buffer_without_its_flag(bool is_wrong)
{
    const D3D11_BUFFER_DESC desc = {12, .BindFlags =
                                            is_wrong ? D3D11_BIND_SHADER_RESOURCE : D3D11_BIND_INDEX_BUFFER};
    ID3D11DeviceContext_IASetIndexBuffer(context, new_buffer(desc), DXGI_FORMAT_R16_UINT, 0);
}

static void empty_vertex_buffer(bool is_wrong)
{
    new_buffer((D3D11_BUFFER_DESC){is_wrong ? 0 : 1, .BindFlags = D3D11_BIND_VERTEX_BUFFER});
}

static void constant_buffer_of_65535_bytes(bool is_wrong)
{
    new_buffer((D3D11_BUFFER_DESC){is_wrong ? 65535 : 65536, .BindFlags = D3D11_BIND_CONSTANT_BUFFER});
}

static void constant_buffer_of_8_bytes(bool is_wrong)
{
    new_buffer((D3D11_BUFFER_DESC){is_wrong ? 8 : 16, .BindFlags = D3D11_BIND_CONSTANT_BUFFER});
}

static void structured_indirect_arguments(bool is_wrong)
{
    const UINT structured = is_wrong ? D3D11_RESOURCE_MISC_BUFFER_STRUCTURED : 0;
    new_buffer((D3D11_BUFFER_DESC){16, .BindFlags = D3D11_BIND_UNORDERED_ACCESS,
                                   .MiscFlags = D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS | structured,
                                   .StructureByteStride = is_wrong ? 4 : 0});
}

static void dynamic_unordered_access_buffer(bool is_wrong)
{
    const UINT unordered = is_wrong ? D3D11_BIND_UNORDERED_ACCESS : 0;
    new_buffer((D3D11_BUFFER_DESC){16, D3D11_USAGE_DYNAMIC, D3D11_BIND_SHADER_RESOURCE | unordered,
                                   .CPUAccessFlags = D3D11_CPU_ACCESS_WRITE});
}

static void default_texture_with_cpu_access(bool is_wrong)
{
    D3D11_TEXTURE2D_DESC desc = sampled(DXGI_FORMAT_R8G8B8A8_UNORM);
    desc.Usage = is_wrong ? D3D11_USAGE_DEFAULT : D3D11_USAGE_DYNAMIC;
    desc.CPUAccessFlags = D3D11_CPU_ACCESS_WRITE;
    new_texture(desc, NULL);
}

static void initial_data_without_pitch(bool is_wrong)
{
    new_texture(sampled(DXGI_FORMAT_R8G8B8A8_UNORM),
                &(D3D11_SUBRESOURCE_DATA){texels, is_wrong ? 0 : ROW_PITCH, 0});
}

static void default_view_of_typeless_depth(bool is_wrong)
{
    ID3D11Resource *texture =
        new_texture(one_mip(4, 4, DXGI_FORMAT_R32_TYPELESS, D3D11_BIND_DEPTH_STENCIL), NULL);
    const D3D11_DEPTH_STENCIL_VIEW_DESC desc = {DXGI_FORMAT_D32_FLOAT,
                                                .ViewDimension = D3D11_DSV_DIMENSION_TEXTURE2D};
    ID3D11DepthStencilView *view = NULL;
    ID3D11Device_CreateDepthStencilView(device, texture, is_wrong ? NULL : &desc, &view);
}

static void srgb_view_of_unorm_target(bool is_wrong)
{
    D3D11_TEXTURE2D_DESC texture =
        one_mip(4, 4, is_wrong ? DXGI_FORMAT_R8G8B8A8_UNORM : DXGI_FORMAT_R8G8B8A8_TYPELESS,
                D3D11_BIND_RENDER_TARGET);
    texture.SampleDesc.Count = 4;
    const D3D11_RENDER_TARGET_VIEW_DESC desc = {DXGI_FORMAT_R8G8B8A8_UNORM_SRGB,
                                                .ViewDimension = D3D11_RTV_DIMENSION_TEXTURE2DMS};
    ID3D11RenderTargetView *view = NULL;
    ID3D11Device_CreateRenderTargetView(device, new_texture(texture, NULL), &desc, &view);
}

static void formatless_view_of_plain_buffer(bool is_wrong)
{
    ID3D11Resource *buffer = new_buffer((D3D11_BUFFER_DESC){12, .BindFlags = D3D11_BIND_UNORDERED_ACCESS});
    const D3D11_UNORDERED_ACCESS_VIEW_DESC desc = {is_wrong ? DXGI_FORMAT_UNKNOWN : DXGI_FORMAT_R32_UINT,
                                                   D3D11_UAV_DIMENSION_BUFFER, .Buffer.NumElements = 3};
    ID3D11UnorderedAccessView *view = NULL;
    ID3D11Device_CreateUnorderedAccessView(device, buffer, &desc, &view);
}

/* A layout for a shader that reads POSITION and COLOR as floats. */
static void create_layout(UINT count, DXGI_FORMAT color_format, UINT second_texcoord)
{
    const D3D11_INPUT_ELEMENT_DESC elements[] = {
        {"POSITION", 0, .Format = DXGI_FORMAT_R32G32_FLOAT},
        {"COLOR", 0, color_format, .AlignedByteOffset = 8},
        {"TEXCOORD", 0, DXGI_FORMAT_R32G32_FLOAT, .AlignedByteOffset = 16},
        {"TEXCOORD", second_texcoord, DXGI_FORMAT_R32G32_FLOAT, .AlignedByteOffset = 24},
    };
    const struct bytecode code = read_shader("colored.vs_4_0.dxbc");
    ID3D11InputLayout *layout = NULL;
    ID3D11Device_CreateInputLayout(device, elements, count, code.words, code.size, &layout);
}

static void layout_without_color(bool is_wrong)
{
    create_layout(is_wrong ? 1 : 2, DXGI_FORMAT_R32G32_FLOAT, 1);
}

static void layout_with_texcoord_twice(bool is_wrong)
{
    create_layout(4, DXGI_FORMAT_R32G32_FLOAT, is_wrong ? 0 : 1);
}

static void integers_for_a_float_input(bool is_wrong)
{
    create_layout(2, is_wrong ? DXGI_FORMAT_R32G32_UINT : DXGI_FORMAT_R32G32_FLOAT, 1);
}

static void shader_model_5_1(bool is_wrong)
{
    const struct bytecode code = read_shader(is_wrong ? "white.ps_5_1.dxbc" : "white.ps_5_0.dxbc");
    ID3D11PixelShader *shader = NULL;
    ID3D11Device_CreatePixelShader(device, code.words, code.size, NULL, &shader);
}

static void copy_corner(D3D11_TEXTURE2D_DESC source)
{
    const D3D11_BOX box = {0, 0, 0, 32, 32, 1};
    ID3D11Resource *destination = new_texture(sampled(DXGI_FORMAT_R8G8B8A8_UNORM), NULL);
    ID3D11DeviceContext_CopySubresourceRegion(context, destination, 0, 0, 0, 0, new_texture(source, NULL), 0,
                                              &box);
}

static void copy_from_bgra_to_rgba(bool is_wrong)
{
    copy_corner(sampled(is_wrong ? DXGI_FORMAT_B8G8R8A8_UNORM : DXGI_FORMAT_R8G8B8A8_UNORM));
}

static void copy_from_minimised_window(bool is_wrong)
{
    const UINT side = is_wrong ? 1 : 32;
    copy_corner(one_mip(side, side, DXGI_FORMAT_R8G8B8A8_UNORM, D3D11_BIND_RENDER_TARGET));
}

static void update_of_immutable_texture(bool is_wrong)
{
    D3D11_TEXTURE2D_DESC desc = sampled(DXGI_FORMAT_R8G8B8A8_UNORM);
    desc.Usage = is_wrong ? D3D11_USAGE_IMMUTABLE : D3D11_USAGE_DEFAULT;
    ID3D11Resource *texture = new_texture(desc, &(D3D11_SUBRESOURCE_DATA){texels, ROW_PITCH, 0});
    ID3D11DeviceContext_UpdateSubresource(context, texture, 0, NULL, texels, ROW_PITCH, 0);
}

static void map_and_unmap(ID3D11Resource *resource, D3D11_MAP type)
{
    D3D11_MAPPED_SUBRESOURCE mapped;
    if (SUCCEEDED(ID3D11DeviceContext_Map(context, resource, 0, type, 0, &mapped)))
        ID3D11DeviceContext_Unmap(context, resource, 0);
}

static void plain_write_to_dynamic_texture(bool is_wrong)
{
    D3D11_TEXTURE2D_DESC desc = sampled(DXGI_FORMAT_R8G8B8A8_UNORM);
    desc.Usage = D3D11_USAGE_DYNAMIC;
    desc.CPUAccessFlags = D3D11_CPU_ACCESS_WRITE;
    map_and_unmap(new_texture(desc, NULL), is_wrong ? D3D11_MAP_WRITE : D3D11_MAP_WRITE_DISCARD);
}

static void discard_of_staging_buffer(bool is_wrong)
{
    const D3D11_BUFFER_DESC desc = {16, D3D11_USAGE_STAGING, .CPUAccessFlags = D3D11_CPU_ACCESS_WRITE};
    map_and_unmap(new_buffer(desc), is_wrong ? D3D11_MAP_WRITE_DISCARD : D3D11_MAP_WRITE);
}

static void resolve_onto_itself(bool is_wrong)
{
    D3D11_TEXTURE2D_DESC desc = one_mip(4, 4, DXGI_FORMAT_R8G8B8A8_UNORM, D3D11_BIND_RENDER_TARGET);
    ID3D11Resource *destination = new_texture(desc, NULL);
    desc.SampleDesc.Count = 4;
    ID3D11Resource *source = is_wrong ? destination : new_texture(desc, NULL);
    ID3D11DeviceContext_ResolveSubresource(context, destination, 0, source, 0, desc.Format);
}

/* clang-format off */
#define MISTAKE(function, ID) {#function, function, D3D11_MESSAGE_ID_##ID}
/* clang-format on */

static const struct mistake {
    const char *name;
    void (*make)(bool is_wrong);
    D3D11_MESSAGE_ID id;
} mistakes[] = {
    MISTAKE(sixteen_uav_slots, DEVICE_CSSETUNORDEREDACCESSVIEWS_TOOMANYVIEWS),
    MISTAKE(one_uav_in_two_slots, DEVICE_CSSETUNORDEREDACCESSVIEWS_INVALIDVIEW),
    MISTAKE(target_still_in_pixel_shader, DEVICE_OMSETRENDERTARGETS_HAZARD),
    MISTAKE(target_still_in_vertex_shader, DEVICE_OMSETRENDERTARGETS_HAZARD),
    MISTAKE(compute_result_still_in_its_uav, DEVICE_PSSETSHADERRESOURCES_HAZARD),
    MISTAKE(smaller_depth_buffer, OMSETRENDERTARGETS_INVALIDVIEW),
    MISTAKE(larger_depth_buffer, OMSETRENDERTARGETS_INVALIDVIEW),
    MISTAKE(far_plane_as_max_depth, DEVICE_RSSETVIEWPORTS_INVALIDVIEWPORT),
    MISTAKE(index_buffer_without_its_flag, IASETINDEXBUFFER_INVALIDBUFFER),
    MISTAKE(no_target_after_mode_change, DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET),
    MISTAKE(depth_pass_with_color_shader, DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET),
    MISTAKE(second_target_missing, DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET),
    MISTAKE(no_vertex_shader, DEVICE_DRAW_VERTEX_SHADER_NOT_SET),
    MISTAKE(no_viewport, DEVICE_DRAW_VIEWPORT_NOT_SET),
    MISTAKE(no_input_layout, DEVICE_DRAW_INPUTLAYOUT_NOT_SET),
    MISTAKE(six_of_three_vertices, DEVICE_DRAW_VERTEX_BUFFER_TOO_SMALL),
    MISTAKE(six_of_three_indices, DEVICE_DRAW_INDEX_BUFFER_TOO_SMALL),
    MISTAKE(semantic_that_is_not_provided, DEVICE_SHADER_LINKAGE_SEMANTICNAME_NOT_FOUND),
    MISTAKE(inputs_in_other_registers, DEVICE_SHADER_LINKAGE_REGISTERINDEX),
    MISTAKE(no_sampler, DEVICE_DRAW_SAMPLER_NOT_SET),
    MISTAKE(no_sampler_or_texture, DEVICE_DRAW_SHADERRESOURCEVIEW_NOT_SET),
    MISTAKE(short_constant_buffer, DEVICE_DRAW_CONSTANT_BUFFER_TOO_SMALL),
    MISTAKE(multisampled_view_for_texture2d, DEVICE_DRAW_VIEW_DIMENSION_MISMATCH),
    MISTAKE(comparison_sampler_for_sample, DEVICE_DRAW_SAMPLER_MISMATCH),
    MISTAKE(stale_texture_for_structured_buffer, DEVICE_DRAW_VIEW_DIMENSION_MISMATCH),
    MISTAKE(unorm_uav_declared_as_float, DEVICE_UNORDEREDACCESSVIEW_RETURN_TYPE_MISMATCH),
    MISTAKE(empty_vertex_buffer, CREATEBUFFER_INVALIDDIMENSIONS),
    MISTAKE(constant_buffer_of_65535_bytes, CREATEBUFFER_INVALIDDIMENSIONS),
    MISTAKE(constant_buffer_of_8_bytes, CREATEBUFFER_INVALIDDIMENSIONS),
    MISTAKE(structured_indirect_arguments, CREATEBUFFER_INVALIDMISCFLAGS),
    MISTAKE(dynamic_unordered_access_buffer, CREATEBUFFER_INVALIDBINDFLAGS),
    MISTAKE(default_texture_with_cpu_access, CREATETEXTURE2D_INVALIDCPUACCESSFLAGS),
    MISTAKE(initial_data_without_pitch, CREATETEXTURE2D_INVALIDINITIALDATA),
    MISTAKE(default_view_of_typeless_depth, CREATEDEPTHSTENCILVIEW_INVALIDDESC),
    MISTAKE(srgb_view_of_unorm_target, CREATERENDERTARGETVIEW_INVALIDFORMAT),
    MISTAKE(formatless_view_of_plain_buffer, CREATEUNORDEREDACCESSVIEW_INVALIDFORMAT),
    MISTAKE(layout_without_color, CREATEINPUTLAYOUT_MISSINGELEMENT),
    MISTAKE(layout_with_texcoord_twice, CREATEINPUTLAYOUT_DUPLICATESEMANTIC),
    MISTAKE(integers_for_a_float_input, CREATEINPUTLAYOUT_TYPE_MISMATCH),
    MISTAKE(shader_model_5_1, CREATEPIXELSHADER_INVALIDSHADERTYPE),
    MISTAKE(copy_from_bgra_to_rgba, COPYSUBRESOURCEREGION_INVALIDSOURCE),
    MISTAKE(copy_from_minimised_window, COPYSUBRESOURCEREGION_INVALIDSOURCEBOX),
    MISTAKE(update_of_immutable_texture, UPDATESUBRESOURCE_INVALIDDESTINATIONSTATE),
    MISTAKE(plain_write_to_dynamic_texture, RESOURCE_MAP_INVALIDMAPTYPE),
    MISTAKE(discard_of_staging_buffer, RESOURCE_MAP_INVALIDMAPTYPE),
    MISTAKE(resolve_onto_itself, DEVICE_RESOLVESUBRESOURCE_SOURCE_INVALID),
};

static UINT64 count_messages(ID3D11InfoQueue *queue, D3D11_MESSAGE_ID id)
{
    D3D11_INFO_QUEUE_FILTER filter = {.AllowList = {.NumIDs = 1, .pIDList = &id}};
    REQUIRE(ID3D11InfoQueue_PushRetrievalFilter(queue, &filter));
    const UINT64 count = ID3D11InfoQueue_GetNumStoredMessagesAllowedByRetrievalFilter(queue);
    ID3D11InfoQueue_PopRetrievalFilter(queue);
    return count;
}

int main(void)
{
    const D3D_FEATURE_LEVEL feature_level = D3D_FEATURE_LEVEL_11_0;
    ID3D11InfoQueue *queue = NULL;
    REQUIRE(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, D3D11_CREATE_DEVICE_DEBUG, &feature_level,
                              1, D3D11_SDK_VERSION, &device, NULL, &context));
    REQUIRE(ID3D11Device_QueryInterface(device, &IID_ID3D11InfoQueue, (void **)&queue));

    for (const struct mistake *mistake = mistakes; mistake < mistakes + COUNT_OF(mistakes); mistake++) {
        mistake->make(true);
        printf("%s %s:", count_messages(queue, mistake->id) ? "reported" : "missed", mistake->name);
        print_messages(device);
        ID3D11DeviceContext_ClearState(context);

        mistake->make(false);
        printf("\n%s %s, corrected:", ID3D11InfoQueue_GetNumStoredMessages(queue) ? "accused" : "silent",
               mistake->name);
        print_messages(device);
        printf("\n");
        fflush(stdout);
        ID3D11DeviceContext_ClearState(context);
    }
    /* Wine can crash if the process ends while wined3d's thread is still at work. */
    wait_for_context(context);
    /* DXVK may still be compiling a pipeline, and an ordinary exit would destroy LLVM's globals under it. */
    TerminateProcess(GetCurrentProcess(), 0);
    return 0;
}
