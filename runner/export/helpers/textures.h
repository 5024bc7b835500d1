/* Fills textures, reads them back and checks their texels. */
#ifndef RUNNER_EXPORT_HELPERS_TEXTURES_H
#define RUNNER_EXPORT_HELPERS_TEXTURES_H

#include "runner/export/helpers/calls.h"
#include "runner/export/helpers/mip_grade.h"
#include "runner/export/helpers/patterns.h"

/* A texture as the case asked for it, so that no check rests on the driver's GetDesc. */
struct contents {
    void *texture;
    void *(*create_staging)(const struct contents *contents);
    DXGI_FORMAT format;
    const struct format *layout; /* How the checks read a texel. */
    UINT width, height, depth, mips, slices;
    BYTE **remembered; /* By subresource. NULL where nothing is known. */
};

static void expect_shape(const struct contents *contents, DXGI_FORMAT format, UINT width, UINT height,
                         UINT depth, UINT mips, UINT slices)
{
    if (format != contents->format || width != contents->width || height != contents->height ||
        depth != contents->depth || mips != contents->mips || slices != contents->slices) {
        report(
            on_crash,
            "GetDesc: expected the texture that was created, actual %ux%ux%u, %u mips, %u slices, format %d",
            width, height, depth, mips, slices, (int)format);
        finish();
    }
}

static void *staging_1d(const struct contents *contents)
{
    D3D11_TEXTURE1D_DESC desc = {0};
    ID3D11Texture1D_GetDesc((ID3D11Texture1D *)contents->texture, &desc);
    expect_shape(contents, desc.Format, desc.Width, 1, 1, desc.MipLevels, desc.ArraySize);
    desc.Usage = D3D11_USAGE_STAGING;
    desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    desc.BindFlags = desc.MiscFlags = 0;
    ID3D11Texture1D *staging = NULL;
    rely_on("CreateTexture1D for staging", ID3D11Device_CreateTexture1D(device, &desc, NULL, &staging));
    return staging;
}

static void *staging_2d(const struct contents *contents)
{
    D3D11_TEXTURE2D_DESC desc = {0};
    ID3D11Texture2D_GetDesc((ID3D11Texture2D *)contents->texture, &desc);
    expect_shape(contents, desc.Format, desc.Width, desc.Height, 1, desc.MipLevels, desc.ArraySize);
    desc.Usage = D3D11_USAGE_STAGING;
    desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    desc.BindFlags = desc.SampleDesc.Quality = 0;
    desc.MiscFlags &= D3D11_RESOURCE_MISC_TEXTURECUBE;
    ID3D11Texture2D *staging = NULL;
    rely_on("CreateTexture2D for staging", ID3D11Device_CreateTexture2D(device, &desc, NULL, &staging));
    return staging;
}

static void *staging_3d(const struct contents *contents)
{
    D3D11_TEXTURE3D_DESC desc = {0};
    ID3D11Texture3D_GetDesc((ID3D11Texture3D *)contents->texture, &desc);
    expect_shape(contents, desc.Format, desc.Width, desc.Height, desc.Depth, desc.MipLevels, 1);
    desc.Usage = D3D11_USAGE_STAGING;
    desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    desc.BindFlags = desc.MiscFlags = 0;
    ID3D11Texture3D *staging = NULL;
    rely_on("CreateTexture3D for staging", ID3D11Device_CreateTexture3D(device, &desc, NULL, &staging));
    return staging;
}

static UINT mip_size(UINT size, UINT mip)
{
    return mip < 32 && size >> mip ? size >> mip : 1;
}

/* With NULL for `bytes`, it gets zeroed memory. */
static struct image image_of(const struct contents *contents, UINT subresource, BYTE *bytes)
{
    const UINT mip = subresource % contents->mips;
    struct image image = {contents->layout, mip_size(contents->width, mip), mip_size(contents->height, mip),
                          mip_size(contents->depth, mip), NULL};
    image.bytes = bytes ? bytes : allocate(texel_count(&image), contents->layout->size);
    return image;
}

/* An image for each subresource. */
static struct image *read_back(const struct contents *contents)
{
    ID3D11Resource *staging = contents->create_staging(contents);
    ID3D11DeviceContext_CopyResource(context, staging, contents->texture);
    struct image *images = allocate((size_t)contents->mips * contents->slices, sizeof(*images));
    for (UINT i = 0; i < contents->mips * contents->slices; i++) {
        D3D11_MAPPED_SUBRESOURCE mapped = {0};
        rely_on("Map", ID3D11DeviceContext_Map(context, staging, i, D3D11_MAP_READ, 0, &mapped));
        const struct image image = images[i] = image_of(contents, i, NULL);
        const size_t row_size = (size_t)image.width * image.format->size;
        for (size_t z = 0; z < image.depth; z++)
            for (size_t y = 0; y < image.height; y++)
                memcpy(image.bytes + (z * image.height + y) * row_size,
                       (const BYTE *)mapped.pData + z * mapped.DepthPitch + y * mapped.RowPitch, row_size);
        ID3D11DeviceContext_Unmap(context, staging, i);
    }
    release(staging);
    return images;
}

static void free_images(const struct contents *contents, struct image *images)
{
    for (UINT i = 0; i < contents->mips * contents->slices; i++)
        free(images[i].bytes);
    free(images);
}

/* Some mips of some array slices. A count of 0 means all. */
struct part {
    UINT first_mip, mips, first_slice, slices;
};

static const struct part WHOLE = {0};

static bool is_in_part(const struct contents *contents, struct part part, UINT subresource)
{
    return (!part.mips || subresource % contents->mips - part.first_mip < part.mips) &&
           (!part.slices || subresource / contents->mips - part.first_slice < part.slices);
}

static void remember_bytes(struct contents *contents, UINT subresource, BYTE *bytes)
{
    if (!contents->remembered)
        contents->remembered = allocate((size_t)contents->mips * contents->slices, sizeof(BYTE *));
    free(contents->remembered[subresource]);
    contents->remembered[subresource] = bytes;
}

static void fill(struct contents *contents, struct part part, struct pattern pattern)
{
    for (UINT i = 0; i < contents->mips * contents->slices; i++) {
        if (!is_in_part(contents, part, i))
            continue;
        const struct image image = image_of(contents, i, NULL);
        const UINT pitch = image.width * image.format->size;
        pattern.paint(&pattern, i, &image);
        ID3D11DeviceContext_UpdateSubresource(context, contents->texture, i, NULL, image.bytes, pitch,
                                              pitch * image.height);
        remember_bytes(contents, i, image.bytes);
    }
}

static void remember(struct contents *contents, struct part part)
{
    struct image *images = read_back(contents);
    for (UINT i = 0; i < contents->mips * contents->slices; i++) {
        if (is_in_part(contents, part, i)) {
            remember_bytes(contents, i, images[i].bytes);
            images[i].bytes = NULL;
        }
    }
    free_images(contents, images);
}

static bool is_remembered(const struct contents *contents, UINT subresource)
{
    return contents->remembered && contents->remembered[subresource];
}

static bool has_changed(const struct contents *contents, const struct image *images, UINT subresource,
                        struct mismatch *mismatch)
{
    if (!is_remembered(contents, subresource))
        return false;
    const struct image before = image_of(contents, subresource, contents->remembered[subresource]);
    return find_difference(&before, &images[subresource], mismatch);
}

/* Shows codes, or values for a float. */
static void report_texel(enum verdict outcome, const char *cause, const struct contents *contents,
                         const struct image *images, UINT subresource, struct mismatch mismatch)
{
    static const char *const channel_names[] = {"red", "green", "blue", "alpha"};
    const struct image *image = &images[subresource];
    const struct channel *channel = &image->format->channels[mismatch.channel];
    double shown[] = {ceil(mismatch.expected.low) + 0.0, floor(mismatch.expected.high),
                      code_at(image, mismatch.texel, mismatch.channel)};
    for (int i = 0; i < 3 && channel->encoding->is_float; i++)
        shown[i] = value_of(channel, shown[i]);
    const UINT row = mismatch.texel / image->width;
    report(outcome, "%s: mip %u, slice %u, %s of texel (%u, %u, %u): expected %.10g to %.10g, actual %.10g",
           cause, subresource % contents->mips, subresource / contents->mips, channel_names[mismatch.channel],
           mismatch.texel % image->width, row % image->height, row / image->height, shown[0], shown[1],
           shown[2]);
}

static void check_unchanged(const struct contents *contents, struct part part)
{
    struct image *images = read_back(contents);
    struct mismatch mismatch;
    UINT i = 0;
    while (i < contents->mips * contents->slices &&
           !(is_in_part(contents, part, i) && has_changed(contents, images, i, &mismatch)))
        i++;
    if (i < contents->mips * contents->slices)
        report_texel(on_divergence, "a texel has changed", contents, images, i, mismatch);
    else
        report(PASS, "the texels are unchanged");
    free_images(contents, images);
}

static void require_readback(const struct contents *contents, struct part part)
{
    struct image *images = read_back(contents);
    struct mismatch mismatch;
    for (UINT i = 0; i < contents->mips * contents->slices; i++)
        if (is_in_part(contents, part, i) && has_changed(contents, images, i, &mismatch))
            skip("this device does not give the texture's texels back");
    free_images(contents, images);
}

static void print_corners(const struct contents *contents, struct part part)
{
    struct image *images = read_back(contents);
    for (UINT i = 0; i < contents->mips * contents->slices; i++)
        if (is_in_part(contents, part, i))
            report(PASS, "mip %u, slice %u: red is %g in the first texel and %g in the last",
                   i % contents->mips, i / contents->mips, value_at(&images[i], 0, 0),
                   value_at(&images[i], texel_count(&images[i]) - 1, 0));
    free_images(contents, images);
}

static bool find_other_code(const struct image *image, const D3D11_BOX *box,
                            const struct interval expected[4], struct mismatch *mismatch)
{
    for (UINT i = 0; i < texel_count(image); i++) {
        const UINT x = i % image->width, y = i / image->width % image->height,
                   z = i / image->width / image->height;
        if (box && (x < box->left || x >= box->right || y < box->top || y >= box->bottom || z < box->front ||
                    z >= box->back))
            continue;
        for (unsigned c = 0; c < 4; c++) {
            *mismatch = (struct mismatch){i, c, expected[c]};
            if (image->format->channels[c].width && !is_within(expected[c], code_at(image, i, c)))
                return true;
        }
    }
    return false;
}

/* `box` is NULL for all texels. `expected` is for red, green, blue and alpha. */
static void check_color(const struct contents *contents, struct part part, const D3D11_BOX *box,
                        const struct interval expected[4])
{
    struct image *images = read_back(contents);
    struct mismatch mismatch;
    UINT i = 0;
    while (i < contents->mips * contents->slices &&
           !(is_in_part(contents, part, i) && find_other_code(&images[i], box, expected, &mismatch)))
        i++;
    if (i < contents->mips * contents->slices)
        report_texel(on_divergence, "a texel has the wrong colour", contents, images, i, mismatch);
    else
        report(PASS, "the texels have the expected colour");
    free_images(contents, images);
}

/* The codes of `element_count` elements. The list starts again after its last, and NaN accepts anything. */
struct values {
    UINT first, element_count;
    const struct interval *expected;
    UINT count;
};

static bool find_other_value(const struct image *image, struct values values, struct mismatch *mismatch)
{
    UINT next = 0;
    for (UINT i = values.first; i < values.first + values.element_count; i++) {
        for (unsigned c = 0; c < 4; c++) {
            if (!image->format->channels[c].width)
                continue;
            *mismatch = (struct mismatch){i, c, values.expected[next++ % values.count]};
            if (!isunordered(mismatch->expected.low, 0.0) &&
                !is_within(mismatch->expected, code_at(image, i, c)))
                return true;
        }
    }
    return false;
}

static void check_texture_values(const struct contents *contents, UINT subresource, struct values values)
{
    struct image *images = read_back(contents);
    struct mismatch mismatch;
    if (find_other_value(&images[subresource], values, &mismatch))
        report_texel(on_divergence, "a texel has the wrong value", contents, images, subresource, mismatch);
    else
        report(PASS, "the texels have the expected values");
    free_images(contents, images);
}

static void check_buffer_values(ID3D11Resource *buffer, const struct format *format, struct values values)
{
    const UINT width = values.first + values.element_count;
    const D3D11_BUFFER_DESC desc = {.ByteWidth = width * format->size,
                                    .Usage = D3D11_USAGE_STAGING,
                                    .CPUAccessFlags = D3D11_CPU_ACCESS_READ};
    const D3D11_BOX box = {.right = desc.ByteWidth, .bottom = 1, .back = 1};
    ID3D11Buffer *created = NULL;
    rely_on("CreateBuffer for staging", ID3D11Device_CreateBuffer(device, &desc, NULL, &created));
    ID3D11Resource *staging = (ID3D11Resource *)created;
    ID3D11DeviceContext_CopySubresourceRegion(context, staging, 0, 0, 0, 0, buffer, 0, &box);
    D3D11_MAPPED_SUBRESOURCE mapped = {0};
    rely_on("Map", ID3D11DeviceContext_Map(context, staging, 0, D3D11_MAP_READ, 0, &mapped));
    const struct image image = {format, width, 1, 1, mapped.pData};
    struct mismatch mismatch;
    if (find_other_value(&image, values, &mismatch))
        report(on_divergence, "channel %u of element %u: expected %.10g to %.10g, actual %.10g",
               mismatch.channel, mismatch.texel,
               value_of(&format->channels[mismatch.channel], mismatch.expected.low),
               value_of(&format->channels[mismatch.channel], mismatch.expected.high),
               value_at(&image, mismatch.texel, mismatch.channel));
    else
        report(PASS, "the buffer has the expected values");
    ID3D11DeviceContext_Unmap(context, staging, 0);
    release(staging);
}

struct mip_check {
    struct part view;
    DXGI_FORMAT format;
    bool is_cube;
    UINT reach;
    /* What each kind of divergence gives. */
    enum verdict not_written, outside_view, out_of_range, unknown_filter;
};

static void check_mip(const struct contents *contents, const struct mip_check *check,
                      const struct image *images, UINT i)
{
    const UINT first_face = i - 1 - (i / contents->mips - check->view.first_slice) % 6 * contents->mips;
    struct mip_source source = {.parent = images[i - 1], .reach = check->reach};
    source.weight_bits = ID3D11Device_GetFeatureLevel(device) < D3D_FEATURE_LEVEL_11_0 ? 6 : 8;
    for (UINT face = 0; check->is_cube && face < 6; face++)
        source.faces[face] = images[first_face + face * contents->mips];

    struct mismatch mismatch, change;
    const enum grade grade = grade_mip(&source, &images[i], &mismatch);
    const bool is_stale = is_remembered(contents, i) && !has_changed(contents, images, i, &change);
    /* A correct filter could give a few bytes their old contents by chance. */
    const bool is_conclusive = texel_count(&images[i]) * contents->layout->size >= 8;
    if (is_stale && (grade == OUT_OF_RANGE || (grade == UNKNOWN_FILTER && is_conclusive)))
        report_texel(check->not_written, "a mip still has its old texels", contents, images, i, mismatch);
    else if (grade == OUT_OF_RANGE)
        report_texel(check->out_of_range, "a texel is outside the range of the mip above", contents, images,
                     i, mismatch);
    else if (grade == UNKNOWN_FILTER && format_support(check->format) & D3D11_FORMAT_SUPPORT_SHADER_SAMPLE)
        report_texel(check->unknown_filter, "a mip fits no known filter", contents, images, i, mismatch);
    else
        report(PASS, "mip %u, slice %u is a reduction of the mip above", i % contents->mips,
               i / contents->mips);
}

/* Each mip of the view after its first must come from the one above, and all else must be unchanged. */
static void check_generated(const struct contents *contents, struct mip_check check)
{
    struct image *images = read_back(contents);
    struct mismatch mismatch;
    for (UINT i = 0; i < contents->mips * contents->slices; i++) {
        if (is_in_part(contents, check.view, i) && i % contents->mips != check.view.first_mip)
            check_mip(contents, &check, images, i);
        else if (has_changed(contents, images, i, &mismatch))
            report_texel(check.outside_view, "a texel has changed that must stay", contents, images, i,
                         mismatch);
    }
    free_images(contents, images);
}

#endif
