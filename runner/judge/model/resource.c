#include "runner/judge/model/resource.h"

#include "runner/base/files.h"
#include "runner/base/memory.h"

#include <stdlib.h>

static bool is_planar(const struct dc_format *format)
{
    return format->luma_bytes != 0;
}

static bool is_buffer(const struct dc_resource_facts *description)
{
    return description->dimension == D3D11_RESOURCE_DIMENSION_BUFFER;
}

static bool has_public_layout(const struct dc_format *format)
{
    return format && format->block.bytes && format->id != DXGI_FORMAT_420_OPAQUE &&
           format->id != DXGI_FORMAT_NV11;
}

/* In floating point, because an invalid description may overflow any integer. */
static bool has_modest_size(const struct dc_resource_facts *description, const struct dc_format *format)
{
    double bytes = 0;
    for (UINT mip = 0; mip < description->mip_levels; mip++)
        bytes += (double)dc_format_row_bytes(format, dc_mip_size(description->width, mip)) *
                 dc_format_row_count(format, dc_mip_size(description->height, mip)) *
                 dc_mip_size(description->depth, mip);
    bytes *= (double)description->array_size * description->samples.Count;
    return bytes > 0 && bytes <= (double)MAX_MODEL_MEBIBYTES * MEBIBYTE;
}

static struct model_subresource create_subresource(const struct model_resource *resource, UINT index)
{
    const struct dc_resource_facts *description = &resource->description;
    const UINT mip = index % description->mip_levels;
    struct model_subresource result = {
        .mip = mip,
        .slice = index / description->mip_levels,
        .width = dc_mip_size(description->width, mip),
        .height = dc_mip_size(description->height, mip),
        .layers = dc_mip_size(description->depth, mip) * description->samples.Count,
    };
    result.row_size = dc_format_row_bytes(resource->format, result.width);
    result.rows = dc_format_row_count(resource->format, result.height);
    if (is_planar(resource->format))
        result.rows += result.rows / 2;
    result.size = result.row_size * result.rows * result.layers;
    result.bytes = allocate(result.size, sizeof(*result.bytes));
    return result;
}

static unsigned first_byte(struct dc_channel channel)
{
    return channel.shift / 8u;
}

static unsigned end_byte(struct dc_channel channel)
{
    return (channel.shift + channel.bits + 7u) / 8u;
}

static uint32_t find_padding(const struct dc_format *format)
{
    uint32_t used = 0;
    for (unsigned i = 0; i < CHANNEL_COUNT; i++)
        for (unsigned byte = first_byte(format->channels[i]);
             format->channels[i].bits && byte < end_byte(format->channels[i]); byte++)
            used |= 1u << byte;
    return used ? ~used & ((1u << format->block.bytes) - 1) : 0;
}

struct model_resource *model_resource_create(const struct dc_resource_facts *description, unsigned step)
{
    const struct dc_format *format =
        dc_format(is_buffer(description) ? DXGI_FORMAT_R8_UINT : description->format);
    if (!has_public_layout(format) || !has_modest_size(description, format))
        return NULL;
    if (is_planar(format) && (description->mip_levels > 1 || description->depth > 1 ||
                              (description->width | description->height) % 2))
        return NULL;

    struct model_resource *resource = allocate(1, sizeof(*resource));
    resource->description = *description;
    resource->format = format;
    resource->padding = find_padding(format);
    resource->subresource_count = description->mip_levels * description->array_size;
    resource->subresources = allocate(resource->subresource_count, sizeof(*resource->subresources));
    for (UINT i = 0; i < resource->subresource_count; i++)
        resource->subresources[i] = create_subresource(resource, i);
    model_forget(resource, step);
    return resource;
}

void model_resource_free(struct model_resource *resource)
{
    if (!resource)
        return;
    for (UINT i = 0; i < resource->subresource_count; i++)
        free(resource->subresources[i].bytes);
    free(resource->subresources);
    free(resource);
}

/* A box may end at the edge of a mip that does not fill its last block. */
static bool fits_axis(UINT start, UINT end, UINT size, UINT block)
{
    const UINT padded_size = (size + block - 1) / block * block;
    return start % block == 0 && end <= padded_size && (end % block == 0 || end == size);
}

bool model_find_region(const struct model_resource *resource, UINT index, const D3D11_BOX *box,
                       struct model_region *region)
{
    *region = (struct model_region){0};
    if (index >= resource->subresource_count)
        return false;
    const struct model_subresource *subresource = &resource->subresources[index];
    const D3D11_BOX whole = {0, 0, 0, subresource->width, subresource->height, subresource->layers};
    if (box && (box->left >= box->right || box->top >= box->bottom || box->front >= box->back))
        return true;
    D3D11_BOX texels = box ? *box : whole;
    /* A box names every sample of its texels. */
    if (resource->description.samples.Count > 1 && texels.back == 1)
        texels.back = whole.back;

    const struct dc_format *format = resource->format;
    if (!fits_axis(texels.left, texels.right, whole.right, format->block.width) ||
        !fits_axis(texels.top, texels.bottom, whole.bottom, format->block.height) || texels.back > whole.back)
        return false;
    region->planes[region->plane_count++] = (D3D11_BOX){
        (UINT)dc_format_row_bytes(format, texels.left),
        dc_format_row_count(format, texels.top),
        texels.front,
        (UINT)dc_format_row_bytes(format, texels.right),
        dc_format_row_count(format, texels.bottom),
        texels.back,
    };
    if (is_planar(format)) {
        D3D11_BOX chroma = region->planes[0];
        chroma.top = whole.bottom + texels.top / 2;
        chroma.bottom = whole.bottom + texels.bottom / 2;
        region->planes[region->plane_count++] = chroma;
    }
    return true;
}

static size_t row_offset(const struct model_subresource *subresource, size_t row, size_t layer)
{
    return (layer * subresource->rows + row) * subresource->row_size;
}

struct model_byte *model_texel(const struct model_resource *resource, UINT index, UINT x, UINT y, UINT layer)
{
    const struct model_subresource *subresource = &resource->subresources[index];
    return subresource->bytes + row_offset(subresource, y, layer) + (size_t)x * resource->format->block.bytes;
}

void model_set_bytes(struct model_byte *bytes, const uint8_t *values, size_t count, unsigned step)
{
    for (size_t i = 0; i < count; i++)
        bytes[i] = (struct model_byte){.state = values ? MODEL_EXACT : MODEL_UNKNOWN,
                                       .value = values ? values[i] : 0,
                                       .step = (uint16_t)step};
}

void model_forget(struct model_resource *resource, unsigned step)
{
    for (UINT i = 0; i < resource->subresource_count; i++)
        model_set_bytes(resource->subresources[i].bytes, NULL, resource->subresources[i].size, step);
}

/* `data` is NULL to make the box unknown. */
static void set_box(struct model_resource *resource, UINT index, const D3D11_BOX *box,
                    const D3D11_SUBRESOURCE_DATA *data, unsigned step)
{
    struct model_region region;
    if (!model_find_region(resource, index, box, &region))
        model_forget(resource, step);
    size_t rows_before = 0;
    for (const D3D11_BOX *plane = region.planes; plane < region.planes + region.plane_count; plane++) {
        const struct model_subresource *subresource = &resource->subresources[index];
        for (size_t z = 0; z < plane->back - plane->front; z++) {
            for (size_t y = 0; y < plane->bottom - plane->top; y++) {
                const uint8_t *values = data ? (const uint8_t *)data->pSysMem + z * data->SysMemSlicePitch +
                                                   (rows_before + y) * data->SysMemPitch
                                             : NULL;
                const size_t offset = row_offset(subresource, plane->top + y, plane->front + z) + plane->left;
                model_set_bytes(subresource->bytes + offset, values, plane->right - plane->left, step);
            }
        }
        rows_before += plane->bottom - plane->top;
    }
}

void model_forget_box(struct model_resource *resource, UINT index, const D3D11_BOX *box, unsigned step)
{
    set_box(resource, index, box, NULL, step);
}

void model_write(struct model_resource *resource, UINT index, const D3D11_BOX *box,
                 const D3D11_SUBRESOURCE_DATA *data, unsigned step)
{
    if (data->pSysMem && resource->description.samples.Count == 1)
        set_box(resource, index, box, data, step);
    else
        model_forget(resource, step);
}

/* A copy moves whole blocks, so a compressed format and an uncompressed one can be its two ends. */
static bool has_like_blocks(const struct model_resource *a, const struct model_resource *b)
{
    return a->format->block.bytes == b->format->block.bytes &&
           a->format->luma_bytes == b->format->luma_bytes &&
           is_buffer(&a->description) == is_buffer(&b->description) &&
           a->description.samples.Count == b->description.samples.Count;
}

/* The box of `destination` at (x, y, z) that has as many blocks as the plane of a source. */
static D3D11_BOX box_for_blocks(const struct model_resource *destination, UINT x, UINT y, UINT z,
                                const D3D11_BOX *plane)
{
    const struct dc_format *format = destination->format;
    const UINT row_size = plane->right - plane->left, rows = plane->bottom - plane->top;
    const UINT width = is_planar(format) ? row_size / format->luma_bytes
                                         : row_size / format->block.bytes * format->block.width;
    const UINT height = is_planar(format) ? rows : rows * format->block.height;
    return (D3D11_BOX){x, y, z, x + width, y + height, z + plane->back - plane->front};
}

/* Reads the whole source first, so that the two boxes may overlap. */
static void copy_plane(struct model_subresource *to, const D3D11_BOX *to_box,
                       const struct model_resource *source, UINT source_index, const D3D11_BOX *from_box,
                       unsigned step)
{
    const struct model_subresource *from = &source->subresources[source_index];
    const size_t row_size = from_box->right - from_box->left, rows = from_box->bottom - from_box->top;
    const size_t row_count = rows * (from_box->back - from_box->front);
    struct model_byte *moved = allocate(row_size * row_count, sizeof(*moved));
    for (size_t row = 0; row < row_count; row++) {
        const size_t offset =
            row_offset(from, from_box->top + row % rows, from_box->front + row / rows) + from_box->left;
        for (size_t i = 0; i < row_size; i++) {
            if (!model_is_padding(source, offset + i))
                moved[row * row_size + i] = from->bytes[offset + i];
            moved[row * row_size + i].step = (uint16_t)step;
        }
    }
    for (size_t row = 0; row < row_count; row++)
        memcpy(to->bytes + row_offset(to, to_box->top + row % rows, to_box->front + row / rows) +
                   to_box->left,
               moved + row * row_size, row_size * sizeof(*moved));
    free(moved);
}

void model_copy_region(struct model_resource *destination, UINT destination_index, UINT x, UINT y, UINT z,
                       const struct model_resource *source, UINT source_index, const D3D11_BOX *box,
                       unsigned step)
{
    struct model_region from, to;
    if (!has_like_blocks(destination, source) || !model_find_region(source, source_index, box, &from)) {
        model_forget(destination, step);
        return;
    }
    if (from.plane_count == 0)
        return;
    /* If an offset is so large that the box wraps around, the box is empty and has no planes. */
    const D3D11_BOX to_box = box_for_blocks(destination, x, y, z, &from.planes[0]);
    if (!model_find_region(destination, destination_index, &to_box, &to) ||
        to.plane_count != from.plane_count) {
        model_forget(destination, step);
        return;
    }
    for (unsigned i = 0; i < from.plane_count; i++)
        copy_plane(&destination->subresources[destination_index], &to.planes[i], source, source_index,
                   &from.planes[i], step);
}

static bool has_like_layout(const struct model_resource *a, const struct model_resource *b)
{
    bool is_alike = a->description.mip_levels == b->description.mip_levels &&
                    a->subresource_count == b->subresource_count;
    for (UINT i = 0; is_alike && i < a->subresource_count; i++)
        is_alike = a->subresources[i].row_size == b->subresources[i].row_size &&
                   a->subresources[i].rows == b->subresources[i].rows &&
                   a->subresources[i].layers == b->subresources[i].layers;
    return is_alike;
}

void model_copy_resource(struct model_resource *destination, const struct model_resource *source,
                         unsigned step)
{
    if (!has_like_layout(destination, source)) {
        model_forget(destination, step);
        return;
    }
    for (UINT i = 0; i < source->subresource_count; i++)
        model_copy_region(destination, i, 0, 0, 0, source, i, NULL, step);
}

/* Keeps a code within those that the channel has. A float's infinities lie one past its finite codes. */
static double nearest_ulps(const struct dc_format *format, unsigned channel, double ulps)
{
    const double infinity = channel_type(format, channel) == DC_TYPE_FLOAT;
    const double min = ulps_of_value(format, channel, -INFINITY),
                 max = ulps_of_value(format, channel, INFINITY);
    return fmin(fmax(ulps, min < 0 ? min - infinity : min), max + infinity);
}

void model_set_ranges(struct model_byte *texel, const struct dc_format *format, unsigned channel_mask,
                      const struct interval accepted[CHANNEL_COUNT], unsigned step)
{
    uint8_t lowest[MAX_TEXEL_SIZE] = {0}, highest[MAX_TEXEL_SIZE] = {0};
    for (unsigned i = 0; i < CHANNEL_COUNT; i++) {
        const struct dc_channel channel = format->channels[i];
        if (!(channel_mask >> i & 1) || !channel.bits)
            continue;
        const bool wants_nan = is_nan(accepted[i].min);
        texel_set_ulps(format, lowest, i, wants_nan ? NAN : nearest_ulps(format, i, ceil(accepted[i].min)));
        texel_set_ulps(format, highest, i, wants_nan ? NAN : nearest_ulps(format, i, floor(accepted[i].max)));
        for (unsigned byte = first_byte(channel); byte < end_byte(channel); byte++)
            texel[byte] = (struct model_byte){MODEL_RANGE,         lowest[byte],  highest[byte],
                                              (uint8_t)format->id, (uint8_t)byte, (uint16_t)step};
    }
}

static bool orders_codes_alike(const struct dc_format *a, const struct dc_format *b, unsigned channel)
{
    const enum dc_number_type types[] = {channel_type(a, channel), channel_type(b, channel)};
    bool are_unsigned = true;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        are_unsigned &= types[i] == DC_TYPE_UNORM || types[i] == DC_TYPE_SRGB || types[i] == DC_TYPE_UINT;
    return a->channels[channel].bits == b->channels[channel].bits &&
           a->channels[channel].shift == b->channels[channel].shift && (are_unsigned || types[0] == types[1]);
}

bool model_get_range(const struct model_byte *texel, const struct dc_format *format, unsigned channel,
                     struct interval *accepted)
{
    const struct dc_channel layout = format->channels[channel];
    if (!layout.bits)
        return false;
    const struct model_byte *first = &texel[first_byte(layout)];
    uint8_t lowest[MAX_TEXEL_SIZE] = {0}, highest[MAX_TEXEL_SIZE] = {0};
    for (unsigned i = first_byte(layout); i < end_byte(layout); i++) {
        const struct model_byte *byte = &texel[i];
        const bool is_range = byte->state == MODEL_RANGE;
        /* A copy between buffers can leave pieces of two texels side by side, which bound nothing. */
        if (byte->state == MODEL_UNKNOWN || byte->state != first->state ||
            (is_range && (byte->position != i || byte->step != first->step ||
                          !orders_codes_alike(dc_format(byte->format), format, channel))))
            return false;
        lowest[i] = byte->value;
        highest[i] = is_range ? byte->highest : byte->value;
    }
    *accepted = (struct interval){texel_ulps(format, lowest, channel), texel_ulps(format, highest, channel)};
    return true;
}
