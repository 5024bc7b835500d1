/* The bounds that the model puts on cleared, filtered and resolved texels. */
#include "layer/tests/harness/harness.h"
#include "runner/judge/model/conversion.h"
#include "runner/judge/model/reduction.h"

static const struct {
    DXGI_FORMAT format;
    float value;
    enum integer_rounding rounding;
    struct interval codes;
} conversions[] = {
    {DXGI_FORMAT_R8_UNORM, 0.2F, .codes = {51, 51}},
    {DXGI_FORMAT_R8_UNORM, 0.5F, .codes = {127, 128}},
    {DXGI_FORMAT_R8_UNORM, INFINITY, .codes = {255, 255}},
    {DXGI_FORMAT_R8_UNORM, NAN, .codes = {0, 0}},
    {DXGI_FORMAT_R8_SNORM, -2, .codes = {-127, -127}},
    {DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, 0.5F, .codes = {187, 188}},
    {DXGI_FORMAT_D24_UNORM_S8_UINT, 0.25F, .codes = {4194303, 4194305}},
    {DXGI_FORMAT_D24_UNORM_S8_UINT, 1, .codes = {0xffffff, 0xffffff}},
    {DXGI_FORMAT_R16_FLOAT, 1, .codes = {0x3c00, 0x3c00}},
    {DXGI_FORMAT_R16_FLOAT, 1.0001F, .codes = {0x3c00, 0x3c01}},
    {DXGI_FORMAT_R16_FLOAT, 70000, .codes = {0x7bff, 0x7c00}},
    {DXGI_FORMAT_R16_FLOAT, -INFINITY, .codes = {-0x7c00, -0x7c00}},
    {DXGI_FORMAT_R11G11B10_FLOAT, -INFINITY, .codes = {0, 0}},
    {DXGI_FORMAT_R32_FLOAT, 0x1p-149F, .codes = {0, 1}},
    {DXGI_FORMAT_R8_UINT, 2.25F, .codes = {2, 2}},
    {DXGI_FORMAT_R8_UINT, 2.75F, .codes = {2, 3}},
    {DXGI_FORMAT_R8_UINT, 2.75F, ROUNDS_TO_ZERO, {2, 2}},
    {DXGI_FORMAT_R8_SINT, -300, .codes = {-128, -128}},
    {DXGI_FORMAT_R32_UINT, 0x1p31F, .codes = {0x80000000, 0x80000000}},
    {DXGI_FORMAT_R32_UINT, 1e10F, .codes = {0xffffff00, 0xffffffff}},
    {DXGI_FORMAT_R32_UINT, 1e10F, ROUNDS_TO_ZERO, {0xffffffff, 0xffffffff}},
    {DXGI_FORMAT_R32_SINT, -0x1p25F, .codes = {-0x1p25, -0x1p25 + 3}},
};

START_TEST(a_value_converts_to_these_codes)
{
    const struct interval codes = converted_codes(dc_format(conversions[_i].format), 0, conversions[_i].value,
                                                  conversions[_i].rounding);
    ck_assert_double_eq(codes.min, conversions[_i].codes.min);
    ck_assert_double_eq(codes.max, conversions[_i].codes.max);
}
END_TEST

static struct model_resource *create_row(UINT width, UINT mips, UINT samples)
{
    const struct dc_resource_facts description = {D3D11_RESOURCE_DIMENSION_TEXTURE2D,
                                                  width,
                                                  1,
                                                  1,
                                                  mips,
                                                  1,
                                                  DXGI_FORMAT_R8_UNORM,
                                                  .samples.Count = samples};
    return model_resource_create(&description, 1);
}

static void assert_range(const struct model_resource *resource, UINT index, UINT x, double min, double max)
{
    struct interval range;
    ck_assert(model_get_range(model_texel(resource, index, x, 0, 0), resource->format, 0, &range));
    ck_assert_double_eq(range.min, min);
    ck_assert_double_eq(range.max, max);
}

START_TEST(a_mip_texel_lies_between_its_neighbours_in_the_parent)
{
    struct model_resource *texture = create_row(8, 2, 1);
    model_set_bytes(model_texel(texture, 0, 0, 0, 0), (const uint8_t[]){10, 10, 10, 20, 30, 90}, 6, 2);
    model_generate_mip(texture, 1, texture->format, 3);
    assert_range(texture, 1, 0, 10, 10);
    assert_range(texture, 1, 1, 10, 30);
    ck_assert_int_eq(model_texel(texture, 1, 2, 0, 0)->state, MODEL_UNKNOWN);
    model_resource_free(texture);
}
END_TEST

START_TEST(a_resolved_texel_lies_between_its_samples)
{
    struct model_resource *samples = create_row(1, 1, 4), *resolved = create_row(1, 1, 1);
    model_set_bytes(model_texel(samples, 0, 0, 0, 0), (const uint8_t[]){50, 40, 60, 50}, 4, 2);
    model_resolve(resolved, 0, samples, 0, samples->format, 3);
    assert_range(resolved, 0, 0, 38, 62);
    model_resource_free(resolved);
    model_resource_free(samples);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_value_converts_to_these_codes, 0, COUNT_OF(conversions));
    tcase_add_test(tests, a_mip_texel_lies_between_its_neighbours_in_the_parent);
    tcase_add_test(tests, a_resolved_texel_lies_between_its_samples);
}
