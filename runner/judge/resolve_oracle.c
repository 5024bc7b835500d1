#include "runner/judge/resolve_oracle.h"

#include <math.h>

struct pattern sample_noise_pattern(const struct dc_format *format, uint32_t seed)
{
    const bool is_float = format->type == DC_TYPE_FLOAT;
    return (struct pattern){PATTERN_NOISE, .from = is_float ? 2 : -1, .to = 4, .block = 1, .seed = seed};
}

struct image sample_noise(const struct dc_format *format, UINT width, UINT height, UINT count, uint32_t seed)
{
    const struct pattern noise = sample_noise_pattern(format, seed);
    const struct image samples = image_make(format, width, height, count);
    pattern_paint(&noise, 0, &samples);
    return samples;
}

/*
 * The documents give no tolerance, so this is the worst of the plain ways to compute a mean with the
 * precision of the D3D11.3 Functional Specification, and never less than Windows is known to need.
 */
double resolve_tolerance(const struct dc_format *format, unsigned channel, UINT count)
{
    const double seen_on_windows = 2; /* Wine's d3d11 tests, test_multisample_resolve. */
    const double reading = 0.5;       /* 3.2.3.5 and 3.2.3.7. */
    const double writing = format->type == DC_TYPE_FLOAT ? 1 : STORE_TOLERANCE; /* Floats truncate (3.2.2). */

    /* Averaging in pairs may store each round in the format. */
    double tolerance = reading + writing * ceil(log2(count));
    /* A 32-bit channel has no wider type to add in, so each addition and the division may cost one ULP
     * (3.1.3). */
    if (format->channels[channel].bits == 32)
        tolerance = fmax(tolerance, count);
    return fmax(tolerance, seen_on_windows);
}

static void mean_of_pixel(const struct image *samples, UINT x, UINT y, double mean[CHANNEL_COUNT])
{
    memset(mean, 0, CHANNEL_COUNT * sizeof(*mean));
    for (UINT sample = 0; sample < samples->depth; sample++) {
        double color[CHANNEL_COUNT];
        texel_decode(samples->format, image_texel(samples, x, y, sample), color);
        for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
            mean[channel] += color[channel] / samples->depth;
    }
}

struct image resolve_ideally(const struct image *samples)
{
    struct image resolved = image_make(samples->format, samples->width, samples->height, 1);
    for (UINT y = 0; y < samples->height; y++)
        for (UINT x = 0; x < samples->width; x++) {
            double mean[CHANNEL_COUNT];
            mean_of_pixel(samples, x, y, mean);
            texel_encode(samples->format, mean, image_texel(&resolved, x, y, 0));
        }
    return resolved;
}

static bool is_wrong_mean(const struct image *samples, const struct image *resolved, UINT x, UINT y,
                          struct wrong_texel *wrong)
{
    const struct dc_format *format = samples->format;
    double mean[CHANNEL_COUNT];
    mean_of_pixel(samples, x, y, mean);
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        if (!format->channels[channel].bits)
            continue;
        const double ideal = ulps_of_value(format, channel, mean[channel]);
        const double tolerance = resolve_tolerance(format, channel, samples->depth);
        *wrong = (struct wrong_texel){{x, y, 0, channel}, {ideal - tolerance, ideal + tolerance}};
        if (!interval_holds(wrong->accepted, image_ulps(resolved, wrong->place)))
            return true;
    }
    return false;
}

bool find_wrong_mean(const struct image *samples, const struct image *resolved, struct wrong_texel *wrong)
{
    for (UINT y = 0; y < samples->height; y++)
        for (UINT x = 0; x < samples->width; x++)
            if (is_wrong_mean(samples, resolved, x, y, wrong))
                return true;
    return false;
}
