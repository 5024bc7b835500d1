/*
 * The built-in device runs no HLSL. Its context offers this interface through QueryInterface instead,
 * where a real device gets shaders.
 */
#ifndef RUNNER_DEVICE_PAINTER_H
#define RUNNER_DEVICE_PAINTER_H

#include "layer/platform/direct3d.h"

static const GUID builtin_painter_iid = {
    0x6f1d3c52, 0x8a47, 0x4be9, {0xa1, 0x3e, 0x5c, 0x90, 0x27, 0xd4, 0x6b, 0x18}};

/* What a covered pixel receives. */
enum builtin_paint_program {
    BUILTIN_PAINT_COLOR,           /* `value`. */
    BUILTIN_PAINT_LOAD_SAMPLE,     /* Sample value[0] of the same pixel in pixel shader resource 0. */
    BUILTIN_PAINT_SAMPLE_POSITION, /* (x, y, 0, 1): GetSamplePosition(value[0]) of pixel shader resource 0. */
};

struct builtin_paint_vertex {
    float position[4]; /* Clip space. */
    float value[4];    /* The same at each corner of a triangle. */
};

struct builtin_painter {
    const struct builtin_painter_vtable *lpVtbl;
};

struct builtin_painter_vtable {
    HRESULT(STDMETHODCALLTYPE *QueryInterface)(struct builtin_painter *painter, REFIID iid, void **object);
    ULONG(STDMETHODCALLTYPE *AddRef)(struct builtin_painter *painter);
    ULONG(STDMETHODCALLTYPE *Release)(struct builtin_painter *painter);
    /* Draws a triangle list with the context's targets, viewport, states, sample mask and predicate. */
    void(STDMETHODCALLTYPE *Draw)(struct builtin_painter *painter, enum builtin_paint_program program,
                                  const struct builtin_paint_vertex *vertices, UINT count);
};

#endif
