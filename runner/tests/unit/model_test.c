/* The model of a resource, against a plain reference that moves one byte at a time. */
#include "layer/tests/harness/harness.h"
#include "runner/base/noise.h"
#include "runner/judge/model/comparison.h"

#include <stdlib.h>

enum {
    MAX_SIDE = 16,
    MAX_SUBRESOURCES = 6,
    UNKNOWN = -1
};

/* A resource as an array of blocks, with no offsets to get wrong. */
struct reference {
    struct model_resource *model;
    int bytes[MAX_SUBRESOURCES][MAX_SIDE][MAX_SIDE][MAX_SIDE][MAX_TEXEL_SIZE];
};

static struct model_resource *texture(DXGI_FORMAT format, UINT width, UINT height, UINT depth, UINT mips,
                                      UINT slices)
{
    const D3D11_RESOURCE_DIMENSION dimension =
        depth > 1 ? D3D11_RESOURCE_DIMENSION_TEXTURE3D : D3D11_RESOURCE_DIMENSION_TEXTURE2D;
    return model_resource_create(&(struct dc_resource_facts){dimension, width, height, depth, mips, slices,
                                                             format, .samples.Count = 1},
                                 1);
}

static struct reference *random_texture(uint64_t *seed, const struct dc_format *format)
{
    const UINT depth = random_below(seed, 2) ? 1 : 2 + random_below(seed, 4),
               mips = 1 + random_below(seed, 3);
    const UINT width = (1 + random_below(seed, MAX_SIDE / format->block.width)) * format->block.width;
    const UINT height = (1 + random_below(seed, MAX_SIDE / format->block.height)) * format->block.height;
    struct reference *reference = malloc(sizeof(*reference));
    memset(reference->bytes, UNKNOWN, sizeof(reference->bytes));
    reference->model = texture(format->id, width, height, depth, mips, depth > 1 ? 1 : 2);
    return reference;
}

/* In blocks. */
static D3D11_BOX whole_box(const struct reference *reference, UINT index)
{
    const struct dc_resource_facts *description = &reference->model->description;
    const struct dc_block block = reference->model->format->block;
    const UINT mip = index % description->mip_levels;
    return (D3D11_BOX){.right = (dc_mip_size(description->width, mip) + block.width - 1) / block.width,
                       .bottom = (dc_mip_size(description->height, mip) + block.height - 1) / block.height,
                       .back = dc_mip_size(description->depth, mip)};
}

static UINT random_size(uint64_t *seed, UINT a, UINT b)
{
    return 1 + random_below(seed, a < b ? a : b);
}

static D3D11_BOX random_box(uint64_t *seed, D3D11_BOX whole, const UINT size[3])
{
    const UINT x = random_below(seed, whole.right - size[0] + 1),
               y = random_below(seed, whole.bottom - size[1] + 1);
    const UINT z = random_below(seed, whole.back - size[2] + 1);
    return (D3D11_BOX){x, y, z, x + size[0], y + size[1], z + size[2]};
}

static D3D11_BOX in_texels(const struct reference *reference, D3D11_BOX box)
{
    const struct dc_block block = reference->model->format->block;
    return (D3D11_BOX){box.left * block.width,  box.top * block.height,    box.front,
                       box.right * block.width, box.bottom * block.height, box.back};
}

/* Writes, copies or forgets a random box, in the model and in the reference. */
static void random_operation(uint64_t *seed, struct reference *to, const struct reference *from,
                             unsigned step)
{
    static uint8_t data[1 << 15];
    static int moved[MAX_SIDE * MAX_SIDE * MAX_SIDE * MAX_TEXEL_SIZE];
    const UINT to_index = random_below(seed, to->model->subresource_count);
    const UINT from_index = random_below(seed, from->model->subresource_count);
    const D3D11_BOX to_whole = whole_box(to, to_index), from_whole = whole_box(from, from_index);
    const UINT size[] = {random_size(seed, to_whole.right, from_whole.right),
                         random_size(seed, to_whole.bottom, from_whole.bottom),
                         random_size(seed, to_whole.back, from_whole.back)};
    const D3D11_BOX to_box = random_box(seed, to_whole, size), from_box = random_box(seed, from_whole, size);
    const D3D11_BOX to_texels = in_texels(to, to_box), from_texels = in_texels(from, from_box);
    const UINT bytes = to->model->format->block.bytes, row_pitch = size[0] * bytes + random_below(seed, 9);
    const UINT depth_pitch = row_pitch * size[1] + random_below(seed, 9), kind = random_below(seed, 7);
    noise_fill((struct noise){NOISE_ANY, step}, data, 0, (size_t)depth_pitch * size[2]);

    if (kind == 0)
        model_forget_box(to->model, to_index, &to_texels, step);
    else if (kind < 4)
        model_write(to->model, to_index, &to_texels, &(D3D11_SUBRESOURCE_DATA){data, row_pitch, depth_pitch},
                    step);
    else
        model_copy_region(to->model, to_index, to_texels.left, to_texels.top, to_texels.front, from->model,
                          from_index, &from_texels, step);
    for (int pass = 0; pass < 2; pass++) {
        for (UINT i = 0; i < size[0] * size[1] * size[2] * bytes; i++) {
            const UINT byte = i % bytes, x = i / bytes % size[0], y = i / bytes / size[0] % size[1];
            const UINT z = i / bytes / size[0] / size[1];
            if (pass == 1)
                to->bytes[to_index][to_box.front + z][to_box.top + y][to_box.left + x][byte] = moved[i];
            else if (kind >= 4)
                moved[i] =
                    from->bytes[from_index][from_box.front + z][from_box.top + y][from_box.left + x][byte];
            else
                moved[i] = kind ? data[z * depth_pitch + y * row_pitch + x * bytes + byte] : UNKNOWN;
        }
    }
}

/* The model accepts the reference's bytes, and finds a change in one of them exactly if that byte is known.
 */
static void compare(uint64_t *seed, const struct reference *reference, UINT index)
{
    const D3D11_BOX whole = whole_box(reference, index);
    const UINT bytes = reference->model->format->block.bytes,
               size = whole.right * whole.bottom * whole.back * bytes;
    ck_assert_uint_eq(reference->model->subresources[index].size, size);
    uint8_t *actual = malloc(size);
    const UINT changed = random_below(seed, size);
    size_t known_size = 0;
    bool is_known = false;
    for (UINT i = 0; i < size; i++) {
        const UINT row = i / bytes / whole.right;
        const int value =
            reference
                ->bytes[index][row / whole.bottom][row % whole.bottom][i / bytes % whole.right][i % bytes];
        actual[i] = (uint8_t)(value == UNKNOWN ? random_below(seed, 256) : (UINT)value);
        known_size += value != UNKNOWN;
        is_known |= i == changed && value != UNKNOWN;
    }
    struct model_difference difference;
    ck_assert_uint_eq(model_known_size(reference->model, index), known_size);
    ck_assert(!model_find_difference(reference->model, index, actual, &difference));
    actual[changed] ^= (uint8_t)(1 << random_below(seed, 8));
    ck_assert(model_find_difference(reference->model, index, actual, &difference) == is_known);
    ck_assert(!is_known || (difference.offset == changed && difference.wrong_count == 1));
    free(actual);
}

static const DXGI_FORMAT format_pairs[][2] = {
    {DXGI_FORMAT_R8_UNORM, DXGI_FORMAT_R8_SINT},
    {DXGI_FORMAT_R32G32B32_FLOAT, DXGI_FORMAT_R32G32B32_UINT},
    {DXGI_FORMAT_D24_UNORM_S8_UINT, DXGI_FORMAT_R24G8_TYPELESS},
    {DXGI_FORMAT_BC1_UNORM, DXGI_FORMAT_R32G32_UINT},
    {DXGI_FORMAT_BC7_UNORM, DXGI_FORMAT_BC7_TYPELESS},
    {DXGI_FORMAT_R8G8_B8G8_UNORM, DXGI_FORMAT_R8G8_B8G8_UNORM},
};

START_TEST(random_operations_agree_with_the_reference)
{
    uint64_t seed = (uint64_t)_i;
    for (int round = 0; round < 12; round++) {
        struct reference *both[] = {random_texture(&seed, dc_format(format_pairs[_i][0])),
                                    random_texture(&seed, dc_format(format_pairs[_i][1]))};
        for (unsigned step = 2; step < 60; step++) {
            struct reference *to = both[random_below(&seed, 2)];
            random_operation(&seed, to, both[random_below(&seed, 2)], step);
        }
        for (size_t i = 0; i < COUNT_OF(both); i++) {
            for (UINT index = 0; index < both[i]->model->subresource_count; index++)
                compare(&seed, both[i], index);
            model_resource_free(both[i]->model);
            free(both[i]);
        }
    }
}
END_TEST

static UINT wild_number(uint64_t *seed)
{
    return random_below(seed, 8) ? random_below(seed, 14) : UINT32_MAX - random_below(seed, 14);
}

/* The sanitizers judge this. */
START_TEST(no_argument_takes_a_copy_outside_its_resources)
{
    uint64_t seed = (uint64_t)_i;
    struct model_resource *both[] = {texture((DXGI_FORMAT)_i, 12, 8, 1, 1 + (UINT)_i % 2, 2),
                                     texture((DXGI_FORMAT)_i, 8, 12, 1, 1, 1)};
    for (int round = 0; both[0] && both[1] && round < 1500; round++) {
        D3D11_BOX box = {.back = 1};
        UINT x, y, indices[2];
        UINT *const numbers[] = {&box.left, &box.top, &box.right, &box.bottom, &x, &y};
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            *numbers[i] = wild_number(&seed) & (round % 2 ? ~3u : ~0u);
        for (size_t i = 0; i < COUNT_OF(indices); i++)
            indices[i] = random_below(&seed, 3);
        model_copy_region(both[round / 2 % 2], indices[0], x, y, round % 16 == 0, both[round / 4 % 2],
                          indices[1], round % 5 ? &box : NULL, 2);
        model_forget_box(both[0], indices[0], &box, 3);
    }
    model_resource_free(both[0]);
    model_resource_free(both[1]);
}
END_TEST

static bool accepts(const struct model_resource *model, const void *actual)
{
    return !model_find_difference(model, 0, actual, &(struct model_difference){0});
}

static struct model_resource *texel_holding(DXGI_FORMAT format, const void *bytes)
{
    struct model_resource *model = texture(format, 1, 1, 1, 1, 1);
    model_write(model, 0, NULL, &(D3D11_SUBRESOURCE_DATA){.pSysMem = bytes}, 2);
    return model;
}

START_TEST(padding_does_not_count_and_is_not_copied)
{
    struct model_resource *depth = texel_holding(DXGI_FORMAT_D32_FLOAT_S8X24_UINT, "abcdefgh");
    ck_assert(accepts(depth, "abcdeXYZ") && !accepts(depth, "abcdXfgh"));
    struct model_resource *padded = texel_holding(DXGI_FORMAT_R24_UNORM_X8_TYPELESS, "abcd");
    struct model_resource *whole = texel_holding(DXGI_FORMAT_R24G8_TYPELESS, "efgh");
    ck_assert(!accepts(whole, "efgX"));
    model_copy_resource(whole, padded, 3);
    ck_assert(accepts(whole, "abcX") && !accepts(whole, "abXd"));
    model_resource_free(whole);
    model_resource_free(padded);
    model_resource_free(depth);
}
END_TEST

START_TEST(a_copy_that_does_not_fit_makes_its_destination_unknown)
{
    struct model_resource *to = texel_holding(DXGI_FORMAT_R8_UNORM, "a"),
                          *from = texel_holding(DXGI_FORMAT_R8_UNORM, "b");
    model_copy_region(to, 0, 0, 0, 0, from, 0, &(D3D11_BOX){.right = 1, .bottom = 1}, 3);
    ck_assert(accepts(to, "a") && !accepts(to, "b"));
    model_copy_region(to, 0, 1, 0, 0, from, 0, NULL, 4);
    ck_assert_uint_eq(model_known_size(to, 0), 0);
    model_resource_free(from);
    model_resource_free(to);
}
END_TEST

/* For each format with channels: a copied range accepts its ends, and nothing past them. */
START_TEST(a_range_survives_a_copy)
{
    const struct dc_format *format = dc_format((DXGI_FORMAT)_i);
    uint64_t seed = (uint64_t)_i;
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        if (format->channels[channel].bits < 4)
            continue;
        struct interval accepted[CHANNEL_COUNT] = {{0}};
        const double lowest = fmax(ulps_of_value(format, channel, -1), -5) + 1 + random_below(&seed, 5);
        accepted[channel] = (struct interval){lowest - 0.4, lowest + 3.4};
        struct model_resource *from = texture(format->id, 1, 1, 1, 1, 1),
                              *to = texture(format->id, 1, 1, 1, 1, 1);
        model_set_ranges(model_texel(from, 0, 0, 0, 0), format, 0xf, accepted, 2);
        model_copy_resource(to, from, 3);
        for (int step = -1; step <= 4; step++) {
            uint8_t texel[MAX_TEXEL_SIZE] = {0};
            texel_set_ulps(format, texel, channel, lowest + step);
            ck_assert_msg(accepts(to, texel) == (step >= 0 && step <= 3), "%s, channel %u", format->name,
                          channel);
        }
        model_resource_free(to);
        model_resource_free(from);
    }
}
END_TEST

START_TEST(a_difference_is_described_by_its_place_and_bytes)
{
    uint8_t bytes[3 * 2 * 8];
    noise_fill((struct noise){NOISE_ANY, 1}, bytes, 0, sizeof(bytes));
    memcpy(bytes + 40, (const uint8_t[]){1, 2, 3, 4, 5, 6, 7, 8}, 8);
    struct model_resource *model = texture(DXGI_FORMAT_BC1_UNORM, 20, 12, 1, 2, 2);
    model_write(model, 3, NULL, &(D3D11_SUBRESOURCE_DATA){.pSysMem = bytes, .SysMemPitch = 24}, 7);
    bytes[42] = 0xff;
    struct model_difference difference;
    ck_assert(model_find_difference(model, 3, bytes, &difference) && difference.step == 7);
    const struct difference_text text = model_describe_difference(model, 3, bytes, &difference);
    ck_assert_str_eq(text.expected, "bytes 01 02 03 04 05 06 07 08");
    assert_contains(text.actual,
                    "01 02 ff 04 05 06 07 08 in the block at texel (8, 4, 0) of mip 1, slice 1; 1 of 6");
    const struct difference_images images = model_draw_difference(model, 3, bytes, &difference);
    ck_assert(images.expected.bytes[42] == 3 && images.actual.bytes[42] == 0xff && images.place.x == 2);
    free(images.actual.bytes);
    free(images.expected.bytes);
    free(text.actual);
    free(text.expected);
    model_resource_free(model);
}
END_TEST

START_TEST(no_shift_of_noise_and_no_other_seed_gives_the_same_texel)
{
    static uint8_t bytes[2][2048];
    noise_fill((struct noise){NOISE_ANY, (uint32_t)_i}, bytes[0], 0, sizeof(bytes[0]));
    noise_fill((struct noise){NOISE_ANY, (uint32_t)_i + 1}, bytes[1], 0, 300);
    noise_fill((struct noise){NOISE_ANY, (uint32_t)_i + 1}, bytes[1], 300, sizeof(bytes[1]));
    bool repeats = false;
    for (size_t i = 0; i + 4 <= sizeof(bytes[0]); i++) {
        repeats |= memcmp(bytes[0] + i, bytes[1] + i, 4) == 0;
        for (size_t j = 0; j < i; j++)
            repeats |= bytes[0][i] == bytes[0][j] &&
                       (i / 256 == j / 256 || memcmp(bytes[0] + i, bytes[0] + j, 4) == 0);
    }
    ck_assert(!repeats);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, random_operations_agree_with_the_reference, 0, COUNT_OF(format_pairs));
    tcase_add_loop_test(tests, no_argument_takes_a_copy_outside_its_resources, DXGI_FORMAT_A8_UNORM,
                        DC_FORMAT_COUNT);
    tcase_add_test(tests, padding_does_not_count_and_is_not_copied);
    tcase_add_test(tests, a_copy_that_does_not_fit_makes_its_destination_unknown);
    tcase_add_loop_test(tests, a_range_survives_a_copy, 0, DC_FORMAT_COUNT);
    tcase_add_test(tests, a_difference_is_described_by_its_place_and_bytes);
    tcase_add_loop_test(tests, no_shift_of_noise_and_no_other_seed_gives_the_same_texel, 0, 4);
}
