#include "runner/judge/image_files.h"

#include "runner/base/memory.h"
#include "runner/judge/content.h"

#include <assert.h>
#include <stdlib.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#define STBIW_MALLOC(size) reallocate(NULL, size, 1)
#define STBIW_REALLOC(memory, size) reallocate(memory, size, 1)
#define STBIW_FREE free
#include <stb_image_write.h>

/* From Microsoft's pages on DDS_HEADER, DDS_PIXELFORMAT and DDS_HEADER_DXT10. */
enum {
    DDSD_CAPS = 0x1,
    DDSD_HEIGHT = 0x2,
    DDSD_WIDTH = 0x4,
    DDSD_PITCH = 0x8,
    DDSD_PIXELFORMAT = 0x1000,
    DDSD_DEPTH = 0x800000,
    DDPF_FOURCC = 0x4,
    DDSCAPS_COMPLEX = 0x8,
    DDSCAPS_TEXTURE = 0x1000,
    DDSCAPS2_VOLUME = 0x200000,
};

struct dds_pixel_format {
    uint32_t size, flags;
    char four_cc[4];
    uint32_t bit_count, masks[4];
};

struct dds_header {
    uint32_t size, flags, height, width, pitch, depth, mip_count, reserved1[11];
    struct dds_pixel_format format;
    uint32_t caps, caps2, caps3, caps4, reserved2;
};

struct dds_header_dxt10 {
    uint32_t format, dimension, misc_flags, array_size, misc_flags2;
};

static_assert(sizeof(struct dds_header) == 124 && sizeof(struct dds_pixel_format) == 32, "as documented");

struct text image_as_dds(const struct image *image)
{
    const bool is_volume = image->depth > 1;
    const struct dds_header header = {
        .size = sizeof(header),
        .flags = DDSD_CAPS | DDSD_HEIGHT | DDSD_WIDTH | DDSD_PITCH | DDSD_PIXELFORMAT |
                 (is_volume ? DDSD_DEPTH : 0),
        .height = image->height,
        .width = image->width,
        .pitch = (uint32_t)dc_format_row_bytes(image->format, image->width),
        .depth = image->depth,
        .mip_count = 1,
        .format = {.size = sizeof(header.format), .flags = DDPF_FOURCC, .four_cc = {'D', 'X', '1', '0'}},
        .caps = DDSCAPS_TEXTURE | (is_volume ? DDSCAPS_COMPLEX : 0),
        .caps2 = is_volume ? DDSCAPS2_VOLUME : 0,
    };
    const struct dds_header_dxt10 extension = {
        .format = image->format->id,
        .dimension = is_volume ? D3D11_RESOURCE_DIMENSION_TEXTURE3D : D3D11_RESOURCE_DIMENSION_TEXTURE2D,
        .array_size = 1,
    };
    struct text file = {0};
    text_add(&file, "DDS ");
    text_add_bytes(&file, (const char *)&header, sizeof(header));
    text_add_bytes(&file, (const char *)&extension, sizeof(extension));
    text_add_bytes(&file, (const char *)image->bytes, image_size(image));
    return file;
}

static void add_bytes(void *text, void *bytes, int count)
{
    text_add_bytes(text, bytes, (size_t)count);
}

struct text pixels_as_png(const uint8_t *pixels, unsigned width, unsigned height)
{
    struct text file = {0};
    stbi_write_png_to_func(add_bytes, &file, (int)width, (int)height, CHANNEL_COUNT, pixels, 0);
    return file;
}

struct text image_as_png(const struct image *image)
{
    if (image_texel_count(image) > MAX_PNG_TEXELS)
        return (struct text){0};
    const UINT rows = image->height * image->depth;
    uint8_t *pixels = allocate(image_texel_count(image), CHANNEL_COUNT);
    uint8_t *next = pixels;
    for (UINT row = 0; row < rows; row++)
        for (UINT i = 0; i < image->width * CHANNEL_COUNT; i++)
            *next++ = channel_as_byte(image, (struct place){i / CHANNEL_COUNT, row % image->height,
                                                            row / image->height, i % CHANNEL_COUNT});
    const struct text file = pixels_as_png(pixels, image->width, rows);
    free(pixels);
    return file;
}
