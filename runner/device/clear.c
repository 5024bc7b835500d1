#include "runner/device/clear.h"

#include "runner/device/query.h"
#include "runner/device/raster.h"
#include "runner/device/view.h"

#include <math.h>
#include <stdlib.h>

/* The bytes of one element of a view. */
struct element {
    unsigned char bytes[16];
    bool is_kept[16]; /* The bytes of a depth or stencil plane that is not cleared. */
    UINT size;
};

static UINT clamp(LONG edge, UINT size)
{
    return edge < 0 ? 0 : (UINT)edge < size ? (UINT)edge : size;
}

/* The part of a slice of the view that is in `rect`, or all of it for NULL, in the surface's elements. */
static D3D11_BOX box_of(const struct builtin_view *view, UINT slice, const D3D11_RECT *rect,
                        UINT element_size)
{
    const struct builtin_resource *resource = view->resource;
    const bool is_buffer = resource->dimension == D3D11_RESOURCE_DIMENSION_BUFFER;
    const bool is_planar = dc_format(resource->desc.Format)->luma_bytes;
    /* The surfaces of these two have bytes for elements. */
    const UINT unit = is_buffer || is_planar ? element_size : 1;
    D3D11_BOX box = builtin_surface_box(builtin_view_surface(view, 0, slice));
    box.right = (is_buffer ? view->bytes : box.right) / unit;
    /* Chroma has two channels, and its rows follow those of luma. */
    const UINT first_row = is_planar && view->format->channels[1].bits ? resource->desc.Height : 0;
    if (is_planar)
        box.bottom = first_row ? first_row / 2 : resource->desc.Height;
    if (rect) {
        box.left = clamp(rect->left, box.right);
        box.right = clamp(rect->right, box.right);
        box.top = clamp(rect->top, box.bottom);
        box.bottom = clamp(rect->bottom, box.bottom);
    }
    box.left = view->first_byte + box.left * unit;
    box.right = view->first_byte + box.right * unit;
    box.top += first_row;
    box.bottom += first_row;
    if (resource->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D) {
        box.front = view->first_slice + slice;
        box.back = box.front + 1;
    }
    return box;
}

static void fill_box(struct builtin_surface *surface, D3D11_BOX box, const struct element *element)
{
    const bool keeps_bytes = memchr(element->is_kept, true, element->size);
    const bool stays_unknown = keeps_bytes && surface->is_unknown;
    /* With pitches of 0, one row serves for all. */
    const size_t row_bytes = (size_t)(box.right - box.left) * surface->element_size;
    const D3D11_MAPPED_SUBRESOURCE data =
        keeps_bytes ? builtin_surface_read(surface, box)
                    : (D3D11_MAPPED_SUBRESOURCE){.pData = builtin_allocate(row_bytes, 1)};
    const size_t size = keeps_bytes ? (size_t)data.DepthPitch * (box.back - box.front) : row_bytes;
    for (size_t i = 0; i < size; i++)
        if (!element->is_kept[i % element->size])
            ((unsigned char *)data.pData)[i] = element->bytes[i % element->size];
    builtin_surface_write(surface, box, data);
    surface->is_unknown |= stays_unknown;
    free(data.pData);
}

static void fill(const struct builtin_view *view, const D3D11_RECT *rect, const struct element *element)
{
    if (!element->size)
        return;
    for (UINT slice = 0; slice < view->slices; slice++) {
        struct builtin_surface *surface = builtin_view_surface(view, 0, slice);
        const D3D11_BOX box = box_of(view, slice, rect, element->size);
        if (builtin_surface_contains(surface, box))
            fill_box(surface, box, element);
    }
}

static bool should_clear(ID3D11DeviceContext4 *iface, const struct builtin_view *view, const void *values)
{
    return view && values && !builtin_predicate_skips(builtin_context_from(iface));
}

/* Takes the low bits of each code. */
static struct element pack(const struct dc_format *format, const UINT codes[4])
{
    struct element element = {.size = format->block.bytes};
    for (size_t i = 0; i < 4; i++) {
        const struct dc_channel channel = format->channels[i];
        for (unsigned bit = 0; bit < channel.bits; bit++)
            element.bytes[(channel.shift + bit) / 8] |=
                (unsigned char)((codes[i] >> bit & 1) << (channel.shift + bit) % 8);
    }
    return element;
}

void builtin_clear_unordered_uint(ID3D11DeviceContext4 *iface, ID3D11UnorderedAccessView *view_iface,
                                  const UINT values[4])
{
    const struct builtin_view *view = builtin_view_from(view_iface);
    if (!should_clear(iface, view, values))
        return;
    /* A structured view has no format, and gets the first value in every 4 bytes. */
    const struct element element =
        pack(view->format->id ? view->format : dc_format(DXGI_FORMAT_R32_UINT), values);
    fill(view, NULL, &element);
}

/* In double precision, since a float cannot hold the ends of a 32-bit range. */
static struct element encode_integers(const struct dc_format *format, const FLOAT values[4],
                                      double (*rounded)(double))
{
    UINT codes[4];
    for (size_t i = 0; i < 4; i++) {
        const double span = ldexp(1, format->channels[i].bits);
        const double min = format->type == DC_TYPE_SINT ? -span / 2 : 0;
        codes[i] = isnan(values[i]) ? 0 : (UINT)(INT64)fmin(fmax(rounded(values[i]), min), min + span - 1);
    }
    return pack(format, codes);
}

/* Draws one texel, so that a clear converts as a render target does. */
static struct element encode_by_drawing(const struct dc_format *format, const FLOAT values[4])
{
    struct builtin_surface texel = {
        .width = 1, .height = 1, .layers = 1, .element_size = format->block.bytes};
    struct element element = {.size = texel.element_size};
    builtin_surface_write(&texel, builtin_surface_box(&texel),
                          (D3D11_MAPPED_SUBRESOURCE){.pData = element.bytes});
    builtin_raster_fill((struct builtin_image){.surface = &texel, .format = *format}, 0, values);
    const D3D11_MAPPED_SUBRESOURCE data = builtin_surface_read(&texel, builtin_surface_box(&texel));
    memcpy(element.bytes, data.pData, element.size);
    free(data.pData);
    builtin_surface_finish(&texel);
    return element;
}

static void clear_with_floats(ID3D11DeviceContext4 *iface, const struct builtin_view *view,
                              const FLOAT values[4], double (*rounded)(double), const D3D11_RECT *rects,
                              UINT rect_count)
{
    if (!should_clear(iface, view, values))
        return;
    const struct dc_format *format = view->format;
    if ((format->kind != DC_KIND_COLOR && format->kind != DC_KIND_DEPTH) ||
        format->type == DC_TYPE_TYPELESS) {
        builtin_missing(iface, "clearing this format with floats");
        return;
    }
    const struct element element = dc_format_is_integer(format) ? encode_integers(format, values, rounded)
                                                                : encode_by_drawing(format, values);
    if (!rects || rect_count == 0)
        fill(view, NULL, &element);
    for (UINT i = 0; rects && i < rect_count; i++)
        fill(view, &rects[i], &element);
}

void builtin_clear_target(ID3D11DeviceContext4 *iface, ID3D11RenderTargetView *view_iface,
                          const FLOAT color[4])
{
    clear_with_floats(iface, builtin_view_from(view_iface), color, nearbyint, NULL, 0);
}

void builtin_clear_view(ID3D11DeviceContext4 *iface, ID3D11View *view_iface, const FLOAT color[4],
                        const D3D11_RECT *rects, UINT rect_count)
{
    clear_with_floats(iface, builtin_view_from(view_iface), color, trunc, rects, rect_count);
}

void builtin_clear_unordered_float(ID3D11DeviceContext4 *iface, ID3D11UnorderedAccessView *view_iface,
                                   const FLOAT values[4])
{
    builtin_clear_view(iface, (ID3D11View *)view_iface, values, NULL, 0);
}

void builtin_clear_depth(ID3D11DeviceContext4 *iface, ID3D11DepthStencilView *view_iface, UINT flags,
                         FLOAT depth, UINT8 stencil)
{
    const struct builtin_view *view = builtin_view_from(view_iface);
    if (!should_clear(iface, view, &depth) || view->format->kind != DC_KIND_DEPTH)
        return;
    struct element element = encode_by_drawing(view->format, (const FLOAT[4]){fminf(fmaxf(depth, 0), 1)});
    const unsigned depth_bytes = view->format->channels[0].bits / 8;
    if (dc_format_has_stencil(view->format))
        element.bytes[depth_bytes] = stencil;
    for (unsigned i = 0; i < element.size; i++)
        element.is_kept[i] = !(flags & (i < depth_bytes ? D3D11_CLEAR_DEPTH : D3D11_CLEAR_STENCIL));
    fill(view, NULL, &element);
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
