/* Writes resources through Map, and compares them with what the runner's model says that they hold. */
#ifndef RUNNER_EXPORT_HELPERS_MODEL_H
#define RUNNER_EXPORT_HELPERS_MODEL_H

#include "runner/export/helpers/textures.h"

static uint64_t noise_key(uint32_t seed, size_t run)
{
    uint64_t key = ((uint64_t)seed << 32 | run) + 1;
    for (int round = 0; round < 3; round++)
        key = (key ^ key >> 29) * UINT64_C(0x9e3779b97f4a7c15);
    return key ^ key >> 32;
}

/* Each aligned run of 256 bytes has every value once. */
static BYTE *noise_bytes(uint32_t seed, size_t size)
{
    BYTE *bytes = allocate(size, 1);
    for (size_t i = 0; i < size; i++) {
        uint64_t key = noise_key(seed, i / 256);
        bytes[i] = (BYTE)i;
        for (int round = 0; round < 4; round++, key >>= 16) {
            bytes[i] = (BYTE)(bytes[i] * (key | 1) + (key >> 8));
            bytes[i] ^= bytes[i] >> 3;
        }
    }
    return bytes;
}

/* These bytes make floats of every width that lie between 0 and 1. */
static BYTE *finite_noise_bytes(uint32_t seed, size_t size)
{
    BYTE *bytes = noise_bytes(seed, size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = 0x08 + bytes[i] % 0x30;
    return bytes;
}

/* Erases data that a call has taken, so that a driver which reads it later gets other bytes. Returns a copy.
 */
static BYTE *moved_elsewhere(BYTE *bytes, size_t size)
{
    BYTE *copy = memcpy(allocate(size, 1), bytes, size);
    memset(bytes, 0, size);
    return copy;
}

/* A part of a subresource, in bytes, rows of blocks and depth slices. */
struct extent {
    size_t row_size, rows, layers;
};

static void judge_mapping(HRESULT hr, const D3D11_MAPPED_SUBRESOURCE *mapped, struct extent whole)
{
    rely_on("Map", SUCCEEDED(hr) && !mapped->pData ? E_POINTER : hr);
    if ((whole.rows > 1 && mapped->RowPitch < whole.row_size) ||
        (whole.layers > 1 && mapped->DepthPitch < (whole.rows - 1) * mapped->RowPitch + whole.row_size)) {
        report(on_divergence, "Map: RowPitch %u and DepthPitch %u make rows or depth slices overlap",
               mapped->RowPitch, mapped->DepthPitch);
        finish();
    }
}

static void expect_aligned(const void *pointer)
{
    const unsigned alignment = ID3D11Device_GetFeatureLevel(device) >= D3D_FEATURE_LEVEL_10_0 ? 16 : 4;
    expect((uintptr_t)pointer % alignment == 0, "Map: expected a pointer aligned to %u bytes, actual %p",
           alignment, pointer);
}

static void expect_spanned(const D3D11_MAPPED_SUBRESOURCE *mapped, UINT row_size, UINT rows)
{
    const UINT size = (rows - 1) * mapped->RowPitch + row_size;
    expect(mapped->DepthPitch >= size, "Map: expected a DepthPitch of at least %u, actual %u", size,
           mapped->DepthPitch);
}

static BYTE *mapped_row(const D3D11_MAPPED_SUBRESOURCE *mapped, size_t row, size_t layer)
{
    return (BYTE *)mapped->pData + layer * mapped->DepthPitch + row * mapped->RowPitch;
}

/* `start` is where the part begins in the whole subresource. */
struct mapped_part {
    struct extent whole, start, size;
};

static void write_mapped(HRESULT hr, const D3D11_MAPPED_SUBRESOURCE *mapped, struct mapped_part part,
                         const BYTE *bytes)
{
    judge_mapping(hr, mapped, part.whole);
    for (size_t z = 0; z < part.size.layers; z++)
        for (size_t y = 0; y < part.size.rows; y++, bytes += part.size.row_size)
            memcpy(mapped_row(mapped, part.start.rows + y, part.start.layers + z) + part.start.row_size,
                   bytes, part.size.row_size);
}

/* A resource as the case asked for it. A buffer's blocks are its bytes. */
struct shape {
    D3D11_RESOURCE_DIMENSION dimension;
    DXGI_FORMAT format;
    UINT width, height, depth, mips, slices;
    UINT block_width, block_height, block_size;
    UINT padding; /* A bit for each byte of a block that does not count. */
    bool is_cube, is_depth_stencil, is_planar;
};

static struct shape shape_of_subresource(struct shape shape, UINT subresource)
{
    const UINT mip = subresource % shape.mips;
    shape.width = mip_size(shape.width, mip);
    shape.height = mip_size(shape.height, mip);
    shape.depth = mip_size(shape.depth, mip);
    shape.mips = shape.slices = 1;
    shape.is_cube = false;
    return shape;
}

static struct extent extent_of(struct shape resource, UINT subresource)
{
    const struct shape shape = shape_of_subresource(resource, subresource);
    const size_t rows = (shape.height + shape.block_height - 1) / shape.block_height;
    return (struct extent){(size_t)(shape.width + shape.block_width - 1) / shape.block_width *
                               shape.block_size,
                           shape.is_planar ? rows + rows / 2 : rows, shape.depth};
}

static size_t size_of(struct shape shape, UINT subresource)
{
    const struct extent extent = extent_of(shape, subresource);
    return extent.row_size * extent.rows * extent.layers;
}

static size_t total_size(struct shape shape)
{
    size_t size = 0;
    for (UINT i = 0; i < shape.mips * shape.slices; i++)
        size += size_of(shape, i);
    return size;
}

static void *create_staging(struct shape shape)
{
    const D3D11_USAGE usage = D3D11_USAGE_STAGING;
    const UINT read = D3D11_CPU_ACCESS_READ, misc = shape.is_cube ? D3D11_RESOURCE_MISC_TEXTURECUBE : 0;
    const D3D11_BUFFER_DESC buffer = {shape.width, usage, 0, read, 0, 0};
    const D3D11_TEXTURE1D_DESC line = {shape.width, shape.mips, shape.slices, shape.format,
                                       usage,       0,          read,         0};
    const D3D11_TEXTURE2D_DESC plane = {shape.width, shape.height, shape.mips, shape.slices, shape.format,
                                        {1, 0},      usage,        0,          read,         misc};
    const D3D11_TEXTURE3D_DESC volume = {
        shape.width, shape.height, shape.depth, shape.mips, shape.format, usage, 0, read, 0};
    void *staging = NULL, *out = &staging;
    rely_on("creating a staging resource", shape.dimension == D3D11_RESOURCE_DIMENSION_BUFFER
                                               ? ID3D11Device_CreateBuffer(device, &buffer, NULL, out)
                                           : shape.dimension == D3D11_RESOURCE_DIMENSION_TEXTURE1D
                                               ? ID3D11Device_CreateTexture1D(device, &line, NULL, out)
                                           : shape.dimension == D3D11_RESOURCE_DIMENSION_TEXTURE2D
                                               ? ID3D11Device_CreateTexture2D(device, &plane, NULL, out)
                                               : ID3D11Device_CreateTexture3D(device, &volume, NULL, out));
    return staging;
}

/* Returns the end of the bytes that it has written. */
static BYTE *read_mapped(void *resource, UINT subresource, struct extent extent, BYTE *bytes)
{
    D3D11_MAPPED_SUBRESOURCE mapped = {0};
    const HRESULT hr = ID3D11DeviceContext_Map(context, resource, subresource, D3D11_MAP_READ, 0, &mapped);
    judge_mapping(hr, &mapped, extent);
    for (size_t z = 0; z < extent.layers; z++)
        for (size_t y = 0; y < extent.rows; y++, bytes += extent.row_size)
            memcpy(bytes, mapped_row(&mapped, y, z), extent.row_size);
    ID3D11DeviceContext_Unmap(context, resource, subresource);
    return bytes;
}

/* This and the next two give the bytes of all subresources, one after another and without gaps. */
static void read_by_map(void *resource, struct shape shape, BYTE *bytes)
{
    for (UINT i = 0; i < shape.mips * shape.slices; i++)
        bytes = read_mapped(resource, i, extent_of(shape, i), bytes);
}

static void read_by_copy(void *resource, struct shape shape, BYTE *bytes)
{
    void *staging = create_staging(shape);
    ID3D11DeviceContext_CopyResource(context, staging, resource);
    read_by_map(staging, shape, bytes);
    release(staging);
}

/* Only a later mip can end inside a block, so such a mip is copied to the same mip. */
static UINT staging_mip(struct shape shape, UINT subresource)
{
    const struct shape part = shape_of_subresource(shape, subresource);
    return part.width % part.block_width || part.height % part.block_height ? subresource % shape.mips : 0;
}

static void read_by_regions(void *resource, struct shape shape, BYTE *bytes)
{
    void **stagings = allocate((size_t)shape.mips * shape.slices, sizeof(void *));
    for (UINT i = 0; i < shape.mips * shape.slices; i++) {
        const UINT mip = staging_mip(shape, i);
        struct shape part = shape_of_subresource(shape, mip ? 0 : i);
        const D3D11_BOX box = {0, 0, 0, part.width, part.height, part.depth};
        part.mips = mip ? shape.mips : 1;
        stagings[i] = create_staging(part);
        ID3D11DeviceContext_CopySubresourceRegion(context, stagings[i], mip, 0, 0, 0, resource, i,
                                                  mip || shape.is_depth_stencil ? NULL : &box);
    }
    for (UINT i = 0; i < shape.mips * shape.slices; i++) {
        bytes = read_mapped(stagings[i], staging_mip(shape, i), extent_of(shape, i), bytes);
        release(stagings[i]);
    }
    free(stagings);
}

struct load_setup {
    ID3D11ComputeShader *shader;
    DXGI_FORMAT format;
    const struct format *layout;
    bool is_unorm;
};

/* What read_by_shader() loads with. */
static struct load_setup loader;

static ID3D11ShaderResourceView *create_whole_view(void *resource, struct shape shape)
{
    D3D11_SHADER_RESOURCE_VIEW_DESC desc = {.Format = loader.format};
    if (shape.dimension == D3D11_RESOURCE_DIMENSION_BUFFER) {
        desc.ViewDimension = D3D11_SRV_DIMENSION_BUFFER;
        desc.Buffer.NumElements = shape.width / loader.layout->size;
    } else if (shape.dimension == D3D11_RESOURCE_DIMENSION_TEXTURE1D) {
        desc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE1DARRAY;
        desc.Texture1DArray = (D3D11_TEX1D_ARRAY_SRV){0, shape.mips, 0, shape.slices};
    } else if (shape.dimension == D3D11_RESOURCE_DIMENSION_TEXTURE2D) {
        desc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DARRAY;
        desc.Texture2DArray = (D3D11_TEX2D_ARRAY_SRV){0, shape.mips, 0, shape.slices};
    } else {
        desc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE3D;
        desc.Texture3D.MipLevels = shape.mips;
    }
    ID3D11ShaderResourceView *view = NULL;
    rely_on("CreateShaderResourceView",
            ID3D11Device_CreateShaderResourceView(device, resource, &desc, &view));
    return keep(view);
}

/* Returns a buffer with four 32-bit channels for each of the `count` texels. */
static void *dispatch_loads(void *resource, struct shape shape, UINT count)
{
    const D3D11_BUFFER_DESC constants_desc = {.ByteWidth = 32, .BindFlags = D3D11_BIND_CONSTANT_BUFFER};
    const D3D11_BUFFER_DESC output_desc = {count * 16,
                                           D3D11_USAGE_DEFAULT,
                                           D3D11_BIND_UNORDERED_ACCESS,
                                           0,
                                           D3D11_RESOURCE_MISC_BUFFER_STRUCTURED,
                                           16};
    ID3D11ShaderResourceView *input = create_whole_view(resource, shape);
    ID3D11Buffer *constants = NULL, *output = NULL;
    ID3D11UnorderedAccessView *view = NULL;
    rely_on("CreateBuffer", ID3D11Device_CreateBuffer(device, &constants_desc, NULL, &constants));
    rely_on("CreateBuffer", ID3D11Device_CreateBuffer(device, &output_desc, NULL, &output));
    rely_on("CreateUnorderedAccessView",
            ID3D11Device_CreateUnorderedAccessView(device, keep(output), NULL, &view));
    ID3D11DeviceContext_ClearState(context);
    ID3D11DeviceContext_CSSetShader(context, loader.shader, NULL, 0);
    ID3D11DeviceContext_CSSetShaderResources(context, 0, 1, &input);
    ID3D11DeviceContext_CSSetConstantBuffers(context, 0, 1, &constants);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, 1, &view, NULL);
    for (UINT i = 0, first = 0; i < shape.mips * shape.slices; i++) {
        const struct extent extent = extent_of(shape, i);
        const UINT values[8] = {(UINT)extent.row_size / loader.layout->size, (UINT)extent.rows,
                                i % shape.mips, i / shape.mips, first};
        ID3D11DeviceContext_UpdateSubresource(context, (ID3D11Resource *)constants, 0, NULL, values, 0, 0);
        ID3D11DeviceContext_Dispatch(context, values[0], values[1], (UINT)extent.layers);
        first += values[0] * values[1] * (UINT)extent.layers;
    }
    ID3D11DeviceContext_ClearState(context);
    release(view);
    release(constants);
    return output;
}

static void read_by_shader(void *resource, struct shape shape, BYTE *bytes)
{
    const UINT count = (UINT)total_size(shape) / loader.layout->size;
    const struct shape output = {
        D3D11_RESOURCE_DIMENSION_BUFFER, DXGI_FORMAT_UNKNOWN, count * 16, 1, 1, 1, 1, 1, 1, .block_size = 1};
    union {
        UINT code;
        float value;
    } *loaded = allocate(count, 16);
    read_by_copy(dispatch_loads(resource, shape, count), output, (BYTE *)loaded);
    struct image image = {loader.layout, count, 1, 1, NULL};
    image.bytes = bytes;
    for (UINT i = 0; i < count * 4; i++) {
        const struct channel *channel = &loader.layout->channels[i % 4];
        if (channel->width)
            store_code(&image, i / 4, i % 4,
                       round(code_of(channel, loader.is_unorm ? loaded[i].value : (double)loaded[i].code)));
    }
    free(loaded);
}

/* The next `size` bytes of a resource, in the order of its subresources. A list ends with a size of 0. */
struct run {
    size_t size;
    const void *bytes; /* NULL if any value is right. */
    size_t period;     /* Unless it is 0, so many bytes repeat. */
};

/* A channel of `count` texels, `stride` bytes apart, that has a tolerance. A list ends with a count of 0. */
struct channel_range {
    size_t offset, count, stride;
    struct channel channel;
    struct interval codes;
};

static const char *place_text(struct shape shape, size_t offset)
{
    static char text[100];
    UINT i = 0;
    while (offset >= size_of(shape, i))
        offset -= size_of(shape, i++);
    const struct extent extent = extent_of(shape, i);
    const UINT row = (UINT)(offset / extent.row_size), rows = (UINT)extent.rows;
    snprintf(text, sizeof(text), "mip %u, slice %u, byte %u of texel (%u, %u, %u)", i % shape.mips,
             i / shape.mips, (UINT)(offset % shape.block_size),
             (UINT)(offset % extent.row_size) / shape.block_size * shape.block_width,
             row % rows * shape.block_height, row / rows);
    return text;
}

static bool holds_runs(struct shape shape, const BYTE *actual, const struct run *run)
{
    for (size_t offset = 0; run->size; offset += run++->size) {
        for (size_t i = 0; run->bytes && i < run->size; i++) {
            const BYTE expected = ((const BYTE *)run->bytes)[run->period ? i % run->period : i];
            if (actual[offset + i] != expected && !(shape.padding >> (offset + i) % shape.block_size & 1)) {
                report(on_divergence, "%s: expected 0x%02x, actual 0x%02x", place_text(shape, offset + i),
                       expected, actual[offset + i]);
                return false;
            }
        }
    }
    return true;
}

static bool holds_tolerances(struct shape shape, BYTE *actual, const struct channel_range *range)
{
    for (; range && range->count; range++) {
        const struct format format = {.size = (UINT)range->stride, .channels = {range->channel}};
        const struct image image = {&format, (UINT)range->count, 1, 1, actual + range->offset};
        for (UINT i = 0; i < range->count; i++) {
            const double code = code_at(&image, i, 0);
            if (isunordered(range->codes.low, 0.0) ? isunordered(code, 0.0) : is_within(range->codes, code))
                continue;
            report(on_divergence, "%s: expected codes %.10g to %.10g, actual %.10g",
                   place_text(shape, range->offset + i * range->stride + range->channel.shift / 8),
                   range->codes.low, range->codes.high, code);
            return false;
        }
    }
    return true;
}

/* `tolerances` may be NULL. */
static void check_bytes(void *resource, struct shape shape, void (*read)(void *, struct shape, BYTE *),
                        const struct run *runs, const struct channel_range *tolerances)
{
    BYTE *actual = allocate(total_size(shape), 1);
    read(resource, shape, actual);
    if (holds_runs(shape, actual, runs) && holds_tolerances(shape, actual, tolerances))
        report(PASS, "the resource holds what was written");
    free(actual);
}

#endif
