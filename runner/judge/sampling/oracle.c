#include "runner/judge/sampling/oracle.h"

#include "runner/base/memory.h"
#include "runner/judge/sampling/lod.h"
#include "runner/judge/sampling/taps.h"

#include <float.h>
#include <stdlib.h>

/* A filter's result, and the range of the texels that went into it. */
struct filtered {
    struct color_range value, taps;
};

void sampling_free(struct sampling *sampling)
{
    free(sampling->subresource_ranges);
    sampling->subresource_ranges = NULL;
}

/*
 * Between whole numbers, a filter is linear in each coordinate. Its extremes over an interval are therefore
 * at the interval's ends or at a whole number. This steps `at` through those, and returns false after the
 * last.
 */
static bool next_extreme(const struct interval *intervals, double *at, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        const bool has_next = at[i] < intervals[i].max;
        at[i] = has_next ? fmin(floor(at[i]) + 1, intervals[i].max) : intervals[i].min;
        if (has_next)
            return true;
    }
    return false;
}

static void add_weighted(struct color_range *sum, const struct color_range *term, double weight)
{
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        sum->channels[channel].min += weight * term->channels[channel].min;
        sum->channels[channel].max += weight * term->channels[channel].max;
    }
}

/* Adds the errors of so many interpolations, and keeps the result within its texels' range (7.18.16.3). */
static void allow_for_arithmetic(const struct sampling *sampling, const struct lookup *lookup,
                                 unsigned interpolations, struct filtered *filtered)
{
    const struct dc_format *format = sampling->view.format;
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        struct interval *value = &filtered->value.channels[channel];
        const struct interval taps = filtered->taps.channels[channel];
        const double magnitude = fmax(fabs(taps.min), fabs(taps.max)), contrast = taps.max - taps.min;
        if (!(contrast < INFINITY)) {
            *value = ANY_VALUE; /* A weight of 0 may or may not hide an infinity or a NaN (7.18.16.2). */
            continue;
        }
        const double arithmetic =
            interpolations *
            interpolation_error(format, compares(instruction_of(lookup)) ? 0 : channel, magnitude);
        /* Weights may be multiplied with no more bits than they have (7.18.8). */
        const double error = arithmetic + interpolations * contrast * FIXED_POINT_STEP;
        const double overshoot =
            format->type == DC_TYPE_FLOAT ? arithmetic : 2.0 * interpolations * FLT_EPSILON * magnitude;
        *value = (struct interval){fmax(value->min - error, taps.min - overshoot),
                                   fmin(value->max + error, taps.max + overshoot)};
    }
}

/* Adds the result of a point or linear filter at one fixed-point position. */
static void filter_at(const struct site *site, const double position[AXIS_COUNT], struct filtered *filtered)
{
    const unsigned axes = site->is_linear ? view_axes(&site->sampling->view) : 0;
    struct color_range sum = {0};
    for (unsigned tap = 0; tap < 1U << axes; tap++) {
        int at[AXIS_COUNT];
        double weight = 1;
        for (unsigned axis = 0; axis < AXIS_COUNT; axis++) {
            const double whole = floor(position[axis]), fraction = position[axis] - whole;
            const bool is_second = tap >> axis & 1;
            at[axis] = (int)whole + is_second;
            if (axis < axes)
                weight *= is_second ? fraction : 1 - fraction;
        }
        const struct color_range texel = read_tap(site, at);
        include_range(&filtered->taps, &texel);
        add_weighted(&sum, &texel, weight);
    }
    include_range(&filtered->value, &sum);
}

static const struct color_range *subresource_range(struct sampling *sampling, UINT mip, UINT slice)
{
    const struct sampled_view *view = &sampling->view;
    const size_t count = (size_t)view->mip_levels * view->array_size;
    if (!sampling->subresource_ranges) {
        sampling->subresource_ranges = allocate(count, sizeof(struct color_range));
        for (size_t i = 0; i < count; i++)
            sampling->subresource_ranges[i] = empty_range();
    }
    struct color_range *range = &sampling->subresource_ranges[slice * view->mip_levels + mip];
    const bool is_empty = range->channels[0].min > range->channels[0].max;
    for (size_t i = 0; is_empty && i < mip_texel_count(view, mip); i++) {
        const struct color_range texel = read_texel(view, nth_texel(view, mip, slice, i));
        include_range(range, &texel);
    }
    return range;
}

/* Nothing says where an anisotropic filter's taps lie, so it may give any mean of the mip's texels. */
static struct color_range anisotropic_taps(struct sampling *sampling, const struct site *site)
{
    const D3D11_SAMPLER_DESC *sampler = &sampling->sampler;
    struct color_range taps = empty_range();
    for (UINT face = 0; face < (view_is_cube(&sampling->view) ? CUBE_FACE_COUNT : 1); face++)
        include_range(&taps, subresource_range(sampling, site->mip, site->slice + face));
    if (sampler->AddressU == D3D11_TEXTURE_ADDRESS_BORDER ||
        sampler->AddressV == D3D11_TEXTURE_ADDRESS_BORDER ||
        sampler->AddressW == D3D11_TEXTURE_ADDRESS_BORDER) {
        const struct color_range border = border_color(sampling->view.format, sampler->BorderColor);
        include_range(&taps, &border);
    }
    return compare_texel(sampling, site->lookup, taps);
}

static struct filtered filter_mip(struct sampling *sampling, const struct lookup *lookup, UINT mip,
                                  bool is_linear)
{
    const struct site site = find_site(sampling, lookup, mip, is_linear);
    struct filtered filtered = {empty_range(), empty_range()};
    if (is_anisotropic(&sampling->sampler, lookup)) {
        filtered.value = filtered.taps = anisotropic_taps(sampling, &site);
    } else {
        double at[] = {site.position[0].min, site.position[1].min, site.position[2].min};
        do
            filter_at(&site, at, &filtered);
        while (next_extreme(site.position, at, AXIS_COUNT));
    }
    if (is_linear)
        allow_for_arithmetic(sampling, lookup, view_axes(&sampling->view), &filtered);
    return filtered;
}

/* Adds the blends of a mip and the next, for the part of `lod` that lies between them (7.18.10). */
static void blend_mips(struct sampling *sampling, const struct lookup *lookup, UINT mip, bool is_linear,
                       struct interval lod, struct color_range *result)
{
    const struct filtered first = filter_mip(sampling, lookup, mip, is_linear);
    const struct filtered second = filter_mip(sampling, lookup, mip + 1, is_linear);
    struct filtered blend = {empty_range(), first.value};
    include_range(&blend.taps, &first.taps);
    include_range(&blend.taps, &second.taps);
    include_range(&blend.taps, &second.value);
    const double weights[] = {fmax(lod.min - mip, 0), fmin(lod.max - mip, 1)};
    for (size_t i = 0; i < 2; i++) {
        struct color_range sum = {0};
        add_weighted(&sum, &first.value, 1 - weights[i]);
        add_weighted(&sum, &second.value, weights[i]);
        include_range(&blend.value, &sum);
    }
    allow_for_arithmetic(sampling, lookup, 1, &blend);
    include_range(result, &blend.value);
}

static void add_mip(struct sampling *sampling, const struct lookup *lookup, UINT mip, bool is_linear,
                    struct color_range *result)
{
    const struct filtered filtered = filter_mip(sampling, lookup, mip, is_linear);
    include_range(result, &filtered.value);
}

struct color_range filter_at_lod(struct sampling *sampling, const struct lookup *lookup, struct interval lod)
{
    const unsigned filter = sampling->sampler.Filter;
    struct color_range result = empty_range();
    if (lod.min <= 0)
        add_mip(sampling, lookup, 0, filter >> D3D11_MAG_FILTER_SHIFT & 1, &result);
    if (lod.max <= 0)
        return result;

    const bool is_linear = filter >> D3D11_MIN_FILTER_SHIFT & 1;
    const double last = sampling->view.mip_count - 1;
    lod = (struct interval){fmin(fmax(lod.min, 0), last), fmin(lod.max, last)};
    const bool is_one_mip = lod.min == lod.max && lod.min == floor(lod.min);
    if (filter >> D3D11_MIP_FILTER_SHIFT & 1 && !is_one_mip) {
        for (UINT mip = (UINT)lod.min; mip < lod.max; mip++)
            blend_mips(sampling, lookup, mip, is_linear, lod, &result);
    } else {
        for (UINT mip = (UINT)(lod.min + 0.5); mip <= lod.max + 0.5; mip++)
            add_mip(sampling, lookup, mip, is_linear, &result);
    }
    return result;
}

/* The first mip of the view that the resource's clamp leaves, or `mip_count` if it leaves none (5.8.5). */
static UINT first_available_mip(const struct sampled_view *view)
{
    const double clamp = fmax((double)view->min_lod - view->first_mip, 0);
    return clamp > view->mip_count - 1 ? view->mip_count : (UINT)clamp;
}

/* 22.4.2 */
static struct color_range gather(const struct sampling *sampling, const struct lookup *lookup)
{
    static const int corners[CHANNEL_COUNT][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    const enum instruction instruction = instruction_of(lookup);
    const unsigned channel = compares(instruction) ? 0 : instruction - INSTRUCTION_GATHER_RED;
    const bool is_available = first_available_mip(&sampling->view) == 0;
    const struct site site = find_site(sampling, lookup, 0, true);
    struct color_range result = empty_range();
    double at[] = {site.position[0].min, site.position[1].min};
    do {
        struct color_range gathered;
        for (unsigned i = 0; i < CHANNEL_COUNT; i++) {
            const int tap[AXIS_COUNT] = {(int)floor(at[0]) + corners[i][0],
                                         (int)floor(at[1]) + corners[i][1]};
            const struct color_range texel =
                is_available ? read_tap(&site, tap)
                             : compare_texel(sampling, lookup, out_of_bounds_color(sampling->view.format));
            gathered.channels[i] = texel.channels[channel];
        }
        include_range(&result, &gathered);
    } while (next_extreme(site.position, at, 2));
    return result;
}

/* 22.4.6 */
static struct color_range load(const struct sampled_view *view, const struct lookup *lookup)
{
    const double mip = lookup->lod, slice = lookup->slice;
    if (mip < first_available_mip(view) || mip >= view->mip_count || slice < 0 || slice >= view->slice_count)
        return out_of_bounds_color(view->format);
    struct texel_address address = {view->first_mip + (UINT)mip, view->first_slice + (UINT)slice, {0}};
    for (unsigned axis = 0; axis < view_axes(view); axis++) {
        const double at = (double)lookup->position[axis] + lookup->offset[axis];
        if (at < 0 || at >= mip_extent(view, address.mip, axis))
            return out_of_bounds_color(view->format);
        address.at[axis] = (UINT)at;
    }
    return read_texel(view, address);
}

/* 22.4.14 */
static struct color_range dimensions(const struct sampled_view *view, const struct lookup *lookup)
{
    const double mip = lookup->lod;
    double sizes[CHANNEL_COUNT] = {0, 0, 0, view->mip_count};
    if (mip < 0 || mip >= view->mip_count)
        return exact_color(sizes);
    for (unsigned axis = 0; axis < view_axes(view); axis++)
        sizes[axis] = mip_extent(view, view->first_mip + (UINT)mip, axis);
    if (view_is_array(view))
        sizes[2] = view_array_size(view);
    struct color_range result = exact_color(sizes);
    if (mip < first_available_mip(view))
        include_range(&result, &(struct color_range){{[CHANNEL_ALPHA] = result.channels[CHANNEL_ALPHA]}});
    if (view->dimension == D3D11_SRV_DIMENSION_TEXTURECUBEARRAY)
        result.channels[2] = ANY_VALUE;
    return result;
}

struct color_range accepted_result(struct sampling *sampling, const struct lookup *lookup)
{
    const struct sampled_view *view = &sampling->view;
    if (!view->format)
        return (struct color_range){0}; /* 7.18.17 */
    if (instruction_of(lookup) == INSTRUCTION_LOAD)
        return load(view, lookup);
    if (instruction_of(lookup) == INSTRUCTION_GET_DIMENSIONS)
        return dimensions(view, lookup);
    if (gathers(instruction_of(lookup)))
        return gather(sampling, lookup);
    if (first_available_mip(view) == view->mip_count)
        return compare_texel(sampling, lookup, out_of_bounds_color(view->format));
    return filter_at_lod(sampling, lookup, accepted_lod(view, &sampling->sampler, lookup));
}
