/* The layer's table of what each feature level has. */
#include "layer/tests/rules/fixtures.h"

static const struct {
    D3D_FEATURE_LEVEL feature_level;
    unsigned required, allowed;
} generating_formats[] = {
    /* The GenerateMips page's lists, less the four BGRA formats at 10_x, and with AYUV as an option. */
    {FEATURE_LEVEL(9_1), 7, 7},    {FEATURE_LEVEL(9_2), 12, 12},  {FEATURE_LEVEL(9_3), 13, 14},
    {FEATURE_LEVEL(10_0), 23, 31}, {FEATURE_LEVEL(10_1), 23, 31}, {FEATURE_LEVEL(11_0), 27, 31},
    {FEATURE_LEVEL(11_1), 27, 31}, {FEATURE_LEVEL(12_1), 27, 31},
};

START_TEST(a_feature_level_generates_as_many_formats_as_the_page_lists)
{
    unsigned required = 0, allowed = 0;
    for (int id = 0; id < DC_FORMAT_COUNT; id++) {
        const struct dc_support support =
            dc_feature_level_support(generating_formats[_i].feature_level, dc_format((DXGI_FORMAT)id));
        required += !!(support.required & D3D11_FORMAT_SUPPORT_MIP_AUTOGEN);
        allowed += !!(support.allowed & D3D11_FORMAT_SUPPORT_MIP_AUTOGEN);
    }
    ck_assert_uint_eq(required, generating_formats[_i].required);
    ck_assert_uint_eq(allowed, generating_formats[_i].allowed);
}
END_TEST

START_TEST(enforcing_adds_nothing_and_keeps_what_any_lower_feature_level_requires)
{
    uint64_t seed = 1;
    for (int id = 0; id < DC_FORMAT_COUNT; id++) {
        UINT required = 0;
        for (size_t i = 0; i < COUNT_OF(generating_formats); i++) {
            const D3D_FEATURE_LEVEL feature_level = generating_formats[i].feature_level;
            required |= dc_feature_level_support(feature_level, dc_format((DXGI_FORMAT)id)).required;
            const UINT reported = required | random_below(&seed, UINT32_MAX);
            const UINT permitted = dc_permitted_format_support(feature_level, (DXGI_FORMAT)id, reported);
            ck_assert_uint_eq(permitted & ~reported, 0);
            ck_assert_uint_eq(permitted & required, required);
        }
    }
}
END_TEST

START_TEST(enforcing_removes_what_the_feature_level_forbids)
{
    const UINT drawn = D3D11_FORMAT_SUPPORT_RENDER_TARGET | D3D11_FORMAT_SUPPORT_BLENDABLE;
    const UINT sampled = D3D11_FORMAT_SUPPORT_TEXTURE2D | D3D11_FORMAT_SUPPORT_SHADER_SAMPLE;
    const UINT vertices = D3D11_FORMAT_SUPPORT_IA_VERTEX_BUFFER;
    const UINT all = drawn | sampled | vertices | D3D11_FORMAT_SUPPORT_MIP_AUTOGEN;
    ck_assert_uint_eq(dc_permitted_format_support(FEATURE_LEVEL(11_0), FORMAT(R32_UINT), all),
                      drawn | sampled | vertices);
    ck_assert_uint_eq(dc_permitted_format_support(FEATURE_LEVEL(9_3), FORMAT(R8G8B8A8_SNORM), all),
                      sampled | vertices);
    ck_assert_uint_eq(dc_permitted_format_support(FEATURE_LEVEL(9_3), FORMAT(R32G32B32_FLOAT), all),
                      vertices);
    ck_assert_uint_eq(dc_permitted_format_support(FEATURE_LEVEL(11_0), FORMAT(P208), all), all);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_feature_level_generates_as_many_formats_as_the_page_lists, 0,
                        COUNT_OF(generating_formats));
    tcase_add_test(tests, enforcing_adds_nothing_and_keeps_what_any_lower_feature_level_requires);
    tcase_add_test(tests, enforcing_removes_what_the_feature_level_forbids);
}
