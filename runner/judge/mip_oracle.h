/* Grades generated mips, each against the mip that the driver left above it. */
#ifndef RUNNER_JUDGE_MIP_ORACLE_H
#define RUNNER_JUDGE_MIP_ORACLE_H

#include "layer/rules/facts.h"
#include "runner/judge/content.h"
#include "runner/judge/mip_filter.h"

enum {
    ALL_FILTERS = (1 << FILTER_COUNT) - 1,
};

/* What has been learnt of the driver's filter, across the mips and slices of one view. */
struct mip_oracle {
    struct code_table codes;
    unsigned weight_bits; /* See mip_tolerance(). */
    UINT reach;           /* How many texels past its footprint a filter may read. */
    unsigned candidates;  /* A bit for each filter that fits the mips so far. Starts as ALL_FILTERS. */
    unsigned given_up;    /* The filters that fitted earlier mips, before the driver changed its filter. */
    bool met_odd_size;
};

enum mip_grade {
    MIP_RECOGNISED,
    MIP_UNRECOGNISED, /* No known filter fits, but each texel is within its neighbourhood's range. */
    MIP_OUT_OF_RANGE,
};

struct mip_pair {
    const struct image *parent, *mip;
    const struct image *parent_faces[DC_CUBE_FACES]; /* NULL unless the view is of cubes. */
};

/* Sets `wrong` unless the mip is recognised. */
enum mip_grade mip_grade(struct mip_oracle *oracle, const struct mip_pair *pair, struct wrong_texel *wrong);

/* The filter that an unrecognised mip is compared with. */
enum mip_filter mip_likeliest_filter(const struct mip_oracle *oracle);

const char *mip_filter_name(enum mip_filter filter);

/*
 * What made the recognised mips: "bilinear", "box or bilinear", "box and bilinear". The three filters agree
 * on even sizes, and those give "box". NULL if the content cannot tell. The caller frees it.
 */
char *mip_filters_seen(const struct mip_oracle *oracle);

#endif
