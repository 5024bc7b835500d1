#include "runner/judge/sampling/writes.h"

#include "layer/platform/language.h"
#include "runner/judge/sampling/random.h"

#include <float.h>

UINT write_count(enum written_values values)
{
    return values == WRITES_OUT_OF_RANGE ? 64 : 256;
}

/* In ULPs. The first few are the ends of the range and 0, and a format of 8 bits or fewer gets every code. */
static double code_in_range(const struct dc_format *format, unsigned channel, UINT index, uint64_t *random)
{
    const double min = ulps_of_value(format, channel, -INFINITY),
                 max = round(ulps_of_value(format, channel, INFINITY));
    const double special[] = {min, max, 0, 1, max - 1, min + 1};
    if (format->channels[channel].bits <= 8)
        return min + fmod(index + 67 * channel, max - min + 1);
    if (index < COUNT_OF(special))
        return special[(index + channel) % COUNT_OF(special)];
    return min + random_index(random, (uint64_t)(max - min + 1));
}

static double value_in_range(const struct dc_format *format, unsigned channel, enum written_values values,
                             UINT index, uint64_t *random)
{
    double ulps = code_in_range(format, channel, index, random);
    if (dc_format_is_integer(format))
        return ulps;
    /* Only one code is within 0.6 ULP of a value that is 0.375 from it. */
    const double fraction = random_index(random, 2) ? 0.375 : 0.625;
    if (values == WRITES_INEXACT)
        ulps += ulps > 0 ? -fraction : fraction;
    const double value = value_of_ulps(format, channel, ulps);
    return fabs(value) < FLT_MIN ? 0 : value; /* A shader may flush a denormal. */
}

static double value_out_of_range(const struct dc_format *format, unsigned channel, UINT index,
                                 uint64_t *random)
{
    const double max = value_of_ulps(format, channel, ulps_of_value(format, channel, INFINITY));
    const bool is_negative = (index + channel) % 2 && format->type != DC_TYPE_UINT;
    if (dc_format_is_integer(format)) {
        const double value = max + 2 + (index < 8 ? index : random_index(random, INT32_MAX));
        return format->type == DC_TYPE_UINT ? fmin(value, UINT32_MAX)
                                            : (is_negative ? -1 : 1) * fmin(value, INT32_MAX);
    }
    const double special[] = {INFINITY, FLT_MAX};
    const double value = index < 2 * COUNT_OF(special) ? special[index / 2]
                                                       : fmin(max * (1 + 4 * random_share(random)), FLT_MAX);
    return is_negative ? -value : value;
}

uint32_t written_bits(const struct dc_format *format, unsigned channel, enum written_values values,
                      UINT index, uint64_t *random)
{
    const double value = !format->channels[channel].bits ? 1
                         : values == WRITES_OUT_OF_RANGE
                             ? value_out_of_range(format, channel, index, random)
                             : value_in_range(format, channel, values, index, random);
    if (dc_format_is_integer(format))
        return (uint32_t)(int64_t)value;
    uint32_t bits;
    memcpy(&bits, &(float){(float)value}, sizeof bits);
    return bits;
}

double value_of_written_bits(const struct dc_format *format, uint32_t bits)
{
    if (dc_format_is_integer(format))
        return format->type == DC_TYPE_SINT ? (double)(int32_t)bits : (double)bits;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

struct interval accepted_write(const struct dc_format *format, unsigned channel, double value)
{
    const unsigned bits = format->channels[channel].bits;
    if (!bits)
        return (struct interval){0, 0};
    const double ulps = ulps_of_value(format, channel, value);
    if (format->type != DC_TYPE_FLOAT)
        return (struct interval){ceil(ulps - STORE_TOLERANCE) + 0.0, floor(ulps + STORE_TOLERANCE)};
    /* Floats round towards zero, so only an infinity gives an infinity (3.2.2). The short ones have no sign.
     */
    const bool stays_infinite = value == INFINITY || (value == -INFINITY && bits >= 16);
    const double stored = stays_infinite ? value : value_of_ulps(format, channel, trunc(ulps));
    return (struct interval){stored, stored};
}

double stored_number(const struct dc_format *format, const uint8_t *texel, unsigned channel)
{
    if (!format->channels[channel].bits)
        return 0;
    const double ulps = texel_ulps(format, texel, channel);
    return format->type == DC_TYPE_FLOAT ? value_of_ulps(format, channel, ulps) : ulps;
}
