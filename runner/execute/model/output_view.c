#include "runner/execute/model/output_view.h"

#include "runner/execute/generated/d3d11_fields.h"

/* What the descriptions of the three kinds of view say. A count may be DC_THE_REST. */
struct described_range {
    DXGI_FORMAT format;
    UINT mip, first, count; /* The last two are slices, or a buffer's elements. */
};

#define ONE_SLICE(member) ((struct described_range){desc->Format, desc->member.MipSlice, 0, 1})
#define SLICES(member, mip)                                                                                  \
    ((struct described_range){desc->Format, mip, desc->member.FirstArraySlice, desc->member.ArraySize})
#define DEPTH_SLICES                                                                                         \
    ((struct described_range){desc->Format, desc->Texture3D.MipSlice, desc->Texture3D.FirstWSlice,           \
                              desc->Texture3D.WSize})
#define ELEMENTS                                                                                             \
    ((struct described_range){desc->Format, 0, desc->Buffer.FirstElement, desc->Buffer.NumElements})

/* clang-format off */
#define TEXTURE_CASES(KIND) \
    case D3D11_##KIND##_DIMENSION_TEXTURE1D: return ONE_SLICE(Texture1D); \
    case D3D11_##KIND##_DIMENSION_TEXTURE1DARRAY: return SLICES(Texture1DArray, desc->Texture1DArray.MipSlice); \
    case D3D11_##KIND##_DIMENSION_TEXTURE2D: return ONE_SLICE(Texture2D); \
    case D3D11_##KIND##_DIMENSION_TEXTURE2DARRAY: return SLICES(Texture2DArray, desc->Texture2DArray.MipSlice)

static struct described_range target_range(const D3D11_RENDER_TARGET_VIEW_DESC *desc)
{
    switch (desc->ViewDimension) {
    TEXTURE_CASES(RTV);
    case D3D11_RTV_DIMENSION_TEXTURE2DMSARRAY: return SLICES(Texture2DMSArray, 0);
    case D3D11_RTV_DIMENSION_TEXTURE3D: return DEPTH_SLICES;
    case D3D11_RTV_DIMENSION_BUFFER: return ELEMENTS;
    default: return (struct described_range){desc->Format, .count = 1};
    }
}

static struct described_range depth_range(const D3D11_DEPTH_STENCIL_VIEW_DESC *desc)
{
    switch (desc->ViewDimension) {
    TEXTURE_CASES(DSV);
    case D3D11_DSV_DIMENSION_TEXTURE2DMSARRAY: return SLICES(Texture2DMSArray, 0);
    default: return (struct described_range){desc->Format, .count = 1};
    }
}

static struct described_range unordered_range(const D3D11_UNORDERED_ACCESS_VIEW_DESC *desc)
{
    switch (desc->ViewDimension) {
    TEXTURE_CASES(UAV);
    case D3D11_UAV_DIMENSION_TEXTURE3D: return DEPTH_SLICES;
    default: return ELEMENTS;
    }
}
/* clang-format on */

static UINT at_most(UINT value, UINT limit)
{
    return value < limit ? value : limit;
}

static bool place_in_buffer(struct output_view *view, struct described_range range)
{
    const struct dc_resource_facts *buffer = &view->resource->description;
    const bool has_words = range.format == DXGI_FORMAT_UNKNOWN || range.format == DXGI_FORMAT_R32_TYPELESS;
    if (has_words)
        view->format = dc_format(DXGI_FORMAT_R32_UINT);
    const UINT size = view->format->block.bytes,
               stride = buffer->structure_stride ? buffer->structure_stride : size;
    if (range.first >= buffer->width / stride)
        return false;
    view->offset = (size_t)range.first * stride;
    view->width = at_most(range.count, buffer->width / stride - range.first) * stride / size;
    view->height = view->slice_count = 1;
    return true;
}

static bool place_in_texture(struct output_view *view, struct described_range range)
{
    const struct model_resource *texture = view->resource;
    if (range.mip >= texture->description.mip_levels)
        return false;
    const struct model_subresource *mip = &texture->subresources[range.mip];
    const UINT slices = texture->description.array_size * dc_mip_size(texture->description.depth, range.mip);
    view->mip = range.mip;
    view->first_slice = at_most(range.first, slices);
    view->slice_count = at_most(range.count, slices - view->first_slice);
    view->width = (UINT)(mip->row_size / texel_size(view->format));
    view->height = mip->height;
    /* Of a planar format, a view with two channels has the chroma plane. */
    if (texture->format->luma_bytes && view->format->channels[1].bits) {
        view->offset = mip->height * mip->row_size;
        view->height /= 2;
    }
    return true;
}

bool find_output_view(struct case_model *model, const struct object *object, struct output_view *view)
{
    *view = (struct output_view){.resource = model_resource_of(model, object)};
    if (!view->resource || (object->kind != &render_target_kind && object->kind != &depth_view_kind &&
                            object->kind != &unordered_view_kind))
        return false;
    const struct model_step *creation = model_object(model, object)->creation;
    if (!creation->is_valid)
        return false;
    /* The later revisions of the descriptions only add members at the end. */
    const void *desc = model_argument(creation, "pDesc")->items;
    struct described_range range = !desc ? (struct described_range){.count = DC_THE_REST}
                                   : object->kind == &render_target_kind ? target_range(desc)
                                   : object->kind == &depth_view_kind    ? depth_range(desc)
                                                                         : unordered_range(desc);
    if (range.format == DXGI_FORMAT_UNKNOWN)
        range.format = view->resource->description.format;
    view->format = dc_format(range.format);
    if (!view->format || (range.format != DXGI_FORMAT_UNKNOWN && view->format->kind != DC_KIND_COLOR &&
                          view->format->kind != DC_KIND_DEPTH))
        return false;
    return view->resource->description.dimension == D3D11_RESOURCE_DIMENSION_BUFFER
               ? place_in_buffer(view, range)
               : place_in_texture(view, range);
}

static UINT clip(LONG edge, UINT size)
{
    return edge < 0 ? 0 : at_most((UINT)edge, size);
}

static void fill_layer(const struct output_view *view, const struct model_subresource *subresource,
                       UINT layer, D3D11_RECT rect, const struct model_byte *texel)
{
    const size_t size = texel_size(view->format);
    const size_t start = clip(rect.left, view->width) * size, end = clip(rect.right, view->width) * size;
    for (size_t y = clip(rect.top, view->height); y < clip(rect.bottom, view->height); y++) {
        struct model_byte *row = subresource->bytes + view->offset +
                                 ((size_t)layer * subresource->rows + y) * subresource->row_size;
        for (size_t i = start; i < end; i++)
            if (texel[i % size].step)
                row[i] = texel[i % size];
    }
}

void fill_output_view(const struct output_view *view, const D3D11_RECT *rect, const struct model_byte *texel)
{
    const struct dc_resource_facts *description = &view->resource->description;
    const bool is_volume = description->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D;
    const D3D11_RECT whole = {0, 0, (LONG)view->width, (LONG)view->height};
    for (UINT slice = view->first_slice; slice < view->first_slice + view->slice_count; slice++) {
        const UINT index = view->mip + (is_volume ? 0 : slice * description->mip_levels);
        for (UINT sample = 0; sample < description->samples.Count; sample++)
            fill_layer(view, &view->resource->subresources[index], is_volume ? slice : sample,
                       rect ? *rect : whole, texel);
    }
}
