#include "runner/judge/sampling/texel_pattern.h"

#include "layer/platform/language.h"
#include "runner/judge/sampling/blocks.h"
#include "runner/judge/sampling/random.h"

static bool has_channels(const struct dc_format *format)
{
    return format->kind == DC_KIND_COLOR || format->kind == DC_KIND_DEPTH_VIEW;
}

bool can_paint(const struct dc_format *format, enum texel_pattern pattern)
{
    return has_channels(format) || pattern == TEXELS_NOISE || pattern == TEXELS_CODES;
}

static uint32_t code_of_texel(const struct dc_format *layout, unsigned channel, size_t texel,
                              uint64_t *random)
{
    const unsigned bits = layout->channels[channel].bits;
    const uint32_t top = UINT32_C(1) << (bits - 1);
    const uint32_t infinity = bits == 32   ? 0x7f800000
                              : bits == 16 ? 0x7c00
                                           : (uint32_t)(UINT64_C(31) << bits >> 5);
    const uint32_t special[] = {
        0, 1, top - 1, top, top + 1, UINT32_MAX, infinity - 1, infinity, infinity | top};
    if (bits <= 8)
        return (uint32_t)texel + 67 * channel;
    return texel < COUNT_OF(special) ? special[(texel + channel) % COUNT_OF(special)] : next_random(random);
}

static void paint_texel(struct texel_painting *painting, const struct dc_format *layout, size_t index,
                        uint8_t *texel)
{
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        if (!layout->channels[channel].bits)
            continue;
        if (painting->pattern == TEXELS_CODES)
            texel_set_code(layout, texel, channel, code_of_texel(layout, channel, index, &painting->random));
        else if (painting->pattern == TEXELS_FIFTHS)
            texel_set_value(layout, texel, channel, random_index(&painting->random, 6) / 5.0);
        else if (layout->type != DC_TYPE_FLOAT)
            texel_set_code(layout, texel, channel, next_random(&painting->random));
        else if (layout->kind == DC_KIND_DEPTH_VIEW || layout->channels[channel].bits < 16)
            texel_set_value(layout, texel, channel, random_share(&painting->random));
        else
            texel_set_value(layout, texel, channel, 4 * random_share(&painting->random) - 2);
    }
}

/* Gives some halves of blocks equal endpoints or the ends of the range, which chance seldom would. */
static void plant_special_endpoints(const struct dc_format *format, uint8_t *bytes, size_t size)
{
    static const uint8_t ramps[][2] = {{0x00, 0xff}, {0xff, 0x00}, {0x80, 0x7f}, {0x7f, 0x80}, {0x5a, 0x5a}};
    static const uint8_t colors[][4] = {
        {0x00, 0x00, 0xff, 0xff}, {0xff, 0xff, 0x00, 0x00}, {0x34, 0x9a, 0x34, 0x9a}};
    const size_t block_size = format->block.bytes, half = 8;
    for (size_t block = 0; block < COUNT_OF(ramps) && (block + 1) * block_size <= size; block++) {
        uint8_t *start = bytes + block * block_size;
        for (size_t at = 0; at < block_size; at += half)
            memcpy(start + at, ramps[block], sizeof(*ramps));
        if (block_channel_count(format) == CHANNEL_COUNT)
            memcpy(start + block_size - half, colors[block % COUNT_OF(colors)], sizeof(*colors));
    }
}

void paint_subresource(struct texel_painting *painting, const struct sampled_view *view, UINT index,
                       size_t size)
{
    uint8_t *bytes = view->subresources[index];
    const struct dc_format *format = view->format;
    if (!has_channels(format)) {
        for (size_t i = 0; i < size; i++)
            bytes[i] = (uint8_t)(next_random(&painting->random) >> 24);
        if (format->kind == DC_KIND_COMPRESSED && painting->pattern == TEXELS_CODES)
            plant_special_endpoints(format, bytes, size);
        return;
    }

    struct dc_format layout = decoded_format(format);
    layout.kind = format->kind;
    const struct image image = {&layout, (UINT)(size / texel_size(format)), 1, 1, bytes};
    if (painting->pattern != TEXELS_NOISE && painting->pattern != TEXELS_CODES &&
        painting->pattern != TEXELS_FIFTHS) {
        /* With channels that only rise or fall, a range of LODs is a range of values that no other LOD gives.
         */
        const double share = (index % view->mip_levels + 0.5) / view->mip_levels;
        struct pattern flat = {PATTERN_COLOR, .to = 1, .color = {share, 1 - share, share * share, 1}};
        if (painting->pattern == TEXELS_FLAT)
            flat.kind = PATTERN_DISTINCT;
        else if (painting->pattern == TEXELS_COLOR)
            memcpy(flat.color, painting->color, sizeof flat.color);
        pattern_paint(&flat, index, &image);
        return;
    }
    for (UINT i = 0; i < image.width; i++)
        paint_texel(painting, &layout, i, image_texel(&image, i, 0, 0));
}
