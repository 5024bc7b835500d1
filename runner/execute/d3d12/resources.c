/* The steps that create heaps and resources, and the one that checks how a resource describes itself. */
#include "runner/execute/d3d12/resources.h"
#include "layer/d3d12/abi.h"
#include "runner/base/files.h"
#include "runner/base/text.h"
#include "runner/execute/execution.h"
#include "runner/execute/generated/d3d12_fields.h"
#include "runner/execute/resources/texture.h"
#include "runner/execute/steps.h"

#include <limits.h>
#include <stdlib.h>

const struct object_kind d3d12_resource_kind = {.noun = "a Direct3D 12 resource"};
static const struct object_kind heap_kind = {.noun = "a heap"};

static const D3D12_HEAP_PROPERTIES default_heap = {.Type = D3D12_HEAP_TYPE_DEFAULT};

static void run_heap(struct execution *execution, const void *arguments)
{
    D3D12_HEAP_DESC desc = *(const D3D12_HEAP_DESC *)arguments;
    desc.Properties = default_heap;
    desc.Alignment = D3D12_DEFAULT_MSAA_RESOURCE_PLACEMENT_ALIGNMENT;
    void *heap = NULL;
    const HRESULT result =
        ID3D12Device_CreateHeap(execution_device(execution)->d3d12, &desc, &IID_ID3D12Heap, &heap);
    execution_created(execution, result, heap);
}

static double heap_mebibytes(const struct step *step)
{
    return (double)((const D3D12_HEAP_DESC *)step->arguments)->SizeInBytes / MEBIBYTE;
}

static const struct step_type create_heap_step = {
    CALL_STEP("CreateHeap"),
    .about = "Creates a default heap, aligned for multisampled textures.",
    .api = API_D3D12,
    .fields =
        (const struct field[]){
            {NAMED(D3D12_HEAP_DESC, SizeInBytes),
             .default_value = D3D12_DEFAULT_MSAA_RESOURCE_PLACEMENT_ALIGNMENT},
            {NAMED(D3D12_HEAP_DESC, Flags), .kind = FIELD_FLAGS, .constants = &dc_d3d12_heap_flags_constants,
             .required = true},
            {0},
        },
    .arguments_size = sizeof(D3D12_HEAP_DESC),
    .makes = &heap_kind,
    .returns_hresult = true,
    .mebibytes = heap_mebibytes,
    .run = run_heap,
};

struct creation {
    D3D12_RESOURCE_DESC desc;
    bool output;
    struct object *heap;
};

/* clang-format off */
#define CREATION_STEP(method, ...) \
    CALL_STEP(method), .api = API_D3D12, .arguments_size = sizeof(struct creation), \
    .makes = &d3d12_resource_kind, .returns_hresult = true, \
    .fields = (const struct field[]){ \
        {NAMED(struct creation, desc), .kind = FIELD_STRUCT, .fields = d3d12_resource_desc_fields, .required = true}, \
        {NAMED(struct creation, output), .kind = FIELD_BOOL, .default_value = 1}, \
        __VA_ARGS__}
/* clang-format on */

static void run_committed(struct execution *execution, const void *untyped)
{
    const struct creation *arguments = untyped;
    void *resource = NULL;
    const HRESULT result = ID3D12Device_CreateCommittedResource(
        execution_device(execution)->d3d12, &default_heap, D3D12_HEAP_FLAG_NONE, &arguments->desc,
        D3D12_RESOURCE_STATE_COMMON, NULL, &IID_ID3D12Resource, arguments->output ? &resource : NULL);
    execution_created(execution, result, resource);
}

/* The size of the first mip only. The other mips together are no larger. */
static double committed_mebibytes(const struct step *step)
{
    const D3D12_RESOURCE_DESC *desc = &((const struct creation *)step->arguments)->desc;
    const UINT bits =
        desc->Dimension == D3D12_RESOURCE_DIMENSION_BUFFER ? CHAR_BIT : max_texel_bits(desc->Format);
    return (double)desc->Width * desc->Height * desc->DepthOrArraySize * desc->SampleDesc.Count * bits /
           CHAR_BIT / MEBIBYTE;
}

static const struct step_type create_committed_step = {
    CREATION_STEP("CreateCommittedResource", {0}),
    .about =
        "Creates a resource in a default heap of its own. With `output` false, the pointer for it is NULL.",
    .mebibytes = committed_mebibytes,
    .run = run_committed,
};

static void run_placed(struct execution *execution, const void *untyped)
{
    const struct creation *arguments = untyped;
    void *resource = NULL;
    const HRESULT result = ID3D12Device_CreatePlacedResource(
        execution_device(execution)->d3d12, arguments->heap->com, 0, &arguments->desc,
        D3D12_RESOURCE_STATE_COMMON, NULL, &IID_ID3D12Resource, arguments->output ? &resource : NULL);
    execution_created(execution, result, resource);
}

static const struct step_type create_placed_step = {
    CREATION_STEP(
        "CreatePlacedResource",
        {NAMED(struct creation, heap), .kind = FIELD_OBJECT, .object_kind = &heap_kind, .required = true},
        {0}),
    .about = "Creates a resource at the start of `heap`.",
    .run = run_placed,
};

static void run_reserved(struct execution *execution, const void *untyped)
{
    const struct creation *arguments = untyped;
    void *resource = NULL;
    const HRESULT result = ID3D12Device_CreateReservedResource(
        execution_device(execution)->d3d12, &arguments->desc, D3D12_RESOURCE_STATE_COMMON, NULL,
        &IID_ID3D12Resource, arguments->output ? &resource : NULL);
    execution_created(execution, result, resource);
}

static const struct step_type create_reserved_step = {
    CREATION_STEP("CreateReservedResource", {0}),
    .about = "Creates a resource with no tile mapped.",
    .run = run_reserved,
};

struct description {
    struct object *check;
    UINT16 MipLevels;
    bool reserved;
};

static char *description_in_words(UINT mip_levels, HRESULT heap_result)
{
    return format_string("MipLevels %u, and 0x%08x from GetHeapProperties", mip_levels,
                         (unsigned)heap_result);
}

static void run_description(struct execution *execution, const void *untyped)
{
    const struct description *arguments = untyped;
    ID3D12Resource *resource = arguments->check->com;
    D3D12_RESOURCE_DESC desc;
    DC_GET_STRUCT(desc, resource, GetDesc);
    D3D12_HEAP_PROPERTIES properties;
    D3D12_HEAP_FLAGS flags;
    const HRESULT heap_result = ID3D12Resource_GetHeapProperties(resource, &properties, &flags);

    char *expected = description_in_words(arguments->MipLevels, arguments->reserved ? E_INVALIDARG : S_OK);
    char *actual = description_in_words(desc.MipLevels, heap_result);
    if (strcmp(expected, actual) != 0)
        execution_diverged(execution, &(struct mismatch){.cause = "the resource describes itself wrongly",
                                                         .expected = expected,
                                                         .actual = actual});
    free(expected);
    free(actual);
}

static const struct step_type d3d12_description_step = {
    CHECK_STEP("as-created"),
    .about = "GetDesc gives this MipLevels, and GetHeapProperties gives E_INVALIDARG only if `reserved`.",
    .api = API_D3D12,
    .fields =
        (const struct field[]){
            {NAMED(struct description, check), .kind = FIELD_OBJECT, .object_kind = &d3d12_resource_kind,
             .required = true},
            {NAMED(struct description, MipLevels), .default_value = 1},
            {NAMED(struct description, reserved), .kind = FIELD_BOOL},
            {0},
        },
    .arguments_size = sizeof(struct description),
    .run = run_description,
};

const struct step_type *const d3d12_resource_steps[] = {&create_heap_step,       &create_committed_step,
                                                        &create_placed_step,     &create_reserved_step,
                                                        &d3d12_description_step, NULL};
