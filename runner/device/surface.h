/*
 * The storage of one subresource: a box of raw elements, which are texels, compressed blocks or bytes. Only
 * shaders give the bits a meaning, so any view can read them, and llvmpipe compiles for two storage formats
 * instead of a hundred.
 */
#ifndef RUNNER_DEVICE_SURFACE_H
#define RUNNER_DEVICE_SURFACE_H

#include "layer/platform/direct3d.h"

/* The storage is allocated at its first use, and is smaller than 2 GiB. */
struct builtin_surface {
    UINT width, height;
    UINT layers; /* The depth of a volume, or one for each sample. */
    UINT element_size;
    bool on_host;    /* In `memory`, where it can be mapped but not drawn to. Otherwise in `texture`. */
    bool is_unknown; /* Some of it depends on a shader that did not run. See dispatch.h. */
    unsigned char *memory;
    unsigned texture;
};

D3D11_BOX builtin_surface_box(const struct builtin_surface *surface);

/* False for an empty box too. The functions below take only a box that passes this test. */
bool builtin_surface_contains(const struct builtin_surface *surface, D3D11_BOX box);

/* The elements of `box` in `surface`, without gaps, in new memory for the caller to free. */
D3D11_MAPPED_SUBRESOURCE builtin_surface_read(struct builtin_surface *surface, D3D11_BOX box);
void builtin_surface_write(struct builtin_surface *surface, D3D11_BOX box, D3D11_MAPPED_SUBRESOURCE data);
D3D11_MAPPED_SUBRESOURCE builtin_surface_map(struct builtin_surface *surface);

/* An OpenGL 2D array texture of unsigned integers, which may be larger than the surface. Call this after
 * builtin_mesa_enter(). */
unsigned builtin_surface_texture(struct builtin_surface *surface);

void builtin_surface_finish(struct builtin_surface *surface);

#endif
