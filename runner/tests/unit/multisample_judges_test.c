/* The probes against a rasteriser of one point, and the resolve oracle against ways to resolve. */
#include "layer/tests/harness/harness.h"
#include "runner/judge/resolve_oracle.h"
#include "runner/judge/sample_probe.h"

#include <math.h>
#include <stdlib.h>

/* The top-left rule, stated by the direction in which a clockwise edge runs. */
static bool covers(const struct probe *probe, struct sample_position sample)
{
    for (size_t i = 0; i < COUNT_OF(probe->corners); i++) {
        const struct sample_position from = probe->corners[i],
                                     to = probe->corners[(i + 1) % COUNT_OF(probe->corners)];
        const double side = (to.x - from.x) * (sample.y - from.y) - (to.y - from.y) * (sample.x - from.x);
        const bool is_top_or_left = to.y < from.y || (to.y == from.y && to.x > from.x);
        if (side < 0 || (side == 0 && !is_top_or_left))
            return false;
    }
    return true;
}

/* Probes that cover any of the points, as when a mask lets more than one sample through. */
static struct located_sample locate(const struct sample_position *points, size_t count)
{
    bool covered[POSITION_PROBES] = {0};
    for (unsigned i = 0; i < POSITION_PROBES; i++) {
        const struct probe probe = position_probe(i);
        for (size_t point = 0; point < count; point++)
            covered[i] |= covers(&probe, points[point]);
    }
    return locate_sample(covered);
}

START_TEST(every_grid_point_is_found_and_told_from_a_near_miss)
{
    for (int y = -8; y < 8; y++)
        for (int x = -8; x < 8; x++) {
            const struct sample_position point = {x, y};
            const struct located_sample exact = locate(&point, 1);
            ck_assert(is_pattern_of(&point, &exact, 1));
            ck_assert(!is_pattern_of(&(struct sample_position){x, y + 1}, &exact, 1));

            const struct located_sample beside = locate(&(struct sample_position){x - 0.125, y}, 1);
            const struct located_sample below = locate(&(struct sample_position){x, y + 0.125}, 1);
            ck_assert(beside.position.x == x && below.position.y == y);
            ck_assert(!is_pattern_of(&point, &beside, 1) && !is_pattern_of(&point, &below, 1));
        }
}
END_TEST

START_TEST(a_description_tells_exact_near_and_unplaced_samples_apart)
{
    const struct sample_position points[] = {{-2, -6}, {6.25, -2}};
    const struct located_sample samples[] = {locate(points, 1), locate(points + 1, 1), locate(points, 2),
                                             locate(points, 0)};
    char *text = describe_samples(samples, COUNT_OF(samples));
    ck_assert_str_eq(text, "(-2,-6) ~(6,-2) ? ?");
    free(text);
}
END_TEST

START_TEST(an_edge_probe_runs_exactly_through_its_sample)
{
    const struct probe_edge *edge = &probe_edges[_i];
    const struct probe probe = edge_probe(edge, (struct sample_position){7, -8});
    ck_assert(covers(&probe, (struct sample_position){7, -8}) == edge->covers);
    const double x = edge->inward_x / 256, y = edge->inward_y / 256;
    ck_assert(covers(&probe, (struct sample_position){7 + x, -8 + y}));
    ck_assert(!covers(&probe, (struct sample_position){7 - x, -8 - y}));
}
END_TEST

static const DXGI_FORMAT formats[] = {
    DXGI_FORMAT_R8G8B8A8_UNORM,     DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, DXGI_FORMAT_R8G8_SNORM,
    DXGI_FORMAT_R16G16B16A16_FLOAT, DXGI_FORMAT_R32G32B32A32_FLOAT,  DXGI_FORMAT_R10G10B10A2_UNORM,
};

/* Halves the number of samples until one is left, storing each round in the format. Takes `samples` over. */
static struct image resolve_in_pairs(struct image samples)
{
    if (samples.depth == 1)
        return samples;
    const struct image halved = image_make(samples.format, samples.width, samples.height, samples.depth / 2);
    for (UINT z = 0; z < halved.depth; z++) {
        const struct image pair = {samples.format, samples.width, samples.height, 2,
                                   image_texel(&samples, 0, 0, 2 * z)};
        const struct image mean = resolve_ideally(&pair);
        memcpy(image_texel(&halved, 0, 0, z), mean.bytes, image_size(&mean));
        free(mean.bytes);
    }
    free(samples.bytes);
    return resolve_in_pairs(halved);
}

START_TEST(averaging_in_pairs_passes_and_leaving_a_sample_out_fails)
{
    const struct dc_format *format = dc_format(formats[_i]);
    for (UINT count = 2; count <= 16; count *= 2) {
        const struct image samples = sample_noise(format, 7, 5, count, count);
        const struct image paired = resolve_in_pairs(sample_noise(format, 7, 5, count, count));
        const struct image partial = resolve_ideally(&(struct image){format, 7, 5, count - 1, samples.bytes});
        struct wrong_texel wrong;
        ck_assert(!find_wrong_mean(&samples, &paired, &wrong));
        ck_assert(find_wrong_mean(&samples, &partial, &wrong));
        free(partial.bytes);
        free(paired.bytes);
        free(samples.bytes);
    }
}
END_TEST

START_TEST(srgb_colour_is_averaged_in_linear_light_and_alpha_is_not)
{
    const struct dc_format *format = dc_format(DXGI_FORMAT_R8G8B8A8_UNORM_SRGB);
    const struct image samples = {format, 1, 1, 2, (uint8_t[]){0, 0, 0, 0, 255, 255, 255, 255}};
    struct wrong_texel wrong;
    ck_assert(!find_wrong_mean(&samples, &(struct image){format, 1, 1, 1, (uint8_t[]){186, 188, 189, 128}},
                               &wrong));
    ck_assert(
        find_wrong_mean(&samples, &(struct image){format, 1, 1, 1, (uint8_t[]){188, 190, 188, 128}}, &wrong));
    ck_assert_uint_eq(wrong.place.channel, 1);
    ck_assert(
        find_wrong_mean(&samples, &(struct image){format, 1, 1, 1, (uint8_t[]){188, 188, 188, 188}}, &wrong));
    ck_assert_uint_eq(wrong.place.channel, CHANNEL_ALPHA);
}
END_TEST

START_TEST(a_resolve_to_nan_fails)
{
    const struct dc_format *format = dc_format(DXGI_FORMAT_R32_FLOAT);
    const struct image samples = {format, 1, 1, 2, (uint8_t *)(float[]){2, 3}};
    struct wrong_texel wrong;
    ck_assert(find_wrong_mean(&samples, &(struct image){format, 1, 1, 1, (uint8_t *)&(float){NAN}}, &wrong));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_grid_point_is_found_and_told_from_a_near_miss);
    tcase_add_test(tests, a_description_tells_exact_near_and_unplaced_samples_apart);
    tcase_add_loop_test(tests, an_edge_probe_runs_exactly_through_its_sample, 0, EDGE_PROBES);
    tcase_add_loop_test(tests, averaging_in_pairs_passes_and_leaving_a_sample_out_fails, 0,
                        COUNT_OF(formats));
    tcase_add_test(tests, srgb_colour_is_averaged_in_linear_light_and_alpha_is_not);
    tcase_add_test(tests, a_resolve_to_nan_fails);
}
