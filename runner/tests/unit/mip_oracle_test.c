/* The mip oracle passes sound filters at the least precision that is allowed, and catches unsound ones. */
#include "layer/tests/harness/harness.h"
#include "runner/judge/content_pattern.h"
#include "runner/judge/mip_oracle.h"

#include <stdlib.h>

/* A driver's way to make a mip. These share no code with the oracle's filters. */
struct driver {
    /* The weight of the parent's texel `tap` in texel `index`, along one axis. */
    double (*weight)(double parent_size, double index, double tap);
    bool truncates;       /* Keeps only the format's precision after each axis. */
    DXGI_FORMAT takes_as; /* Misreads the texels as this format. */
};

static double scale(double parent_size)
{
    return parent_size / fmax(floor(parent_size / 2), 1);
}

static double box(double parent_size, double index, double tap)
{
    return parent_size == 1 ? 1 : (floor(tap / 2) == index) * 0.5;
}

/* With the sample's position truncated to 8 bits. */
static double bilinear(double parent_size, double index, double tap)
{
    const double position = floor(((index + 0.5) * scale(parent_size) - 0.5) * 256) / 256;
    return fmax(1 - fabs(position - tap), 0);
}

static double area(double parent_size, double index, double tap)
{
    const double size = scale(parent_size);
    return fmax(fmin((index + 1) * size, tap + 1) - fmax(index * size, tap), 0) / size;
}

static double point(double parent_size, double index, double tap)
{
    return tap == fmin(2 * index, parent_size - 1);
}

/* 1, 3, 3, 1, clamped at the edges. */
static double tent(double parent_size, double index, double tap)
{
    double weight = 0;
    for (int i = -1; i <= 2; i++)
        weight += (fmin(fmax(2 * index + i, 0), parent_size - 1) == tap) * (i == 0 || i == 1 ? 0.375 : 0.125);
    return weight;
}

static double shifted(double parent_size, double index, double tap)
{
    return 0.5 * (tap == fmin(2 * index + 1, parent_size - 1)) +
           0.5 * (tap == fmin(2 * index + 2, parent_size - 1));
}

/* Filters along `axis` and those below it. `at` has the parent's coordinates on the higher axes. */
static double filter(const struct driver *driver, const struct image *parent, struct place at, int axis)
{
    if (axis < 0)
        return value_of_ulps(parent->format, at.channel, image_ulps(parent, at));
    const UINT size = (UINT[]){parent->width, parent->height, parent->depth}[axis];
    UINT *tap = (UINT *[]){&at.x, &at.y, &at.z}[axis];
    const UINT index = *tap;
    double sum = 0;
    for (*tap = index ? 2 * index - 1 : 0; *tap < size && *tap <= 2 * index + 2; ++*tap)
        sum += driver->weight(size, index, *tap) * filter(driver, parent, at, axis - 1);
    if (!driver->truncates)
        return sum;
    return value_of_ulps(parent->format, at.channel,
                         floor(ulps_of_value(parent->format, at.channel, sum) + 1e-3));
}

static struct image generate(const struct driver *driver, struct image parent)
{
    const struct image mip = image_make(parent.format, dc_mip_size(parent.width, 1),
                                        dc_mip_size(parent.height, 1), dc_mip_size(parent.depth, 1));
    if (driver->takes_as)
        parent.format = dc_format(driver->takes_as);
    for (UINT i = 0; i < image_texel_count(&mip) * CHANNEL_COUNT; i++) {
        const UINT texel = i / CHANNEL_COUNT, row = texel / mip.width;
        const struct place at = {texel % mip.width, row % mip.height, row / mip.height, i % CHANNEL_COUNT};
        if (parent.format->channels[at.channel].bits) {
            texel_set_value(parent.format, image_texel(&mip, at.x, at.y, at.z), at.channel,
                            filter(driver, &parent, at, 2));
        }
    }
    return mip;
}

static struct image painted(DXGI_FORMAT format, UINT width, UINT height, UINT depth, struct pattern pattern)
{
    const struct image image = image_make(dc_format(format), width, height, depth);
    pattern_paint(&pattern, 0, &image);
    return image;
}

static const struct pattern noise = {PATTERN_NOISE, .from = -4, .to = 4, .block = 1};
static const struct pattern ramps = {PATTERN_RAMPS, .from = -4, .to = 4};

struct judgement {
    enum mip_grade grade;
    unsigned candidates;
    struct wrong_texel wrong;
};

static struct judgement judge_pair(const struct mip_pair *pair, UINT reach)
{
    struct mip_oracle oracle = {code_table_make(pair->parent->format), 8, reach, ALL_FILTERS, 0, false};
    struct judgement judgement = {0};
    judgement.grade = mip_grade(&oracle, pair, &judgement.wrong);
    judgement.candidates = oracle.candidates;
    code_table_free(&oracle.codes);
    return judgement;
}

/* Frees both images. */
static struct judgement judge(struct image parent, struct image mip, UINT reach)
{
    const struct judgement judgement = judge_pair(&(struct mip_pair){&parent, &mip, {NULL}}, reach);
    free(parent.bytes);
    free(mip.bytes);
    return judgement;
}

static double (*const sound_filters[FILTER_COUNT])(double, double, double) = {box, bilinear, area};

static DXGI_FORMAT random_filterable_format(uint64_t *seed)
{
    for (;;) {
        const struct dc_format *format = dc_format((DXGI_FORMAT)random_below(seed, DC_FORMAT_COUNT));
        if (format->kind == DC_KIND_COLOR && format->type != DC_TYPE_TYPELESS &&
            !dc_format_is_integer(format))
            return format->id;
    }
}

START_TEST(sound_filters_pass_in_any_format_and_size)
{
    uint64_t seed = (uint64_t)_i + 1;
    for (uint32_t trial = 0; trial < 300; trial++) {
        const DXGI_FORMAT format = random_filterable_format(&seed);
        const struct pattern pattern = {(enum pattern_kind)random_below(&seed, PATTERN_COLOR), .from = -4,
                                        .to = trial % 5 ? 4 : 0.02, .block = 1 + trial % 3, .seed = trial};
        const UINT width = 2 + random_below(&seed, 15), height = 1 + random_below(&seed, 8);
        const struct image parent = painted(format, width, height, trial % 4 ? 1 : 1 + trial % 5, pattern);
        const struct driver driver = {sound_filters[_i], .truncates = trial % 2};
        const struct judgement judgement = judge(parent, generate(&driver, parent), 0);
        ck_assert_msg(judgement.grade == MIP_RECOGNISED && judgement.candidates & 1u << _i,
                      "trial %u: %s, %ux%u", trial, dc_format_name(format), width, height);
    }
}
END_TEST

START_TEST(noise_tells_the_filters_apart_at_odd_sizes)
{
    const struct image parent = painted(DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, 15, 9, 1, noise);
    const struct driver driver = {.weight = sound_filters[_i]};
    ck_assert_uint_eq(judge(parent, generate(&driver, parent), 1).candidates, 1u << _i);
}
END_TEST

/* A single-pass downsampler makes mip 2 from mip 1 as it was before rounding. */
START_TEST(a_chain_of_higher_precision_passes)
{
    const struct image top = painted(DXGI_FORMAT_R32G32B32A32_FLOAT, 64, _i ? 1 : 64, 1,
                                     (struct pattern){PATTERN_NOISE, .to = 1, .block = 1});
    const struct driver driver = {.weight = box};
    const struct image first = generate(&driver, top);
    const struct image exact[2] = {first, generate(&driver, first)};
    struct image stored[2];
    for (size_t mip = 0; mip < 2; mip++) {
        stored[mip] = image_make(dc_format(DXGI_FORMAT_B5G6R5_UNORM), exact[mip].width, exact[mip].height, 1);
        for (UINT i = 0; i < image_texel_count(&stored[mip]); i++) {
            double color[CHANNEL_COUNT];
            texel_decode(top.format, image_texel(&exact[mip], i, 0, 0), color);
            texel_encode(stored[mip].format, color, image_texel(&stored[mip], i, 0, 0));
        }
        free(exact[mip].bytes);
    }
    free(top.bytes);
    ck_assert_int_eq(judge(stored[0], stored[1], 1).grade, MIP_RECOGNISED);
}
END_TEST

static const struct {
    struct driver driver;
    DXGI_FORMAT format;
    enum mip_grade on_noise, on_ramps;
} others[] = {
    {{.weight = point}, DXGI_FORMAT_R8G8B8A8_UNORM, MIP_UNRECOGNISED, MIP_UNRECOGNISED},
    {{.weight = tent}, DXGI_FORMAT_R16G16_FLOAT, MIP_UNRECOGNISED, MIP_UNRECOGNISED},
    {{.weight = shifted}, DXGI_FORMAT_R8_UNORM, MIP_UNRECOGNISED, MIP_OUT_OF_RANGE},
    {{box, .takes_as = DXGI_FORMAT_R8G8B8A8_UNORM},
     DXGI_FORMAT_R8G8B8A8_UNORM_SRGB,
     MIP_UNRECOGNISED,
     MIP_RECOGNISED},
    {{box, .takes_as = DXGI_FORMAT_R8G8_UNORM}, DXGI_FORMAT_R8G8_SNORM, MIP_OUT_OF_RANGE, MIP_OUT_OF_RANGE},
};

START_TEST(other_filters_warn_and_wrong_ones_fail)
{
    struct image parent = painted(others[_i].format, 16, 16, 1, noise);
    ck_assert_int_eq(judge(parent, generate(&others[_i].driver, parent), 1).grade, others[_i].on_noise);
    parent = painted(others[_i].format, 16, 16, 1, ramps);
    ck_assert_int_eq(judge(parent, generate(&others[_i].driver, parent), 0).grade, others[_i].on_ramps);
}
END_TEST

START_TEST(one_code_off_a_flat_colour_fails_and_is_located)
{
    const struct pattern grey = {PATTERN_COLOR, .color = {0.4, 0.4, 0.4, 0.4}};
    const struct image parent = painted(DXGI_FORMAT_B8G8R8A8_UNORM, 9, 8, 4, grey);
    const struct image mip = painted(DXGI_FORMAT_B8G8R8A8_UNORM, 4, 4, 2, grey);
    image_texel(&mip, 3, 2, 1)[0]++;
    const struct judgement judgement = judge(parent, mip, 1);
    ck_assert_int_eq(judgement.grade, MIP_OUT_OF_RANGE);
    ck_assert_mem_eq(&judgement.wrong.place, (&(struct place){3, 2, 1, 2}), sizeof(struct place));
    char *accepted = describe_interval(mip.format, 2, judgement.wrong.accepted);
    ck_assert_str_eq(accepted, "102");
    free(accepted);
}
END_TEST

/* The figures that docs/design/tolerances.md gives for 8 bits. Columns of 100 and 110 average to 105. */
START_TEST(the_tolerance_is_no_wider_than_derived)
{
    const UINT size = _i ? 6 : 8, tolerance = _i ? 2 : 1;
    const struct image parent = image_make(dc_format(DXGI_FORMAT_R8_UNORM), size, size, 1);
    const struct image mip = image_make(parent.format, size / 2, size / 2, 1);
    for (size_t i = 0; i < image_size(&parent); i++)
        parent.bytes[i] = i % 2 ? 110 : 100;
    memset(mip.bytes, (int)(105 + tolerance), image_size(&mip));
    ck_assert_int_eq(judge_pair(&(struct mip_pair){&parent, &mip, {NULL}}, 1).grade, MIP_RECOGNISED);
    mip.bytes[4]++;
    const struct judgement judgement = judge(parent, mip, 1);
    ck_assert_int_eq(judgement.grade, MIP_UNRECOGNISED);
    ck_assert_double_eq_tol(judgement.wrong.accepted.max, 105 + tolerance + 0.6, 0.1);
}
END_TEST

START_TEST(nan_fails_unless_the_parent_has_one)
{
    const struct image parent = painted(DXGI_FORMAT_R16_FLOAT, 8, 8, 1, noise);
    const struct image mip = generate(&(struct driver){.weight = box}, parent);
    texel_set_value(mip.format, image_texel(&mip, 1, 1, 0), 0, NAN);
    ck_assert_int_eq(judge_pair(&(struct mip_pair){&parent, &mip, {NULL}}, 1).grade, MIP_OUT_OF_RANGE);
    texel_set_value(parent.format, image_texel(&parent, 2, 3, 0), 0, NAN);
    ck_assert_int_eq(judge(parent, mip, 1).grade, MIP_RECOGNISED);
}
END_TEST

START_TEST(only_the_edge_of_a_cube_face_may_take_from_other_faces)
{
    const struct image black = image_make(dc_format(DXGI_FORMAT_R8_UNORM), 8, 8, 1);
    const struct image other = painted(DXGI_FORMAT_R8_UNORM, 8, 8, 1, noise);
    const struct image mip = image_make(black.format, 4, 4, 1);
    const struct mip_pair pair = {&black, &mip, {&black, &other, &black, &black, &black, &black}};
    *image_texel(&mip, 3, 1, 0) = 60;
    ck_assert_int_eq(judge_pair(&pair, 1).grade, MIP_UNRECOGNISED);
    *image_texel(&mip, 2, 1, 0) = 60;
    ck_assert_int_eq(judge_pair(&pair, 1).grade, MIP_OUT_OF_RANGE);
    free(black.bytes);
    free(other.bytes);
    free(mip.bytes);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, sound_filters_pass_in_any_format_and_size, 0, FILTER_COUNT);
    tcase_add_loop_test(tests, noise_tells_the_filters_apart_at_odd_sizes, 0, FILTER_COUNT);
    tcase_add_loop_test(tests, a_chain_of_higher_precision_passes, 0, 2);
    tcase_add_loop_test(tests, other_filters_warn_and_wrong_ones_fail, 0, COUNT_OF(others));
    tcase_add_test(tests, one_code_off_a_flat_colour_fails_and_is_located);
    tcase_add_loop_test(tests, the_tolerance_is_no_wider_than_derived, 0, 2);
    tcase_add_test(tests, nan_fails_unless_the_parent_has_one);
    tcase_add_test(tests, only_the_edge_of_a_cube_face_may_take_from_other_faces);
}
