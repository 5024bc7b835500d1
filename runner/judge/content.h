/* Finds a texel that is not what it should be, and shows it. */
#ifndef RUNNER_JUDGE_CONTENT_H
#define RUNNER_JUDGE_CONTENT_H

#include "runner/judge/texel.h"

#include <cjson/cJSON.h>

/* In ULPs from zero (see texel.h), ends included. */
struct interval {
    double min, max;
};

/* One channel of one texel. */
struct place {
    UINT x, y, z;
    unsigned channel;
};

/* Where a texel is wrong, and the values that would have been accepted there. */
struct wrong_texel {
    struct place place;
    struct interval accepted;
};

static inline double image_ulps(const struct image *image, struct place place)
{
    return texel_ulps(image->format, image_texel(image, place.x, place.y, place.z), place.channel);
}

static inline bool interval_holds(struct interval interval, double ulps)
{
    return ulps >= interval.min && ulps <= interval.max;
}

/*
 * Finds a texel that differs between the images. Padding bits, SNORM's two codes for -1 and NaN payloads do
 * not count, because a copy need not keep them (D3D11.3 Functional Specification 19.1.2).
 */
bool find_change(const struct image *before, const struct image *after, struct wrong_texel *wrong);

/* What a channel may hold `within` so many ULPs of `stated`, which is a code or else a shader's value. */
struct interval accepted_codes(const struct dc_format *format, unsigned channel, double stated, bool is_code,
                               double within);

/* Finds a texel with a channel outside `accepted`, in the part of `box` that is inside the image. */
bool find_other_color(const struct image *image, const D3D11_BOX *box,
                      const struct interval accepted[CHANNEL_COUNT], struct wrong_texel *wrong);

/* "126 to 129", "0.25": codes, or values for a float format. The caller frees it. */
char *describe_interval(const struct dc_format *format, unsigned channel, struct interval interval);

/* Scales a channel to a byte. Floats have no fixed range, so they are squeezed into one. */
uint8_t channel_as_byte(const struct image *image, struct place place);

/* Pictures of the two images around `place`. */
cJSON *evidence_of_images(const char *subresource, const struct image *expected, const struct image *actual,
                          struct place place);

#endif
