#include "runner/judge/model/comparison.h"

#include "runner/base/memory.h"
#include "runner/base/text.h"

#include <stdlib.h>

enum {
    SHOWN_BUFFER_BYTES = 8
};

unsigned model_ranges_at(const struct model_subresource *subresource, size_t offset,
                         struct model_range ranges[CHANNEL_COUNT])
{
    const struct model_byte *byte = &subresource->bytes[offset];
    if (byte->state != MODEL_RANGE || byte->position > offset)
        return 0;
    struct model_range range = {.texel_offset = offset - byte->position, .format = dc_format(byte->format)};
    if (!range.format || range.texel_offset + texel_size(range.format) > subresource->size)
        return 0;
    unsigned count = 0;
    for (range.channel = 0; range.channel < CHANNEL_COUNT; range.channel++)
        if (range.format->channels[range.channel].shift / 8 == byte->position &&
            model_get_range(subresource->bytes + range.texel_offset, range.format, range.channel,
                            &range.accepted))
            ranges[count++] = range;
    return count;
}

size_t model_known_size(const struct model_resource *resource, UINT index)
{
    const struct model_subresource *subresource = &resource->subresources[index];
    struct model_range ranges[CHANNEL_COUNT];
    size_t size = 0;
    for (size_t offset = 0; offset < subresource->size; offset++)
        size += (subresource->bytes[offset].state == MODEL_EXACT ||
                 model_ranges_at(subresource, offset, ranges)) &&
                !model_is_padding(resource, offset);
    return size;
}

static double actual_ulps(const struct model_range *range, const uint8_t *actual)
{
    return texel_ulps(range->format, actual + range->texel_offset, range->channel);
}

static bool is_plainly_right(const struct model_byte *byte, uint8_t actual)
{
    return byte->state == MODEL_UNKNOWN || (byte->state == MODEL_EXACT && byte->value == actual);
}

/* Fills in all of `wrong` but its count. */
static bool is_wrong_at(const struct model_resource *resource, const struct model_subresource *subresource,
                        size_t offset, const uint8_t *actual, struct model_difference *wrong)
{
    const struct model_byte *byte = &subresource->bytes[offset];
    if (is_plainly_right(byte, actual[offset]) || model_is_padding(resource, offset))
        return false;
    *wrong = (struct model_difference){
        .offset = offset, .step = byte->step, .is_range = byte->state == MODEL_RANGE};
    struct model_range ranges[CHANNEL_COUNT];
    const unsigned count = model_ranges_at(subresource, offset, ranges);
    for (unsigned i = 0; i < count; i++) {
        const double ulps = actual_ulps(&ranges[i], actual);
        wrong->range = ranges[i];
        if (is_nan(ranges[i].accepted.min) ? !is_nan(ulps) : !interval_holds(ranges[i].accepted, ulps))
            return true;
    }
    return byte->state == MODEL_EXACT;
}

/* The bytes that a message counts as one texel. */
static size_t element_size(const struct dc_format *format)
{
    return format->luma_bytes ? format->luma_bytes : format->block.bytes;
}

bool model_find_difference(const struct model_resource *resource, UINT index, const uint8_t *actual,
                           struct model_difference *difference)
{
    const struct model_subresource *subresource = &resource->subresources[index];
    const size_t size = element_size(resource->format);
    size_t count = 0;
    for (size_t offset = 0; offset < subresource->size; offset++) {
        struct model_difference wrong;
        if (is_plainly_right(&subresource->bytes[offset], actual[offset]) ||
            !is_wrong_at(resource, subresource, offset, actual, &wrong))
            continue;
        if (count++ == 0)
            *difference = wrong;
        offset += size - 1 - offset % size;
    }
    difference->wrong_count = count;
    return count > 0;
}

/* In elements, rows and layers. */
static struct place place_of(const struct model_resource *resource, UINT index, size_t offset)
{
    const struct model_subresource *subresource = &resource->subresources[index];
    const size_t row = offset / subresource->row_size;
    return (struct place){.x = (UINT)(offset % subresource->row_size / element_size(resource->format)),
                          .y = (UINT)(row % subresource->rows),
                          .z = (UINT)(row / subresource->rows)};
}

static void add_location(struct text *text, const struct model_resource *resource, UINT index,
                         const struct model_difference *difference)
{
    const struct model_subresource *subresource = &resource->subresources[index];
    const struct dc_format *format = resource->format;
    const size_t total = subresource->size / element_size(format);
    if (resource->description.dimension == D3D11_RESOURCE_DIMENSION_BUFFER) {
        text_format(text, " at byte %zu; %zu of %zu bytes differ", difference->offset,
                    difference->wrong_count, total);
        return;
    }
    const struct place at = place_of(resource, index, difference->offset);
    const bool has_blocks = format->block.width > 1 && !format->luma_bytes;
    if (format->luma_bytes && at.y >= subresource->height)
        text_format(text, " in the chroma of texel (%u, %u)", at.x & ~1u, (at.y - subresource->height) * 2);
    else if (has_blocks)
        text_format(text, " in the block at texel (%u, %u, %u)", at.x * format->block.width,
                    at.y * format->block.height, at.z);
    else if (resource->description.samples.Count > 1)
        text_format(text, " in sample %u of texel (%u, %u)", at.z, at.x, at.y);
    else
        text_format(text, " in texel (%u, %u, %u)", at.x, at.y, at.z);
    text_format(text, " of mip %u, slice %u; %zu of %zu %s differ", subresource->mip, subresource->slice,
                difference->wrong_count, total, has_blocks ? "blocks" : "texels");
}

static void add_range(struct text *text, const struct model_range *range, struct interval interval)
{
    static const char *const colors[] = {"red", "green", "blue", "alpha"}, *const planes[] = {"depth",
                                                                                              "stencil"};
    char *value = is_nan(interval.min) ? copy_string("NaN")
                                       : describe_interval(range->format, range->channel, interval);
    text_format(text, "%s %s", (range->format->kind == DC_KIND_COLOR ? colors : planes)[range->channel],
                value);
    free(value);
}

struct difference_text model_describe_difference(const struct model_resource *resource, UINT index,
                                                 const uint8_t *actual,
                                                 const struct model_difference *difference)
{
    const struct model_subresource *subresource = &resource->subresources[index];
    struct text expected_text = {0}, actual_text = {0};
    if (difference->is_range) {
        const double ulps = actual_ulps(&difference->range, actual);
        add_range(&expected_text, &difference->range, difference->range.accepted);
        add_range(&actual_text, &difference->range, (struct interval){ulps, ulps});
    } else {
        const bool is_buffer = resource->description.dimension == D3D11_RESOURCE_DIMENSION_BUFFER;
        const size_t size = element_size(resource->format), start = difference->offset / size * size;
        text_add(&expected_text, "bytes");
        text_add(&actual_text, "bytes");
        for (size_t i = start; i < start + (is_buffer ? SHOWN_BUFFER_BYTES : size) && i < subresource->size;
             i++) {
            if (subresource->bytes[i].state == MODEL_EXACT && !model_is_padding(resource, i))
                text_format(&expected_text, " %02x", subresource->bytes[i].value);
            else
                text_add(&expected_text, " ??");
            text_format(&actual_text, " %02x", actual[i]);
        }
    }
    add_location(&actual_text, resource, index, difference);
    return (struct difference_text){text_take(&expected_text), text_take(&actual_text)};
}

static const struct dc_format *shown_format(const struct dc_format *format)
{
    static const DXGI_FORMAT by_size[] = {
        [1] = DXGI_FORMAT_R8_UINT,
        [2] = DXGI_FORMAT_R8G8_UINT,
        [4] = DXGI_FORMAT_R8G8B8A8_UINT,
        [8] = DXGI_FORMAT_R16G16B16A16_UINT,
        [16] = DXGI_FORMAT_R32G32B32A32_UINT,
    };
    return format->kind == DC_KIND_COLOR ? format : dc_format(by_size[element_size(format)]);
}

struct difference_images model_draw_difference(const struct model_resource *resource, UINT index,
                                               const uint8_t *actual,
                                               const struct model_difference *difference)
{
    const struct model_subresource *subresource = &resource->subresources[index];
    const struct dc_format *format = shown_format(resource->format);
    const size_t size = texel_size(format);
    const UINT width = (UINT)(subresource->row_size / size);
    struct difference_images images = {image_make(format, width, subresource->rows, subresource->layers),
                                       image_make(format, width, subresource->rows, subresource->layers),
                                       place_of(resource, index, difference->offset)};
    memcpy(images.actual.bytes, actual, subresource->size);
    /* The expected image differs only where the actual one is wrong. */
    memcpy(images.expected.bytes, actual, subresource->size);
    for (size_t offset = 0; offset < subresource->size; offset++) {
        struct model_difference wrong;
        if (!is_wrong_at(resource, subresource, offset, actual, &wrong))
            continue;
        if (wrong.is_range)
            texel_set_ulps(wrong.range.format, images.expected.bytes + wrong.range.texel_offset,
                           wrong.range.channel, wrong.range.accepted.min);
        else
            images.expected.bytes[offset] = subresource->bytes[offset].value;
    }
    const struct dc_channel alpha = format->channels[CHANNEL_ALPHA];
    if (alpha.bits && difference->offset % size * 8 >= alpha.shift)
        images.place.channel = CHANNEL_ALPHA;
    return images;
}
