/* The format table agrees with what the formats' names say. */
#include "layer/formats/format.h"
#include "layer/tests/harness/harness.h"

#include <stdlib.h>

START_TEST(channels_follow_the_name)
{
    const struct dc_format *format = dc_format((DXGI_FORMAT)_i);
    ck_assert_int_eq(format->id, _i);
    ck_assert_int_eq(dc_format(format->family)->bits, format->bits);
    if (format->kind != DC_KIND_COLOR)
        return;

    static const char letters[] = "RGBA";
    long shift = 0;
    for (const char *name = format->name; *name != '_';) {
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
    ck_assert_int_eq(shift, format->bits);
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
    tcase_add_test(tests, a_full_chain_ends_at_one_texel);
}
