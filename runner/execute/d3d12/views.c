/* The steps that write a shader resource view or a MinMip view, and the one that only checks a MinMip call.
 */
#include "d3dconform_d3d12.h"
#include "layer/d3d12/abi.h"
#include "layer/formats/format.h"
#include "runner/base/text.h"
#include "runner/execute/built_in.h"
#include "runner/execute/d3d12/resources.h"
#include "runner/execute/execution.h"
#include "runner/execute/generated/d3d12_fields.h"
#include "runner/execute/steps.h"

#include <inttypes.h>
#include <stdlib.h>

enum outcome {
    OUTCOME_VIEW,
    OUTCOME_NULL,
    OUTCOME_INVALID
};

/* The arguments of all the steps in this file. Each step has keys for only some of them. */
struct arguments {
    struct object *resource; /* For a MinMip view, the map. */
    struct object *target;
    D3D12_RESOURCE_DESC target_resource_desc, target_desc, map_desc;
    bool has_target_resource_desc, has_target_desc, has_map_desc;
    D3D12_SHADER_RESOURCE_VIEW_DESC view;
    bool has_view;
    bool shader_visible, null_handle;
    enum d3dconform_reserved target_is_reserved;
    uint32_t layout_256b_s;
    enum outcome gives;
    struct d3dconform_minmip_descriptor descriptor;
    bool has_descriptor;
};

static const struct dc_constants outcome_constants = {
    .prefix = "",
    .items =
        (const struct dc_constant[]){
            {"view", OUTCOME_VIEW}, {"null", OUTCOME_NULL}, {"invalid", OUTCOME_INVALID}, {0}},
};

static const struct dc_constants reserved_constants = {
    .prefix = "D3DCONFORM_RESERVED_",
    .items =
        (const struct dc_constant[]){
            {"UNKNOWN", D3DCONFORM_RESERVED_UNKNOWN},
            {"YES", D3DCONFORM_RESERVED_YES},
            {"NO", D3DCONFORM_RESERVED_NO},
            {0},
        },
};

static const struct field descriptor_fields[] = {
    {NAMED(struct d3dconform_minmip_descriptor, target_width), .required = true},
    {NAMED(struct d3dconform_minmip_descriptor, target_height), .required = true},
    {NAMED(struct d3dconform_minmip_descriptor, target_mip_levels), .required = true},
    {NAMED(struct d3dconform_minmip_descriptor, map_width), .required = true},
    {NAMED(struct d3dconform_minmip_descriptor, map_height), .required = true},
    {NAMED(struct d3dconform_minmip_descriptor, map_format), .kind = FIELD_FORMAT,
     .default_value = DXGI_FORMAT_R8_UINT},
    {NAMED(struct d3dconform_minmip_descriptor, view_dimension),
     .constants = &dc_d3d12_srv_dimension_constants, .default_value = D3D12_SRV_DIMENSION_TEXTURE2D},
    {NAMED(struct d3dconform_minmip_descriptor, first_slice)},
    {NAMED(struct d3dconform_minmip_descriptor, slice_count), .default_value = 1},
    {0},
};

/* clang-format off */
#define RESOURCE_FIELD(key, member) \
    {.name = (key), .at = MEMBER(struct arguments, member), .kind = FIELD_OBJECT, \
     .object_kind = &d3d12_resource_kind, .nullable = true}
#define DESC_FIELD(key, member) \
    {.name = (key), .at = MEMBER(struct arguments, member), .kind = FIELD_STRUCT, \
     .fields = d3d12_resource_desc_fields, .nullable = true, .count_at = MEMBER(struct arguments, has_##member)}
#define VIEW_FIELD(key) \
    {.name = (key), .at = MEMBER(struct arguments, view), .kind = FIELD_STRUCT, .fields = d3d12_shader_resource_view_desc_fields, \
     .nullable = true, .count_at = MEMBER(struct arguments, has_view)}
#define OUTCOME_FIELDS \
    {NAMED(struct arguments, gives), .kind = FIELD_WORD, .constants = &outcome_constants}, \
    {NAMED(struct arguments, descriptor), .kind = FIELD_STRUCT, .fields = descriptor_fields, \
     .count_at = MEMBER(struct arguments, has_descriptor)}
/* clang-format on */

/* A description's address, or NULL if the step gives none. */
#define GIVEN(arguments, member) ((arguments)->has_##member ? &(arguments)->member : NULL)

static ID3D12Resource *resource_of(const struct object *object)
{
    return object ? object->com : NULL;
}

/* A heap with one descriptor, to be released. NULL, with the case ended, if it cannot be created. */
static ID3D12DescriptorHeap *create_descriptor_heap(struct execution *execution, bool shader_visible)
{
    const D3D12_DESCRIPTOR_HEAP_DESC desc = {
        .Type = D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV,
        .NumDescriptors = 1,
        .Flags = shader_visible ? D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE : D3D12_DESCRIPTOR_HEAP_FLAG_NONE,
    };
    void *heap = NULL;
    const HRESULT result = ID3D12Device_CreateDescriptorHeap(execution_device(execution)->d3d12, &desc,
                                                             &IID_ID3D12DescriptorHeap, &heap);
    return execution_relies_on(execution, "CreateDescriptorHeap", result) ? heap : NULL;
}

static void run_view(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    if (arguments->null_handle &&
        !require_built_in_device(execution, "because a driver would write to address 0"))
        return;
    const D3D12_CPU_DESCRIPTOR_HANDLE nowhere = {0};
    ID3D12DescriptorHeap *heap = create_descriptor_heap(execution, arguments->shader_visible);
    if (heap)
        ID3D12Device_CreateShaderResourceView(execution_device(execution)->d3d12,
                                              resource_of(arguments->resource), GIVEN(arguments, view),
                                              arguments->null_handle ? nowhere : dc_d3d12_heap_start(heap));
    dc_release(heap);
}

static const struct step_type create_d3d12_view_step = {
    CALL_STEP("CreateShaderResourceView"),
    .about =
        "Writes a view to a new descriptor heap. A descriptor cannot be read back, so only the findings and "
        "the device's survival are judged. `null_handle` passes a handle of 0, and needs the built-in "
        "device.",
    .api = API_D3D12,
    .fields =
        (const struct field[]){
            RESOURCE_FIELD("resource", resource),
            VIEW_FIELD("desc"),
            {NAMED(struct arguments, null_handle), .kind = FIELD_BOOL},
            {NAMED(struct arguments, shader_visible), .kind = FIELD_BOOL},
            {0},
        },
    .arguments_size = sizeof(struct arguments),
    .run = run_view,
};

static char *descriptor_in_words(const struct d3dconform_minmip_descriptor *descriptor, bool in_full)
{
    struct text words = {0};
    text_format(&words, "%s call that gives %s", descriptor->valid ? "a valid" : "an invalid",
                descriptor->is_null ? "a null descriptor" : "a view of the map");
    if (in_full)
        text_format(&words,
                    ": target %" PRIu64 "x%u with %u mips, map %" PRIu64
                    "x%u of %s, ViewDimension %u, %u slices from %u",
                    descriptor->target_width, descriptor->target_height, descriptor->target_mip_levels,
                    descriptor->map_width, descriptor->map_height, dc_format_name(descriptor->map_format),
                    descriptor->view_dimension, descriptor->slice_count, descriptor->first_slice);
    return text_take(&words);
}

/* `invalid_is_null` is true if an invalid call must leave a null descriptor. */
static void judge_descriptor(struct execution *execution, const struct arguments *arguments,
                             bool invalid_is_null, const struct d3dconform_minmip_descriptor *descriptor)
{
    struct d3dconform_minmip_descriptor wanted = arguments->descriptor;
    wanted.valid = arguments->gives != OUTCOME_INVALID;
    wanted.is_null = wanted.valid ? arguments->gives == OUTCOME_NULL : invalid_is_null;
    char *expected = descriptor_in_words(&wanted, arguments->has_descriptor);
    char *actual = descriptor_in_words(descriptor, arguments->has_descriptor);
    if (strcmp(expected, actual) != 0)
        execution_diverged(execution, &(struct mismatch){.side = SIDE_LAYER,
                                                         .rule = dc_rule(DC_RULE_MINMIP_DESCRIPTOR),
                                                         .cause = "the layer combines another descriptor",
                                                         .expected = expected,
                                                         .actual = actual});
    free(expected);
    free(actual);
}

static bool validate_outcome(const struct step *step, struct error *error)
{
    const struct arguments *arguments = step->arguments;
    if (arguments->has_descriptor && arguments->gives != OUTCOME_VIEW)
        return set_error(error, "only a step that \"gives\" a view has a \"descriptor\"");
    return true;
}

static const enum dc_rule_id descriptor_rules[] = {DC_RULE_MINMIP_DESCRIPTOR, DC_RULE_COUNT};

static void run_minmip_view(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    const struct device *device = execution_device(execution);
    ID3D12DescriptorHeap *heap = create_descriptor_heap(execution, arguments->shader_visible);
    if (!heap)
        return;
    const struct d3dconform_minmip_descriptor descriptor = d3dconform_create_minmip_view(
        device->d3d12, resource_of(arguments->target), GIVEN(arguments, target_desc),
        resource_of(arguments->resource), GIVEN(arguments, view), dc_d3d12_heap_start(heap));
    dc_release(heap);
    judge_descriptor(execution, arguments, device->mode == D3DCONFORM_MODE_ENFORCE || !arguments->resource,
                     &descriptor);
}

static const struct step_type create_minmip_view_step = {
    CALL_STEP("CreateMinMipShaderResourceViewX"),
    .about =
        "The layer's call, into a new descriptor heap. It `gives` a view with this `descriptor`, or a null "
        "descriptor, or is invalid, which in enforce mode leaves a null descriptor.",
    .api = API_D3D12,
    .fields =
        (const struct field[]){
            RESOURCE_FIELD("pTargetedResource", target),
            DESC_FIELD("pTargetedResourceDesc", target_desc),
            RESOURCE_FIELD("pMinMipResource", resource),
            VIEW_FIELD("pDesc"),
            {NAMED(struct arguments, shader_visible), .kind = FIELD_BOOL},
            OUTCOME_FIELDS,
            {0},
        },
    .arguments_size = sizeof(struct arguments),
    .rules = descriptor_rules,
    .validate = validate_outcome,
    .run = run_minmip_view,
};

static void run_minmip_check(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    const struct d3dconform_minmip_call call = {
        .target_resource = GIVEN(arguments, target_resource_desc),
        .target_desc = GIVEN(arguments, target_desc),
        .map = GIVEN(arguments, map_desc),
        .view = GIVEN(arguments, view),
        .target_is_reserved = arguments->target_is_reserved,
        .layout_256b_s = arguments->layout_256b_s,
    };
    const struct d3dconform_minmip_descriptor descriptor =
        d3dconform_check_minmip_view(&call, execution_take_finding, execution_device(execution));
    judge_descriptor(execution, arguments, true, &descriptor);
}

static const struct step_type check_minmip_view_step = {
    CALL_STEP("d3dconform_check_minmip_view"),
    .about =
        "The MinMip rules over descriptions, as a console build calls them. `gives` and `descriptor` are as "
        "for CreateMinMipShaderResourceViewX.",
    .api = API_D3D12,
    .fields =
        (const struct field[]){
            DESC_FIELD("target_resource", target_resource_desc),
            DESC_FIELD("target_desc", target_desc),
            DESC_FIELD("map", map_desc),
            VIEW_FIELD("view"),
            {NAMED(struct arguments, target_is_reserved), .kind = FIELD_WORD,
             .constants = &reserved_constants},
            {NAMED(struct arguments, layout_256b_s)},
            OUTCOME_FIELDS,
            {0},
        },
    .arguments_size = sizeof(struct arguments),
    .rules = descriptor_rules,
    .validate = validate_outcome,
    .run = run_minmip_check,
};

const struct step_type *const d3d12_view_steps[] = {&create_d3d12_view_step, &create_minmip_view_step,
                                                    &check_minmip_view_step, NULL};
