#include "runner/judge/mip_oracle.h"

#include "runner/base/memory.h"
#include "runner/base/text.h"
#include "runner/judge/mip_tolerance.h"

#include <stdlib.h>

static const struct interval unbounded = {-INFINITY, INFINITY};

/* What is needed to judge one channel of one mip. */
struct channel_check {
    const struct mip_pair *pair;
    unsigned channel;
    UINT reach;
    struct mip_tolerance tolerance;
    struct interval cube; /* The range of all the parent's faces. Empty until cube_range() computes it. */
};

static struct channel_check make_channel_check(const struct mip_oracle *oracle, const struct mip_pair *pair,
                                               unsigned channel)
{
    return (struct channel_check){pair,
                                  channel,
                                  oracle->reach,
                                  mip_tolerance(pair->parent, channel, oracle->weight_bits),
                                  {INFINITY, -INFINITY}};
}

/* Widens `range` to hold the texels in `box`. No source says how NaN or infinity is filtered, so either one
 * removes the bounds. */
static void widen_to_box(struct interval *range, const struct image *image, unsigned channel, D3D11_BOX box)
{
    const double largest_finite = ulps_of_value(image->format, channel, INFINITY);
    for (UINT z = box.front; z < box.back && z < image->depth; z++) {
        for (UINT y = box.top; y < box.bottom && y < image->height; y++) {
            for (UINT x = box.left; x < box.right && x < image->width; x++) {
                const double ulps = image_ulps(image, (struct place){x, y, z, channel});
                *range = fabs(ulps) <= largest_finite
                             ? (struct interval){fmin(range->min, ulps), fmax(range->max, ulps)}
                             : unbounded;
            }
        }
    }
}

static struct interval cube_range(struct channel_check *check)
{
    if (check->cube.min > check->cube.max) {
        for (unsigned face = 0; face < DC_CUBE_FACES; face++) {
            widen_to_box(&check->cube, check->pair->parent_faces[face], check->channel,
                         (D3D11_BOX){0, 0, 0, UINT32_MAX, UINT32_MAX, 1});
        }
    }
    return check->cube;
}

static void neighbourhood_on_axis(UINT parent_size, UINT index, UINT reach, UINT *start, UINT *end)
{
    const struct footprint footprint = mip_footprint(parent_size, index);
    *start = footprint.first > reach ? footprint.first - reach : 0;
    *end = footprint.first + footprint.count + reach;
}

/* The values that any filter may give, which are the range of the parent texels that it may read. */
static struct interval neighbourhood_range(struct channel_check *check, struct place place)
{
    const struct image *parent = check->pair->parent, *mip = check->pair->mip;
    const struct dc_format *format = parent->format;
    struct interval range = {INFINITY, -INFINITY};
    if (check->pair->parent_faces[0] &&
        (place.x == 0 || place.y == 0 || place.x == mip->width - 1 || place.y == mip->height - 1)) {
        range = cube_range(check);
    } else {
        D3D11_BOX box;
        neighbourhood_on_axis(parent->width, place.x, check->reach, &box.left, &box.right);
        neighbourhood_on_axis(parent->height, place.y, check->reach, &box.top, &box.bottom);
        neighbourhood_on_axis(parent->depth, place.z, check->reach, &box.front, &box.back);
        widen_to_box(&range, parent, place.channel, box);
    }
    if (range.max == INFINITY)
        return unbounded;

    const double overshoot = check->tolerance.overshoot_ulps;
    range = (struct interval){fmax(range.min - overshoot, ulps_of_value(format, place.channel, -INFINITY)),
                              fmin(range.max + overshoot, ulps_of_value(format, place.channel, INFINITY))};
    /* Float32 denormals may be flushed to zero. */
    const double first_normal = format->channels[place.channel].bits == 32 ? 0x1p23 : 0;
    if (range.min > 0 && range.min < first_normal)
        range.min = 0;
    if (range.max < 0 && range.max > -first_normal)
        range.max = 0;
    return range;
}

static bool is_outside_interval(const struct image *mip, struct place place, struct interval accepted,
                                struct wrong_texel *wrong)
{
    *wrong = (struct wrong_texel){place, accepted};
    return accepted.max < INFINITY && !interval_holds(accepted, image_ulps(mip, place));
}

static bool is_far_from_estimate(struct channel_check *check, struct place place,
                                 const struct estimate *estimate, struct wrong_texel *wrong)
{
    const struct image *mip = check->pair->mip;
    struct interval accepted = neighbourhood_range(check, place);
    if (accepted.max < INFINITY) {
        const double error = filter_error(&check->tolerance, estimate), store = check->tolerance.store_ulps;
        accepted.min =
            fmax(accepted.min, ulps_of_value(mip->format, place.channel, estimate->value - error) - store);
        accepted.max =
            fmin(accepted.max, ulps_of_value(mip->format, place.channel, estimate->value + error) + store);
    }
    return is_outside_interval(mip, place, accepted, wrong);
}

/* Nearly all texels are so close that the exact interval need not be worked out. */
static inline bool is_close(const struct mip_tolerance *tolerance, struct estimate estimate, float value)
{
    /* No branches, so that the loop below becomes vector instructions. */
    const float excess = (float)(fabs(value - estimate.value) - filter_error(tolerance, &estimate));
    return (excess <= 0) & (value >= estimate.min) & (value <= estimate.max);
}

/* The padding is zero in both, which is close. */
static bool is_row_close(struct mip_tolerance tolerance, struct estimate_row estimates, const float *values,
                         UINT width)
{
    unsigned far_count = 0;
    for (size_t x = 0; x < padded_width(width); x += ROW_PADDING)
        for (size_t i = 0; i < ROW_PADDING; i++)
            far_count += !is_close(&tolerance, estimate_at(&estimates, x + i), values[x + i]);
    return far_count == 0;
}

static bool find_filter_mismatch_in_row(struct channel_check *check, const struct reduction *reduction,
                                        UINT row, float *values, struct wrong_texel *wrong)
{
    const struct image *mip = check->pair->mip;
    const UINT y = row % mip->height, z = row / mip->height;
    const struct estimate_row *estimates = reduce_row(reduction, check->channel, y, z);
    decode_row(reduction->codes, mip, check->channel, y, z, values);
    if (is_row_close(check->tolerance, *estimates, values, mip->width))
        return false;
    for (UINT x = 0; x < mip->width; x++) {
        const struct estimate estimate = estimate_at(estimates, x);
        struct wrong_texel candidate;
        if (!is_close(&check->tolerance, estimate, values[x]) &&
            is_far_from_estimate(check, (struct place){x, y, z, check->channel}, &estimate, &candidate)) {
            *wrong = candidate;
            return true;
        }
    }
    return false;
}

/* Finds the first wrong texel of the first wrong channel. It goes by rows, so that each is fetched only once.
 */
static bool find_filter_mismatch(const struct mip_oracle *oracle, const struct mip_pair *pair,
                                 enum mip_filter filter, struct wrong_texel *wrong)
{
    const struct image *mip = pair->mip;
    struct channel_check checks[CHANNEL_COUNT];
    unsigned check_count = 0;
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
        if (mip->format->channels[channel].bits)
            checks[check_count++] = make_channel_check(oracle, pair, channel);

    struct reduction reduction = reduction_make(&oracle->codes, pair->parent, filter);
    float *values = allocate(padded_width(mip->width), sizeof(*values));
    unsigned first_wrong = check_count;
    for (UINT row = 0; row < mip->height * mip->depth; row++)
        for (unsigned i = 0; i < first_wrong; i++)
            if (find_filter_mismatch_in_row(&checks[i], &reduction, row, values, wrong))
                first_wrong = i;
    free(values);
    reduction_free(&reduction);
    return first_wrong < check_count;
}

static bool find_out_of_range(const struct mip_oracle *oracle, const struct mip_pair *pair,
                              struct wrong_texel *wrong)
{
    const struct image *mip = pair->mip;
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        if (!mip->format->channels[channel].bits)
            continue;
        struct channel_check check = make_channel_check(oracle, pair, channel);
        for (UINT row = 0; row < mip->height * mip->depth; row++) {
            for (UINT x = 0; x < mip->width; x++) {
                const struct place place = {x, row % mip->height, row / mip->height, channel};
                if (is_outside_interval(mip, place, neighbourhood_range(&check, place), wrong))
                    return true;
            }
        }
    }
    return false;
}

/* Returns the bits of `filters` whose filter could have made the mip. */
static unsigned fitting_filters(const struct mip_oracle *oracle, const struct mip_pair *pair,
                                unsigned filters)
{
    struct wrong_texel ignored;
    for (enum mip_filter filter = 0; filter < FILTER_COUNT; filter++) {
        if (filters & 1u << filter && find_filter_mismatch(oracle, pair, filter, &ignored))
            filters &= ~(1u << filter);
    }
    return filters;
}

static bool has_odd_axis(const struct image *image)
{
    return mip_footprint(image->width, 0).count == 3 || mip_footprint(image->height, 0).count == 3 ||
           mip_footprint(image->depth, 0).count == 3;
}

/* Narrows the candidates to the filters that fit this mip. Returns false if no known filter fits. */
static bool recognise_filter(struct mip_oracle *oracle, const struct mip_pair *pair)
{
    if (!has_odd_axis(pair->parent))
        return fitting_filters(oracle, pair, 1u << FILTER_BOX);

    oracle->met_odd_size = true;
    unsigned fitting = fitting_filters(oracle, pair, oracle->candidates);
    if (!fitting) {
        fitting = fitting_filters(oracle, pair, ALL_FILTERS & ~oracle->candidates);
        if (!fitting)
            return false;
        oracle->given_up |= oracle->candidates;
    }
    oracle->candidates = fitting;
    return true;
}

enum mip_grade mip_grade(struct mip_oracle *oracle, const struct mip_pair *pair, struct wrong_texel *wrong)
{
    if (recognise_filter(oracle, pair))
        return MIP_RECOGNISED;
    if (find_out_of_range(oracle, pair, wrong))
        return MIP_OUT_OF_RANGE;
    find_filter_mismatch(oracle, pair, mip_likeliest_filter(oracle), wrong);
    return MIP_UNRECOGNISED;
}

enum mip_filter mip_likeliest_filter(const struct mip_oracle *oracle)
{
    if (oracle->candidates & 1u << FILTER_BILINEAR)
        return FILTER_BILINEAR;
    return oracle->candidates & 1u << FILTER_BOX ? FILTER_BOX : FILTER_AREA;
}

const char *mip_filter_name(enum mip_filter filter)
{
    static const char *const names[FILTER_COUNT] = {"box", "bilinear", "area-weighted"};
    return names[filter];
}

char *mip_filters_seen(const struct mip_oracle *oracle)
{
    if (oracle->candidates == ALL_FILTERS)
        return oracle->met_odd_size ? NULL : copy_string(mip_filter_name(FILTER_BOX));
    struct text text = {0};
    for (enum mip_filter filter = 0; filter < FILTER_COUNT; filter++) {
        if ((oracle->candidates | oracle->given_up) & 1u << filter)
            text_add_item(&text, oracle->given_up ? " and " : " or ", mip_filter_name(filter));
    }
    return text_take(&text);
}
