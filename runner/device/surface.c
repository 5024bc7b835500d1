#include "runner/device/surface.h"

#include "runner/device/mesa.h"
#include "runner/device/object.h"

#include <stdlib.h>

enum {
    MAP_ALIGNMENT = 16
};

/* By element size. OpenGL widens and narrows integers as it transfers them. */
static const struct {
    GLenum storage, components, type;
} layouts[] = {
    [1] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE},
    [2] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT},
    [4] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
    [8] = {GL_RGBA32UI, GL_RG_INTEGER, GL_UNSIGNED_INT},
    [12] = {GL_RGBA32UI, GL_RGB_INTEGER, GL_UNSIGNED_INT},
    [16] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
};

/* A box as the six arguments that OpenGL takes. */
#define GL_BOX(box)                                                                                          \
    (GLint)(box).left, (GLint)(box).top, (GLint)(box).front, (GLsizei)((box).right - (box).left),            \
        (GLsizei)((box).bottom - (box).top), (GLsizei)((box).back - (box).front)

D3D11_BOX builtin_surface_box(const struct builtin_surface *surface)
{
    return (D3D11_BOX){.right = surface->width, .bottom = surface->height, .back = surface->layers};
}

bool builtin_surface_contains(const struct builtin_surface *surface, D3D11_BOX box)
{
    return box.left < box.right && box.right <= surface->width && box.top < box.bottom &&
           box.bottom <= surface->height && box.front < box.back && box.back <= surface->layers;
}

static D3D11_MAPPED_SUBRESOURCE allocate_box(const struct builtin_surface *surface, D3D11_BOX box)
{
    UINT row_pitch = (box.right - box.left) * surface->element_size;
    UINT depth_pitch = (box.bottom - box.top) * row_pitch;
    return (D3D11_MAPPED_SUBRESOURCE){.pData = builtin_allocate(box.back - box.front, depth_pitch),
                                      .RowPitch = row_pitch,
                                      .DepthPitch = depth_pitch};
}

/* Rows and layers are padded, as on a GPU, so that code which ignores a pitch fails here too. */
D3D11_MAPPED_SUBRESOURCE builtin_surface_map(struct builtin_surface *surface)
{
    const UINT row_size = surface->width * surface->element_size;
    const UINT row_pitch = surface->height > 1 ? (row_size / MAP_ALIGNMENT + 1) * MAP_ALIGNMENT : row_size;
    const UINT depth_pitch = row_pitch * surface->height + (surface->layers > 1 ? MAP_ALIGNMENT : 0);
    if (!surface->memory)
        surface->memory = builtin_allocate(surface->layers, depth_pitch);
    return (D3D11_MAPPED_SUBRESOURCE){
        .pData = surface->memory, .RowPitch = row_pitch, .DepthPitch = depth_pitch};
}

static unsigned char *row_at(D3D11_MAPPED_SUBRESOURCE data, size_t y, size_t z)
{
    return (unsigned char *)data.pData + y * data.RowPitch + z * data.DepthPitch;
}

static D3D11_MAPPED_SUBRESOURCE map_box(struct builtin_surface *surface, D3D11_BOX box)
{
    D3D11_MAPPED_SUBRESOURCE data = builtin_surface_map(surface);
    data.pData = row_at(data, box.top, box.front) + (size_t)box.left * surface->element_size;
    return data;
}

static void copy_rows(const struct builtin_surface *surface, D3D11_BOX box, D3D11_MAPPED_SUBRESOURCE to,
                      D3D11_MAPPED_SUBRESOURCE from)
{
    for (UINT z = 0; z < box.back - box.front; z++)
        for (UINT y = 0; y < box.bottom - box.top; y++)
            memcpy(row_at(to, y, z), row_at(from, y, z),
                   (size_t)(box.right - box.left) * surface->element_size);
}

/* Avoids texture sizes that are powers of two, for which llvmpipe would compile each shader again. */
static GLsizei padded(UINT size)
{
    bool is_power_of_two = (size & (size - 1)) == 0;
    return (GLsizei)(is_power_of_two && size < D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION ? size | 3 : size);
}

unsigned builtin_surface_texture(struct builtin_surface *surface)
{
    if (!surface->texture) {
        glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &surface->texture);
        glTextureStorage3D(surface->texture, 1, layouts[surface->element_size].storage,
                           padded(surface->width), padded(surface->height), (GLsizei)surface->layers);
        /* An integer texture is incomplete with any other filter. */
        glTextureParameteri(surface->texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTextureParameteri(surface->texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    return surface->texture;
}

D3D11_MAPPED_SUBRESOURCE builtin_surface_read(struct builtin_surface *surface, D3D11_BOX box)
{
    D3D11_MAPPED_SUBRESOURCE data = allocate_box(surface, box);
    if (surface->on_host) {
        copy_rows(surface, box, data, map_box(surface, box));
        return data;
    }
    builtin_mesa_enter();
    glGetTextureSubImage(builtin_surface_texture(surface), 0, GL_BOX(box),
                         layouts[surface->element_size].components, layouts[surface->element_size].type,
                         (GLsizei)(data.DepthPitch * (box.back - box.front)), data.pData);
    builtin_mesa_leave();
    return data;
}

void builtin_surface_write(struct builtin_surface *surface, D3D11_BOX box, D3D11_MAPPED_SUBRESOURCE data)
{
    const D3D11_BOX whole = builtin_surface_box(surface);
    if (memcmp(&box, &whole, sizeof box) == 0)
        surface->is_unknown = false;
    if (surface->on_host) {
        copy_rows(surface, box, map_box(surface, box), data);
        return;
    }
    /* OpenGL counts pitches in whole elements, and Direct3D in bytes. */
    D3D11_MAPPED_SUBRESOURCE packed = allocate_box(surface, box);
    copy_rows(surface, box, packed, data);
    builtin_mesa_enter();
    glTextureSubImage3D(builtin_surface_texture(surface), 0, GL_BOX(box),
                        layouts[surface->element_size].components, layouts[surface->element_size].type,
                        packed.pData);
    builtin_mesa_leave();
    free(packed.pData);
}

void builtin_surface_finish(struct builtin_surface *surface)
{
    free(surface->memory);
    if (surface->texture) {
        builtin_mesa_enter();
        glDeleteTextures(1, &surface->texture);
        builtin_mesa_leave();
    }
}
