/* The one table of DXGI formats: how each is named and laid out. */
#ifndef LAYER_FORMATS_FORMAT_H
#define LAYER_FORMATS_FORMAT_H

#include "layer/platform/direct3d.h"

#include <stdbool.h>
#include <stdint.h>

/* The formats of Direct3D 11.1 have no gaps, and end here. */
enum {
    DC_FORMAT_COUNT = DXGI_FORMAT_B4G4R4A4_UNORM + 1
};

enum dc_format_kind {
    DC_KIND_NONE,
    DC_KIND_COLOR,      /* One texel after another, with the channels below. */
    DC_KIND_DEPTH,      /* Bound as a depth target. */
    DC_KIND_DEPTH_VIEW, /* Reads one plane of a depth format in a shader. */
    DC_KIND_COMPRESSED, /* Blocks of 4x4 texels. */
    DC_KIND_SUBSAMPLED, /* Pairs of texels that share red and blue. */
    DC_KIND_VIDEO,
    DC_KIND_SPECIAL, /* Single bits, a shared exponent or a bias. */
};

enum dc_number_type {
    DC_TYPE_TYPELESS,
    DC_TYPE_UNORM,
    DC_TYPE_SRGB, /* Alpha is UNORM. */
    DC_TYPE_SNORM,
    DC_TYPE_UINT,
    DC_TYPE_SINT,
    DC_TYPE_FLOAT,
};

/* Bits of a little-endian texel. An absent channel has none. */
struct dc_channel {
    uint8_t bits;
    uint8_t shift;
};

enum {
    DC_DEPTH_CHANNEL,
    DC_STENCIL_CHANNEL
};

/* The texels that are stored together. In most formats a block is one texel. */
struct dc_block {
    uint8_t width, height; /* In texels. */
    uint8_t bytes;         /* Of all planes together. 0 only for UNKNOWN. */
};

struct dc_format {
    DXGI_FORMAT id;
    const char *name; /* Without DXGI_FORMAT_. */
    enum dc_format_kind kind;
    enum dc_number_type type;
    DXGI_FORMAT family; /* The typeless parent, or the format itself if it has none. */
    struct dc_block block;
    uint8_t luma_bytes; /* Of a texel in a planar video format's first plane. Otherwise 0. */
    /* Red, green, blue and alpha of DC_KIND_COLOR, or depth and stencil. The other kinds have none. */
    struct dc_channel channels[4];
};

extern const struct dc_format dc_formats[DC_FORMAT_COUNT];

/* NULL for a number that is not in the table. */
static inline const struct dc_format *dc_format(DXGI_FORMAT id)
{
    return (unsigned)id < DC_FORMAT_COUNT ? &dc_formats[id] : NULL;
}

/* Never NULL. */
const char *dc_format_name(DXGI_FORMAT id);

static inline unsigned dc_format_texel_bits(const struct dc_format *format)
{
    return 8U * format->block.bytes / (format->block.width * format->block.height);
}

/* The size of an image without padding, in rows of blocks. Of a planar format, only the first plane counts.
 */
uint64_t dc_format_row_bytes(const struct dc_format *format, UINT width);
UINT dc_format_row_count(const struct dc_format *format, UINT height);

static inline bool dc_format_has_stencil(const struct dc_format *format)
{
    return format->family == DXGI_FORMAT_R24G8_TYPELESS || format->family == DXGI_FORMAT_R32G8X24_TYPELESS;
}

static inline bool dc_format_is_integer(const struct dc_format *format)
{
    return format->type == DC_TYPE_UINT || format->type == DC_TYPE_SINT;
}

/* Whether it is the parent of a family. Depth views have TYPELESS in their names, but are typed. */
static inline bool dc_format_is_typeless(const struct dc_format *format)
{
    return format->type == DC_TYPE_TYPELESS && format->kind != DC_KIND_NONE;
}

/* The size of a mip on one axis. */
static inline UINT dc_mip_size(UINT size, UINT mip)
{
    return mip < 32 && size >> mip ? size >> mip : 1;
}

/* The number of mips that MipLevels 0 stands for. */
UINT dc_full_chain(UINT width, UINT height, UINT depth);

#endif
