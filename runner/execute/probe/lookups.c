/* The probe of texture instructions, which runner/judge/sampling judges. */
#include "runner/base/memory.h"
#include "runner/execute/probe/probe.h"
#include "runner/judge/sampling/explanation.h"
#include "runner/judge/sampling/lookup_list.h"
#include "runner/judge/sampling/texel_pattern.h"

#include <float.h>
#include <stdlib.h>

/* These keep the oracle quick. Far from the origin, a float32 coordinate leaves many texels to choose from.
 */
enum {
    MAX_OPERAND = 1024,
    MAX_TEXELS = 1 << 18,
};

struct arguments {
    struct object *pixel_shader, *view, *sampler;
    enum texel_pattern texels;
    double color[CHANNEL_COUNT];
    unsigned color_count;
    bool has_texels;
    uint32_t seed;
    const struct lookup_group *lookups;
    uint32_t group_count;
};

static bool is_valid_range(const struct operand_range *range)
{
    for (uint32_t i = 0; i < range->count; i++)
        if (!(fabs(range->numbers[i]) <= MAX_OPERAND))
            return false;
    return (range->count < 2 || range->numbers[0] <= range->numbers[1]) &&
           (range->count < 3 || range->numbers[2] > 0);
}

static bool validate_lookups(const struct step *step, struct error *error)
{
    const struct arguments *arguments = step->arguments;
    if (arguments->has_texels && arguments->color_count)
        return set_error(error, "give either \"texels\" or \"color\"");
    for (uint32_t i = 0; i < arguments->group_count; i++) {
        const struct lookup_group *group = &arguments->lookups[i];
        if (group->every_texel &&
            (group->instruction_count > 1 || group->instructions[0] != INSTRUCTION_LOAD))
            return set_error(error, "lookups[%u]: \"every_texel\" goes only with Load", (unsigned)i);
        for (size_t operand = 0; operand < OPERAND_COUNT; operand++)
            if (!is_valid_range(&group->operands[operand]))
                return set_error(
                    error,
                    "lookups[%u]: a range must be [from, to] or [from, to, step], rising and within "
                    "-%d to %d",
                    (unsigned)i, MAX_OPERAND, MAX_OPERAND);
    }
    return true;
}

static D3D11_SRV_DIMENSION dimension_of(const struct view_record *view,
                                        const struct dc_resource_facts *resource)
{
    const bool is_array = view->slice_count > (view->is_cube ? CUBE_FACE_COUNT : 1);
    if (view->dimension != D3D11_SRV_DIMENSION_UNKNOWN)
        return view->dimension;
    if (view->is_cube)
        return is_array ? D3D11_SRV_DIMENSION_TEXTURECUBEARRAY : D3D11_SRV_DIMENSION_TEXTURECUBE;
    if (resource->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE1D)
        return is_array ? D3D11_SRV_DIMENSION_TEXTURE1DARRAY : D3D11_SRV_DIMENSION_TEXTURE1D;
    if (resource->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE2D)
        return is_array ? D3D11_SRV_DIMENSION_TEXTURE2DARRAY : D3D11_SRV_DIMENSION_TEXTURE2D;
    return D3D11_SRV_DIMENSION_TEXTURE3D;
}

static bool describe_view(const struct view_record *record, struct sampled_view *view, struct error *error)
{
    const struct resource_record *resource = resource_record(record->resource);
    const struct dc_resource_facts *whole = &resource->description;
    const bool is_buffer = whole->dimension == D3D11_RESOURCE_DIMENSION_BUFFER;
    *view = (struct sampled_view){
        .format = dc_format(record->format),
        .dimension = dimension_of(record, whole),
        .size = {is_buffer ? record->element_count : whole->width, whole->height, whole->depth},
        .mip_levels = whole->mip_levels,
        .array_size = whole->array_size,
        .first_mip = record->first_mip,
        .mip_count = record->mip_count,
        .first_slice = record->first_slice,
        .slice_count = record->slice_count,
        .first_element = record->first_element,
        .min_lod = resource->min_lod,
    };
    const struct dc_format *own = dc_format(whole->format);
    if (!view->format || !can_decode(view->format) ||
        (!is_buffer && (!own || own->family != view->format->family))) {
        set_error(error, "a probe cannot tell what a view of %s reads", dc_format_name(record->format));
        return false;
    }
    const uint64_t end = ((uint64_t)view->first_element + view->size[0]) * texel_size(view->format);
    if (whole->samples.Count > 1 || !view->mip_count || !view->slice_count ||
        (is_buffer && (!record->element_count || end > whole->width || view->format->kind != DC_KIND_COLOR)))
        return set_error(error,
                         "a probe needs a valid view of a single-sampled texture or of a typed buffer");
    if ((double)whole->width * whole->height * whole->depth * whole->array_size > MAX_TEXELS)
        return set_error(error, "a probe's resource can have at most %d texels in its first mips",
                         MAX_TEXELS);
    return !is_nan(view->min_lod) ||
           set_error(error, "a probe needs SetResourceMinLOD to have a number, on the immediate context");
}

static bool paint_texels(struct probe *probe, struct error *error)
{
    const struct arguments *arguments = probe->arguments;
    struct sampled_view *view = &probe->sampling.view;
    const struct dc_resource_facts *whole = &resource_record(view_record(probe->view)->resource)->description;
    struct texel_painting painting = {arguments->color_count ? TEXELS_COLOR : arguments->texels,
                                      .random = 2 * (uint64_t)arguments->seed};
    memcpy(painting.color, arguments->color, sizeof painting.color);
    if (!can_paint(view->format, painting.pattern))
        return set_error(error, "the texels of %s can only be \"noise\" or \"codes\"", view->format->name);
    probe->writes_texels = !arguments->color_count;
    if (probe->writes_texels &&
        (whole->usage != D3D11_USAGE_DEFAULT || whole->bind_flags & D3D11_BIND_DEPTH_STENCIL))
        return set_error(error,
                         "a probe cannot write an immutable, dynamic or depth resource: state its \"color\"");

    probe->texels = allocate_texture_bytes(whole);
    view->subresources = probe->texels.subresources;
    view->stored_ulps = probe->writes_texels ? 0 : 1;
    for (UINT i = 0; i < subresource_count(whole); i++)
        paint_subresource(&painting, view, i, subresource_at(whole, i).size);
    return true;
}

/* Refuses what Direct3D leaves undefined (22.3.34), and what the oracle does not know. */
static bool check_instruction(const struct sampling *sampling, enum instruction instruction,
                              struct error *error)
{
    const struct sampled_view *view = &sampling->view;
    const char *name = dc_constant_name(&instruction_names, instruction);
    const unsigned reduction = (unsigned)sampling->sampler.Filter / D3D11_COMPARISON_FILTERING_BIT;
    if (uses_sampler(instruction) && reduction != compares(instruction))
        return set_error(error, "%s needs a sampler with a %s filter", name,
                         compares(instruction) ? "comparison" : "standard");
    const bool is_buffer = view->dimension == D3D11_SRV_DIMENSION_BUFFER;
    const bool fits = instruction == INSTRUCTION_LOAD ? !view_is_cube(view)
                      : gathers(instruction)          ? view_axes(view) == 2
                                                      : !is_buffer;
    if (!fits || (view->format && instruction != INSTRUCTION_LOAD && dc_format_is_integer(view->format)) ||
        (view->format && compares(instruction) && !decoded_format(view->format).channels[0].bits))
        return set_error(error, "a probe cannot use %s on a view of this dimension and format", name);
    return true;
}

static bool make_inputs(struct probe *probe, struct error *error)
{
    const struct arguments *arguments = probe->arguments;
    uint64_t random = 2 * (uint64_t)arguments->seed + 1;
    for (uint32_t i = 0; i < arguments->group_count; i++) {
        const struct lookup_group *group = &arguments->lookups[i];
        for (uint32_t j = 0; j < group->instruction_count; j++)
            if (!check_instruction(&probe->sampling, group->instructions[j], error))
                return false;
        const size_t count = lookup_count(&probe->sampling.view, group);
        if (probe->count + count > MAX_PROBE_INPUTS)
            return set_error(error, "a probe can have at most %d lookups", MAX_PROBE_INPUTS);
        probe->inputs = reallocate(probe->inputs, probe->count + count, sizeof(*probe->inputs));
        make_lookups(&probe->sampling.view, group, &random, (struct lookup *)probe->inputs + probe->count);
        probe->count += (UINT)count;
    }
    return true;
}

static bool plan_lookups(struct probe *probe, struct error *error)
{
    /* The state of an empty sampler slot, from the page of PSSetSamplers. */
    static const D3D11_SAMPLER_DESC default_sampler = {
        D3D11_FILTER_MIN_MAG_MIP_LINEAR, D3D11_TEXTURE_ADDRESS_CLAMP, D3D11_TEXTURE_ADDRESS_CLAMP,
        D3D11_TEXTURE_ADDRESS_CLAMP,     .MinLOD = -FLT_MAX,          .MaxLOD = FLT_MAX};
    static const struct sampled_view empty_slot = {NULL,
                                                   D3D11_SRV_DIMENSION_TEXTURE2D,
                                                   {1, 1, 1},
                                                   .mip_levels = 1,
                                                   .array_size = 1,
                                                   .mip_count = 1,
                                                   .slice_count = 1};
    const struct arguments *arguments = probe->arguments;
    probe->shader = arguments->pixel_shader;
    probe->binds_view = true;
    probe->view = arguments->view;
    probe->sampler = arguments->sampler;
    const D3D11_SAMPLER_DESC *sampler = probe->sampler ? probe->sampler->user_data.data : NULL;
    probe->sampling = (struct sampling){empty_slot, sampler ? *sampler : default_sampler, NULL};
    if (probe->view && !(describe_view(view_record(probe->view), &probe->sampling.view, error) &&
                         paint_texels(probe, error)))
        return false;

    /* The shader returns bits, so that writing them changes nothing. */
    const enum dc_number_type type = probe->view ? probe->sampling.view.format->type : DC_TYPE_FLOAT;
    probe->target_format = DXGI_FORMAT_R32G32B32A32_UINT;
    probe->format = dc_format(type == DC_TYPE_UINT   ? DXGI_FORMAT_R32G32B32A32_UINT
                              : type == DC_TYPE_SINT ? DXGI_FORMAT_R32G32B32A32_SINT
                                                     : DXGI_FORMAT_R32G32B32A32_FLOAT);
    return make_inputs(probe, error);
}

static struct color_range accept_lookup(struct probe *probe, UINT index)
{
    struct color_range accepted = accepted_result(&probe->sampling, &probe->inputs[index].lookup);
    /* The result is the float32 that is nearest to what the driver computed. */
    for (unsigned i = 0; i < CHANNEL_COUNT && probe->format->type == DC_TYPE_FLOAT; i++)
        accepted.channels[i] =
            (struct interval){(float)accepted.channels[i].min, (float)accepted.channels[i].max};
    return accepted;
}

static void describe(const struct probe *probe, UINT index, const double result[CHANNEL_COUNT],
                     struct text *input, struct text *expected, struct text *actual)
{
    const struct lookup *lookup = &probe->inputs[index].lookup;
    char *operands = describe_lookup(&probe->sampling.view, lookup);
    char *mips = describe_accepted_mips(&probe->sampling, lookup);
    char *likeness = describe_likeness(&probe->sampling, lookup, result);
    text_add(input, operands);
    if (mips)
        text_format(expected, ", from %s", mips);
    if (likeness)
        text_format(actual, ", which looks like %s", likeness);
    free(likeness);
    free(mips);
    free(operands);
}

static const struct field real = {ELEMENT(double), .kind = FIELD_REAL};

/* clang-format off */
#define OPERAND(key, operand) \
    {(key), MEMBER(struct lookup_group, operands[operand].numbers), FIELD_ARRAY, .element = &real, .min = 1, \
     .max = 3, .count_at = MEMBER(struct lookup_group, operands[operand].count)}
/* clang-format on */

static const struct field group_fields[] = {
    {"instruction", MEMBER(struct lookup_group, instructions), FIELD_ARRAY, .required = true, .min = 1,
     .count_at = MEMBER(struct lookup_group, instruction_count),
     .element = &(const struct field){ELEMENT(enum instruction), .kind = FIELD_WORD,
                                      .constants = &instruction_names}},
    {NAMED(struct lookup_group, count), .default_value = 256, .min = 1, .max = MAX_PROBE_INPUTS},
    {NAMED(struct lookup_group, every_texel), .kind = FIELD_BOOL},
    OPERAND("u", OPERAND_U),
    OPERAND("v", OPERAND_V),
    OPERAND("w", OPERAND_W),
    OPERAND("offset_u", OPERAND_OFFSET_U),
    OPERAND("offset_v", OPERAND_OFFSET_V),
    OPERAND("offset_w", OPERAND_OFFSET_W),
    OPERAND("face", OPERAND_FACE),
    OPERAND("slice", OPERAND_SLICE),
    OPERAND("lod", OPERAND_LOD),
    OPERAND("bias", OPERAND_BIAS),
    OPERAND("reference", OPERAND_REFERENCE),
    OPERAND("anisotropy", OPERAND_ANISOTROPY),
    OPERAND("angle", OPERAND_ANGLE),
    {0},
};

static const struct dc_constants pattern_names = {
    "",
    (const struct dc_constant[]){
        {"noise", TEXELS_NOISE},
        {"codes", TEXELS_CODES},
        {"flat", TEXELS_FLAT},
        {"mips", TEXELS_MIPS},
        {"fifths", TEXELS_FIFTHS},
        {0},
    },
};

static const struct field lookup_fields[] = {
    {NAMED(struct arguments, pixel_shader), .kind = FIELD_OBJECT, .object_kind = &pixel_shader_kind,
     .required = true},
    {NAMED(struct arguments, view), .kind = FIELD_OBJECT, .object_kind = &shader_view_kind, .required = true,
     .nullable = true},
    {NAMED(struct arguments, sampler), .kind = FIELD_OBJECT, .object_kind = &sampler_state_kind,
     .nullable = true},
    {NAMED(struct arguments, texels), .kind = FIELD_WORD, .constants = &pattern_names,
     .count_at = MEMBER(struct arguments, has_texels)},
    {NAMED(struct arguments, color), .kind = FIELD_LIST, .element = &real, .min = CHANNEL_COUNT,
     .count_at = MEMBER(struct arguments, color_count)},
    {NAMED(struct arguments, seed)},
    {NAMED(struct arguments, lookups), .kind = FIELD_ARRAY, .required = true, .min = 1,
     .count_at = MEMBER(struct arguments, group_count),
     .element =
         &(const struct field){ELEMENT(struct lookup_group), .kind = FIELD_STRUCT, .fields = group_fields}},
    {0},
};

const struct probe_type lookup_probe = {
    .step =
        {PROBE_STEP("lookups"),
         .about =
             "Writes a pattern of `texels` into the view's resource, unless it already has a `color`. Then "
             "runs the `lookups` in one draw, and judges each by the rules of texture sampling.",
         .fields = lookup_fields, .arguments_size = sizeof(struct arguments), .validate = validate_lookups},
    .plan = plan_lookups,
    .accept = accept_lookup,
    .describe = describe,
    .cause = "a texture instruction returns the wrong value",
};
