#include "runner/judge/model/reduction.h"

#include "runner/judge/mip_tolerance.h"
#include "runner/judge/model/conversion.h"
#include "runner/judge/resolve_oracle.h"

#include <float.h>

/* False if a texel of the box is unknown, or so large that a sum may overflow. */
static bool find_extremes(const struct model_resource *resource, UINT index, D3D11_BOX box,
                          const struct dc_format *format, unsigned channel, struct interval *extremes)
{
    *extremes = (struct interval){INFINITY, -INFINITY};
    for (UINT z = box.front; z < box.back; z++) {
        for (UINT y = box.top; y < box.bottom; y++) {
            for (UINT x = box.left; x < box.right; x++) {
                struct interval range;
                if (!model_get_range(model_texel(resource, index, x, y, z), format, channel, &range) ||
                    is_nan(range.min) || is_nan(range.max))
                    return false;
                *extremes = (struct interval){fmin(extremes->min, range.min), fmax(extremes->max, range.max)};
            }
        }
    }
    if (format->type != DC_TYPE_FLOAT)
        return true;
    /* A 32-bit denormal may be flushed (D3D11.3 Functional Specification 3.1.3.2). */
    if (fabs(value_of_ulps(format, channel, extremes->min)) < FLT_MIN)
        extremes->min = fmin(extremes->min, 0);
    if (fabs(value_of_ulps(format, channel, extremes->max)) < FLT_MIN)
        extremes->max = fmax(extremes->max, 0);
    const double largest = value_of_ulps(format, channel, fmax(-extremes->min, extremes->max));
    return largest * D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT <=
           value_of_ulps(format, channel, ulps_of_value(format, channel, INFINITY));
}

/* A mean lies between its least and its greatest input, give or take `tolerances`. */
static void set_mean(struct model_byte *texel, const struct model_resource *source, UINT index,
                     D3D11_BOX inputs, const struct dc_format *format, const double tolerances[CHANNEL_COUNT],
                     unsigned step)
{
    struct interval accepted[CHANNEL_COUNT] = {{0}};
    for (unsigned i = 0; i < CHANNEL_COUNT; i++) {
        if (format->channels[i].bits && !find_extremes(source, index, inputs, format, i, &accepted[i])) {
            model_set_bytes(texel, NULL, texel_size(format), step);
            return;
        }
        accepted[i] = (struct interval){accepted[i].min - tolerances[i], accepted[i].max + tolerances[i]};
    }
    model_set_ranges(texel, format, ALL_CHANNELS, accepted, step);
}

/* The parent's texels that a texel covers on one axis, and one more on each side, as "generated" allows. */
static void find_footprint(UINT position, UINT size, UINT parent_size, UINT *start, UINT *end)
{
    const UINT first = position * parent_size / size, last = ((position + 1) * parent_size - 1) / size;
    *start = first > 0 ? first - 1 : 0;
    *end = last + 2 < parent_size ? last + 2 : parent_size;
}

void model_generate_mip(struct model_resource *resource, UINT index, const struct dc_format *format,
                        unsigned step)
{
    const struct model_subresource *mip = &resource->subresources[index], *parent = mip - 1;
    const struct image shape = {format, parent->width, parent->height, .depth = parent->layers};
    /* The precision of the weights, given as 0 here, cannot take a mean past its inputs. */
    double tolerances[CHANNEL_COUNT] = {0};
    for (unsigned i = 0; i < CHANNEL_COUNT; i++)
        if (format->channels[i].bits)
            tolerances[i] = mip_tolerance(&shape, i, 0).overshoot_ulps;
    for (UINT z = 0; z < mip->layers; z++) {
        for (UINT y = 0; y < mip->height; y++) {
            for (UINT x = 0; x < mip->width; x++) {
                D3D11_BOX inputs;
                find_footprint(x, mip->width, parent->width, &inputs.left, &inputs.right);
                find_footprint(y, mip->height, parent->height, &inputs.top, &inputs.bottom);
                find_footprint(z, mip->layers, parent->layers, &inputs.front, &inputs.back);
                set_mean(model_texel(resource, index, x, y, z), resource, index - 1, inputs, format,
                         tolerances, step);
            }
        }
    }
}

void model_resolve(struct model_resource *destination, UINT destination_index,
                   const struct model_resource *source, UINT source_index, const struct dc_format *format,
                   unsigned step)
{
    const struct model_subresource *samples = &source->subresources[source_index];
    double tolerances[CHANNEL_COUNT];
    for (unsigned i = 0; i < CHANNEL_COUNT; i++)
        tolerances[i] = resolve_tolerance(format, i, samples->layers);
    for (UINT y = 0; y < samples->height; y++)
        for (UINT x = 0; x < samples->width; x++)
            set_mean(model_texel(destination, destination_index, x, y, 0), source, source_index,
                     (D3D11_BOX){x, y, 0, x + 1, y + 1, samples->layers}, format, tolerances, step);
}
