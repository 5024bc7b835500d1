/* The oracle of lookups: the specification's own examples, and a plain sampler that it must accept. */
#include "runner/judge/sampling/cube.h"
#include "runner/judge/sampling/explanation.h"
#include "runner/judge/sampling/lod.h"
#include "runner/judge/sampling/lookup_list.h"
#include "runner/tests/unit/sampling_fixture.h"

#define FLOATS DXGI_FORMAT_R32G32B32A32_FLOAT
#define RANGE(...)                                                                                           \
    {                                                                                                        \
        (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__}))                             \
    }

static const struct shape line = {D3D11_SRV_DIMENSION_TEXTURE1D, {4, 1, 1}, 1};
static const struct shape square = {D3D11_SRV_DIMENSION_TEXTURE2D, {128, 128, 1}, 1};
static const struct shape small = {D3D11_SRV_DIMENSION_TEXTURE2D, {4, 4, 1}, 1};
static const struct shape cubes = {D3D11_SRV_DIMENSION_TEXTURECUBEARRAY, {4, 4, 1}, 12};

static double texel(const struct sampling *sampling, UINT mip, UINT slice, UINT x, UINT y)
{
    return read_texel(&sampling->view, (struct texel_address){mip, slice, {x, y, 0}}).channels[0].min;
}

static struct interval red(struct sampling *sampling, enum instruction instruction, struct lookup lookup)
{
    lookup.instruction = (float)instruction;
    return accepted_result(sampling, &lookup).channels[0];
}

/* A sampler as hardware has one: fixed-point positions, weights and LODs, which it rounds or truncates. */
struct hardware {
    const struct sampling *sampling;
    double (*to_whole)(double);
    double steps;
    double texel_shift, lod_shift; /* Faults. */
};

static double to_fixed(const struct hardware *hardware, double value)
{
    return hardware->to_whole(value * hardware->steps) / hardware->steps;
}

/* Walks to the texel one at a time, unlike the oracle's arithmetic. */
static int walk(D3D11_TEXTURE_ADDRESS_MODE mode, int index, int size)
{
    while (index < 0 || index >= size) {
        if (mode == D3D11_TEXTURE_ADDRESS_BORDER)
            return -1;
        if (mode == D3D11_TEXTURE_ADDRESS_WRAP)
            index += index < 0 ? size : -size;
        else if (index < 0)
            index = mode == D3D11_TEXTURE_ADDRESS_CLAMP ? 0 : -1 - index;
        else
            index = mode == D3D11_TEXTURE_ADDRESS_MIRROR ? 2 * size - 1 - index : size - 1;
    }
    return index;
}

static float sample_axes(const struct hardware *hardware, const struct lookup *lookup, bool is_linear,
                         struct texel_address address, unsigned axis)
{
    const struct sampled_view *view = &hardware->sampling->view;
    const D3D11_SAMPLER_DESC *sampler = &hardware->sampling->sampler;
    if (axis == view_axes(view))
        return (float)read_texel(view, address).channels[0].min;
    const int size = (int)mip_extent(view, address.mip, axis);
    const float scaled = lookup->position[axis] * (float)size + lookup->offset[axis] - (is_linear ? 0.5F : 0);
    const double at = to_fixed(hardware, scaled + hardware->texel_shift);
    const D3D11_TEXTURE_ADDRESS_MODE modes[] = {sampler->AddressU, sampler->AddressV, sampler->AddressW};
    float ends[2] = {0};
    for (int i = 0; i <= is_linear; i++) {
        const int index = walk(modes[axis], (int)floor(at) + i, size);
        address.at[axis] = (UINT)index;
        ends[i] =
            index < 0 ? sampler->BorderColor[0] : sample_axes(hardware, lookup, is_linear, address, axis + 1);
    }
    return is_linear ? ends[0] + (ends[1] - ends[0]) * (float)(at - floor(at)) : ends[0];
}

static float sample_level(const struct hardware *hardware, const struct lookup *lookup)
{
    const struct sampled_view *view = &hardware->sampling->view;
    const D3D11_SAMPLER_DESC *sampler = &hardware->sampling->sampler;
    const double biased =
        to_fixed(hardware, lookup->lod + hardware->lod_shift) + to_fixed(hardware, sampler->MipLODBias);
    double lod = fmax(to_fixed(hardware, sampler->MinLOD), fmin(to_fixed(hardware, sampler->MaxLOD), biased));
    const bool is_linear = sampler->Filter & (lod > 0 ? 0x10 : 0x04);
    lod = fmin(fmax(sampler->Filter & 1 ? lod : floor(lod + 0.5), 0), view->mip_count - 1);
    const UINT slice = (UINT)lookup->slice;
    const float first = sample_axes(hardware, lookup, is_linear,
                                    (struct texel_address){view->first_mip + (UINT)lod, slice, {0}}, 0);
    const float second =
        sample_axes(hardware, lookup, is_linear,
                    (struct texel_address){view->first_mip + (UINT)ceil(lod), slice, {0}}, 0);
    return first + (second - first) * (float)(lod - floor(lod));
}

static struct sampling random_sampling(uint64_t *seed)
{
    static const struct shape shapes[] = {{D3D11_SRV_DIMENSION_TEXTURE1DARRAY, {13, 1, 1}, 2},
                                          {D3D11_SRV_DIMENSION_TEXTURE2D, {16, 8, 1}, 1},
                                          {D3D11_SRV_DIMENSION_TEXTURE2DARRAY, {7, 9, 1}, 3},
                                          {D3D11_SRV_DIMENSION_TEXTURE3D, {4, 5, 8}, 1}};
    struct sampling sampling =
        make_sampling(shapes[random_below(seed, COUNT_OF(shapes))], FLOATS, TEXELS_NOISE);
    sampling.view.first_mip = random_below(seed, 2);
    sampling.view.mip_count = 2 + random_below(seed, 2);
    sampling.sampler = (D3D11_SAMPLER_DESC){.BorderColor = {0.3F}};
    sampling.sampler.Filter = random_below(seed, 32) & 0x15;
    sampling.sampler.AddressU = 1 + random_below(seed, 5);
    sampling.sampler.AddressV = 1 + random_below(seed, 5);
    sampling.sampler.AddressW = 1 + random_below(seed, 5);
    sampling.sampler.MipLODBias = (float)random_below(seed, 200) / 100 - 1;
    sampling.sampler.MinLOD = (float)random_below(seed, 300) / 100 - 2;
    sampling.sampler.MaxLOD = (float)random_below(seed, 400) / 100;
    return sampling;
}

/* Over seeded random views, samplers and lookups. */
static unsigned count_rejections(struct hardware hardware)
{
    const struct lookup_group group = {
        (const enum instruction[]){INSTRUCTION_SAMPLE_LEVEL}, 1, 50,
        .operands = {RANGE(-2, 3), RANGE(-0.5, 1.5), RANGE(-1, 1, 0.125), RANGE(-8, 7, 1)}};
    uint64_t seed = 1;
    unsigned rejections = 0;
    for (int round = 0; round < 60; round++) {
        struct sampling sampling = random_sampling(&seed);
        hardware.sampling = &sampling;
        struct lookup lookups[50];
        make_lookups(&sampling.view, &group, &seed, lookups);
        for (size_t i = 0; i < COUNT_OF(lookups); i++)
            rejections += !range_holds(accepted_result(&sampling, &lookups[i]).channels[0],
                                       sample_level(&hardware, &lookups[i]));
        free_sampling(&sampling);
    }
    return rejections;
}

START_TEST(hardware_with_the_required_precision_is_accepted)
{
    ck_assert_uint_eq(count_rejections((struct hardware){.to_whole = round, .steps = 256}), 0);
    ck_assert_uint_eq(count_rejections((struct hardware){.to_whole = floor, .steps = 256}), 0);
    ck_assert_uint_eq(count_rejections((struct hardware){.to_whole = round, .steps = 65536}), 0);
}
END_TEST

START_TEST(hardware_with_less_is_rejected)
{
    ck_assert_uint_gt(count_rejections((struct hardware){.to_whole = floor, .steps = 32}), 30);
    ck_assert_uint_gt(
        count_rejections((struct hardware){.to_whole = round, .steps = 256, .texel_shift = 1.0 / 32}), 30);
    ck_assert_uint_gt(
        count_rejections((struct hardware){.to_whole = round, .steps = 256, .lod_shift = 1.0 / 16}), 30);
}
END_TEST

/* 5.8.6 */
START_TEST(the_examples_of_the_resource_clamp)
{
    struct sampling sampling = make_sampling(square, FLOATS, TEXELS_FLAT);
    sampling.view.first_mip = 1;
    sampling.view.mip_count = 6;
    sampling.sampler.MinLOD = 1.2F;
    sampling.sampler.MaxLOD = 4;
    const struct lookup sharp = {.lod = -2, .instruction = INSTRUCTION_SAMPLE_LEVEL};
    sampling.view.min_lod = 3.5F;
    assert_around(accepted_lod(&sampling.view, &sampling.sampler, &sharp), 2.5, 0);
    assert_around(red(&sampling, INSTRUCTION_SAMPLE_LEVEL, sharp),
                  (texel(&sampling, 3, 0, 0, 0) + texel(&sampling, 4, 0, 0, 0)) / 2, 0.003);
    assert_around(red(&sampling, INSTRUCTION_LOAD, (struct lookup){.lod = 2}), texel(&sampling, 3, 0, 0, 0),
                  0);
    assert_around(red(&sampling, INSTRUCTION_LOAD, (struct lookup){.lod = 1}), 0, 0);
    assert_around(red(&sampling, INSTRUCTION_GATHER_RED, sharp), 0, 0);
    const struct interval width = red(&sampling, INSTRUCTION_GET_DIMENSIONS, (struct lookup){.lod = 0});
    ck_assert(range_holds(width, 0) && range_holds(width, 64));
    sampling.view.min_lod = 5.5F;
    assert_around(accepted_lod(&sampling.view, &sampling.sampler, &sharp), 4.5, 0);
    sampling.view.min_lod = 6.5F;
    assert_around(red(&sampling, INSTRUCTION_SAMPLE_LEVEL, sharp), 0, 0);
    free_sampling(&sampling);
}
END_TEST

START_TEST(made_gradients_have_the_lod_that_was_asked_for)
{
    const struct shape shapes[] = {line, small, cubes, {D3D11_SRV_DIMENSION_TEXTURE3D, {8, 2, 5}, 1}};
    uint64_t seed = 2;
    for (size_t i = 0; i < 2 * COUNT_OF(shapes); i++) {
        struct sampling sampling = make_sampling(shapes[i / 2], FLOATS, TEXELS_MIPS);
        struct lookup_group group = {
            (const enum instruction[]){INSTRUCTION_SAMPLE, INSTRUCTION_SAMPLE_GRAD, INSTRUCTION_SAMPLE_BIAS},
            3, 60,
            .operands = {
                [OPERAND_LOD] = RANGE(1.5), [OPERAND_BIAS] = RANGE(1), [OPERAND_ANISOTROPY] = RANGE(1, 5)}};
        const struct operand_range any_angle = RANGE(0, 360);
        if (i % 2)
            group.operands[OPERAND_ANGLE] = any_angle;
        struct lookup lookups[60];
        make_lookups(&sampling.view, &group, &seed, lookups);
        for (size_t j = 0; j < COUNT_OF(lookups); j++)
            assert_around(accepted_lod(&sampling.view, &sampling.sampler, &lookups[j]),
                          j % 3 == 2 ? 2.5 : 1.5, i % 2 ? 0.6 : 0.1);
        free_sampling(&sampling);
    }
}
END_TEST

START_TEST(anisotropy_sharpens_up_to_its_limit)
{
    struct sampling sampling = make_sampling(square, FLOATS, TEXELS_MIPS);
    sampling.sampler.Filter = D3D11_FILTER_ANISOTROPIC;
    const struct lookup oblique = {
        .ddx = {0.25F}, .ddy = {0, 0.25F / 8}, .instruction = INSTRUCTION_SAMPLE_GRAD};
    for (UINT sharpening = 0; sharpening <= 4; sharpening++) {
        sampling.sampler.MaxAnisotropy = 1U << sharpening;
        const struct interval lod = accepted_lod(&sampling.view, &sampling.sampler, &oblique);
        assert_around(lod, 5 - fmin(sharpening, 3), 1.1);
        ck_assert_double_ge(lod.min, 4.9 - sharpening);
    }
    assert_around(red(&sampling, INSTRUCTION_SAMPLE_GRAD, oblique), texel(&sampling, 2, 0, 0, 0), 0.15);
    sampling.sampler.AddressV = D3D11_TEXTURE_ADDRESS_BORDER;
    ck_assert(range_holds(red(&sampling, INSTRUCTION_SAMPLE_GRAD, oblique), 0));
    free_sampling(&sampling);
}
END_TEST

START_TEST(a_texel_across_a_cube_edge_adjoins_the_one_inside)
{
    for (unsigned i = 0; i < CUBE_FACE_COUNT * 4 * 5; i++) {
        const unsigned face = i / 20, axis = i % 2, size = 5;
        int inside[2], across[2];
        inside[!axis] = across[!axis] = (int)(i / 4 % size);
        inside[axis] = i & 2 ? 4 : 0;
        across[axis] = i & 2 ? 5 : -1;
        unsigned next = face;
        cross_cube_edge(size, &next, across);
        double a[AXIS_COUNT], b[AXIS_COUNT];
        from_face(face, (struct face_vector){inside[0] - 2, inside[1] - 2, 2.5}, a);
        from_face(next, (struct face_vector){across[0] - 2, across[1] - 2, 2.5}, b);
        ck_assert_double_eq(fabs(a[0] - b[0]) + fabs(a[1] - b[1]) + fabs(a[2] - b[2]), 1);
    }
}
END_TEST

START_TEST(cube_faces_edges_and_corners)
{
    struct sampling sampling = make_sampling(cubes, FLOATS, TEXELS_FLAT);
    const double x = texel(&sampling, 0, 6, 0, 0), y = texel(&sampling, 0, 9, 0, 0),
                 z = texel(&sampling, 0, 10, 0, 0);
    const struct lookup corner = {{2, -2, 2}, .slice = 1.4F};
    assert_around(red(&sampling, INSTRUCTION_SAMPLE_LEVEL, (struct lookup){{2, -2, 0}, .slice = 7}),
                  (x + y) / 2, 0.01);
    ck_assert(range_holds(red(&sampling, INSTRUCTION_SAMPLE_LEVEL, corner), (x + y + z) / 3));
    ck_assert(range_holds(red(&sampling, INSTRUCTION_SAMPLE_LEVEL, corner), (3 * x + 3 * y + 2 * z) / 8));
    ck_assert(!range_holds(red(&sampling, INSTRUCTION_SAMPLE_LEVEL, corner), z));
    sampling.sampler.Filter = D3D11_FILTER_MIN_MAG_MIP_POINT;
    assert_around(red(&sampling, INSTRUCTION_SAMPLE_LEVEL, corner), z, 0);
    sampling.sampler.ComparisonFunc = D3D11_COMPARISON_ALWAYS;
    assert_around(red(&sampling, INSTRUCTION_GATHER_CMP, corner), 1, 0);
    free_sampling(&sampling);
}
END_TEST

START_TEST(gather_goes_round_from_the_lower_left)
{
    struct sampling sampling = make_sampling(small, FLOATS, TEXELS_NOISE);
    const struct color_range got = accepted_result(
        &sampling, &(struct lookup){{0.25F, 0.5F}, .offset = {2}, .instruction = INSTRUCTION_GATHER_RED});
    ck_assert(
        color_range_holds(&got, (double[]){texel(&sampling, 0, 0, 2, 2), texel(&sampling, 0, 0, 3, 2),
                                           texel(&sampling, 0, 0, 3, 1), texel(&sampling, 0, 0, 2, 1)}));
    free_sampling(&sampling);
}
END_TEST

START_TEST(each_comparison_has_the_reference_on_the_left)
{
    /* For a reference below, equal to and above the texel. */
    static const char *const passes[] = {"000", "100", "010", "110", "001", "101", "011", "111"};
    struct sampling sampling = make_sampling(line, DXGI_FORMAT_R32_FLOAT, TEXELS_COLOR);
    for (unsigned i = 0; i < 3 * COUNT_OF(passes); i++) {
        const unsigned function = i / 3;
        sampling.sampler.ComparisonFunc = D3D11_COMPARISON_NEVER + function;
        assert_around(red(&sampling, INSTRUCTION_SAMPLE_CMP_LEVEL_ZERO,
                          (struct lookup){.reference = (float)(i % 3) / 4}),
                      passes[function][i % 3] - '0', 1e-6);
    }
    free_sampling(&sampling);

    sampling = make_sampling(line, DXGI_FORMAT_R16_UNORM, TEXELS_COLOR);
    memset(sampling.view.subresources[0], 0xff, 8);
    sampling.sampler.ComparisonFunc = D3D11_COMPARISON_EQUAL;
    assert_around(red(&sampling, INSTRUCTION_SAMPLE_CMP, (struct lookup){.reference = 2}), 1, 1e-6);
    free_sampling(&sampling);
}
END_TEST

START_TEST(loads_dimensions_and_empty_slots)
{
    struct sampling sampling = make_sampling((struct shape){D3D11_SRV_DIMENSION_TEXTURE2DARRAY, {5, 3, 1}, 3},
                                             DXGI_FORMAT_R16_UINT, TEXELS_NOISE);
    sampling.view.first_slice = 1;
    sampling.view.slice_count = 2;
    const struct lookup_group every = {.every_texel = true};
    struct lookup lookups[2 * (15 + 2 + 1)];
    ck_assert_uint_eq(lookup_count(&sampling.view, &every), COUNT_OF(lookups));
    make_lookups(&sampling.view, &every, &(uint64_t){0}, lookups);
    assert_around(red(&sampling, INSTRUCTION_LOAD, lookups[18 + 16]), texel(&sampling, 1, 2, 1, 0), 0);

    const struct lookup outside[] = {
        {.position = {5}}, {.offset = {0, -1}}, {.slice = 2}, {.lod = 3}, {.lod = -1}};
    for (size_t i = 0; i < COUNT_OF(outside); i++) {
        struct lookup lookup = outside[i];
        lookup.instruction = INSTRUCTION_LOAD;
        const struct color_range got = accepted_result(&sampling, &lookup);
        ck_assert(color_range_holds(&got, (double[]){0, 0, 0, 1}));
    }
    struct lookup query = {.lod = 1, .instruction = INSTRUCTION_GET_DIMENSIONS};
    struct color_range got = accepted_result(&sampling, &query);
    ck_assert(color_range_holds(&got, (double[]){2, 1, 2, 3}));
    query.lod = 3;
    got = accepted_result(&sampling, &query);
    ck_assert(color_range_holds(&got, (double[]){0, 0, 0, 3}));
    sampling.view.format = NULL;
    got = accepted_result(&sampling, &query);
    ck_assert(color_range_holds(&got, (double[]){0, 0, 0, 0}));
    free_sampling(&sampling);
}
END_TEST

START_TEST(a_filter_of_nan_accepts_anything)
{
    struct sampling sampling = make_sampling(line, DXGI_FORMAT_R32_FLOAT, TEXELS_FIFTHS);
    memset(sampling.view.subresources[0], 0xff, 4);
    const struct interval blended =
        red(&sampling, INSTRUCTION_SAMPLE_LEVEL, (struct lookup){.position = {0.25F}});
    ck_assert(range_holds(blended, NAN) && range_holds(blended, 7));
    const struct interval loaded = red(&sampling, INSTRUCTION_LOAD, (struct lookup){.lod = 0});
    ck_assert(range_holds(loaded, NAN) && !range_holds(loaded, 7));
    free_sampling(&sampling);
}
END_TEST

static void assert_words(char *words, const char *expected)
{
    ck_assert_pstr_eq(words, expected);
    free(words);
}

static char *likeness_of(struct sampling *sampling, const struct lookup *asked, struct lookup done)
{
    const struct color_range got = accepted_result(sampling, &done);
    double color[CHANNEL_COUNT];
    for (unsigned i = 0; i < CHANNEL_COUNT; i++)
        color[i] = (got.channels[i].min + got.channels[i].max) / 2;
    return describe_likeness(sampling, asked, color);
}

START_TEST(a_wrong_result_is_put_in_words)
{
    struct sampling sampling = make_sampling(small, FLOATS, TEXELS_FLAT);
    const struct lookup asked = {{0.25F, 0.5F}, .lod = 0.5F, .instruction = INSTRUCTION_SAMPLE_LEVEL};
    assert_words(describe_lookup(&sampling.view, &asked), "SampleLevel at (0.25, 0.5), LOD 0.5");
    assert_words(describe_lookup(&sampling.view, &(struct lookup){.ddx = {1},
                                                                  .reference = 0.5F,
                                                                  .offset = {-8},
                                                                  .instruction = INSTRUCTION_SAMPLE_CMP}),
                 "SampleCmp at (0, 0), ddx (1, 0), ddy (0, 0), reference 0.5, offset (-8, 0)");
    assert_words(describe_accepted_mips(&sampling, &asked),
                 "a blend of mips 0 to 1 of the resource, at LOD 0.500");
    assert_words(likeness_of(&sampling, &asked, (struct lookup){.lod = 1, .instruction = INSTRUCTION_LOAD}),
                 "mip 1, slice 0 of the resource");
    assert_words(likeness_of(&sampling, &asked,
                             (struct lookup){.lod = 1.25F, .instruction = INSTRUCTION_SAMPLE_LEVEL}),
                 "a blend of mips 1 to 2 of the resource, at LOD 1.234 to 1.266");
    assert_words(describe_likeness(&sampling, &asked, (double[]){0, 0, 0, 0}), "a read out of bounds");
    assert_words(describe_likeness(&sampling, &asked, (double[]){9, 9, 9, 9}), NULL);
    sampling.sampler.BorderColor[1] = 9;
    assert_words(describe_likeness(&sampling, &asked, (double[]){0, 9, 0, 0}), "the border colour");
    free_sampling(&sampling);

    sampling = make_sampling(small, FLOATS, TEXELS_NOISE);
    assert_words(likeness_of(&sampling, &asked, (struct lookup){{3, 1}, .instruction = INSTRUCTION_LOAD}),
                 "texel (3, 1, 0) of mip 0, slice 0 of the resource");
    free_sampling(&sampling);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, hardware_with_the_required_precision_is_accepted);
    tcase_add_test(tests, hardware_with_less_is_rejected);
    tcase_add_test(tests, the_examples_of_the_resource_clamp);
    tcase_add_test(tests, made_gradients_have_the_lod_that_was_asked_for);
    tcase_add_test(tests, anisotropy_sharpens_up_to_its_limit);
    tcase_add_test(tests, a_texel_across_a_cube_edge_adjoins_the_one_inside);
    tcase_add_test(tests, cube_faces_edges_and_corners);
    tcase_add_test(tests, gather_goes_round_from_the_lower_left);
    tcase_add_test(tests, each_comparison_has_the_reference_on_the_left);
    tcase_add_test(tests, loads_dimensions_and_empty_slots);
    tcase_add_test(tests, a_filter_of_nan_accepts_anything);
    tcase_add_test(tests, a_wrong_result_is_put_in_words);
}
