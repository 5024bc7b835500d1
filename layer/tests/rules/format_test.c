/* The format table agrees with what the formats' names say. */
#include "layer/formats/format.h"
#include "layer/tests/harness/harness.h"

#include <ctype.h>
#include <stdlib.h>

START_TEST(channels_follow_the_name)
{
    const struct dc_format *format = dc_format((DXGI_FORMAT)_i);
    ck_assert_int_eq(format->id, _i);
    ck_assert_int_eq(dc_format_texel_bits(dc_format(format->family)), dc_format_texel_bits(format));
    if (format->kind != DC_KIND_COLOR && format->kind != DC_KIND_DEPTH && format->kind != DC_KIND_DEPTH_VIEW)
        return;

    const char *letters = format->kind == DC_KIND_DEPTH ? "DS" : "RGBA";
    long shift = 0;
    for (const char *name = format->name; *name;) {
        /* A word such as _UNORM gives a type, and a letter with a number gives bits. */
        if (*name == '_' && !isdigit((unsigned char)name[2])) {
            name += 1 + strcspn(name + 1, "_");
            continue;
        }
        name += *name == '_';
        const char *letter = strchr(letters, *name);
        char *end = NULL;
        const long bits = strtol(name + 1, &end, 10);
        if (letter) {
            ck_assert_int_eq(format->channels[letter - letters].bits, bits);
            ck_assert_int_eq(format->channels[letter - letters].shift, shift);
        }
        shift += bits;
        name = end;
    }
    ck_assert_int_eq(shift, dc_format_texel_bits(format));
}
END_TEST

START_TEST(rows_are_made_of_whole_blocks)
{
    static const struct {
        DXGI_FORMAT format;
        unsigned texel_bits, row_bytes, row_count; /* The last two for 9x5 texels. */
    } images[] = {
        {DXGI_FORMAT_R32G32B32_FLOAT, 96, 108, 5},
        {DXGI_FORMAT_D24_UNORM_S8_UINT, 32, 36, 5},
        {DXGI_FORMAT_BC1_UNORM, 4, 24, 2},
        {DXGI_FORMAT_BC7_UNORM, 8, 48, 2},
        {DXGI_FORMAT_R1_UNORM, 1, 2, 5},
        {DXGI_FORMAT_YUY2, 16, 20, 5},
        {DXGI_FORMAT_NV12, 12, 9, 5},
        {DXGI_FORMAT_P010, 24, 18, 5},
    };
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        const struct dc_format *format = dc_format(images[i].format);
        ck_assert_uint_eq(dc_format_texel_bits(format), images[i].texel_bits);
        ck_assert_uint_eq(dc_format_row_bytes(format, 9), images[i].row_bytes);
        ck_assert_uint_eq(dc_format_row_count(format, 5), images[i].row_count);
    }
}
END_TEST

START_TEST(a_full_chain_ends_at_one_texel)
{
    uint64_t seed = 1;
    for (int i = 0; i < 1000; i++) {
        const UINT width = 2 + random_below(&seed, 16383);
        const UINT height = 1 + random_below(&seed, width);
        const UINT mip_count = dc_full_chain(height, 1, width);
        ck_assert_uint_eq(width >> (mip_count - 1), 1);
        ck_assert_uint_eq(dc_mip_size(height, mip_count - 1), 1);
    }
    ck_assert_ptr_null(dc_format((DXGI_FORMAT)DC_FORMAT_COUNT));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, channels_follow_the_name, 0, DC_FORMAT_COUNT);
    tcase_add_test(tests, rows_are_made_of_whole_blocks);
    tcase_add_test(tests, a_full_chain_ends_at_one_texel);
}
