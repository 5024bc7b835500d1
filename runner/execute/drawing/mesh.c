#include "runner/execute/drawing/mesh.h"

#include "runner/base/memory.h"
#include "runner/execute/drawing/shaders.h"

#include <stdlib.h>

void mesh_add_polygon(struct mesh *mesh, const struct point *corners, size_t count)
{
    for (size_t last = 2; last < count; last++) {
        const struct point triangle[] = {corners[0], corners[last - 1], corners[last]};
        for (size_t i = 0; i < COUNT_OF(triangle); i++) {
            struct builtin_paint_vertex *vertex = APPEND(mesh->vertices, mesh->count);
            *vertex = (struct builtin_paint_vertex){.position = {triangle[i].x, triangle[i].y, 0, 1}};
            memcpy(vertex->value, mesh->value, sizeof(vertex->value));
        }
    }
}

void mesh_add_box(struct mesh *mesh, struct box box)
{
    const struct point corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    mesh_add_polygon(mesh, corners, COUNT_OF(corners));
}

/* Exact for multiples of 1/256 in a viewport whose sides are powers of two. */
static void move_to_clip_space(struct mesh *mesh, const D3D11_VIEWPORT *viewport)
{
    for (size_t i = 0; i < mesh->count; i++) {
        float *position = mesh->vertices[i].position;
        position[0] = 2 * position[0] / viewport->Width - 1;
        position[1] = 1 - 2 * position[1] / viewport->Height;
    }
}

static ID3D11DeviceContext *context_of(const struct execution *execution, const struct mesh *mesh)
{
    return mesh->deferred ? mesh->deferred : execution_device(execution)->context;
}

/* The one place where the runner tells the built-in device from a real one. */
static bool submit(struct execution *execution, const struct mesh *mesh, enum builtin_paint_program program)
{
    ID3D11DeviceContext *context = context_of(execution, mesh);
    struct builtin_painter *painter = NULL;
    if (FAILED(ID3D11DeviceContext_QueryInterface(context, &builtin_painter_iid, (void **)&painter)))
        return draw_with_shaders(execution, context, program, mesh->vertices, (UINT)mesh->count);
    painter->lpVtbl->Draw(painter, program, mesh->vertices, (UINT)mesh->count);
    dc_release(painter);
    return true;
}

bool mesh_draw(struct execution *execution, struct mesh *mesh, enum builtin_paint_program program)
{
    D3D11_VIEWPORT viewport = {0};
    ID3D11DeviceContext_RSGetViewports(context_of(execution, mesh), &(UINT){1}, &viewport);
    bool drawn = true;
    /* Direct3D draws nothing without a viewport. */
    if (viewport.Width > 0 && viewport.Height > 0) {
        move_to_clip_space(mesh, &viewport);
        execution_enter_driver(execution);
        drawn = submit(execution, mesh, program);
        execution_leave_driver(execution);
    }
    free(mesh->vertices);
    *mesh = (struct mesh){0};
    return drawn;
}

bool start_drawing_into(struct execution *execution, ID3D11RenderTargetView *view, UINT width, UINT height)
{
    static const D3D11_RASTERIZER_DESC multisampling = {D3D11_FILL_SOLID, D3D11_CULL_NONE,
                                                        .DepthClipEnable = TRUE, .MultisampleEnable = TRUE};
    const D3D11_VIEWPORT viewport = {.Width = (float)width, .Height = (float)height, .MaxDepth = 1};
    const struct device *device = execution_device(execution);
    ID3D11RasterizerState *state = NULL;

    execution_enter_driver(execution);
    const HRESULT result = ID3D11Device_CreateRasterizerState(device->d3d11, &multisampling, &state);
    ID3D11DeviceContext_ClearState(device->context);
    ID3D11DeviceContext_RSSetState(device->context, state);
    ID3D11DeviceContext_RSSetViewports(device->context, 1, &viewport);
    ID3D11DeviceContext_OMSetRenderTargets(device->context, 1, &view, NULL);
    dc_release(state);
    execution_leave_driver(execution);
    return execution_relies_on(execution, "CreateRasterizerState", result);
}

void set_sample_mask(struct execution *execution, UINT mask)
{
    ID3D11DeviceContext_OMSetBlendState(execution_device(execution)->context, NULL, NULL, mask);
}
