/* The pixel work, done by llvmpipe on surfaces. */
#ifndef LAYER_LLVMPIPE_RASTER_H
#define LAYER_LLVMPIPE_RASTER_H

#include "layer/formats/format.h"
#include "layer/llvmpipe/painter.h"
#include "layer/llvmpipe/surface.h"

/* A surface with a meaning for its bits. Painting leaves the bits outside the format's channels alone. */
struct dc_image {
    struct dc_surface *surface; /* NULL for none. */
    struct dc_format format;
};

/* A layer to draw to, and where in each pixel it takes its sample. */
struct dc_sample {
    UINT layer;
    float x, y; /* In pixels, right and down from the centre. */
};

struct dc_draw {
    const struct dc_paint_vertex *vertices;
    UINT vertex_count;
    struct dc_image target, depth;
    struct dc_image source; /* If there is one, a vertex's value names the layer to load from it. */
    D3D11_VIEWPORT viewport;
    D3D11_RECT scissor;
    D3D11_CULL_MODE cull;
    bool front_counterclockwise, depth_clipped, depth_written;
    D3D11_COMPARISON_FUNC depth_function;
    D3D11_RENDER_TARGET_BLEND_DESC
    blend; /* It can only add, with factors up to D3D11_BLEND_INV_DEST_COLOR. */
};

/* Returns how many samples passed. */
UINT64 dc_raster_draw(const struct dc_draw *draw, struct dc_sample sample);

void dc_raster_fill(struct dc_image target, UINT layer, const float value[4]);

/* Scales `source` down to `target`, along all three axes. Layers that are samples are thereby resolved. */
void dc_raster_reduce(struct dc_surface *target, struct dc_image source);

#endif
