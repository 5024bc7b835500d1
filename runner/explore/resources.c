#include "runner/explore/resources.h"

#include "layer/platform/language.h"
#include "runner/explore/random.h"

#define FORMATS(color_format, depth_format, linear_format)                                                   \
    .color = DXGI_FORMAT_##color_format, .depth = DXGI_FORMAT_##depth_format,                                \
    .linear = DXGI_FORMAT_##linear_format

/* Feature level 11_0 requires all that sequences do with these. */
const struct format_set format_sets[] = {
    [PLAIN_FORMATS] = {FORMATS(R8G8B8A8_UNORM, D32_FLOAT, R8G8B8A8_UNORM)},
    {FORMATS(R8G8B8A8_TYPELESS, D24_UNORM_S8_UINT, R8G8B8A8_UNORM), .srgb = DXGI_FORMAT_R8G8B8A8_UNORM_SRGB,
     .integer = DXGI_FORMAT_R8G8B8A8_UINT},
    {FORMATS(B8G8R8A8_TYPELESS, D32_FLOAT_S8X24_UINT, B8G8R8A8_UNORM),
     .srgb = DXGI_FORMAT_B8G8R8A8_UNORM_SRGB, .lacks_unordered_access = true},
    {FORMATS(R16G16B16A16_FLOAT, D24_UNORM_S8_UINT, R16G16B16A16_FLOAT)},
    {FORMATS(R32_FLOAT, D32_FLOAT_S8X24_UINT, R32_FLOAT)},
    {FORMATS(R8_TYPELESS, D16_UNORM, R8_UNORM), .integer = DXGI_FORMAT_R8_UINT},
    {FORMATS(R10G10B10A2_TYPELESS, D24_UNORM_S8_UINT, R10G10B10A2_UNORM),
     .integer = DXGI_FORMAT_R10G10B10A2_UINT},
    {FORMATS(R16G16_TYPELESS, D16_UNORM, R16G16_UNORM), .integer = DXGI_FORMAT_R16G16_UINT},
    {FORMATS(R32G32B32A32_FLOAT, D32_FLOAT, R32G32B32A32_FLOAT)},
    {FORMATS(R8G8B8A8_SNORM, D32_FLOAT_S8X24_UINT, R8G8B8A8_SNORM)},
};
const unsigned format_set_count = COUNT_OF(format_sets);

static const struct {
    const char *name, *noun;
} words[RESOURCE_COUNT] = {
    [TEXTURE_A] = {"texture-a", "a 2D texture"},
    [TEXTURE_B] = {"texture-b", "a 2D texture"},
    [TEXTURE_C] = {"texture-c", "a 2D texture"},
    [STAGING_TEXTURE] = {"staging-texture", "a staging texture"},
    [DYNAMIC_TEXTURE] = {"dynamic-texture", "a dynamic texture"},
    [VOLUME_A] = {"volume-a", "a 3D texture"},
    [VOLUME_B] = {"volume-b", "a 3D texture"},
    [SAMPLES_A] = {"samples-a", "a multisampled texture"},
    [SAMPLES_B] = {"samples-b", "a multisampled texture"},
    [DEPTH_A] = {"depth-a", "a depth buffer"},
    [DEPTH_B] = {"depth-b", "a depth buffer"},
    [BUFFER_A] = {"buffer-a", "a buffer"},
    [BUFFER_B] = {"buffer-b", "a buffer"},
    [STREAM_BUFFER] = {"stream-buffer", "a buffer"},
    [STAGING_BUFFER] = {"staging-buffer", "a staging buffer"},
    [DYNAMIC_BUFFER] = {"dynamic-buffer", "a dynamic buffer"},
    [CONSTANTS] = {"constants", "a constant buffer"},
    [DYNAMIC_CONSTANTS] = {"dynamic-constants", "a dynamic constant buffer"},
};

const char *resource_name(enum resource_id id)
{
    return words[id].name;
}

const char *resource_noun(enum resource_id id)
{
    return words[id].noun;
}

/* A sequence keeps to one or two themes, so that its calls often meet on one resource. */
static uint32_t choose_theme(uint64_t *random)
{
    static const struct {
        uint32_t always, sometimes;
    } themes[] = {
        {RESOURCE_BIT(TEXTURE_A) | RESOURCE_BIT(TEXTURE_B), RESOURCE_BIT(TEXTURE_C)},
        {RESOURCE_BIT(TEXTURE_A) | RESOURCE_BIT(STAGING_TEXTURE),
         RESOURCE_BIT(TEXTURE_B) | RESOURCE_BIT(DYNAMIC_TEXTURE)},
        {RESOURCE_BIT(TEXTURE_A) | RESOURCE_BIT(SAMPLES_A),
         RESOURCE_BIT(TEXTURE_B) | RESOURCE_BIT(SAMPLES_B)},
        {DEPTHS, RESOURCE_BIT(TEXTURE_A) | RESOURCE_BIT(TEXTURE_B)},
        {VOLUMES, 0},
        {RESOURCE_BIT(BUFFER_A) | RESOURCE_BIT(STREAM_BUFFER) | RESOURCE_BIT(DYNAMIC_BUFFER),
         RESOURCE_BIT(STAGING_BUFFER)},
        {BUFFERS | RESOURCE_BIT(CONSTANTS), RESOURCE_BIT(DYNAMIC_CONSTANTS)},
    };
    const uint32_t theme = random_below(random, COUNT_OF(themes));
    return themes[theme].always | (themes[theme].sometimes & random_next(random));
}

struct resource_plan plan_resources(uint64_t *random)
{
    static const UINT sizes[][2] = {{8, 8}, {16, 16}, {13, 6}, {20, 9}, {32, 4}, {5, 17}};
    struct resource_plan plan = {.resources = choose_theme(random)};
    if (random_one_in(random, 4))
        plan.resources |= choose_theme(random);
    plan.format_set = random_below(random, format_set_count);
    const UINT *size = sizes[random_below(random, COUNT_OF(sizes))];
    plan.width = size[0];
    plan.height = size[1];
    plan.mip_levels = 1 + random_below(random, 3);
    plan.array_size = 1 + random_below(random, 2);
    return plan;
}

static struct dc_resource_facts describe_buffer(enum resource_id id)
{
    const uint32_t bit = RESOURCE_BIT(id);
    struct dc_resource_facts buffer = {.dimension = D3D11_RESOURCE_DIMENSION_BUFFER,
                                       .width = BUFFER_BYTES,
                                       .height = 1,
                                       .depth = 1,
                                       .mip_levels = 1,
                                       .array_size = 1,
                                       .samples.Count = 1};
    if (bit & SHADER_BUFFERS)
        buffer.bind_flags = D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_SHADER_RESOURCE |
                            (bit & BUFFERS ? D3D11_BIND_UNORDERED_ACCESS : D3D11_BIND_STREAM_OUTPUT);
    else if (bit & CONSTANT_BUFFERS)
        buffer.bind_flags = D3D11_BIND_CONSTANT_BUFFER;
    else if (bit & DYNAMIC)
        buffer.bind_flags = D3D11_BIND_VERTEX_BUFFER;
    return buffer;
}

static struct dc_resource_facts describe_texture(const struct resource_plan *plan, enum resource_id id)
{
    const uint32_t bit = RESOURCE_BIT(id);
    const struct format_set *formats = &format_sets[plan->format_set];
    struct dc_resource_facts texture = {
        .dimension = bit & VOLUMES ? D3D11_RESOURCE_DIMENSION_TEXTURE3D : D3D11_RESOURCE_DIMENSION_TEXTURE2D,
        .width = id == TEXTURE_C ? 2 * plan->width : plan->width,
        .height = id == TEXTURE_C ? 2 * plan->height : plan->height,
        .depth = bit & VOLUMES ? 2 + plan->array_size : 1,
        .mip_levels = bit & (DYNAMIC | MULTISAMPLED | DEPTHS) ? 1 : plan->mip_levels + (id == TEXTURE_C),
        .array_size = bit & (DYNAMIC | VOLUMES) ? 1 : plan->array_size,
        .format = bit & DEPTHS ? formats->depth : formats->color,
        .samples.Count = bit & MULTISAMPLED ? 4 : 1,
    };
    if (bit & (TEXTURES | VOLUMES)) {
        texture.bind_flags = D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE |
                             (formats->lacks_unordered_access ? 0 : D3D11_BIND_UNORDERED_ACCESS);
        texture.misc_flags = texture.mip_levels > 1 ? D3D11_RESOURCE_MISC_GENERATE_MIPS : 0;
    } else if (!(bit & STAGING)) {
        texture.bind_flags = bit & DEPTHS    ? D3D11_BIND_DEPTH_STENCIL
                             : bit & DYNAMIC ? D3D11_BIND_SHADER_RESOURCE
                                             : D3D11_BIND_RENDER_TARGET;
    }
    return texture;
}

struct dc_resource_facts describe_resource(const struct resource_plan *plan, enum resource_id id)
{
    struct dc_resource_facts resource = id >= BUFFER_A ? describe_buffer(id) : describe_texture(plan, id);
    if (RESOURCE_BIT(id) & STAGING) {
        resource.usage = D3D11_USAGE_STAGING;
        resource.cpu_access_flags = D3D11_CPU_ACCESS_READ | D3D11_CPU_ACCESS_WRITE;
    } else if (RESOURCE_BIT(id) & DYNAMIC) {
        resource.usage = D3D11_USAGE_DYNAMIC;
        resource.cpu_access_flags = D3D11_CPU_ACCESS_WRITE;
    }
    return resource;
}
