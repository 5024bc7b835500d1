/* Section numbers are those of the D3D11.3 Functional Specification. */
#include "runner/judge/model/conversion.h"

#include <float.h>

static struct interval float_codes(const struct dc_format *format, unsigned channel, float value)
{
    const double ulps = ulps_of_value(format, channel, value);
    if (is_nan(ulps))
        return (struct interval){NAN, NAN};
    /* ulps_of_value() stops at the largest finite code, and infinity is the next one. */
    const double away = ulps + (ulps > 0) - (ulps < 0);
    if (fabsf(value) > FLT_MAX)
        return (struct interval){away, away};
    /* A 32-bit denormal may be flushed (3.1.3.2). */
    if (fabsf(value) < FLT_MIN && format->channels[channel].bits == 32)
        return (struct interval){fmin(ulps, 0), fmax(ulps, 0)};
    /* 3.2.2 demands the neighbour nearer to zero. The other is accepted here, so that a driver that rounds to
     * the nearest fails only the cases about that. */
    if (ulps != 0 && fabsf(value) > fabs(value_of_ulps(format, channel, ulps)) && ulps == trunc(ulps))
        return (struct interval){fmin(ulps, away), fmax(ulps, away)};
    return (struct interval){floor(ulps), ceil(ulps)};
}

static struct interval integer_codes(const struct dc_format *format, unsigned channel, float value,
                                     enum integer_rounding rounding)
{
    const double ulps = ulps_of_value(format, channel, value);
    if (rounding == ROUNDS_TO_ZERO)
        return (struct interval){trunc(ulps), trunc(ulps)};
    /* Above 2^24, 5.2.3.1 fills the bits that a float lacks with zeros, or with ones in a negative number. */
    const double missing_bits = fabs(ulps) > 0x1p24 ? ldexp(1, ilogb(ulps) - 23) - 1 : 0;
    if (missing_bits > 0 && ulps < 0)
        return (struct interval){ulps, ulps + missing_bits};
    if (missing_bits > 0)
        return (struct interval){ulps - fmod(ulps, missing_bits + 1), ulps};
    /* 3.2.2 rounds to the nearest even number, and a cast, as for ClearView, rounds to zero. */
    return (struct interval){fmin(trunc(ulps), nearbyint(ulps)), fmax(trunc(ulps), nearbyint(ulps))};
}

struct interval converted_codes(const struct dc_format *format, unsigned channel, float value,
                                enum integer_rounding rounding)
{
    const enum dc_number_type type = channel_type(format, channel);
    if (type == DC_TYPE_FLOAT)
        return float_codes(format, channel, value);
    if (type == DC_TYPE_UINT || type == DC_TYPE_SINT)
        return integer_codes(format, channel, value, rounding);
    /* With 24 bits, the product and the sum of 3.2.3.6 can each lose half a code in a 32-bit float. */
    const bool exceeds_float = format->channels[channel].bits == 24 && value > 0 && value < 1;
    const double tolerance = STORE_TOLERANCE + exceeds_float;
    const double ulps = ulps_of_value(format, channel, value);
    return (struct interval){ceil(ulps - tolerance), floor(ulps + tolerance)};
}

/* Zero has two codes in a float, and so has -1 in an SNORM format. */
static bool has_one_code(const struct dc_format *format, unsigned channel, struct interval accepted)
{
    const enum dc_number_type type = channel_type(format, channel);
    return accepted.min == accepted.max && !(type == DC_TYPE_FLOAT && accepted.min == 0) &&
           !(type == DC_TYPE_SNORM && accepted.min == ulps_of_value(format, channel, -1));
}

void model_convert(struct model_byte *texel, const struct dc_format *format, unsigned channel_mask,
                   const float values[CHANNEL_COUNT], enum integer_rounding rounding, unsigned step)
{
    struct interval accepted[CHANNEL_COUNT] = {{0}};
    bool is_exact = true;
    for (unsigned i = 0; i < CHANNEL_COUNT; i++) {
        if (channel_mask >> i & 1 && format->channels[i].bits) {
            accepted[i] = converted_codes(format, i, values[i], rounding);
            is_exact &= has_one_code(format, i, accepted[i]);
        }
    }
    struct model_byte converted[MAX_TEXEL_SIZE] = {{0}};
    model_set_ranges(converted, format, channel_mask, accepted, step);
    for (size_t i = 0; i < texel_size(format); i++) {
        if (converted[i].state == MODEL_RANGE && is_exact)
            model_set_bytes(&texel[i], &converted[i].value, 1, step);
        else if (converted[i].state == MODEL_RANGE)
            texel[i] = converted[i];
    }
}
