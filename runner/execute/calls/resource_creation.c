#include "runner/base/files.h"
#include "runner/execute/calls/hooks.h"
#include "runner/execute/calls/subresource_data.h"
#include "runner/execute/resources/objects.h"

#include <limits.h>
#include <math.h>

enum {
    DESC, /* DESC1 structs start with the members of the first revision's struct. */
    INITIAL_DATA
};

enum {
    MAX_SUBRESOURCES = 1 << 16
};

/* One entry of pInitialData, as a case writes it. The last one also serves the subresources after it. */
struct initial_data {
    const void *pSysMem;
    uint32_t size;
    struct noise noise;
    UINT SysMemPitch, SysMemSlicePitch;
    bool has_pitch, has_slice_pitch;
};

static const struct field initial_data_fields[] = {
    {NAMED(struct initial_data, pSysMem), .kind = FIELD_BYTES, .count_at = MEMBER(struct initial_data, size),
     .noise_at = MEMBER(struct initial_data, noise), .nullable = true, .default_value = true},
    {NAMED(struct initial_data, SysMemPitch), .count_at = MEMBER(struct initial_data, has_pitch)},
    {NAMED(struct initial_data, SysMemSlicePitch), .count_at = MEMBER(struct initial_data, has_slice_pitch)},
    {0},
};

const struct field initial_data_element = {ELEMENT(struct initial_data), .kind = FIELD_STRUCT,
                                           .struct_name = "D3D11_SUBRESOURCE_DATA",
                                           .fields = initial_data_fields};

const struct shorthand initial_data_shorthands[] = {
    {"none", "null"}, {"zeros", "{}"}, {"null-pSysMem", "{\"pSysMem\": null}"}, {0}};

/* MipLevels 0 becomes the full chain. A NULL description counts as one subresource of no size. */
static struct dc_resource_facts described_resource(const struct call *call)
{
    const void *desc = call->arguments[DESC].items;
    struct dc_resource_facts resource = {.mip_levels = 1, .array_size = 1};
    switch (desc ? call->type->hooks->dimension : D3D11_RESOURCE_DIMENSION_UNKNOWN) {
    case D3D11_RESOURCE_DIMENSION_BUFFER:
        resource = dc_buffer_facts(desc);
        break;
    case D3D11_RESOURCE_DIMENSION_TEXTURE1D:
        resource = dc_texture1d_facts(desc);
        break;
    case D3D11_RESOURCE_DIMENSION_TEXTURE2D:
        resource = dc_texture2d_facts(desc);
        break;
    case D3D11_RESOURCE_DIMENSION_TEXTURE3D:
        resource = dc_texture3d_facts(desc);
        break;
    case D3D11_RESOURCE_DIMENSION_UNKNOWN:
        break;
    }
    resource.mip_levels = dc_mip_count(&resource);
    return resource;
}

/* In floating point, because an invalid description may overflow any integer. */
static double resource_mebibytes(const struct call *call)
{
    const struct dc_resource_facts resource = described_resource(call);
    if (resource.dimension == D3D11_RESOURCE_DIMENSION_BUFFER)
        return (double)resource.width / MEBIBYTE;
    double texels = 0;
    for (UINT mip = 0; mip < resource.mip_levels; mip++)
        texels += (double)dc_mip_size(resource.width, mip) * dc_mip_size(resource.height, mip) *
                  dc_mip_size(resource.depth, mip);
    return texels * fmax(resource.array_size, 1) * fmax(resource.samples.Count, 1) *
           max_texel_bits(resource.format) / CHAR_BIT / MEBIBYTE;
}

static bool validate_resource(const struct call *call, struct error *error)
{
    const struct dc_resource_facts resource = described_resource(call);
    const double subresources = resource.mip_levels * fmax(resource.array_size, 1);
    if (subresources > MAX_SUBRESOURCES)
        return set_error(error, "the texture would have %.0f subresources, and the limit is %d", subresources,
                         MAX_SUBRESOURCES);
    const struct argument *data = &call->arguments[INITIAL_DATA];
    if (data->items && (data->count == 0 || data->count > subresources))
        return set_error(error, "the initial data has %u entries, and must have from 1 to %.0f",
                         (unsigned)data->count, subresources);
    const double mebibytes = ceil(resource_mebibytes(call));
    if (mebibytes <= MAX_DATA_MEBIBYTES)
        return true;
    if (resource.dimension == D3D11_RESOURCE_DIMENSION_BUFFER)
        return set_error(error, "the buffer would take %.0f MiB, and the limit is %d MiB", mebibytes,
                         MAX_DATA_MEBIBYTES);
    return set_error(
        error,
        "the texture would take %.0f MiB, and the limit is %d MiB. To test a size limit, make the "
        "other sides short",
        mebibytes, MAX_DATA_MEBIBYTES);
}

static D3D11_SUBRESOURCE_DATA pitches_of(const struct initial_data *entry, const struct subresource *layout)
{
    const UINT pitch = entry->has_pitch ? entry->SysMemPitch : (UINT)layout->row_size;
    return (D3D11_SUBRESOURCE_DATA){.SysMemPitch = pitch,
                                    .SysMemSlicePitch = entry->has_slice_pitch ? entry->SysMemSlicePitch
                                                                               : pitch * layout->rows};
}

/*
 * Gives the subresources from `first` to before `end` one block of memory. They all read it from its start,
 * unless it has noise: then each reads its own part.
 */
static bool lay_out_entry(struct call *call, const struct initial_data *entry, UINT first, UINT end,
                          size_t *total_size, struct error *error)
{
    const struct dc_resource_facts resource = described_resource(call);
    D3D11_SUBRESOURCE_DATA *passed = call->arguments[INITIAL_DATA].passed;
    size_t *offsets = allocate_in(call->allocations, end - first + 1, sizeof(*offsets));
    size_t size = entry->size;
    for (UINT i = first; i < end; i++) {
        const struct subresource layout = subresource_at(&resource, i);
        passed[i] = pitches_of(entry, &layout);
        size_t needed = 0;
        if (!measure_data(&resource, &layout, passed[i].SysMemPitch, passed[i].SysMemSlicePitch, &needed,
                          error))
            return false;
        needed += offsets[i - first];
        offsets[i - first + 1] = entry->noise.kind ? needed : 0;
        size = needed > size ? needed : size;
    }
    if (!entry->pSysMem)
        return true;
    if ((first > 0 || entry->noise.kind) && *total_size + size > (size_t)2 * MAX_DATA_MEBIBYTES * MEBIBYTE)
        return set_error(error, "the initial data would take more than %d MiB", 2 * MAX_DATA_MEBIBYTES);
    *total_size += size;
    uint8_t *memory = memcpy(allocate_in(call->allocations, size, 1), entry->pSysMem, entry->size);
    noise_fill(entry->noise, memory, entry->size, size);
    for (UINT i = first; i < end; i++)
        passed[i].pSysMem = memory + offsets[i - first];
    return true;
}

static bool prepare_initial_data(struct call *call, struct error *error)
{
    struct argument *data = &call->arguments[INITIAL_DATA];
    if (!data->items)
        return true;
    const struct dc_resource_facts resource = described_resource(call);
    const UINT count = resource.array_size ? subresource_count(&resource) : resource.mip_levels;
    data->passed = allocate_in(call->allocations, count, sizeof(D3D11_SUBRESOURCE_DATA));

    const struct initial_data *entries = data->items;
    size_t total_size = 0;
    for (UINT i = 0; i < data->count; i++)
        if (!lay_out_entry(call, &entries[i], i, i + 1 == data->count ? count : i + 1, &total_size, error))
            return false;
    return true;
}

static void record_creation(struct execution *execution, const struct call *call, struct object *created)
{
    (void)execution;
    const struct dc_resource_facts resource = described_resource(call);
    if (created)
        record_resource(created, &resource);
}

#define CREATION_HOOKS(name)                                                                                 \
    {                                                                                                        \
        .validate = validate_resource, .mebibytes = resource_mebibytes, .prepare = prepare_initial_data,     \
        .record = record_creation, .dimension = D3D11_RESOURCE_DIMENSION_##name                              \
    }

const struct call_hooks buffer_creation_hooks = CREATION_HOOKS(BUFFER);
const struct call_hooks texture1d_creation_hooks = CREATION_HOOKS(TEXTURE1D);
const struct call_hooks texture2d_creation_hooks = CREATION_HOOKS(TEXTURE2D);
const struct call_hooks texture3d_creation_hooks = CREATION_HOOKS(TEXTURE3D);
