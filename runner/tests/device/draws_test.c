/* The layer's checks of draws, where calls reach the built-in device without passing the wrapper. */
#include "d3dconform.h"
#include "layer/d3d11/track.h"
#include "runner/tests/device/fixture.h"

#include <stdio.h>

static char found[1024], last_message[512];

static void note_finding(const struct d3dconform_finding *finding, void *user)
{
    (void)user;
    const size_t used = strlen(found);
    snprintf(found + used, sizeof(found) - used, "%s %s;", finding->rule, finding->parameter);
    snprintf(last_message, sizeof(last_message), "%s|%s", finding->object, finding->message);
}

static void assert_draw_finds(const char *expected)
{
    found[0] = '\0';
    ID3D11DeviceContext_Draw(context, 3, 0);
    ck_assert_str_eq(found, expected);
}

struct bytecode {
    char bytes[4096];
    size_t size;
};

static struct bytecode read_bytecode(const char *path)
{
    struct bytecode code;
    FILE *file = fopen(path, "rb");
    ck_assert_ptr_nonnull(file);
    code.size = fread(code.bytes, 1, sizeof(code.bytes), file);
    fclose(file);
    return code;
}

static ID3D11VertexShader *create_vertex_shader(const char *path)
{
    const struct bytecode code = read_bytecode(path);
    ID3D11VertexShader *shader = NULL;
    ck_assert_int_eq(ID3D11Device_CreateVertexShader(device, code.bytes, code.size, NULL, &shader), S_OK);
    return shader;
}

static void attach(void)
{
    const struct d3dconform_options options = {
        .mode = D3DCONFORM_MODE_ENFORCE, .callback = note_finding, .callback_only = true};
    ck_assert(d3dconform_attach_d3d11(device, &context, &options));
}

static void finish(ID3D11VertexShader *shader)
{
    ID3D11DeviceContext_ClearState(context);
    dc_release(shader);
    close_device();
}

START_TEST(a_mistake_is_reported_on_every_draw_until_any_route_corrects_it)
{
    open_device();
    attach();
    ID3D11DeviceContext *driver = d3dconform_driver_context(context);
    ID3D11VertexShader *shader = create_vertex_shader(SOURCE_DIR "/cases/shaders/generated.vs_4_0.dxbc");
    assert_draw_finds("draw.no-vertex-shader VS.Shader;draw.no-topology IA.Topology;");
    assert_draw_finds("draw.no-vertex-shader VS.Shader;draw.no-topology IA.Topology;");
    ID3D11DeviceContext_VSSetShader(driver, shader, NULL, 0);
    assert_draw_finds("draw.no-topology IA.Topology;");
    ID3D11DeviceContext_IASetPrimitiveTopology(driver, D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    assert_draw_finds("");
    finish(shader);
}
END_TEST

START_TEST(a_shader_from_before_the_layer_was_attached_is_not_accused)
{
    open_device();
    ID3D11VertexShader *shader = create_vertex_shader(SOURCE_DIR "/cases/shaders/position.vs_4_0.dxbc");
    attach();
    ID3D11DeviceContext_VSSetShader(context, shader, NULL, 0);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    assert_draw_finds("");
    finish(shader);
}
END_TEST

START_TEST(a_shader_that_another_route_replaced_and_that_is_gone_is_not_accused)
{
    open_device();
    attach();
    ID3D11VertexShader *old = create_vertex_shader(SOURCE_DIR "/cases/shaders/position.vs_4_0.dxbc");
    ID3D11VertexShader *shader = create_vertex_shader(SOURCE_DIR "/cases/shaders/generated.vs_4_0.dxbc");
    ID3D11DeviceContext_VSSetShader(context, old, NULL, 0);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    assert_draw_finds("draw.no-layout IA.InputLayout;");
    ID3D11DeviceContext_VSSetShader(d3dconform_driver_context(context), shader, NULL, 0);
    dc_release(old);
    assert_draw_finds("");
    finish(shader);
}
END_TEST

static ID3D11RenderTargetView *target;
static ID3D11ShaderResourceView *view_of_target;

static ID3D11Resource *create_texture(void)
{
    const D3D11_TEXTURE2D_DESC desc = {8,
                                       8,
                                       1,
                                       1,
                                       DXGI_FORMAT_R8G8B8A8_UNORM,
                                       {1, 0},
                                       .BindFlags = D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE};
    ID3D11Texture2D *texture = NULL;
    ck_assert_int_eq(ID3D11Device_CreateTexture2D(device, &desc, NULL, &texture), S_OK);
    return (ID3D11Resource *)texture;
}

/* The device has no swap chain, so this does to the records what a flip-model Present does. */
static ID3D11VertexShader *draw_and_present(void)
{
    open_device();
    attach();
    ID3D11VertexShader *shader = create_vertex_shader(SOURCE_DIR "/cases/shaders/cover.vs_4_0.dxbc");
    const struct bytecode code = read_bytecode(SOURCE_DIR "/cases/shaders/white.ps_4_0.dxbc");
    ID3D11PixelShader *pixel_shader = NULL;
    ck_assert_int_eq(ID3D11Device_CreatePixelShader(device, code.bytes, code.size, NULL, &pixel_shader),
                     S_OK);
    ID3D11Resource *texture = create_texture();
    ck_assert_int_eq(ID3D11Device_CreateRenderTargetView(device, texture, NULL, &target), S_OK);
    ck_assert_int_eq(ID3D11Device_CreateShaderResourceView(device, texture, NULL, &view_of_target), S_OK);

    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_VSSetShader(context, shader, NULL, 0);
    ID3D11DeviceContext_RSSetViewports(context, 1, &((const D3D11_VIEWPORT){0, 0, 8, 8, 0, 1}));
    ID3D11DeviceContext_PSSetShader(context, pixel_shader, NULL, 0);
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &target, NULL);
    assert_draw_finds("");
    dc_unbind_presented(&dc_context_from_wrapper((ID3D11DeviceContext4 *)context)->pipeline,
                        dc_find_record(texture)->serial);
    assert_draw_finds("swap-chain.unbound-by-present OM.RenderTargets[0];");
    dc_release(texture);
    dc_release(pixel_shader);
    return shader;
}

static void finish_frame(ID3D11VertexShader *shader)
{
    dc_release(target);
    dc_release(view_of_target);
    finish(shader);
}

START_TEST(a_target_that_present_unbound_causes_no_hazard)
{
    ID3D11VertexShader *shader = draw_and_present();
    found[0] = '\0';
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &view_of_target);
    ck_assert_str_eq(found, "");
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &target, NULL);
    found[0] = '\0';
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &view_of_target);
    ck_assert_str_eq(found, "hazard.input ppShaderResourceViews[0];");
    finish_frame(shader);
}
END_TEST

START_TEST(a_draw_that_reads_a_lost_input_names_its_resource_and_the_output)
{
    ID3D11VertexShader *shader = draw_and_present();
    const struct bytecode code = read_bytecode(SOURCE_DIR "/cases/shaders/load-plus-quarter.ps_4_0.dxbc");
    ID3D11PixelShader *reader = NULL;
    ck_assert_int_eq(ID3D11Device_CreatePixelShader(device, code.bytes, code.size, NULL, &reader), S_OK);
    ID3D11DeviceContext_PSSetShader(context, reader, NULL, 0);
    dc_release(reader);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &view_of_target);
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &target, NULL);
    assert_draw_finds("hazard.lost-input PS.ShaderResources[0];");
    assert_contains(last_message, "when the Texture2D 8x8 R8G8B8A8_UNORM became render target 0");
    set_name(view_of_target, "mirror");
    assert_draw_finds("hazard.lost-input PS.ShaderResources[0];");
    assert_contains(last_message, "when \"mirror\" became");
    dc_release(view_of_target);
    view_of_target = NULL;
    assert_draw_finds("hazard.lost-input PS.ShaderResources[0];");
    assert_contains(last_message, "when its resource became");
    finish_frame(shader);
}
END_TEST

START_TEST(the_buffer_of_an_indirect_draw_is_not_blamed_for_the_pipeline)
{
    open_device();
    attach();
    const D3D11_BUFFER_DESC desc = {32, .MiscFlags = D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS};
    ID3D11Buffer *arguments = NULL;
    ck_assert_int_eq(ID3D11Device_CreateBuffer(device, &desc, NULL, &arguments), S_OK);
    set_name(arguments, "counts");
    ID3D11DeviceContext_DrawIndexedInstancedIndirect(context, arguments, 0);
    ck_assert_str_eq(last_message, "|no index buffer is bound");
    dc_release(arguments);
    finish(NULL);
}
END_TEST

START_TEST(a_draw_that_writes_no_colour_needs_no_target_after_present)
{
    ID3D11VertexShader *shader = draw_and_present();
    ID3D11BlendState *no_writes = NULL;
    ck_assert_int_eq(ID3D11Device_CreateBlendState(device, &(const D3D11_BLEND_DESC){0}, &no_writes), S_OK);
    ID3D11DeviceContext_OMSetBlendState(context, no_writes, NULL, D3D11_DEFAULT_SAMPLE_MASK);
    dc_release(no_writes);
    assert_draw_finds("");
    finish_frame(shader);
}
END_TEST

START_TEST(a_draw_that_only_streams_out_needs_no_target_after_present)
{
    ID3D11VertexShader *shader = draw_and_present();
    const struct bytecode code = read_bytecode(SOURCE_DIR "/cases/shaders/cover.vs_4_0.dxbc");
    const D3D11_SO_DECLARATION_ENTRY position = {.SemanticName = "SV_Position", .ComponentCount = 4};
    const D3D11_BUFFER_DESC desc = {64, .BindFlags = D3D11_BIND_STREAM_OUTPUT};
    ID3D11GeometryShader *streams_out = NULL;
    ID3D11Buffer *buffer = NULL;
    ck_assert_int_eq(ID3D11Device_CreateGeometryShaderWithStreamOutput(
                         device, code.bytes, code.size, &position, 1, NULL, 0, D3D11_SO_NO_RASTERIZED_STREAM,
                         NULL, &streams_out),
                     S_OK);
    ck_assert_int_eq(ID3D11Device_CreateBuffer(device, &desc, NULL, &buffer), S_OK);
    ID3D11DeviceContext_GSSetShader(context, streams_out, NULL, 0);
    ID3D11DeviceContext_SOSetTargets(context, 1, &buffer, &(const UINT){0});
    dc_release(streams_out);
    dc_release(buffer);
    assert_draw_finds("");
    finish_frame(shader);
}
END_TEST

START_TEST(a_target_that_another_route_bound_after_present_is_not_accused)
{
    ID3D11VertexShader *shader = draw_and_present();
    ID3D11Resource *texture = create_texture();
    ID3D11RenderTargetView *other = NULL;
    ck_assert_int_eq(ID3D11Device_CreateRenderTargetView(device, texture, NULL, &other), S_OK);
    ID3D11DeviceContext_OMSetRenderTargets(d3dconform_driver_context(context), 1, &other, NULL);
    dc_release(other);
    dc_release(texture);
    assert_draw_finds("");
    finish_frame(shader);
}
END_TEST

START_TEST(a_mapped_buffer_that_only_a_replaced_shader_reads_is_not_accused)
{
    open_device();
    attach();
    const char *path = SOURCE_DIR "/cases/shaders/position.vs_4_0.dxbc";
    const struct bytecode code = read_bytecode(path);
    ID3D11VertexShader *old = create_vertex_shader(path);
    ID3D11VertexShader *shader = create_vertex_shader(SOURCE_DIR "/cases/shaders/generated.vs_4_0.dxbc");
    const D3D11_INPUT_ELEMENT_DESC position = {"POSITION", .Format = DXGI_FORMAT_R32G32B32A32_FLOAT};
    const D3D11_BUFFER_DESC desc = {64, D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER,
                                    .CPUAccessFlags = D3D11_CPU_ACCESS_WRITE};
    ID3D11InputLayout *layout = NULL;
    ID3D11Buffer *buffer = NULL;
    ck_assert_int_eq(ID3D11Device_CreateInputLayout(device, &position, 1, code.bytes, code.size, &layout),
                     S_OK);
    ck_assert_int_eq(ID3D11Device_CreateBuffer(device, &desc, NULL, &buffer), S_OK);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_IASetInputLayout(context, layout);
    ID3D11DeviceContext_IASetVertexBuffers(context, 0, 1, &buffer, &(const UINT){16}, &(const UINT){0});
    ID3D11DeviceContext_VSSetShader(context, old, NULL, 0);
    D3D11_MAPPED_SUBRESOURCE mapped;
    ck_assert_int_eq(
        ID3D11DeviceContext_Map(context, (ID3D11Resource *)buffer, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped),
        S_OK);
    assert_draw_finds("map.bound-while-mapped IA.VertexBuffers[0];");

    ID3D11DeviceContext_VSSetShader(d3dconform_driver_context(context), shader, NULL, 0);
    dc_release(old);
    assert_draw_finds("");
    ID3D11DeviceContext_Unmap(context, (ID3D11Resource *)buffer, 0);
    dc_release(buffer);
    dc_release(layout);
    finish(shader);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_mistake_is_reported_on_every_draw_until_any_route_corrects_it);
    tcase_add_test(tests, a_shader_from_before_the_layer_was_attached_is_not_accused);
    tcase_add_test(tests, a_shader_that_another_route_replaced_and_that_is_gone_is_not_accused);
    tcase_add_test(tests, a_target_that_present_unbound_causes_no_hazard);
    tcase_add_test(tests, a_draw_that_reads_a_lost_input_names_its_resource_and_the_output);
    tcase_add_test(tests, the_buffer_of_an_indirect_draw_is_not_blamed_for_the_pipeline);
    tcase_add_test(tests, a_draw_that_writes_no_colour_needs_no_target_after_present);
    tcase_add_test(tests, a_draw_that_only_streams_out_needs_no_target_after_present);
    tcase_add_test(tests, a_target_that_another_route_bound_after_present_is_not_accused);
    tcase_add_test(tests, a_mapped_buffer_that_only_a_replaced_shader_reads_is_not_accused);
}
