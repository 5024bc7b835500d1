/* Puts values into samples, checks their mean, and finds where they lie, as runner/execute/msaa does. */
#ifndef RUNNER_EXPORT_HELPERS_SAMPLES_H
#define RUNNER_EXPORT_HELPERS_SAMPLES_H

#include "runner/export/helpers/drawing.h"
#include "runner/export/helpers/textures.h"

/* Gives each sample a colour of its own, and keeps them in `samples`, which has a depth slice for each
 * sample. */
static void draw_noise(ID3D11RenderTargetView *view, struct image *samples, struct pattern pattern)
{
    samples->bytes = allocate(texel_count(samples), samples->format->size);
    paint_noise(&pattern, 0, samples);
    bind_only(view, samples->width, samples->height);
    for (UINT sample = 0, texel = 0; sample < samples->depth; sample++) {
        ID3D11DeviceContext_OMSetBlendState(context, NULL, NULL, 1u << sample);
        begin_shapes(&color_shader);
        for (UINT y = 0; y < samples->height; y++) {
            for (UINT x = 0; x < samples->width; x++, texel++) {
                float color[4];
                for (unsigned c = 0; c < 4; c++)
                    color[c] = (float)value_at(samples, texel, c);
                /* Two of 16 samples lie on the pixel's border, so the square is moved by half a grid step. */
                const float left = (float)x - 0.5f / 16, top = (float)y - 0.5f / 16;
                add_rectangle(color, left, top, left + 1, top + 1);
            }
        }
        draw_shapes();
    }
    ID3D11DeviceContext_OMSetBlendState(context, NULL, NULL, D3D11_DEFAULT_SAMPLE_MASK);
}

static bool find_other_mean(const struct image *samples, const struct image *resolved,
                            const double tolerance[4], struct mismatch *mismatch)
{
    const UINT pixels = samples->width * samples->height;
    for (UINT i = 0; i < pixels; i++) {
        for (unsigned c = 0; c < 4; c++) {
            if (!resolved->format->channels[c].width)
                continue;
            double mean = 0;
            for (UINT sample = 0; sample < samples->depth; sample++)
                mean += value_at(samples, sample * pixels + i, c) / samples->depth;
            const double code = code_of(&resolved->format->channels[c], mean);
            *mismatch = (struct mismatch){i, c, {code - tolerance[c], code + tolerance[c]}};
            if (!is_within(mismatch->expected, code_at(resolved, i, c)))
                return true;
        }
    }
    return false;
}

/* `tolerance` is in codes, for each channel. */
static void check_mean(const struct contents *contents, struct part part, struct image samples,
                       const double tolerance[4])
{
    samples.format = contents->layout;
    struct image *images = read_back(contents);
    struct mismatch mismatch;
    for (UINT i = 0; i < contents->mips * contents->slices; i++) {
        if (!is_in_part(contents, part, i))
            continue;
        if (find_other_mean(&samples, &images[i], tolerance, &mismatch))
            report_texel(on_divergence, "a texel is not the mean of its samples", contents, images, i,
                         mismatch);
        else
            report(PASS, "each texel of subresource %u is the mean of its samples", i);
    }
    free_images(contents, images);
}

static ID3D11Resource *create_target(DXGI_FORMAT format, UINT width, UINT height, DXGI_SAMPLE_DESC samples)
{
    const D3D11_TEXTURE2D_DESC desc = {.Width = width,
                                       .Height = height,
                                       .MipLevels = 1,
                                       .ArraySize = 1,
                                       .Format = format,
                                       .SampleDesc = samples,
                                       .BindFlags = D3D11_BIND_RENDER_TARGET};
    ID3D11Texture2D *texture = NULL;
    rely_on("CreateTexture2D", ID3D11Device_CreateTexture2D(device, &desc, NULL, &texture));
    return (ID3D11Resource *)texture;
}

static ID3D11RenderTargetView *view_of_target(ID3D11Resource *texture)
{
    ID3D11RenderTargetView *view = NULL;
    rely_on("CreateRenderTargetView", ID3D11Device_CreateRenderTargetView(device, texture, NULL, &view));
    return view;
}

static void bind_samples(ID3D11Resource *texture)
{
    const D3D11_SHADER_RESOURCE_VIEW_DESC desc = {.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DMS};
    ID3D11ShaderResourceView *view = NULL;
    rely_on("CreateShaderResourceView", ID3D11Device_CreateShaderResourceView(device, texture, &desc, &view));
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &view);
    release(view);
}

enum {
    SHEET_SIZE = 128,
    MAX_SAMPLES = 32
};

/* In sixteenths of a pixel from its centre. */
struct position {
    double x, y;
};

/* A shape that is drawn into a pixel of its own, to see whether it covers one sample. */
struct probe {
    struct position corners[4];
    bool covers;
};

/* A multisampled texture that probes are drawn into. */
struct sheet {
    void *texture;
    DXGI_FORMAT format;
    const struct format *layout;
    UINT samples;
    /* NULL to draw to one sample by the sample mask, and resolve. */
    void (*load)(const struct sheet *sheet, UINT probes_per_sample, ID3D11RenderTargetView *canvas);
};

/* Probes reach into the next pixel, so theirs have a gap all round. */
static UINT pixel_of_probe(UINT probe)
{
    return 2 * (1 + probe / (SHEET_SIZE / 2 - 1)) * SHEET_SIZE + 2 * (1 + probe % (SHEET_SIZE / 2 - 1));
}

static void load_each_sample(const struct sheet *sheet, UINT probes_per_sample,
                             ID3D11RenderTargetView *canvas)
{
    bind_only(canvas, SHEET_SIZE, SHEET_SIZE);
    bind_samples(sheet->texture);
    begin_shapes(&loading_shader);
    for (UINT i = 0; i < sheet->samples * probes_per_sample; i++) {
        const UINT sample = i / probes_per_sample, x = pixel_of_probe(i) % SHEET_SIZE,
                   y = pixel_of_probe(i) / SHEET_SIZE;
        add_rectangle((const float[4]){(float)sample}, (float)x, (float)y, (float)x + 1, (float)y + 1);
    }
    draw_shapes();
}

static void add_probe(const struct probe *probe, UINT pixel)
{
    const UINT column = pixel % SHEET_SIZE, row = pixel / SHEET_SIZE;
    float x[4], y[4];
    for (int i = 0; i < 4; i++) {
        x[i] = (float)(column + 0.5 + probe->corners[i].x / 16);
        y[i] = (float)(row + 0.5 + probe->corners[i].y / 16);
    }
    for (int i = 1; i <= 2; i++)
        add_triangle((const float[4]){1, 1, 1, 1},
                     (const float[3][2]){{x[0], y[0]}, {x[i], y[i]}, {x[i + 1], y[i + 1]}});
}

/* `probes` has those for sample 0, then those for sample 1, and so on. */
static void measure_coverage(const struct sheet *sheet, struct probe *probes, UINT probes_per_sample)
{
    const float black[4] = {0};
    ID3D11RenderTargetView *view = view_of_target(sheet->texture);
    bind_only(view, SHEET_SIZE, SHEET_SIZE);
    ID3D11DeviceContext_ClearRenderTargetView(context, view, black);
    for (UINT sample = 0; sample < sheet->samples; sample++) {
        if (!sheet->load)
            ID3D11DeviceContext_OMSetBlendState(context, NULL, NULL, 1u << sample);
        begin_shapes(&color_shader);
        for (UINT i = sample * probes_per_sample; i < (sample + 1) * probes_per_sample; i++)
            add_probe(&probes[i], pixel_of_probe(i));
        draw_shapes();
    }
    release(view);

    ID3D11Resource *canvas = create_target(sheet->format, SHEET_SIZE, SHEET_SIZE, (DXGI_SAMPLE_DESC){1, 0});
    view = view_of_target(canvas);
    if (sheet->load)
        sheet->load(sheet, probes_per_sample, view);
    else if (sheet->samples > 1)
        ID3D11DeviceContext_ResolveSubresource(context, canvas, 0, sheet->texture, 0, sheet->format);
    else
        ID3D11DeviceContext_CopyResource(context, canvas, sheet->texture);

    const struct contents contents = {
        canvas, staging_2d, sheet->format, sheet->layout, SHEET_SIZE, SHEET_SIZE, 1, 1, 1, NULL};
    struct image *image = read_back(&contents);
    for (UINT i = 0; i < sheet->samples * probes_per_sample; i++)
        for (unsigned c = 0; c < 4; c++)
            probes[i].covers |= sheet->layout->channels[c].width && code_at(image, pixel_of_probe(i), c) != 0;
    free_images(&contents, image);
    release(view);
    release(canvas);
}

/* The grid line whose strip covers the sample, or NaN unless exactly one does. */
static double covered_line(const struct probe strips[16])
{
    double line = NAN;
    for (int i = 0, found = 0; i < 16; i++)
        if (strips[i].covers)
            line = found++ ? NAN : i - 8.0;
    return line;
}

/* Each grid line has a wide strip and a narrow one. A sample that is not on the grid gets NaN. */
static void locate_samples(const struct sheet *sheet, struct position *positions)
{
    struct probe *strips = allocate((size_t)sheet->samples * 64, sizeof(*strips));
    for (UINT i = 0; i < sheet->samples * 64; i++) {
        const double half_width = i / 16 % 2 ? 1.0 / 16 : 0.5;
        const double from = i % 16 - 8.0 - half_width, to = from + 2 * half_width;
        strips[i] = i % 64 < 32 ? (struct probe){.corners = {{from, -12}, {to, -12}, {to, 12}, {from, 12}}}
                                : (struct probe){.corners = {{-12, from}, {12, from}, {12, to}, {-12, to}}};
    }
    measure_coverage(sheet, strips, 64);
    for (size_t sample = 0; sample < sheet->samples; sample++) {
        const struct probe *own = &strips[sample * 64];
        const struct position nearest = {covered_line(own), covered_line(own + 32)};
        const bool is_on_grid = covered_line(own + 16) == nearest.x && covered_line(own + 48) == nearest.y;
        positions[sample] = is_on_grid ? nearest : (struct position){NAN, NAN};
    }
    free(strips);
}

static void expect_position(const char *what, UINT sample, struct position expected, struct position actual)
{
    expect(actual.x == expected.x && actual.y == expected.y, "%s %u: expected (%g, %g), actual (%g, %g)",
           what, sample, expected.x, expected.y, actual.x, actual.y);
}

static void check_sampled_at(const struct sheet *sheet, const struct position *expected)
{
    struct position actual[MAX_SAMPLES];
    locate_samples(sheet, actual);
    for (UINT sample = 0; sample < sheet->samples; sample++)
        expect_position("position of sample", sample, expected[sample], actual[sample]);
}

static void print_vendor_patterns(struct sheet sheet)
{
    const UINT levels = quality_levels(sheet.format, sheet.samples);
    if (!levels)
        skip("this device lacks the sample count");
    for (UINT quality = 0; quality < levels && quality < 64; quality++) {
        struct position positions[MAX_SAMPLES];
        sheet.texture =
            create_target(sheet.format, SHEET_SIZE, SHEET_SIZE, (DXGI_SAMPLE_DESC){sheet.samples, quality});
        locate_samples(&sheet, positions);
        for (UINT i = 0; i < sheet.samples; i++)
            report(PASS, "quality %u has sample %u at (%g, %g)", quality, i, positions[i].x, positions[i].y);
        release(sheet.texture);
    }
}

/* Lays eight edges through each sample. Only the top and left ones, which are the first four, may cover it.
 */
static void check_top_left_rule(const struct sheet *sheet)
{
    static const char *const names[8] = {"top",    "left",  "upper left",  "lower left",
                                         "bottom", "right", "upper right", "lower right"};
    static const struct position inward[8] = {{0, 4},  {4, 0},  {4, 4},  {4, -4},
                                              {0, -4}, {-4, 0}, {-4, 4}, {-4, -4}};
    struct position positions[MAX_SAMPLES];
    struct probe probes[MAX_SAMPLES * 8] = {0};
    bool found_any = false;
    locate_samples(sheet, positions);
    for (UINT i = 0; i < sheet->samples * 8; i++) {
        const struct position at = positions[i / 8], in = inward[i % 8];
        if (isunordered(at.x, at.y))
            continue;
        const struct position start = {at.x - in.y, at.y + in.x}, end = {at.x + in.y, at.y - in.x};
        probes[i] = (struct probe){
            .corners = {start, end, {end.x + in.x, end.y + in.y}, {start.x + in.x, start.y + in.y}}};
        found_any = true;
    }
    if (!found_any)
        skip("no sample was found on the 1/16 grid, so no edge can be laid through one");
    measure_coverage(sheet, probes, 8);
    for (UINT i = 0; i < sheet->samples * 8; i++)
        if (!isunordered(positions[i / 8].x, positions[i / 8].y))
            expect(probes[i].covers == (i % 8 < 4), "sample %u on the %s edge: expected %s, actual %s", i / 8,
                   names[i % 8], i % 8 < 4 ? "covered" : "missed", probes[i].covers ? "covered" : "missed");
}

/* Draws a pixel for each sample, one for the index past the last, and one with no texture bound. */
static void check_reported_at(void *texture, UINT count, const struct position *expected)
{
    static const struct format floats = {.size = 16};
    ID3D11Resource *canvas =
        create_target(DXGI_FORMAT_R32G32B32A32_FLOAT, count + 2, 1, (DXGI_SAMPLE_DESC){1, 0});
    ID3D11RenderTargetView *view = view_of_target(canvas);
    bind_only(view, count + 2, 1);
    begin_shapes(position_shader());
    add_rectangle((const float[4]){0}, (float)count + 1, 0, (float)count + 2, 1);
    draw_shapes();
    bind_samples(texture);
    for (UINT i = 0; i <= count; i++)
        add_rectangle((const float[4]){(float)i}, (float)i, 0, (float)i + 1, 1);
    draw_shapes();

    const struct contents contents = {
        canvas, staging_2d, DXGI_FORMAT_R32G32B32A32_FLOAT, &floats, count + 2, 1, 1, 1, 1, NULL};
    struct image *image = read_back(&contents);
    for (UINT i = 0; i < count + 2; i++) {
        float color[4];
        memcpy(color, image->bytes + i * sizeof(color), sizeof(color));
        /* The shader writes 1 to alpha, which tells (0, 0) from a pixel that was never drawn. */
        const double scale = color[3] == 1 ? 16 : NAN;
        expect_position(i <= count ? "GetSamplePosition of index"
                                   : "GetSamplePosition without a texture, of index",
                        i <= count ? i : 0, i < count ? expected[i] : (struct position){0, 0},
                        (struct position){color[0] * scale, color[1] * scale});
    }
    free_images(&contents, image);
    release(view);
    release(canvas);
}

#endif
