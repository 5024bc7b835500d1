/*
 * What a buffer or texture must hold, byte for byte. The functions take boxes as Direct3D's calls do: in
 * texels, or NULL for the whole subresource. `step` is the number of the step that makes the change.
 */
#ifndef RUNNER_JUDGE_MODEL_RESOURCE_H
#define RUNNER_JUDGE_MODEL_RESOURCE_H

#include "layer/rules/facts.h"
#include "runner/judge/content.h"

enum {
    MAX_MODEL_MEBIBYTES = 16 /* Of one resource. Its model takes eight times as much. */
};

enum model_state {
    MODEL_UNKNOWN, /* Any value is right. */
    MODEL_EXACT,
    MODEL_RANGE, /* Part of a texel whose channels are known within a tolerance. */
};

struct model_byte {
    uint8_t state; /* enum model_state */
    uint8_t value; /* For a range, this byte of the texel that has each channel's lowest code. */
    /* For a range: */
    uint8_t highest;
    uint8_t format;   /* The DXGI_FORMAT that orders the codes. */
    uint8_t position; /* Of this byte in the texel. */
    uint16_t step;    /* That last wrote the byte or made it unknown. */
};

/* Stored without gaps. A row of a compressed format is a row of blocks, and chroma rows follow luma rows. */
struct model_subresource {
    UINT mip, slice;
    UINT width, height; /* In texels. */
    UINT layers;        /* The depth of a 3D texture, or the samples of a multisampled one. */
    UINT rows;
    size_t row_size, size;
    struct model_byte *bytes;
};

struct model_resource {
    struct dc_resource_facts description;
    const struct dc_format *format; /* R8_UINT for a buffer. */
    uint32_t padding;               /* A bit for each byte of a texel that no channel uses. */
    UINT subresource_count;
    struct model_subresource *subresources;
};

/*
 * Every byte starts unknown. NULL if the resource is above MAX_MODEL_MEBIBYTES, has no size, or has a format
 * whose layout is not public.
 */
struct model_resource *model_resource_create(const struct dc_resource_facts *description, unsigned step);
void model_resource_free(struct model_resource *resource);

/* Whether the byte at this offset of a subresource is padding: the X of X8 and X24, which never counts. */
static inline bool model_is_padding(const struct model_resource *resource, size_t offset)
{
    return resource->padding && resource->padding >> offset % resource->format->block.bytes & 1;
}

/* Where a box is stored, in bytes, rows and layers. A planar format has a second plane. */
struct model_region {
    unsigned plane_count; /* 0 for an empty box. */
    D3D11_BOX planes[2];
};

/* False if there is no such subresource, or the box leaves it or splits a block. */
bool model_find_region(const struct model_resource *resource, UINT index, const D3D11_BOX *box,
                       struct model_region *region);

/*
 * If the subresource, box or other resource of these four does not fit, no source says what happens, so the
 * whole destination becomes unknown.
 */
void model_forget_box(struct model_resource *resource, UINT index, const D3D11_BOX *box, unsigned step);
void model_write(struct model_resource *resource, UINT index, const D3D11_BOX *box,
                 const D3D11_SUBRESOURCE_DATA *data, unsigned step);
void model_copy_region(struct model_resource *destination, UINT destination_index, UINT x, UINT y, UINT z,
                       const struct model_resource *source, UINT source_index, const D3D11_BOX *box,
                       unsigned step);
void model_copy_resource(struct model_resource *destination, const struct model_resource *source,
                         unsigned step);

void model_forget(struct model_resource *resource, unsigned step);

/* The first byte of a texel, or of a buffer from byte `x`. The texel must exist, and be a block of its own.
 */
struct model_byte *model_texel(const struct model_resource *resource, UINT index, UINT x, UINT y, UINT layer);

/* `values` is NULL to make the bytes unknown. */
void model_set_bytes(struct model_byte *bytes, const uint8_t *values, size_t count, unsigned step);

/*
 * Sets the channels whose bit is in `channel_mask`, where 1 is red or depth. Each accepts the codes in its
 * interval, which must hold one, or any NaN for an interval of NaNs. Channels that share a byte are set
 * together.
 */
void model_set_ranges(struct model_byte *texel, const struct dc_format *format, unsigned channel_mask,
                      const struct interval accepted[CHANNEL_COUNT], unsigned step);

/* False if the channel is absent or unknown, or has a range in a format that orders its codes otherwise. */
bool model_get_range(const struct model_byte *texel, const struct dc_format *format, unsigned channel,
                     struct interval *accepted);

#endif
