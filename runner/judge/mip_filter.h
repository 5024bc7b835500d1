/* The filters that drivers are known to make mips with, computed without rounding. */
#ifndef RUNNER_JUDGE_MIP_FILTER_H
#define RUNNER_JUDGE_MIP_FILTER_H

#include "runner/judge/texel.h"

/* The filters differ only along an axis of odd size. */
enum mip_filter {
    FILTER_BOX,      /* The mean of two texels. The last of an odd row is dropped. */
    FILTER_BILINEAR, /* One linear sample at the new texel's centre. */
    FILTER_AREA,     /* Each texel counts by how much of it the new texel covers. */
    FILTER_COUNT
};

/* The parent's texels that a texel covers along one axis: one, two or three of them. */
struct footprint {
    UINT first, count;
};

struct footprint mip_footprint(UINT parent_size, UINT index);

/* The values of each code of a format's channels. Those of more or less than a byte are worked out when first
 * met. */
struct code_table {
    const struct dc_format *format;
    float *values[CHANNEL_COUNT]; /* NULL for an absent channel or one of 32 bits. */
};

struct code_table code_table_make(const struct dc_format *format);
void code_table_free(struct code_table *codes);

/* One channel of a row of `image`. */
void decode_row(const struct code_table *codes, const struct image *image, unsigned channel, UINT y, UINT z,
                float *values);

/* A filter's value for one channel of one texel, and the extremes of its footprint. */
struct estimate {
    double value;
    float min, max;
};

/*
 * The estimates of a row. The arrays are padded to a multiple of ROW_PADDING, so that the compiler can use
 * vector instructions in a loop up to padded_width().
 */
struct estimate_row {
    double *values;
    float *mins, *maxes;
};

enum {
    ROW_PADDING = 16
};

static inline size_t padded_width(UINT width)
{
    return ((size_t)width + ROW_PADDING - 1) & ~(size_t)(ROW_PADDING - 1);
}

static inline struct estimate estimate_at(const struct estimate_row *row, size_t x)
{
    return (struct estimate){row->values[x], row->mins[x], row->maxes[x]};
}

/* Filters a parent, one row at a time. */
struct reduction {
    const struct code_table *codes;
    const struct image *parent;
    enum mip_filter filter;
    struct taps *taps; /* For each x. */
    float *values;
    struct estimate_row row;
};

struct reduction reduction_make(const struct code_table *codes, const struct image *parent,
                                enum mip_filter filter);
void reduction_free(struct reduction *reduction);

/* One channel of a row of the mip below the parent. The next call overwrites it. */
const struct estimate_row *reduce_row(const struct reduction *reduction, unsigned channel, UINT y, UINT z);

/* The whole mip below `parent`. The caller frees its bytes. */
struct image mip_reduce(const struct image *parent, enum mip_filter filter);

#endif
