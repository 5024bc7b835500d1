/* The layer's checks of draws, where calls reach the built-in device without passing the wrapper. */
#include "d3dconform.h"
#include "runner/tests/device/fixture.h"

#include <stdio.h>

static char found[1024];

static void note_finding(const struct d3dconform_finding *finding, void *user)
{
    (void)user;
    const size_t used = strlen(found);
    snprintf(found + used, sizeof(found) - used, "%s %s;", finding->rule, finding->parameter);
}

static void assert_draw_finds(const char *expected)
{
    found[0] = '\0';
    ID3D11DeviceContext_Draw(context, 3, 0);
    ck_assert_str_eq(found, expected);
}

static ID3D11VertexShader *create_vertex_shader(const char *path)
{
    char bytecode[4096];
    FILE *file = fopen(path, "rb");
    ck_assert_ptr_nonnull(file);
    const size_t size = fread(bytecode, 1, sizeof(bytecode), file);
    fclose(file);
    ID3D11VertexShader *shader = NULL;
    ck_assert_int_eq(ID3D11Device_CreateVertexShader(device, bytecode, size, NULL, &shader), S_OK);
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

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_mistake_is_reported_on_every_draw_until_any_route_corrects_it);
    tcase_add_test(tests, a_shader_from_before_the_layer_was_attached_is_not_accused);
    tcase_add_test(tests, a_shader_that_another_route_replaced_and_that_is_gone_is_not_accused);
}
