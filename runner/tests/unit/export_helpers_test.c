/* An exported program has its own short forms of the patterns and of the mip oracle. They must agree with the
 * suite's. */
#include "layer/tests/harness/harness.h"
#include "runner/judge/content_pattern.h"
#include "runner/judge/mip_oracle.h"

#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-variable"
#define image exported_image
#define interval exported_interval
#define pattern exported_pattern
#include "runner/export/helpers/mip_grade.h"
#include "runner/export/helpers/patterns.h"
#undef image
#undef interval
#undef pattern

static struct format exported_format(const struct dc_format *format)
{
    static const struct encoding *const encodings[] = {
        [DC_TYPE_UNORM] = &UNORM,   [DC_TYPE_SRGB] = &SRGB,   [DC_TYPE_SNORM] = &SNORM,
        [DC_TYPE_UINT] = &UNSIGNED, [DC_TYPE_SINT] = &SIGNED, [DC_TYPE_FLOAT] = &FLOATING,
    };
    struct format exported = {.size = format->block.bytes};
    for (unsigned i = 0; i < CHANNEL_COUNT; i++)
        exported.channels[i] = (struct channel){format->channels[i].bits, format->channels[i].shift,
                                                encodings[channel_type(format, i)]};
    return exported;
}

static struct exported_image exported_view(const struct image *image, const struct format *format)
{
    return (struct exported_image){format, image->width, image->height, image->depth, image->bytes};
}

static const struct dc_format *random_format(uint64_t *seed)
{
    const struct dc_format *format;
    do
        format = dc_format((DXGI_FORMAT)random_below(seed, DC_FORMAT_COUNT));
    while (format->kind != DC_KIND_COLOR);
    return format;
}

static struct pattern random_pattern(uint64_t *seed, const struct dc_format *format)
{
    const double reach = random_below(seed, 4) ? default_pattern_reach(format) : 0.75;
    return (struct pattern){random_below(seed, PATTERN_COLOR + 1),
                            -reach,
                            reach,
                            1 + random_below(seed, 3),
                            random_below(seed, 100),
                            {0.3, -2, NAN, 70000}};
}

START_TEST(patterns_give_the_same_bytes)
{
    static void (*const painters[])(const struct exported_pattern *, UINT, const struct exported_image *) = {
        [PATTERN_NOISE] = paint_noise,       [PATTERN_CHECKER] = paint_checker,
        [PATTERN_RAMPS] = paint_ramps,       [PATTERN_RAMP_X] = paint_ramp_x,
        [PATTERN_RAMP_Y] = paint_ramp_y,     [PATTERN_RAMP_Z] = paint_ramp_z,
        [PATTERN_DISTINCT] = paint_distinct, [PATTERN_NON_FINITE] = paint_non_finite,
        [PATTERN_COLOR] = paint_color,
    };
    uint64_t seed = 1;
    for (UINT round = 0; round < 1500; round++) {
        const struct dc_format *format = random_format(&seed);
        const struct format layout = exported_format(format);
        const struct pattern pattern = random_pattern(&seed, format);
        const UINT width = 1 + random_below(&seed, 20), height = 1 + random_below(&seed, 9),
                   depth = 1 + random_below(&seed, 4);
        const struct image own = image_make(format, width, height, depth),
                           other = image_make(format, width, height, depth);
        struct exported_pattern exported = {painters[pattern.kind], pattern.from, pattern.to,
                                            pattern.block,          pattern.seed, {0}};
        memcpy(exported.color, pattern.color, sizeof(exported.color));
        const struct exported_image view = exported_view(&other, &layout);

        pattern_paint(&pattern, round, &own);
        exported.paint(&exported, round, &view);
        ck_assert_msg(memcmp(own.bytes, other.bytes, image_size(&own)) == 0, "pattern %d differs in %s",
                      pattern.kind, format->name);
        free(own.bytes);
        free(other.bytes);
    }
}
END_TEST

/* A mip from a known filter, with one channel moved by a few codes so that it often lies near a bound. */
static struct image nearly_right_mip(uint64_t *seed, const struct image *parent)
{
    const struct image mip = mip_reduce(parent, random_below(seed, FILTER_COUNT));
    uint8_t *texel =
        mip.bytes + random_below(seed, (uint32_t)image_texel_count(&mip)) * texel_size(mip.format);
    const unsigned channel = random_below(seed, CHANNEL_COUNT);
    const uint32_t reach = 1u << random_below(seed, 5);
    texel_set_code(mip.format, texel, channel,
                   texel_code(mip.format, texel, channel) + random_below(seed, 2 * reach + 1) - reach);
    return mip;
}

START_TEST(mips_get_the_same_grade)
{
    static const enum grade same_grade[] = {[MIP_RECOGNISED] = KNOWN_FILTER,
                                            [MIP_UNRECOGNISED] = UNKNOWN_FILTER,
                                            [MIP_OUT_OF_RANGE] = OUT_OF_RANGE};
    unsigned seen[COUNT_OF(same_grade)] = {0};
    uint64_t seed = 2;
    for (UINT round = 0; round < 6000; round++) {
        const struct dc_format *format = random_format(&seed);
        const struct format layout = exported_format(format);
        const struct pattern pattern = random_pattern(&seed, format);
        if (dc_format_is_integer(format) || dc_format_is_typeless(format))
            continue;
        const bool is_cube = random_below(&seed, 5) == 0;
        const UINT width = 2 + random_below(&seed, 8), height = is_cube ? width : 1 + random_below(&seed, 8);
        const UINT depth = is_cube || random_below(&seed, 3) ? 1 : 2 + random_below(&seed, 3);
        struct mip_oracle oracle = {code_table_make(format), random_below(&seed, 2) ? 6 : 8,
                                    random_below(&seed, 3), .candidates = ALL_FILTERS};
        struct mip_source source = {.reach = oracle.reach, .weight_bits = (int)oracle.weight_bits};
        struct image faces[DC_CUBE_FACES];
        struct mip_pair pair = {.parent = &faces[0]};
        for (UINT face = 0; face < DC_CUBE_FACES; face++) {
            faces[face] = image_make(format, width, height, depth);
            if (is_cube || face == 0)
                pattern_paint(&pattern, face, &faces[face]);
            if (is_cube) {
                pair.parent_faces[face] = &faces[face];
                source.faces[face] = exported_view(&faces[face], &layout);
            }
        }
        const struct image mip = nearly_right_mip(&seed, pair.parent);
        const struct exported_image view = exported_view(&mip, &layout);
        pair.mip = &mip;
        source.parent = exported_view(pair.parent, &layout);

        const enum mip_grade grade = mip_grade(&oracle, &pair, &(struct wrong_texel){0});
        ck_assert_msg(grade_mip(&source, &view, &(struct mismatch){0}) == same_grade[grade],
                      "round %u, in %s", round, format->name);
        seen[grade]++;
        for (UINT face = 0; face < DC_CUBE_FACES; face++)
            free(faces[face].bytes);
        free(mip.bytes);
        code_table_free(&oracle.codes);
    }
    for (size_t grade = 0; grade < COUNT_OF(seen); grade++)
        ck_assert_uint_gt(seen[grade], 100);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, patterns_give_the_same_bytes);
    tcase_add_test(tests, mips_get_the_same_grade);
}
