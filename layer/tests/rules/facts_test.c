/* Each kind of description becomes the same facts. Every field has a value of its own, to show a mix-up. */
#include "layer/rules/facts.h"
#include "layer/tests/harness/harness.h"

#include <stdio.h>

static const char *in_words(struct dc_resource_facts facts)
{
    static char words[128];
    snprintf(words, sizeof(words), "%s %ux%ux%u, %u mips, %u slices, format %d, {%u, %u}, use %d %u %u %u",
             dc_resource_noun(&facts), facts.width, facts.height, facts.depth, facts.mip_levels,
             facts.array_size, (int)facts.format, facts.samples.Count, facts.samples.Quality,
             (int)facts.usage, facts.bind_flags, facts.cpu_access_flags, facts.misc_flags);
    return words;
}

#define USE .Usage = (D3D11_USAGE)3, .BindFlags = 10, .CPUAccessFlags = 11, .MiscFlags = 12
#define TEXTURE .Width = 20, .MipLevels = 4, .Format = (DXGI_FORMAT)28, USE

START_TEST(every_field_finds_its_place)
{
    const D3D11_BUFFER_DESC buffer = {.ByteWidth = 20, USE};
    const D3D11_TEXTURE1D_DESC line = {TEXTURE, .ArraySize = 6};
    const D3D11_TEXTURE2D_DESC flat = {TEXTURE, .Height = 21, .ArraySize = 6, .SampleDesc = {8, 7}};
    const D3D11_TEXTURE3D_DESC volume = {TEXTURE, .Height = 21, .Depth = 22};
    ck_assert_str_eq(in_words(dc_buffer_facts(&buffer)),
                     "buffer 20x1x1, 1 mips, 1 slices, format 0, {1, 0}, use 3 10 11 12");
    ck_assert_str_eq(in_words(dc_texture1d_facts(&line)),
                     "1D texture 20x1x1, 4 mips, 6 slices, format 28, {1, 0}, use 3 10 11 12");
    ck_assert_str_eq(in_words(dc_texture2d_facts(&flat)),
                     "cube texture 20x21x1, 4 mips, 6 slices, format 28, {8, 7}, use 3 10 11 12");
    ck_assert_str_eq(in_words(dc_texture3d_facts(&volume)),
                     "3D texture 20x21x22, 4 mips, 1 slices, format 28, {1, 0}, use 3 10 11 12");
}
END_TEST

START_TEST(a_future_feature_level_has_a_name)
{
    ck_assert_str_eq(dc_feature_level_name(D3D_FEATURE_LEVEL_10_1), "10_1");
    ck_assert_str_eq(dc_feature_level_name((D3D_FEATURE_LEVEL)0xd000), "above 12_1");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_field_finds_its_place);
    tcase_add_test(tests, a_future_feature_level_has_a_name);
}
