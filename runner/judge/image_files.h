/* Images in the formats of files that other programs open. The caller frees each result's `chars`. */
#ifndef RUNNER_JUDGE_IMAGE_FILES_H
#define RUNNER_JUDGE_IMAGE_FILES_H

#include "runner/base/text.h"
#include "runner/judge/texel.h"

/* The exact texels, with a DX10 header. An image with depth is a volume, and any other a 2D texture. */
struct text image_as_dds(const struct image *image);

/* Eight bits a channel, with the depth slices one below another. Empty above MAX_PNG_TEXELS. */
struct text image_as_png(const struct image *image);

enum {
    MAX_PNG_TEXELS = 1 << 26 /* stb_image_write counts bytes in an int. */
};

/* `pixels` are RGBA8, row by row. */
struct text pixels_as_png(const uint8_t *pixels, unsigned width, unsigned height);

#endif
