/* Patterns, and the comparison of texels. */
#include "layer/tests/harness/harness.h"
#include "runner/judge/content.h"
#include "runner/judge/content_pattern.h"

#include <stdlib.h>

static struct image painted(DXGI_FORMAT format, enum pattern_kind kind, UINT block, UINT subresource)
{
    const struct image image = image_make(dc_format(format), 7, 5, 3);
    pattern_paint(&(struct pattern){kind, .from = -1, .to = 1, .block = block}, subresource, &image);
    return image;
}

/* Frees both. */
static bool differ(struct image a, struct image b)
{
    struct wrong_texel wrong;
    const bool found = find_change(&a, &b, &wrong);
    free(a.bytes);
    free(b.bytes);
    return found;
}

START_TEST(a_pattern_depends_on_the_subresource_and_nothing_else)
{
    const enum pattern_kind kind = (enum pattern_kind)_i;
    const DXGI_FORMAT format = DXGI_FORMAT_B5G6R5_UNORM;
    ck_assert(!differ(painted(format, kind, 1, 4), painted(format, kind, 1, 4)));
    for (UINT other = 0; other < 4 && kind != PATTERN_CHECKER; other++)
        ck_assert(differ(painted(format, kind, 1, 4), painted(format, kind, 1, other)));
}
END_TEST

START_TEST(a_checker_alternates_along_every_axis)
{
    const struct image image = painted(DXGI_FORMAT_R8_SNORM, PATTERN_CHECKER, 2, 0);
    for (UINT i = 0; i < image_texel_count(&image); i++) {
        const struct place at = {i % 7, i / 7 % 5, i / 35, 0};
        ck_assert(image_ulps(&image, at) == ((at.x / 2 + at.y / 2 + at.z / 2) % 2 ? 127 : -127));
    }
    free(image.bytes);
}
END_TEST

static const struct {
    DXGI_FORMAT format;
    uint32_t before, after;
    bool counts;
} changes[] = {
    {DXGI_FORMAT_B8G8R8X8_UNORM, 0x00102030, 0xff102030, false},
    {DXGI_FORMAT_B8G8R8A8_UNORM, 0x00102030, 0x01102030, true},
    {DXGI_FORMAT_R8G8B8A8_SNORM, 0x80, 0x81, false},
    {DXGI_FORMAT_R8G8B8A8_TYPELESS, 0x80, 0x81, true},
    {DXGI_FORMAT_R32_FLOAT, 0x7fc00000, 0xffc00001, false},
    {DXGI_FORMAT_R32_FLOAT, 0x7fc00000, 0x7f800000, true},
    {DXGI_FORMAT_R32_UINT, 0xffffffff, 0xfffffffe, true},
};

START_TEST(only_bits_that_a_copy_must_keep_count_as_a_change)
{
    const struct image before = painted(changes[_i].format, PATTERN_NOISE, 1, 0);
    const struct image after = painted(changes[_i].format, PATTERN_NOISE, 1, 0);
    memcpy(image_texel(&before, 6, 4, 2), &changes[_i].before, sizeof(uint32_t));
    memcpy(image_texel(&after, 6, 4, 2), &changes[_i].after, sizeof(uint32_t));
    ck_assert_int_eq(differ(before, after), changes[_i].counts);
}
END_TEST

START_TEST(pictures_are_cropped_around_the_texel)
{
    const struct image image = image_make(dc_format(DXGI_FORMAT_R16G16B16A16_FLOAT), 300, 70, 1);
    cJSON *evidence =
        evidence_of_images("level 1", &image, &image, (struct place){100, 69, 0, CHANNEL_ALPHA});
    char *text = cJSON_PrintUnformatted(evidence);
    assert_contains(text, "level 1: alpha of 64x64 texels from (68, 6, 0)");
    free(text);
    cJSON_Delete(evidence);
    free(image.bytes);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_pattern_depends_on_the_subresource_and_nothing_else, 0, PATTERN_COLOR);
    tcase_add_test(tests, a_checker_alternates_along_every_axis);
    tcase_add_loop_test(tests, only_bits_that_a_copy_must_keep_count_as_a_change, 0, COUNT_OF(changes));
    tcase_add_test(tests, pictures_are_cropped_around_the_texel);
}
