/*
 * A shader resource view with its texels, and what a shader may read from each of them. Section numbers in
 * this folder are those of the D3D11.3 Functional Specification. docs/design/tolerances.md derives the
 * tolerances.
 */
#ifndef RUNNER_JUDGE_SAMPLING_VIEW_H
#define RUNNER_JUDGE_SAMPLING_VIEW_H

#include "runner/judge/content.h"

enum {
    AXIS_COUNT = 3,
    CUBE_FACE_COUNT = 6
};

/* Here an interval holds values as a shader sees them. {NaN, NaN} holds only NaN. */
struct color_range {
    struct interval channels[CHANNEL_COUNT];
};

/* It holds NaN too. */
#define ANY_VALUE ((struct interval){-INFINITY, INFINITY})

struct sampled_view {
    const struct dc_format *format; /* NULL for an empty slot. */
    D3D11_SRV_DIMENSION dimension;
    UINT size[AXIS_COUNT]; /* Of the resource. For a buffer, the view's elements. */
    UINT mip_levels, array_size;
    UINT first_mip, mip_count, first_slice, slice_count;
    UINT first_element;     /* Of a buffer. */
    float min_lod;          /* From SetResourceMinLOD. */
    uint8_t **subresources; /* Of the whole resource, without padding. */
    double stored_ulps;     /* How far the resource's texels may be from those, if the driver wrote them. */
};

/* A texel of the resource, whether or not it is in the view. */
struct texel_address {
    UINT mip, slice;
    UINT at[AXIS_COUNT];
};

bool range_holds(struct interval accepted, double value);
bool color_range_holds(const struct color_range *accepted, const double color[CHANNEL_COUNT]);
struct color_range exact_color(const double color[CHANNEL_COUNT]);

/* Holds nothing, until something is added with include_range(). */
struct color_range empty_range(void);
void include_range(struct color_range *range, const struct color_range *other);

/* The number of coordinates that address a texel within a slice or a cube face. */
static inline unsigned view_axes(const struct sampled_view *view)
{
    switch (view->dimension) {
    case D3D11_SRV_DIMENSION_BUFFER:
    case D3D11_SRV_DIMENSION_TEXTURE1D:
    case D3D11_SRV_DIMENSION_TEXTURE1DARRAY:
        return 1;
    case D3D11_SRV_DIMENSION_TEXTURE3D:
        return 3;
    default:
        return 2;
    }
}

bool view_is_cube(const struct sampled_view *view);
bool view_is_array(const struct sampled_view *view);

/* The slices that a shader can name: cubes, for a cube array. */
UINT view_array_size(const struct sampled_view *view);

/* `mip` counts from the resource's first. */
static inline UINT mip_extent(const struct sampled_view *view, UINT mip, unsigned axis)
{
    return dc_mip_size(view->size[axis], mip);
}

size_t mip_texel_count(const struct sampled_view *view, UINT mip);

/* The texel with this index in a subresource, counting along the rows. */
struct texel_address nth_texel(const struct sampled_view *view, UINT mip, UINT slice, size_t index);

bool can_decode(const struct dc_format *format);

/*
 * The format as a colour format with the same channels, range and precision. For a colour format or a view of
 * a depth format, it also has the same bits.
 */
struct dc_format decoded_format(const struct dc_format *format);

struct color_range read_texel(const struct sampled_view *view, struct texel_address address);

/* What lies out of bounds: zero, and the defaults of the channels that the format lacks (22.4.6). */
struct color_range out_of_bounds_color(const struct dc_format *format);

struct color_range border_color(const struct dc_format *format, const float color[CHANNEL_COUNT]);

/* What one interpolation between values up to `magnitude` may lose (7.18.16.2). */
double interpolation_error(const struct dc_format *format, unsigned channel, double magnitude);

#endif
