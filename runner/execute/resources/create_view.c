/* The step that creates a shader resource view. */
#include "runner/execute/execution.h"
#include "runner/execute/resources/constants.h"
#include "runner/execute/resources/objects.h"
#include "runner/execute/resources/resource_steps.h"

struct arguments {
    struct object *resource;
    D3D11_SHADER_RESOURCE_VIEW_DESC desc;
    bool has_desc;
    bool has_output;
};

static void run(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    const D3D11_SHADER_RESOURCE_VIEW_DESC *desc = arguments->has_desc ? &arguments->desc : NULL;
    ID3D11ShaderResourceView *view = NULL;
    const HRESULT result = ID3D11Device_CreateShaderResourceView(
        execution_device(execution)->d3d11, arguments->resource ? arguments->resource->com : NULL, desc,
        arguments->has_output ? &view : NULL);
    execution_returned(execution, result);
    if (FAILED(result) || !view)
        return;
    if (arguments->resource)
        record_view(execution_made(execution, view), arguments->resource, desc);
    else
        dc_release(view);
}

const struct step_type create_view_step = {
    CALL_STEP("CreateShaderResourceView"),
    .about = "Creates a view, the default one without `desc`. The members of `desc` overlap, as in the API's "
             "union.",
    .fields =
        (const struct field[]){
            {NAMED(struct arguments, resource), .kind = FIELD_OBJECT, .object_kind = &resource_kind,
             .required = true, .nullable = true},
            {NAMED(struct arguments, desc), .kind = FIELD_STRUCT, .fields = shader_view_fields,
             .nullable = true, .count_at = MEMBER(struct arguments, has_desc)},
            {.name = "output", .at = MEMBER(struct arguments, has_output), .kind = FIELD_BOOL, .fallback = 1},
            {0},
        },
    .arguments_size = sizeof(struct arguments),
    .makes = &shader_view_kind,
    .returns_hresult = true,
    .run = run,
};
