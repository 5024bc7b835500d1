/* Compares the bytes that a driver gave back with the model of their subresource. */
#ifndef RUNNER_JUDGE_MODEL_COMPARISON_H
#define RUNNER_JUDGE_MODEL_COMPARISON_H

#include "runner/judge/model/resource.h"

/* A channel that is known within a tolerance. */
struct model_range {
    size_t texel_offset;
    const struct dc_format *format;
    unsigned channel;
    struct interval accepted;
};

/* Gives the ranges of the channels whose first byte is at `offset`, and returns their number. */
unsigned model_ranges_at(const struct model_subresource *subresource, size_t offset,
                         struct model_range ranges[CHANNEL_COUNT]);

/* How many of the subresource's bytes a comparison judges. */
size_t model_known_size(const struct model_resource *resource, UINT index);

struct model_difference {
    size_t wrong_count; /* Of texels, or of a buffer's bytes. */
    /* The first wrong byte, or the start of the first wrong channel: */
    size_t offset;
    unsigned step; /* That last wrote it. */
    bool is_range;
    struct model_range range;
};

/* `actual` is laid out as the model is. False if it holds what it must. */
bool model_find_difference(const struct model_resource *resource, UINT index, const uint8_t *actual,
                           struct model_difference *difference);

/* The caller frees both. */
struct difference_text {
    char *expected; /* "bytes 3f 80 ?? 00" */
    char *actual;   /* "bytes 00 80 12 00 in texel (3, 1, 0) of mip 1, slice 0; 12 of 36 texels differ" */
};

struct difference_text model_describe_difference(const struct model_resource *resource, UINT index,
                                                 const uint8_t *actual,
                                                 const struct model_difference *difference);

/* For pictures. A format that has no colours is shown as integers of the size of its blocks. */
struct difference_images {
    struct image expected, actual; /* The caller frees the bytes of both. */
    struct place place;
};

struct difference_images model_draw_difference(const struct model_resource *resource, UINT index,
                                               const uint8_t *actual,
                                               const struct model_difference *difference);

#endif
