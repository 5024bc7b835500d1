#include "runner/judge/content.h"

#include "runner/base/text.h"
#include "runner/judge/evidence.h"

#include <math.h>
#include <stdlib.h>

bool find_change(const struct image *before, const struct image *after, struct wrong_texel *wrong)
{
    const size_t row_size = after->width * texel_size(after->format);
    for (UINT row = 0; row < after->height * after->depth; row++) {
        if (memcmp(before->bytes + row * row_size, after->bytes + row * row_size, row_size) == 0)
            continue;
        for (UINT i = 0; i < after->width * CHANNEL_COUNT; i++) {
            const struct place place = {i / CHANNEL_COUNT, row % after->height, row / after->height,
                                        i % CHANNEL_COUNT};
            if (!after->format->channels[place.channel].bits)
                continue;
            const double was = image_ulps(before, place), is = image_ulps(after, place);
            if (was != is && !(is_nan(was) && is_nan(is))) {
                *wrong = (struct wrong_texel){place, {was, was}};
                return true;
            }
        }
    }
    return false;
}

struct interval accepted_codes(const struct dc_format *format, unsigned channel, double stated, bool is_code,
                               double within)
{
    const double ulps = is_code ? stated : ulps_of_value(format, channel, stated);
    /* A float is truncated on its way into a texture (D3D11.3 Functional Specification 3.2.2). */
    const double stored = format->type == DC_TYPE_FLOAT && !is_code ? trunc(ulps) : ulps;
    return (struct interval){fmin(ulps - within, stored), fmax(ulps + within, stored)};
}

static bool find_other_channel(const struct image *image, struct place place,
                               const struct interval accepted[CHANNEL_COUNT], struct wrong_texel *wrong)
{
    for (place.channel = 0; place.channel < CHANNEL_COUNT; place.channel++) {
        if (image->format->channels[place.channel].bits &&
            !interval_holds(accepted[place.channel], image_ulps(image, place))) {
            *wrong = (struct wrong_texel){place, accepted[place.channel]};
            return true;
        }
    }
    return false;
}

bool find_other_color(const struct image *image, const D3D11_BOX *box,
                      const struct interval accepted[CHANNEL_COUNT], struct wrong_texel *wrong)
{
    const uint8_t *good = NULL;
    for (UINT z = box->front; z < box->back && z < image->depth; z++) {
        for (UINT y = box->top; y < box->bottom && y < image->height; y++) {
            for (UINT x = box->left; x < box->right && x < image->width; x++) {
                const uint8_t *texel = image_texel(image, x, y, z);
                if (good && memcmp(good, texel, texel_size(image->format)) == 0)
                    continue;
                if (find_other_channel(image, (struct place){x, y, z, 0}, accepted, wrong))
                    return true;
                good = texel;
            }
        }
    }
    return false;
}

char *describe_interval(const struct dc_format *format, unsigned channel, struct interval interval)
{
    /* Adding zero drops the sign of -0. */
    double min = ceil(interval.min) + 0.0, max = floor(interval.max) + 0.0;
    if (channel_type(format, channel) == DC_TYPE_FLOAT) {
        min = value_of_ulps(format, channel, min);
        max = value_of_ulps(format, channel, max);
    }
    return min < max ? format_string("%.10g to %.10g", min, max) : format_string("%.10g", min);
}

uint8_t channel_as_byte(const struct image *image, struct place place)
{
    const struct dc_format *format = image->format;
    if (!format->channels[place.channel].bits)
        return place.channel == CHANNEL_ALPHA ? UINT8_MAX : 0;
    const double ulps = image_ulps(image, place);
    if (format->type == DC_TYPE_FLOAT) {
        const double value = value_of_ulps(format, place.channel, ulps);
        return is_nan(value) ? UINT8_MAX : (uint8_t)lround(127.5 + 127.5 * tanh(value / 2));
    }
    const double min = ulps_of_value(format, place.channel, -INFINITY);
    const double max = ulps_of_value(format, place.channel, INFINITY);
    return (uint8_t)lround(UINT8_MAX * (ulps - min) / (max - min));
}

/* Where a crop starts on one axis, so that `middle` is in it. */
static UINT crop_start(UINT middle, UINT crop, UINT size)
{
    const UINT start = middle > crop / 2 ? middle - crop / 2 : 0;
    return start < size - crop ? start : size - crop;
}

cJSON *evidence_of_images(const char *subresource, const struct image *expected, const struct image *actual,
                          struct place place)
{
    const UINT width = actual->width < MAX_PICTURE_SIZE ? actual->width : MAX_PICTURE_SIZE;
    const UINT height = actual->height < MAX_PICTURE_SIZE ? actual->height : MAX_PICTURE_SIZE;
    const UINT left = crop_start(place.x, width, actual->width);
    const UINT top = crop_start(place.y, height, actual->height);

    /* The pictures are opaque. When alpha is at fault, they show it in grey. */
    const bool shows_alpha = place.channel == CHANNEL_ALPHA;
    uint8_t pixels[3][MAX_PICTURE_SIZE * MAX_PICTURE_SIZE][CHANNEL_COUNT];
    memset(pixels, UINT8_MAX, sizeof pixels);
    for (UINT i = 0; i < width * height; i++) {
        for (unsigned channel = 0; channel < CHANNEL_ALPHA; channel++) {
            const struct place at = {left + i % width, top + i / width, place.z,
                                     shows_alpha ? CHANNEL_ALPHA : channel};
            pixels[0][i][channel] = channel_as_byte(expected, at);
            pixels[1][i][channel] = channel_as_byte(actual, at);
            /* The square root makes a difference of a few codes visible. */
            pixels[2][i][channel] = (uint8_t)sqrt(255.0 * abs(pixels[0][i][channel] - pixels[1][i][channel]));
        }
    }
    char *caption = format_string("%s: %s of %ux%u texels from (%u, %u, %u)", subresource,
                                  shows_alpha ? "alpha" : "colour", width, height, left, top, place.z);
    cJSON *evidence = evidence_of_pictures(&(struct pictures){caption, width, height, (uint8_t *)pixels[0],
                                                              (uint8_t *)pixels[1], (uint8_t *)pixels[2]});
    free(caption);
    return evidence;
}
