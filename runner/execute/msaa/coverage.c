#include "runner/execute/msaa/coverage.h"

#include "runner/base/memory.h"
#include "runner/execute/contents/transfer.h"
#include "runner/execute/drawing/mesh.h"
#include "runner/execute/msaa/quality.h"
#include "runner/judge/texel.h"

#include <stdlib.h>

/* Probes reach into the next pixel, and so may a vendor's resolve filter, so cells have a gap all round. */
enum {
    CELL_STRIDE = 2,
    CELLS_IN_ROW = SHEET_SIZE / CELL_STRIDE - 1,
};

struct cell {
    UINT x, y;
};

static struct cell cell_at(unsigned index)
{
    return (struct cell){(1 + index % CELLS_IN_ROW) * CELL_STRIDE, (1 + index / CELLS_IN_ROW) * CELL_STRIDE};
}

bool is_drawable(DXGI_FORMAT id)
{
    const struct dc_format *format = dc_format(id);
    return format && format->kind == DC_KIND_COLOR && format->type != DC_TYPE_TYPELESS &&
           !dc_format_is_integer(format);
}

static bool make_view(struct execution *execution, ID3D11Resource *texture, ID3D11RenderTargetView **view)
{
    return execution_relies_on(
        execution, "CreateRenderTargetView",
        ID3D11Device_CreateRenderTargetView(execution_device(execution)->d3d11, texture, NULL, view));
}

bool make_canvas(struct execution *execution, DXGI_FORMAT format, UINT width, UINT height,
                 struct canvas *canvas)
{
    const struct dc_resource_facts description =
        dc_texture2d_facts(&(D3D11_TEXTURE2D_DESC){width,
                                                   height,
                                                   .MipLevels = 1,
                                                   .ArraySize = 1,
                                                   format,
                                                   {1, 0},
                                                   .BindFlags = D3D11_BIND_RENDER_TARGET});
    execution_enter_driver(execution);
    const HRESULT result =
        create_texture(execution_device(execution)->d3d11, &description, NULL, &canvas->texture);
    const bool made = execution_relies_on(execution, "CreateTexture2D", result) &&
                      make_view(execution, canvas->texture, &canvas->view);
    execution_leave_driver(execution);
    return made;
}

bool bind_samples(struct execution *execution, ID3D11Resource *texture)
{
    const struct device *device = execution_device(execution);
    /* The default view of a single-sampled texture would not suit a Texture2DMS. */
    const D3D11_SHADER_RESOURCE_VIEW_DESC desc = {.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DMS};
    ID3D11ShaderResourceView *view = NULL;
    const HRESULT result = ID3D11Device_CreateShaderResourceView(device->d3d11, texture, &desc, &view);
    ID3D11DeviceContext_PSSetShaderResources(device->context, 0, 1, &view);
    dc_release(view);
    return execution_relies_on(execution, "CreateShaderResourceView", result);
}

static void add_probe(struct mesh *mesh, const struct probe *probe, struct cell cell)
{
    struct point corners[COUNT_OF(probe->corners)];
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        corners[i] = (struct point){(float)(cell.x + 0.5 + probe->corners[i].x / SAMPLE_GRID),
                                    (float)(cell.y + 0.5 + probe->corners[i].y / SAMPLE_GRID)};
    mesh_add_polygon(mesh, corners, COUNT_OF(corners));
}

static bool draw_probes(const struct sheet *sheet, const struct probe *probes, unsigned per_sample)
{
    struct execution *execution = sheet->execution;
    ID3D11RenderTargetView *view = NULL;
    bool drawn = make_view(execution, sheet->texture, &view) &&
                 start_drawing_into(execution, view, SHEET_SIZE, SHEET_SIZE);
    if (drawn) {
        execution_enter_driver(execution);
        ID3D11DeviceContext_ClearRenderTargetView(execution_device(execution)->context, view,
                                                  (const float[4]){0});
        execution_leave_driver(execution);
    }
    for (UINT sample = 0; drawn && sample < sheet->description->samples.Count; sample++) {
        struct mesh mesh = {.value = {1, 1, 1, 1}};
        for (unsigned i = sample * per_sample; i < (sample + 1) * per_sample; i++)
            add_probe(&mesh, &probes[i], cell_at(i));
        if (sheet->isolation == BY_MASK)
            set_sample_mask(execution, 1u << sample);
        drawn = mesh_draw(execution, &mesh, BUILTIN_PAINT_COLOR);
    }
    dc_release(view);
    return drawn;
}

static bool load_samples(const struct sheet *sheet, unsigned per_sample, const struct canvas *canvas)
{
    if (!start_drawing_into(sheet->execution, canvas->view, SHEET_SIZE, SHEET_SIZE) ||
        !bind_samples(sheet->execution, sheet->texture))
        return false;
    struct mesh mesh = {0};
    for (unsigned i = 0; i < sheet->description->samples.Count * per_sample; i++) {
        const unsigned sample = i / per_sample;
        const float x = (float)cell_at(i).x, y = (float)cell_at(i).y;
        mesh.value[0] = (float)sample;
        mesh_add_box(&mesh, (struct box){x, y, x + 1, y + 1});
    }
    return mesh_draw(sheet->execution, &mesh, BUILTIN_PAINT_LOAD_SAMPLE);
}

static bool transfer_to_canvas(const struct sheet *sheet, unsigned per_sample, const struct canvas *canvas)
{
    if (sheet->isolation == BY_LOAD)
        return load_samples(sheet, per_sample, canvas);
    ID3D11DeviceContext *context = execution_device(sheet->execution)->context;
    execution_enter_driver(sheet->execution);
    if (sheet->description->samples.Count > 1)
        ID3D11DeviceContext_ResolveSubresource(context, canvas->texture, 0, sheet->texture, 0,
                                               sheet->description->format);
    else
        ID3D11DeviceContext_CopyResource(context, canvas->texture, sheet->texture);
    execution_leave_driver(sheet->execution);
    return true;
}

static bool is_lit(const struct image *image, struct cell cell)
{
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
        if (texel_code(image->format, image_texel(image, cell.x, cell.y, 0), channel))
            return true;
    return false;
}

static bool is_usable(const struct sheet *sheet)
{
    const struct dc_resource_facts *texture = sheet->description;
    const UINT needed =
        D3D11_BIND_RENDER_TARGET | (sheet->isolation == BY_LOAD ? D3D11_BIND_SHADER_RESOURCE : 0);
    if (texture->width == SHEET_SIZE && texture->height == SHEET_SIZE && texture->depth == 1 &&
        texture->samples.Count <= MAX_SAMPLES && subresource_count(texture) == 1 &&
        is_drawable(texture->format) && (texture->bind_flags & needed) == needed)
        return true;
    execution_reject(
        sheet->execution,
        "coverage is measured in a %dx%d render target with one subresource and a format that can be "
        "resolved; loading also needs SHADER_RESOURCE",
        SHEET_SIZE, SHEET_SIZE);
    return false;
}

bool measure_coverage(const struct sheet *sheet, const struct probe *probes, unsigned per_sample,
                      bool *covered)
{
    const struct dc_resource_facts *texture = sheet->description;
    struct canvas canvas = {0};
    struct texture_bytes bytes;
    const bool measured = draw_probes(sheet, probes, per_sample) &&
                          make_canvas(sheet->execution, texture->format, SHEET_SIZE, SHEET_SIZE, &canvas) &&
                          transfer_to_canvas(sheet, per_sample, &canvas) &&
                          read_texture(sheet->execution, canvas.texture, &bytes);
    dc_release(canvas.view);
    dc_release(canvas.texture);
    if (!measured)
        return false;

    const struct image image = {dc_format(texture->format), SHEET_SIZE, SHEET_SIZE, 1, bytes.subresources[0]};
    for (unsigned i = 0; i < texture->samples.Count * per_sample; i++)
        covered[i] = is_lit(&image, cell_at(i));
    free_texture_bytes(&bytes);
    return true;
}

bool measure_positions(const struct sheet *sheet, struct located_sample *samples)
{
    if (!is_usable(sheet))
        return false;
    const size_t count = sheet->description->samples.Count, total = count * POSITION_PROBES;
    struct probe *probes = allocate(total, sizeof(*probes));
    bool *covered = allocate(total, sizeof(*covered));
    for (size_t i = 0; i < total; i++)
        probes[i] = position_probe(i % POSITION_PROBES);

    const bool measured = measure_coverage(sheet, probes, POSITION_PROBES, covered);
    for (size_t sample = 0; measured && sample < count; sample++)
        samples[sample] = locate_sample(&covered[sample * POSITION_PROBES]);
    free(covered);
    free(probes);
    return measured;
}
