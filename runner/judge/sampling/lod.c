#include "runner/judge/sampling/lod.h"

#include "runner/judge/sampling/cube.h"

#include <float.h>

/* The largest error of a log2 that is exact at powers of two and linear between them. */
#define LOG2_ERROR 0.0861

/* The two gradients, in texels of the view's first mip. */
struct footprint {
    double x[AXIS_COUNT], y[AXIS_COUNT];
    double error; /* Of each component. */
};

static void scale_gradient(const struct sampled_view *view, const struct lookup *lookup,
                           const float *gradient, double texels[AXIS_COUNT])
{
    double scaled[AXIS_COUNT] = {gradient[0], gradient[1], gradient[2]};
    if (view_is_cube(view)) {
        const double direction[] = {lookup->position[0], lookup->position[1], lookup->position[2]};
        const unsigned face = cube_face_of(direction);
        const struct face_vector at = to_face(face, direction), change = to_face(face, scaled);
        scaled[0] = 0.5 * (at.major * change.u - at.u * change.major) / (at.major * at.major);
        scaled[1] = 0.5 * (at.major * change.v - at.v * change.major) / (at.major * at.major);
    }
    for (unsigned axis = 0; axis < view_axes(view); axis++)
        texels[axis] = scaled[axis] * mip_extent(view, view->first_mip, axis);
}

static struct footprint footprint_of(const struct sampled_view *view, const struct lookup *lookup)
{
    struct footprint footprint = {0};
    scale_gradient(view, lookup, lookup->ddx, footprint.x);
    scale_gradient(view, lookup, lookup->ddy, footprint.y);
    /* An implicit gradient is the difference of two positions that were rounded to float32. */
    for (unsigned axis = 0; axis < view_axes(view) && instruction_of(lookup) != INSTRUCTION_SAMPLE_GRAD;
         axis++)
        footprint.error = fmax(footprint.error, FLT_EPSILON * (1 + fabs((double)lookup->position[axis])) *
                                                    mip_extent(view, view->first_mip, axis));
    return footprint;
}

/* The axes of the ellipse that the gradients span: the minor one, and the major one. */
static struct interval ellipse_axes(const struct footprint *footprint)
{
    double xx = 0, yy = 0, xy = 0;
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++) {
        xx += footprint->x[axis] * footprint->x[axis];
        yy += footprint->y[axis] * footprint->y[axis];
        xy += footprint->x[axis] * footprint->y[axis];
    }
    const double spread = hypot(xx - yy, 2 * xy);
    return (struct interval){sqrt(fmax(xx + yy - spread, 0) / 2), sqrt((xx + yy + spread) / 2)};
}

/* Any approximation of a gradient's length lies between its largest component and the sum of its components.
 */
static struct interval isotropic_lod(const struct footprint *footprint)
{
    double largest = 0, sum_x = 0, sum_y = 0;
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++) {
        largest = fmax(largest, fmax(fabs(footprint->x[axis]), fabs(footprint->y[axis])));
        sum_x += fabs(footprint->x[axis]);
        sum_y += fabs(footprint->y[axis]);
    }
    const double longest = fmax(fmax(sum_x, sum_y), ellipse_axes(footprint).max);
    return (struct interval){log2(fmax(largest - footprint->error, 0)) - LOG2_ERROR,
                             log2(longest + AXIS_COUNT * footprint->error) + LOG2_ERROR};
}

/* The ratio of anisotropy may be rounded to a power of two in either direction, within 1 and MaxAnisotropy.
 */
static struct interval anisotropic_lod(const struct sampled_view *view, const struct footprint *footprint,
                                       UINT max_anisotropy)
{
    const struct interval isotropic = isotropic_lod(footprint), axes = ellipse_axes(footprint);
    const double max_sharpening = log2(fmax(max_anisotropy, 1));
    const double sharpening = axes.max > 0 ? fmin(log2(axes.max / axes.min), max_sharpening) : 0;
    const double sharpest = isotropic.min - fmin(sharpening + 1, max_sharpening);
    /* A cube need only be as sharp as under trilinear filtering (7.18.13), and 1D and 3D are isotropic. */
    if (view_is_cube(view) || view_axes(view) != 2)
        return (struct interval){sharpest, isotropic.max};
    /* Older hardware never lets this LOD go below 0 before the bias. */
    return (struct interval){sharpest, fmax(isotropic.max - fmax(sharpening - 1, 0), 0)};
}

bool is_anisotropic(const D3D11_SAMPLER_DESC *sampler, const struct lookup *lookup)
{
    return (sampler->Filter & D3D11_ANISOTROPIC_FILTERING_BIT) && uses_gradients(instruction_of(lookup));
}

static struct interval unbiased_lod(const struct sampled_view *view, const D3D11_SAMPLER_DESC *sampler,
                                    const struct lookup *lookup)
{
    if (instruction_of(lookup) == INSTRUCTION_SAMPLE_LEVEL)
        return (struct interval){lookup->lod, lookup->lod};
    if (!uses_gradients(instruction_of(lookup)))
        return (struct interval){0, 0};
    const struct footprint footprint = footprint_of(view, lookup);
    return is_anisotropic(sampler, lookup) ? anisotropic_lod(view, &footprint, sampler->MaxAnisotropy)
                                           : isotropic_lod(&footprint);
}

static struct interval fixed_point(double value)
{
    return snapped((struct interval){value, value});
}

struct interval accepted_lod(const struct sampled_view *view, const D3D11_SAMPLER_DESC *sampler,
                             const struct lookup *lookup)
{
    /* Each term may be converted to fixed point on its own. */
    const struct interval lod = snapped(unbiased_lod(view, sampler, lookup));
    const struct interval bias = fixed_point(sampler->MipLODBias);
    const struct interval own_bias =
        fixed_point(instruction_of(lookup) == INSTRUCTION_SAMPLE_BIAS ? lookup->lod : 0);
    const struct interval high = fixed_point(sampler->MaxLOD);
    /* The resource's clamp counts from the resource's first mip (5.8.3). */
    const struct interval low = fixed_point(fmax(sampler->MinLOD, (double)view->min_lod - view->first_mip));
    return (struct interval){fmax(low.min, fmin(high.min, lod.min + bias.min + own_bias.min)),
                             fmax(low.max, fmin(high.max, lod.max + bias.max + own_bias.max))};
}
