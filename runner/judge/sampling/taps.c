#include "runner/judge/sampling/taps.h"

#include "runner/judge/sampling/cube.h"
#include "runner/judge/sampling/lod.h"

#include <float.h>

/* Rounds to nearest even, and clamps (22.4.15). */
static UINT choose_slice(const struct sampled_view *view, const struct lookup *lookup)
{
    const UINT index = (UINT)fmin(fmax(nearbyintf(lookup->slice), 0), view_array_size(view) - 1);
    return view->first_slice + index * (view_is_cube(view) ? CUBE_FACE_COUNT : 1);
}

struct site find_site(const struct sampling *sampling, const struct lookup *lookup, UINT mip, bool is_linear)
{
    const struct sampled_view *view = &sampling->view;
    struct site site = {sampling, lookup, view->first_mip + mip, choose_slice(view, lookup),
                        .is_linear = is_linear};
    double position[AXIS_COUNT] = {lookup->position[0], lookup->position[1], lookup->position[2]};
    if (view_is_cube(view)) {
        site.face = cube_face_of(position);
        const struct face_vector on_face = to_face(site.face, position);
        position[0] = on_face.u / on_face.major / 2 + 0.5;
        position[1] = on_face.v / on_face.major / 2 + 0.5;
    }
    for (unsigned axis = 0; axis < view_axes(view); axis++) {
        const UINT size = mip_extent(view, site.mip, axis);
        const double texels = position[axis] * size + lookup->offset[axis] - (is_linear ? 0.5 : 0);
        /* Scaling by a power of two is exact. Anything else takes a few operations in float32. */
        const bool is_exact =
            !view_is_cube(view) && !(size & (size - 1)) && fmod(texels, FIXED_POINT_STEP) == 0;
        const double error = is_exact ? 0 : 2 * FLT_EPSILON * (fabs(texels) + size);
        site.position[axis] = snapped((struct interval){texels - error, texels + error});
    }
    return site;
}

static int clamp(int index, int size)
{
    return index < 0 ? 0 : index < size ? index : size - 1;
}

/* -1 for the border (7.18.9). */
static int apply_address_mode(D3D11_TEXTURE_ADDRESS_MODE mode, int index, int size)
{
    const int mirrored = index < 0 ? -index - 1 : index;
    switch (mode) {
    case D3D11_TEXTURE_ADDRESS_WRAP:
        return (index % size + size) % size;
    case D3D11_TEXTURE_ADDRESS_MIRROR:
        return mirrored / size % 2 ? size - 1 - mirrored % size : mirrored % size;
    case D3D11_TEXTURE_ADDRESS_MIRROR_ONCE:
        return clamp(mirrored, size);
    case D3D11_TEXTURE_ADDRESS_BORDER:
        return index == clamp(index, size) ? index : -1;
    default:
        return clamp(index, size);
    }
}

/* The codes or floats that the reference may become, and those that the texel may be. */
static void quantize(const struct dc_format *layout, struct interval *reference, struct interval *texel)
{
    if (layout->type == DC_TYPE_FLOAT)
        return;
    const double ulps = ulps_of_value(layout, 0, reference->min);
    *reference = (struct interval){ceil(ulps - STORE_TOLERANCE), floor(ulps + STORE_TOLERANCE)};
    *texel = (struct interval){ceil(ulps_of_value(layout, 0, texel->min)),
                               floor(ulps_of_value(layout, 0, texel->max))};
}

struct color_range compare_texel(const struct sampling *sampling, const struct lookup *lookup,
                                 struct color_range texel)
{
    if (!compares(instruction_of(lookup)))
        return texel;
    const struct dc_format layout = decoded_format(sampling->view.format);
    struct interval reference = {lookup->reference, lookup->reference}, red = texel.channels[0];
    quantize(&layout, &reference, &red);
    /* Counted from NEVER, a comparison function has a bit for each of less, equal and greater. */
    const unsigned passing = sampling->sampler.ComparisonFunc - D3D11_COMPARISON_NEVER;
    const unsigned possible = (reference.min < red.max ? 1U : 0) |
                              (reference.min <= red.max && reference.max >= red.min ? 2U : 0) |
                              (reference.max > red.min ? 4U : 0);
    const struct interval result = possible
                                       ? (struct interval){!(possible & ~passing), (possible & passing) != 0}
                                       : (struct interval){0, 1};
    return (struct color_range){{result, result, result, result}};
}

static struct color_range read_at(const struct site *site, unsigned face, const int at[AXIS_COUNT])
{
    struct color_range texel = read_texel(
        &site->sampling->view,
        (struct texel_address){site->mip, site->slice + face, {(UINT)at[0], (UINT)at[1], (UINT)at[2]}});
    /* Sampling may flush a denormal (22.4.15). */
    for (struct interval *value = texel.channels; value < texel.channels + CHANNEL_COUNT; value++)
        if (fabs(value->min) < FLT_MIN && fabs(value->max) < FLT_MIN)
            *value = (struct interval){fmin(value->min, 0), fmax(value->max, 0)};
    return compare_texel(site->sampling, site->lookup, texel);
}

static struct color_range read_on_cube(const struct site *site, int x, int y)
{
    const int size = (int)mip_extent(&site->sampling->view, site->mip, 0);
    int at[AXIS_COUNT] = {x, y};
    unsigned face = site->face;
    if (x != clamp(x, size) || y != clamp(y, size))
        cross_cube_edge((UINT)size, &face, at);
    return read_at(site, face, at);
}

/* The texel past a corner is the mean of the three at that corner, or of the two that adjoin it (7.18.12). */
static struct color_range read_past_corner(const struct site *site, const int at[AXIS_COUNT], int x, int y)
{
    const struct color_range own = read_on_cube(site, x, y), across = read_on_cube(site, at[0], y),
                             down = read_on_cube(site, x, at[1]);
    struct color_range corner = own;
    if (instruction_of(site->lookup) == INSTRUCTION_GATHER_CMP) {
        /* Any of the three results will do (22.4.3). */
        include_range(&corner, &across);
        include_range(&corner, &down);
        return corner;
    }
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        const struct interval a = across.channels[channel], b = down.channels[channel],
                              c = own.channels[channel];
        const double error = 2 * interpolation_error(site->sampling->view.format, channel,
                                                     fmax(fabs(a.max), fmax(fabs(b.max), fabs(c.max))));
        corner.channels[channel] =
            (struct interval){fmin((a.min + b.min) / 2, (a.min + b.min + c.min) / 3) - error,
                              fmax((a.max + b.max) / 2, (a.max + b.max + c.max) / 3) + error};
    }
    return corner;
}

struct color_range read_tap(const struct site *site, const int at[AXIS_COUNT])
{
    const struct sampled_view *view = &site->sampling->view;
    if (view_is_cube(view)) {
        const int size = (int)mip_extent(view, site->mip, 0), x = clamp(at[0], size), y = clamp(at[1], size);
        if (!site->is_linear)
            return read_on_cube(site, x, y);
        return x != at[0] && y != at[1] ? read_past_corner(site, at, x, y) : read_on_cube(site, at[0], at[1]);
    }

    const D3D11_SAMPLER_DESC *sampler = &site->sampling->sampler;
    const D3D11_TEXTURE_ADDRESS_MODE modes[] = {sampler->AddressU, sampler->AddressV, sampler->AddressW};
    int inside[AXIS_COUNT] = {0};
    for (unsigned axis = 0; axis < view_axes(view); axis++) {
        inside[axis] = apply_address_mode(modes[axis], at[axis], (int)mip_extent(view, site->mip, axis));
        if (inside[axis] < 0)
            return compare_texel(site->sampling, site->lookup,
                                 border_color(view->format, sampler->BorderColor));
    }
    return read_at(site, 0, inside);
}
