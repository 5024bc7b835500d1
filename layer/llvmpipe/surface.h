/*
 * The storage of one subresource: a box of raw elements, which are texels, compressed blocks or bytes. Only
 * shaders give the bits a meaning, so any view can read them, and llvmpipe compiles for two storage formats
 * instead of a hundred.
 */
#ifndef LAYER_LLVMPIPE_SURFACE_H
#define LAYER_LLVMPIPE_SURFACE_H

#include "layer/platform/direct3d.h"

/* Nothing is allocated before its first use. */
struct dc_surface {
    UINT width, height;
    UINT layers; /* The depth of a volume, or one for each sample. */
    UINT element_size;
    bool on_host; /* In `memory`, where it can be mapped but not drawn to. Otherwise in `texture`. */
    unsigned char *memory;
    unsigned texture;
};

D3D11_BOX dc_surface_box(const struct dc_surface *surface);

/* The elements of `box` in `surface`, without gaps, in new memory for the caller to free. */
D3D11_MAPPED_SUBRESOURCE dc_surface_read(struct dc_surface *surface, D3D11_BOX box);
void dc_surface_write(struct dc_surface *surface, D3D11_BOX box, D3D11_MAPPED_SUBRESOURCE data);
D3D11_MAPPED_SUBRESOURCE dc_surface_map(struct dc_surface *surface);

/* An OpenGL 2D array texture of unsigned integers, at least as large. Call it inside dc_mesa_enter(). */
unsigned dc_surface_texture(struct dc_surface *surface);

void dc_surface_finish(struct dc_surface *surface);

#endif
