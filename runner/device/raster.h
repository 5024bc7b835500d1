/* The pixel work, done by llvmpipe on surfaces. */
#ifndef RUNNER_DEVICE_RASTER_H
#define RUNNER_DEVICE_RASTER_H

#include "layer/formats/format.h"
#include "runner/device/painter.h"
#include "runner/device/surface.h"

/* A surface, and the format in which to read or write it. Painting leaves the bits outside the format's
 * channels alone. */
struct builtin_image {
    struct builtin_surface *surface; /* NULL for none. */
    struct dc_format format;
};

/* A layer to draw to, and where in each pixel it takes its sample. */
struct builtin_sample {
    UINT layer;
    float x, y; /* In pixels, right and down from the centre. */
};

struct builtin_draw {
    const struct builtin_paint_vertex *vertices;
    UINT vertex_count;
    struct builtin_image target, depth;
    struct builtin_image source; /* If there is one, a vertex's value names the layer to load from it. */
    D3D11_VIEWPORT viewport;
    D3D11_RECT scissor;
    D3D11_CULL_MODE cull;
    bool front_counterclockwise, depth_clipped, depth_written;
    D3D11_COMPARISON_FUNC depth_function;
    /* Only D3D11_BLEND_OP_ADD, with factors up to D3D11_BLEND_INV_DEST_COLOR. */
    D3D11_RENDER_TARGET_BLEND_DESC blend;
};

/* Returns how many samples passed. */
UINT64 builtin_raster_draw(const struct builtin_draw *draw, struct builtin_sample sample);

void builtin_raster_fill(struct builtin_image target, UINT layer, const float value[4]);

/* Scales `source` down to `target`, along all three axes. Layers that are samples are thereby resolved. */
void builtin_raster_reduce(struct builtin_surface *target, struct builtin_image source);

#endif
