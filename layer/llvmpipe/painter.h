/*
 * The built-in device runs no HLSL. Its context offers this interface through QueryInterface instead,
 * where a real device gets shaders.
 */
#ifndef LAYER_LLVMPIPE_PAINTER_H
#define LAYER_LLVMPIPE_PAINTER_H

#include "layer/platform/direct3d.h"

static const GUID dc_painter_iid = {
    0x6f1d3c52, 0x8a47, 0x4be9, {0xa1, 0x3e, 0x5c, 0x90, 0x27, 0xd4, 0x6b, 0x18}};

/* What a covered pixel receives. */
enum dc_paint_program {
    DC_PAINT_COLOR,           /* `value`. */
    DC_PAINT_LOAD_SAMPLE,     /* Sample value[0] of the same pixel in pixel shader resource 0. */
    DC_PAINT_SAMPLE_POSITION, /* (x, y, 0, 1): GetSamplePosition(value[0]) of pixel shader resource 0. */
};

struct dc_paint_vertex {
    float position[4]; /* Clip space. */
    float value[4];    /* The same at each corner of a triangle. */
};

struct dc_painter {
    const struct dc_painter_vtable *lpVtbl;
};

struct dc_painter_vtable {
    HRESULT(STDMETHODCALLTYPE *QueryInterface)(struct dc_painter *painter, REFIID iid, void **object);
    ULONG(STDMETHODCALLTYPE *AddRef)(struct dc_painter *painter);
    ULONG(STDMETHODCALLTYPE *Release)(struct dc_painter *painter);
    /* Draws a triangle list with the context's targets, viewport, states, sample mask and predicate. */
    void(STDMETHODCALLTYPE *Draw)(struct dc_painter *painter, enum dc_paint_program program,
                                  const struct dc_paint_vertex *vertices, UINT count);
};

#endif
