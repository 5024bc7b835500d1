/* The texel codecs, against known values and against their own inverses. */
#include "layer/tests/harness/harness.h"
#include "runner/judge/texel.h"

#include <math.h>

static const struct {
    DXGI_FORMAT format;
    uint64_t bits;
    double color[CHANNEL_COUNT];
} known[] = {
    {DXGI_FORMAT_R8G8B8A8_UNORM, 0xff663300, {0, 0.2, 0.4, 1}},
    {DXGI_FORMAT_B8G8R8A8_UNORM, 0xff663300, {0.4, 0.2, 0, 1}},
    {DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, 0x33ff0abc, {0.5028865, 0.0030353, 1, 0.2}},
    {DXGI_FORMAT_R8G8_SNORM, 0x7f81, {-1, 1, 0, 1}},
    {DXGI_FORMAT_R16G16_SINT, 0x7fff8000, {-32768, 32767, 0, 1}},
    {DXGI_FORMAT_R32_UINT, 0xffffffff, {4294967295, 0, 0, 1}},
    {DXGI_FORMAT_A8_UNORM, 0x33, {0, 0, 0, 0.2}},
    {DXGI_FORMAT_B5G6R5_UNORM, 0xfaa0, {1, 1.0 / 3, 0, 1}},
    {DXGI_FORMAT_R10G10B10A2_UNORM, 0x400ffd55, {1.0 / 3, 1, 0, 1.0 / 3}},
    {DXGI_FORMAT_R16G16B16A16_FLOAT, 0x00017bffc1003c00, {1, -2.5, 65504, 0x1p-24}},
    {DXGI_FORMAT_R11G11B10_FLOAT, 0xf7dc07bf, {65024, 0.5, 64512, 1}},
    {DXGI_FORMAT_R32G32_FLOAT, 0x00000001bfc00000, {-1.5, 0x1p-149, 0, 1}},
};

START_TEST(known_texels_decode_and_encode)
{
    const struct dc_format *format = dc_format(known[_i].format);
    double color[CHANNEL_COUNT];
    texel_decode(format, (const uint8_t *)&known[_i].bits, color);
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
        ck_assert(fabs(color[channel] - known[_i].color[channel]) <= 2e-5 * fabs(known[_i].color[channel]));
    uint64_t bits = 0;
    texel_encode(format, known[_i].color, (uint8_t *)&bits);
    ck_assert_uint_eq(bits, known[_i].bits);
}
END_TEST

static void check_channel(const struct dc_format *format, unsigned channel, const uint8_t *texel)
{
    const double ulps = ulps_of_code(format, channel, texel_code(format, texel, channel));
    const double value = value_of_ulps(format, channel, ulps);
    if (!isfinite(value))
        return;
    if (fabs(ulps_of_value(format, channel, value) - ulps) > 1e-4 ||
        value_of_ulps(format, channel, ulps + 0.5) <= value)
        ck_abort_msg("%s, channel %u, ulps %f", format->name, channel, ulps);

    double color[CHANNEL_COUNT];
    uint8_t again[MAX_TEXEL_SIZE] = {0};
    texel_decode(format, texel, color);
    texel_encode(format, color, again);
    if (ulps_of_code(format, channel, texel_code(format, again, channel)) != ulps)
        ck_abort_msg("%s, channel %u, ulps %f is not restored", format->name, channel, ulps);
}

START_TEST(ulps_are_ordered_and_survive_a_round_trip)
{
    uint64_t seed = 1;
    for (int trial = 0; trial < 40000; trial++) {
        const struct dc_format *format = dc_format((DXGI_FORMAT)random_below(&seed, DC_FORMAT_COUNT));
        uint8_t texel[MAX_TEXEL_SIZE];
        for (size_t byte = 0; byte < sizeof texel; byte++)
            texel[byte] = (uint8_t)random_below(&seed, 256);
        for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
            if (format->channels[channel].bits)
                check_channel(format, channel, texel);
        }
    }
}
END_TEST

START_TEST(encoding_clamps_and_keeps_nan_only_in_floats)
{
    static const double wild[CHANNEL_COUNT] = {-1e9, 1e9, NAN, 0};
    uint8_t texel[MAX_TEXEL_SIZE] = {0};
    double color[CHANNEL_COUNT];
    texel_encode(dc_format(DXGI_FORMAT_R8G8B8A8_SNORM), wild, texel);
    ck_assert_mem_eq(texel, "\x81\x7f\0\0", 4);
    texel_encode(dc_format(DXGI_FORMAT_R11G11B10_FLOAT), wild, texel);
    texel_decode(dc_format(DXGI_FORMAT_R11G11B10_FLOAT), texel, color);
    ck_assert(color[0] == 0 && color[1] == 65024 && isnan(color[2]));
    ck_assert(ulps_of_code(dc_format(DXGI_FORMAT_R8_SNORM), 0, 0x80) == -127);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, known_texels_decode_and_encode, 0, COUNT_OF(known));
    tcase_add_test(tests, ulps_are_ordered_and_survive_a_round_trip);
    tcase_add_test(tests, encoding_clamps_and_keeps_nan_only_in_floats);
}
