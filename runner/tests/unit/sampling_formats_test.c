/* What the sampling oracle reads from each kind of format, and accepts as written to one. */
#include "runner/judge/sampling/blocks.h"
#include "runner/judge/sampling/writes.h"
#include "runner/tests/unit/sampling_fixture.h"

static struct color_range read_bytes(DXGI_FORMAT format, UINT x, const char *bytes)
{
    const struct sampled_view view = {dc_format(format),
                                      D3D11_SRV_DIMENSION_TEXTURE2D,
                                      {4, 1, 1},
                                      1,
                                      1,
                                      .subresources = (uint8_t *[]){(uint8_t *)bytes}};
    return read_texel(&view, (struct texel_address){.at = {x}});
}

static void assert_color(struct color_range accepted, const double color[CHANNEL_COUNT], double margin)
{
    for (unsigned i = 0; i < CHANNEL_COUNT; i++)
        assert_around(accepted.channels[i], color[i], margin);
}

START_TEST(formats_without_plain_channels)
{
    /* The example of 19.3.2.1. */
    assert_color(read_bytes(DXGI_FORMAT_R9G9B9E5_SHAREDEXP, 0, "\xc8\x20\x93\x99"),
                 (double[]){6.25, 12.5, 3.125, 1}, 0);
    assert_color(read_bytes(DXGI_FORMAT_R8G8_B8G8_UNORM, 1, "\xff\x00\x33\x66"), (double[]){1, 0.4, 0.2, 1},
                 0.002);
    assert_color(read_bytes(DXGI_FORMAT_G8R8_G8B8_UNORM, 0, "\xff\x00\x33\x66"), (double[]){0, 1, 0.4, 1},
                 0.002);
    assert_color(read_bytes(DXGI_FORMAT_R24_UNORM_X8_TYPELESS, 0, "\x33\x33\x33\x07"),
                 (double[]){0.2, 0, 0, 1}, 1e-7);
    assert_color(read_bytes(DXGI_FORMAT_X24_TYPELESS_G8_UINT, 0, "\x33\x33\x33\x07"), (double[]){0, 7, 0, 1},
                 0);
}
END_TEST

START_TEST(colour_blocks)
{
    /* Red and blue endpoints in either order, and the codes 0 to 3 in the first row. */
    const char *four = "\x00\xf8\x1f\x00\xe4\0\0\0", *three = "\x1f\x00\x00\xf8\xe4\0\0\0";
    assert_color(read_bytes(DXGI_FORMAT_BC1_UNORM, 0, four), (double[]){1, 0, 0, 1}, 0);
    assert_color(read_bytes(DXGI_FORMAT_BC1_UNORM, 3, four), (double[]){1.0 / 3, 0, 2.0 / 3, 1}, 0.034);
    assert_color(read_bytes(DXGI_FORMAT_BC1_UNORM, 2, three), (double[]){0.5, 0, 0.5, 1}, 0.036);
    assert_color(read_bytes(DXGI_FORMAT_BC1_UNORM, 3, three), (double[]){0, 0, 0, 0}, 0);
    assert_color(read_bytes(DXGI_FORMAT_BC1_UNORM_SRGB, 2, three), (double[]){0.214, 0, 0.214, 1}, 0.04);
    /* BC2 and BC3 have four colours in either order. */
    assert_color(read_bytes(DXGI_FORMAT_BC2_UNORM, 3, "\0\x30\0\0\0\0\0\0\x1f\x00\x00\xf8\xe4\0\0\0"),
                 (double[]){2.0 / 3, 0, 1.0 / 3, 0.2}, 0.034);
    assert_color(read_bytes(DXGI_FORMAT_BC3_UNORM, 0, "\xff\0\x02\0\0\0\0\0\x1f\x00\x00\xf8\xe4\0\0\0"),
                 (double[]){0, 0, 1, 6.0 / 7}, 0.034);
}
END_TEST

START_TEST(blocks_of_one_and_two_channels)
{
    /* The first row has the codes 1, 2, 6 and 7. */
    const char *six = "\x33\x66\x91\x0f\0\0\0\0", *two = "\x80\x00\x91\x0f\0\0\0\0\x46\x00\x91\x0f\0\0\0\0";
    assert_around(read_bytes(DXGI_FORMAT_BC4_UNORM, 0, six).channels[0], 0.4, 2e-5);
    assert_around(read_bytes(DXGI_FORMAT_BC4_UNORM, 1, six).channels[0], 0.24, 0.0061);
    assert_color(read_bytes(DXGI_FORMAT_BC4_UNORM, 2, six), (double[]){0, 0, 0, 1}, 0);
    assert_color(read_bytes(DXGI_FORMAT_BC4_UNORM, 3, six), (double[]){1, 0, 0, 1}, 0);
    assert_color(read_bytes(DXGI_FORMAT_BC5_SNORM, 1, two), (double[]){-0.8, 60.0 / 127, 0, 1}, 0.031);
    assert_color(read_bytes(DXGI_FORMAT_BC5_SNORM, 2, two), (double[]){-1, 20.0 / 127, 0, 1}, 0.017);
}
END_TEST

START_TEST(a_border_is_clamped_and_has_only_the_channels_of_the_format)
{
    const float color[] = {-3, 0.5F, 0.5F, 0.25F};
    assert_color(border_color(dc_format(DXGI_FORMAT_R8_SNORM), color), (double[]){-1, 0, 0, 1}, 0);
    assert_color(border_color(dc_format(DXGI_FORMAT_A8_UNORM), color), (double[]){0, 0, 0, 0.25}, 0.004);
    assert_color(border_color(dc_format(DXGI_FORMAT_BC1_UNORM_SRGB), color), (double[]){0, 0.5, 0.5, 0.25},
                 0.007);
}
END_TEST

/* A read of a fixed-point format must tell each code from the next, and a filter must accept it at its
 * centre. */
START_TEST(every_format_reads_its_own_texels)
{
    for (DXGI_FORMAT id = 1; id < (DXGI_FORMAT)DC_FORMAT_COUNT; id++) {
        const struct dc_format *format = dc_format(id);
        if (!can_decode(format))
            continue;
        ck_assert(can_paint(format, TEXELS_CODES));
        struct sampling sampling =
            make_sampling((struct shape){D3D11_SRV_DIMENSION_TEXTURE2D, {16, 8, 1}, 1}, id, TEXELS_CODES);
        for (UINT i = 0; i < 128; i++) {
            const struct color_range texel = read_texel(&sampling.view, nth_texel(&sampling.view, 0, 0, i));
            double color[CHANNEL_COUNT];
            for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
                color[channel] = texel.channels[channel].max;
            if (format->kind == DC_KIND_COLOR)
                texel_decode(format, sampling.view.subresources[0] + i * texel_size(format), color);
            ck_assert_msg(color_range_holds(&texel, color), "%s, texel %u", format->name, i);
            if (format->kind == DC_KIND_COLOR && format->type != DC_TYPE_FLOAT && format->channels[0].bits) {
                const double ulps = ulps_of_value(format, 0, color[0]);
                ck_assert(!range_holds(texel.channels[0], value_of_ulps(format, 0, ulps + 1)));
            }
            const UINT x = i % 16, y = i / 16;
            const struct color_range filtered =
                accepted_result(&sampling, &(struct lookup){{((float)x + 0.5F) / 16, ((float)y + 0.5F) / 8},
                                                            .instruction = INSTRUCTION_SAMPLE_LEVEL});
            ck_assert_msg(color_range_holds(&filtered, color), "%s, filtered texel %u", format->name, i);
        }
        free_sampling(&sampling);
    }
}
END_TEST

START_TEST(what_a_write_may_store)
{
    const struct dc_format *snorm = dc_format(DXGI_FORMAT_R8_SNORM), *half = dc_format(DXGI_FORMAT_R16_FLOAT);
    assert_around(accepted_write(snorm, 0, NAN), 0, 0);
    assert_around(accepted_write(snorm, 0, -2), -127, 0);
    assert_around(accepted_write(snorm, 0, 10.65 / 127), 11, 0);
    ck_assert(range_holds(accepted_write(snorm, 0, 10.55 / 127), 10));
    assert_around(accepted_write(half, 0, 1e9), 65504, 0);
    assert_around(accepted_write(half, 0, -2049.9), -2048, 0);
    assert_around(accepted_write(half, 0, -INFINITY), -INFINITY, 0);
    ck_assert(range_holds(accepted_write(half, 0, NAN), NAN));
    assert_around(accepted_write(dc_format(DXGI_FORMAT_R11G11B10_FLOAT), 2, -INFINITY), 0, 0);
    assert_around(accepted_write(dc_format(DXGI_FORMAT_R8_SINT), 0, 300), 127, 0);
}
END_TEST

/* Otherwise a driver that rounds the wrong way would pass. */
START_TEST(each_written_value_has_one_right_result)
{
    for (DXGI_FORMAT id = 1; id < (DXGI_FORMAT)DC_FORMAT_COUNT; id++) {
        const struct dc_format *format = dc_format(id);
        uint64_t random = 0;
        for (enum written_values values = WRITES_EXACT;
             values <= WRITES_OUT_OF_RANGE && format->kind == DC_KIND_COLOR && !dc_format_is_typeless(format);
             values++) {
            for (UINT i = 0; i < write_count(values); i++) {
                const unsigned channel = i % CHANNEL_COUNT;
                const double value =
                    value_of_written_bits(format, written_bits(format, channel, values, i, &random));
                const struct interval accepted = accepted_write(format, channel, value);
                uint8_t texel[MAX_TEXEL_SIZE] = {0};
                texel_set_value(format, texel, channel, value);
                const bool is_nearest = format->type != DC_TYPE_FLOAT || values == WRITES_EXACT;
                if (accepted.min != accepted.max ||
                    (is_nearest && accepted.min != stored_number(format, texel, channel)))
                    ck_abort_msg("%s, %.9g: %.9g to %.9g", format->name, value, accepted.min, accepted.max);
            }
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, formats_without_plain_channels);
    tcase_add_test(tests, colour_blocks);
    tcase_add_test(tests, blocks_of_one_and_two_channels);
    tcase_add_test(tests, a_border_is_clamped_and_has_only_the_channels_of_the_format);
    tcase_add_test(tests, every_format_reads_its_own_texels);
    tcase_add_test(tests, what_a_write_may_store);
    tcase_add_test(tests, each_written_value_has_one_right_result);
}
