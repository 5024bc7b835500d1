/* Finds a texel that is not what it should be, and shows it. */
#ifndef RUNNER_JUDGE_CONTENT_H
#define RUNNER_JUDGE_CONTENT_H

#include "runner/judge/texel.h"

#include <cjson/cJSON.h>

/* In a channel's steps, ends included. */
struct interval {
    double least, most;
};

/* One channel of one texel. */
struct place {
    UINT x, y, z;
    unsigned channel;
};

/* A channel that is outside what was accepted for it. */
struct stray {
    struct place place;
    struct interval accepted;
};

static inline double image_step(const struct image *image, struct place place)
{
    return texel_step(image->format, image_texel(image, place.x, place.y, place.z), place.channel);
}

static inline bool interval_holds(struct interval interval, double step)
{
    return step >= interval.least && step <= interval.most;
}

/*
 * Padding bits, SNORM's two codes for -1 and NaN payloads do not count: a copy need not keep them
 * (D3D11.3 Functional Specification 19.1.2).
 */
bool find_change(const struct image *before, const struct image *after, struct stray *stray);

/* Looks in the part of `box` that is inside the image. */
bool find_other_color(const struct image *image, const D3D11_BOX *box,
                      const struct interval accepted[CHANNEL_COUNT], struct stray *stray);

/* "126 to 129", "0.25": codes, or values for a float format. The caller frees it. */
char *describe_interval(const struct dc_format *format, unsigned channel, struct interval steps);

/* Pictures of the two images around `place`. */
cJSON *evidence_of_images(const char *subresource, const struct image *expected, const struct image *actual,
                          struct place place);

#endif
