/* What a report can show of a divergence. Each function makes the JSON that results.json stores. */
#ifndef RUNNER_JUDGE_EVIDENCE_H
#define RUNNER_JUDGE_EVIDENCE_H

#include <cjson/cJSON.h>
#include <stdint.h>

/* Crop a larger image around the texel concerned. */
enum {
    MAX_PICTURE_SIZE = 64
};

/* Three RGBA8 images of one size, row by row. */
struct pictures {
    const char *caption; /* Which part of which subresource they show. */
    unsigned width, height;
    const uint8_t *expected, *actual, *difference;
};

cJSON *evidence_of_pictures(const struct pictures *pictures);

/* In sixteenths of a pixel from its centre, x right and y down. */
struct sample_position {
    double x, y; /* NAN for a sample that was not found. */
};

cJSON *evidence_of_positions(const struct sample_position *expected, const struct sample_position *measured,
                             unsigned count);

#endif
