/* The steps that create buffers and textures. */
#include "runner/base/files.h"
#include "runner/base/memory.h"
#include "runner/execute/execution.h"
#include "runner/execute/resources/constants.h"
#include "runner/execute/resources/objects.h"
#include "runner/execute/resources/resource_steps.h"
#include "runner/execute/resources/texture.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum {
    MOST_RESOURCE_MEBIBYTES = 256,
    MOST_SUBRESOURCES = 1 << 16,
    MOST_PLANES = 3,
};

enum initial_data {
    DATA_NONE,
    DATA_ZEROS,
    DATA_NULL_MEMORY,
};

static const struct constants initial_data_constants = {
    .prefix = "",
    .items =
        (const struct constant[]){
            {"none", DATA_NONE}, {"zeros", DATA_ZEROS}, {"null-pSysMem", DATA_NULL_MEMORY}, {0}},
    .names_only = true,
};

struct texture_arguments {
    struct dc_resource_facts desc;
    bool has_desc;
    enum initial_data initial_data;
    bool has_output;
};

struct buffer_arguments {
    D3D11_BUFFER_DESC desc;
    enum initial_data initial_data;
};

#define FACT(key, member) .name = #key, .at = MEMBER(struct dc_resource_facts, member)

/* clang-format off */
#define WIDTH {FACT(Width, width), .required = true}
#define HEIGHT {FACT(Height, height), .fallback = 1}
#define ARRAY_SIZE {FACT(ArraySize, array_size), .fallback = 1}
#define SHARED_FIELDS \
    {FACT(MipLevels, mip_levels), .fallback = 1}, \
    {FACT(Format, format), .kind = FIELD_FORMAT, .required = true}, \
    {FACT(Usage, usage), .constants = &usage_constants}, \
    {FACT(BindFlags, bind_flags), .kind = FIELD_FLAGS, .constants = &bind_constants}, \
    {FACT(CPUAccessFlags, cpu_access_flags), .kind = FIELD_FLAGS, .constants = &cpu_access_constants}, \
    {FACT(MiscFlags, misc_flags), .kind = FIELD_FLAGS, .constants = &misc_constants}

#define TEXTURE_FIELDS(...) (const struct field[]){ \
    {NAMED(struct texture_arguments, desc), .kind = FIELD_STRUCT, .required = true, .nullable = true, \
     .count_at = MEMBER(struct texture_arguments, has_desc), \
     .fields = (const struct field[]){__VA_ARGS__, SHARED_FIELDS, {0}}}, \
    {NAMED(struct texture_arguments, initial_data), .constants = &initial_data_constants}, \
    {.name = "output", .at = MEMBER(struct texture_arguments, has_output), .kind = FIELD_BOOL, .fallback = 1}, \
    {0}}
/* clang-format on */

/* Gives 1 to the fields that the dimension lacks. */
static struct dc_resource_facts complete(struct dc_resource_facts texture, D3D11_RESOURCE_DIMENSION dimension)
{
    texture.dimension = dimension;
    if (dimension == D3D11_RESOURCE_DIMENSION_TEXTURE1D)
        texture.height = 1;
    if (dimension != D3D11_RESOURCE_DIMENSION_TEXTURE2D)
        texture.samples.Count = 1;
    if (dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D)
        texture.array_size = 1;
    else
        texture.depth = 1;
    return texture;
}

static double at_least_one(UINT count)
{
    return count ? count : 1;
}

/* In floating point, because an invalid description may overflow any integer. */
static double texture_mebibytes(const void *arguments)
{
    const struct dc_resource_facts *texture = &((const struct texture_arguments *)arguments)->desc;
    double texels = 0;
    for (UINT level = 0; level < dc_level_count(texture); level++)
        texels += (double)dc_level_size(texture->width, level) * dc_level_size(texture->height, level) *
                  dc_level_size(texture->depth, level);
    return texels * at_least_one(texture->array_size) * at_least_one(texture->samples.Count) *
           most_texel_bits(texture->format) / CHAR_BIT / MEBIBYTE;
}

static bool validate_texture(const void *arguments, struct error *error)
{
    const struct dc_resource_facts *texture = &((const struct texture_arguments *)arguments)->desc;
    const double subresources = dc_level_count(texture) * at_least_one(texture->array_size);
    if (subresources > MOST_SUBRESOURCES)
        return set_error(error, "the texture would have %.0f subresources, and the limit is %d", subresources,
                         MOST_SUBRESOURCES);
    const double mebibytes = texture_mebibytes(arguments);
    if (mebibytes > MOST_RESOURCE_MEBIBYTES)
        return set_error(error,
                         "the texture would take %.0f MiB, and the limit is %d MiB. To test a size limit, "
                         "make the other sides short",
                         ceil(mebibytes), MOST_RESOURCE_MEBIBYTES);
    return true;
}

/* Enough for any subresource. A driver reads the further planes of a video format after the first. */
static void *allocate_zeros(const struct dc_resource_facts *texture)
{
    const struct dc_format *format = dc_format(texture->format);
    return allocate(subresource_at(texture, 0).size,
                    !format || format->kind == DC_KIND_VIDEO ? MOST_PLANES : 1);
}

/* One entry for each subresource, and never none. All read the same `memory`. */
static D3D11_SUBRESOURCE_DATA *list_initial_data(const struct dc_resource_facts *texture, const void *memory)
{
    const UINT count = subresource_count(texture) ? subresource_count(texture) : 1;
    D3D11_SUBRESOURCE_DATA *entries = allocate(count, sizeof(*entries));
    for (UINT i = 0; i < count; i++) {
        const struct subresource layout = subresource_at(texture, i);
        entries[i] =
            (D3D11_SUBRESOURCE_DATA){memory, (UINT)layout.row_size, (UINT)(layout.row_size * layout.rows)};
    }
    return entries;
}

static void finish(struct execution *execution, HRESULT result, void *com,
                   const struct dc_resource_facts *description)
{
    execution_returned(execution, result);
    if (SUCCEEDED(result) && com)
        record_resource(execution_made(execution, com), description);
}

static void run_texture(struct execution *execution, const struct texture_arguments *arguments,
                        D3D11_RESOURCE_DIMENSION dimension)
{
    /* A size can be a query's answer, which loading cannot know. */
    struct error error;
    if (!validate_texture(arguments, &error)) {
        execution_reject(execution, "%s", error.message);
        return;
    }

    const struct dc_resource_facts asked = complete(arguments->desc, dimension);
    struct dc_resource_facts resolved = asked;
    resolved.mip_levels = dc_level_count(&asked);
    void *zeros = arguments->initial_data == DATA_ZEROS ? allocate_zeros(&resolved) : NULL;
    D3D11_SUBRESOURCE_DATA *data =
        arguments->initial_data == DATA_NONE ? NULL : list_initial_data(&resolved, zeros);

    ID3D11Device *device = execution_device(execution)->d3d11;
    ID3D11Resource *texture = NULL;
    ID3D11Resource **output = arguments->has_output ? &texture : NULL;
    const HRESULT result = arguments->has_desc ? create_texture(device, &asked, data, output)
                                               : create_undescribed_texture(device, dimension, data, output);
    finish(execution, result, texture, &asked);
    free(data);
    free(zeros);
}

static void run_texture1d(struct execution *execution, const void *arguments)
{
    run_texture(execution, arguments, D3D11_RESOURCE_DIMENSION_TEXTURE1D);
}

static void run_texture2d(struct execution *execution, const void *arguments)
{
    run_texture(execution, arguments, D3D11_RESOURCE_DIMENSION_TEXTURE2D);
}

static void run_texture3d(struct execution *execution, const void *arguments)
{
    run_texture(execution, arguments, D3D11_RESOURCE_DIMENSION_TEXTURE3D);
}

/* clang-format off */
#define TEXTURE_STEP(dimension) \
    CALL_STEP("CreateTexture" dimension), \
    .about = "Creates a " dimension " texture of at most 256 MiB and 65,536 subresources. " \
             "With `output` false, the result pointer is NULL.", \
    .arguments_size = sizeof(struct texture_arguments), \
    .makes = &texture_kind, \
    .returns_hresult = true, \
    .validate = validate_texture, \
    .mebibytes = texture_mebibytes
/* clang-format on */

const struct step_type create_texture1d_step = {
    TEXTURE_STEP("1D"),
    .fields = TEXTURE_FIELDS(WIDTH, ARRAY_SIZE),
    .run = run_texture1d,
};

const struct step_type create_texture2d_step = {
    TEXTURE_STEP("2D"),
    .fields = TEXTURE_FIELDS(
        WIDTH, HEIGHT, ARRAY_SIZE,
        {FACT(SampleDesc, samples), .kind = FIELD_STRUCT, .fields = sample_fields, .fallback = 1}),
    .run = run_texture2d,
};

const struct step_type create_texture3d_step = {
    TEXTURE_STEP("3D"),
    .fields = TEXTURE_FIELDS(WIDTH, HEIGHT, {FACT(Depth, depth), .fallback = 1}),
    .run = run_texture3d,
};

static void run_buffer(struct execution *execution, const void *untyped)
{
    const struct buffer_arguments *arguments = untyped;
    void *zeros =
        arguments->initial_data == DATA_ZEROS ? allocate((size_t)arguments->desc.ByteWidth + 1, 1) : NULL;
    const D3D11_SUBRESOURCE_DATA data = {.pSysMem = zeros};
    ID3D11Buffer *buffer = NULL;
    const HRESULT result =
        ID3D11Device_CreateBuffer(execution_device(execution)->d3d11, &arguments->desc,
                                  arguments->initial_data == DATA_NONE ? NULL : &data, &buffer);
    const struct dc_resource_facts asked = dc_buffer_facts(&arguments->desc);
    finish(execution, result, buffer, &asked);
    free(zeros);
}

static double buffer_mebibytes(const void *arguments)
{
    return (double)((const struct buffer_arguments *)arguments)->desc.ByteWidth / MEBIBYTE;
}

static const struct field buffer_fields[] = {
    {NAMED(D3D11_BUFFER_DESC, ByteWidth), .required = true,
     .most = (uint64_t)MOST_RESOURCE_MEBIBYTES * MEBIBYTE},
    {NAMED(D3D11_BUFFER_DESC, Usage), .constants = &usage_constants},
    {NAMED(D3D11_BUFFER_DESC, BindFlags), .kind = FIELD_FLAGS, .constants = &bind_constants},
    {NAMED(D3D11_BUFFER_DESC, CPUAccessFlags), .kind = FIELD_FLAGS, .constants = &cpu_access_constants},
    {NAMED(D3D11_BUFFER_DESC, MiscFlags), .kind = FIELD_FLAGS, .constants = &misc_constants},
    {NAMED(D3D11_BUFFER_DESC, StructureByteStride)},
    {0},
};

const struct step_type create_buffer_step = {
    CALL_STEP("CreateBuffer"),
    .about = "Creates a buffer of at most 256 MiB.",
    .fields =
        (const struct field[]){
            {NAMED(struct buffer_arguments, desc), .kind = FIELD_STRUCT, .required = true,
             .fields = buffer_fields},
            {NAMED(struct buffer_arguments, initial_data), .constants = &initial_data_constants},
            {0},
        },
    .arguments_size = sizeof(struct buffer_arguments),
    .makes = &buffer_kind,
    .returns_hresult = true,
    .mebibytes = buffer_mebibytes,
    .run = run_buffer,
};
