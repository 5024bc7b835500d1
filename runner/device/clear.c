#include "runner/device/clear.h"

#include "runner/device/query.h"
#include "runner/device/raster.h"
#include "runner/device/view.h"

#include <stdlib.h>

/* The bytes of one element of a view. */
struct element {
    unsigned char bytes[16];
    UINT size;
};

static bool is_of_buffer(const struct builtin_view *view)
{
    return view->resource->dimension == D3D11_RESOURCE_DIMENSION_BUFFER;
}

static UINT clamp(LONG edge, UINT size)
{
    return edge < 0 ? 0 : (UINT)edge < size ? (UINT)edge : size;
}

/* The part of a slice of the view that is in `rect`, or all of it for NULL, in the surface's elements. */
static D3D11_BOX box_of(const struct builtin_view *view, UINT slice, const D3D11_RECT *rect,
                        UINT element_size)
{
    D3D11_BOX box = builtin_surface_box(builtin_view_surface(view, 0, slice));
    if (is_of_buffer(view))
        box.right = view->bytes / element_size;
    if (rect) {
        box.left = clamp(rect->left, box.right);
        box.right = clamp(rect->right, box.right);
        box.top = clamp(rect->top, box.bottom);
        box.bottom = clamp(rect->bottom, box.bottom);
    }
    if (is_of_buffer(view)) {
        box.left = view->first_byte + box.left * element_size;
        box.right = view->first_byte + box.right * element_size;
    } else if (view->resource->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D) {
        box.front = view->first_slice + slice;
        box.back = box.front + 1;
    }
    return box;
}

static void fill(const struct builtin_view *view, const D3D11_RECT *rect, const struct element *element)
{
    for (UINT slice = 0; slice < view->slices; slice++) {
        struct builtin_surface *surface = builtin_view_surface(view, 0, slice);
        const D3D11_BOX box = box_of(view, slice, rect, element->size);
        if (!builtin_surface_contains(surface, box))
            continue;
        /* With pitches of 0, this one row serves for all. */
        const size_t row_bytes = (size_t)(box.right - box.left) * surface->element_size;
        unsigned char *row = builtin_allocate(row_bytes, 1);
        for (size_t i = 0; i < row_bytes; i++)
            row[i] = element->bytes[i % element->size];
        builtin_surface_write(surface, box, (D3D11_MAPPED_SUBRESOURCE){.pData = row});
        free(row);
    }
}

static bool should_clear(ID3D11DeviceContext4 *iface, const struct builtin_view *view, const void *values)
{
    if (!view || !values || builtin_predicate_skips(builtin_context_from(iface)))
        return false;
    if (dc_format(view->resource->desc.Format)->kind != DC_KIND_VIDEO)
        return true;
    builtin_missing(iface, "clearing a video format");
    return false;
}

void builtin_clear_unordered_uint(ID3D11DeviceContext4 *iface, ID3D11UnorderedAccessView *view_iface,
                                  const UINT values[4])
{
    const struct builtin_view *view = builtin_view_from(view_iface);
    if (!should_clear(iface, view, values))
        return;
    /* A structured view has no format, and gets the first value in every 4 bytes. */
    const struct dc_format *format = view->format->id ? view->format : dc_format(DXGI_FORMAT_R32_UINT);
    struct element element = {.size = format->block.bytes};
    for (size_t i = 0; i < 4; i++) {
        const struct dc_channel channel = format->channels[i];
        for (unsigned bit = 0; bit < channel.bits; bit++)
            element.bytes[(channel.shift + bit) / 8] |=
                (unsigned char)((values[i] >> bit & 1) << (channel.shift + bit) % 8);
    }
    fill(view, NULL, &element);
}

/* Draws one texel, so that every clear converts as a render target does. False for a format that cannot be
 * drawn. */
static bool encode(const struct dc_format *view_format, const FLOAT values[4], struct element *element)
{
    struct dc_format format = *view_format;
    if (format.kind == DC_KIND_DEPTH)
        format.channels[DC_STENCIL_CHANNEL].bits = 0;
    else if (format.kind != DC_KIND_COLOR || format.type == DC_TYPE_TYPELESS || format.block.bytes == 12)
        return false;
    struct builtin_surface texel = {.width = 1, .height = 1, .layers = 1, .element_size = format.block.bytes};
    builtin_raster_fill((struct builtin_image){.surface = &texel, .format = format}, 0, values);
    const D3D11_MAPPED_SUBRESOURCE data = builtin_surface_read(&texel, builtin_surface_box(&texel));
    element->size = texel.element_size;
    memcpy(element->bytes, data.pData, element->size);
    free(data.pData);
    builtin_surface_finish(&texel);
    return true;
}

void builtin_clear_view(ID3D11DeviceContext4 *iface, ID3D11View *view_iface, const FLOAT color[4],
                        const D3D11_RECT *rects, UINT rect_count)
{
    const struct builtin_view *view = builtin_view_from(view_iface);
    struct element element;
    if (!should_clear(iface, view, color))
        return;
    if (!encode(view->format, color, &element))
        builtin_missing(iface, "clearing this format with floats");
    else if (!rects || rect_count == 0)
        fill(view, NULL, &element);
    else
        for (UINT i = 0; i < rect_count; i++)
            fill(view, &rects[i], &element);
}

void builtin_clear_unordered_float(ID3D11DeviceContext4 *iface, ID3D11UnorderedAccessView *view_iface,
                                   const FLOAT values[4])
{
    builtin_clear_view(iface, (ID3D11View *)view_iface, values, NULL, 0);
}

/* Discarded contents are undefined, so they may stay as they are. */
void builtin_discard_resource(ID3D11DeviceContext4 *iface, ID3D11Resource *resource)
{
    (void)iface, (void)resource;
}

void builtin_discard_view(ID3D11DeviceContext4 *iface, ID3D11View *view)
{
    (void)iface, (void)view;
}

void builtin_discard_view1(ID3D11DeviceContext4 *iface, ID3D11View *view, const D3D11_RECT *rects,
                           UINT rect_count)
{
    (void)iface, (void)view, (void)rects, (void)rect_count;
}
