/* The steps that set up the rasterizer, the blender and the pixel shader's inputs. */
#include "runner/execute/drawing/drawing_steps.h"
#include "runner/execute/execution.h"
#include "runner/execute/resources/objects.h"

static const struct object_kind rasterizer_state_kind = {.noun = "a rasterizer state"};
static const struct object_kind blend_state_kind = {.noun = "a blend state"};
static const struct object_kind sampler_kind = {.noun = "a sampler state"};

/* clang-format off */
#define CONSTANTS(prefix_, ...) \
    &(const struct constants){.prefix = #prefix_, .items = (const struct constant[]){__VA_ARGS__, {0}}}
/* A Create step whose arguments are its description. */
#define CREATES(kind_, type, desc_fields) \
    .fields = (const struct field[]){ \
        {.name = "desc", ELEMENT(type), .kind = FIELD_STRUCT, .fields = (desc_fields), .fallback = 1}, {0}}, \
    .arguments_size = sizeof(type), .makes = &(kind_), .returns_hresult = true
/* A Set step whose argument is one object, or null. */
#define BINDS(key, kind_) \
    .fields = (const struct field[]){ \
        {.name = (key), ELEMENT(struct object *), .kind = FIELD_OBJECT, .object_kind = &(kind_), \
         .required = true, .nullable = true}, {0}}, \
    .arguments_size = sizeof(struct object *)
/* clang-format on */

static void *bound_object(const void *arguments)
{
    return com_or_null(*(struct object *const *)arguments);
}

static const struct field rasterizer_fields[] = {
    {NAMED(D3D11_RASTERIZER_DESC, FillMode), .fallback = D3D11_FILL_SOLID,
     .constants = CONSTANTS(D3D11_FILL_, CONSTANT(D3D11_FILL_, SOLID), CONSTANT(D3D11_FILL_, WIREFRAME))},
    {NAMED(D3D11_RASTERIZER_DESC, CullMode), .fallback = D3D11_CULL_BACK,
     .constants = CONSTANTS(D3D11_CULL_, CONSTANT(D3D11_CULL_, NONE), CONSTANT(D3D11_CULL_, FRONT),
                            CONSTANT(D3D11_CULL_, BACK))},
    {NAMED(D3D11_RASTERIZER_DESC, DepthClipEnable), .kind = FIELD_BOOL, .fallback = 1},
    {NAMED(D3D11_RASTERIZER_DESC, ScissorEnable), .kind = FIELD_BOOL},
    {NAMED(D3D11_RASTERIZER_DESC, MultisampleEnable), .kind = FIELD_BOOL},
    {0},
};

static void create_rasterizer_state(struct execution *execution, const void *desc)
{
    ID3D11RasterizerState *state = NULL;
    const HRESULT result =
        ID3D11Device_CreateRasterizerState(execution_device(execution)->d3d11, desc, &state);
    execution_created(execution, result, state);
}

const struct step_type create_rasterizer_state_step = {
    CALL_STEP("CreateRasterizerState"),
    .about = "Creates a rasterizer state. What is left out has the API's default.",
    CREATES(rasterizer_state_kind, D3D11_RASTERIZER_DESC, rasterizer_fields),
    .run = create_rasterizer_state,
};

static void set_rasterizer_state(struct execution *execution, const void *arguments)
{
    ID3D11DeviceContext_RSSetState(execution_device(execution)->context, bound_object(arguments));
}

const struct step_type set_rasterizer_state_step = {
    CALL_STEP("RSSetState"),
    .about = "Binds a rasterizer state.",
    BINDS("state", rasterizer_state_kind),
    .run = set_rasterizer_state,
};

static void set_viewport(struct execution *execution, const void *viewport)
{
    ID3D11DeviceContext_RSSetViewports(execution_device(execution)->context, 1, viewport);
}

const struct step_type set_viewport_step = {
    CALL_STEP("RSSetViewports"),
    .about = "Sets one viewport.",
    .fields =
        (const struct field[]){
            {NAMED(D3D11_VIEWPORT, TopLeftX), .kind = FIELD_REAL},
            {NAMED(D3D11_VIEWPORT, TopLeftY), .kind = FIELD_REAL},
            {NAMED(D3D11_VIEWPORT, Width), .kind = FIELD_REAL, .required = true},
            {NAMED(D3D11_VIEWPORT, Height), .kind = FIELD_REAL, .required = true},
            {NAMED(D3D11_VIEWPORT, MaxDepth), .kind = FIELD_REAL, .fallback = 1},
            {0},
        },
    .arguments_size = sizeof(D3D11_VIEWPORT),
    .run = set_viewport,
};

static void set_scissor(struct execution *execution, const void *rectangle)
{
    ID3D11DeviceContext_RSSetScissorRects(execution_device(execution)->context, 1, rectangle);
}

const struct step_type set_scissor_step = {
    CALL_STEP("RSSetScissorRects"),
    .about = "Sets one scissor rectangle.",
    .fields =
        (const struct field[]){
            {NAMED(D3D11_RECT, left)},
            {NAMED(D3D11_RECT, top)},
            {NAMED(D3D11_RECT, right), .required = true},
            {NAMED(D3D11_RECT, bottom), .required = true},
            {0},
        },
    .arguments_size = sizeof(D3D11_RECT),
    .run = set_scissor,
};

static const struct constants blend_constants = {
    .prefix = "D3D11_BLEND_",
    .items =
        (const struct constant[]){
            CONSTANT(D3D11_BLEND_, ZERO),
            CONSTANT(D3D11_BLEND_, ONE),
            CONSTANT(D3D11_BLEND_, SRC_ALPHA),
            CONSTANT(D3D11_BLEND_, INV_SRC_ALPHA),
            {0},
        },
};

static const struct field blend_fields[] = {
    {NAMED(D3D11_RENDER_TARGET_BLEND_DESC, BlendEnable), .kind = FIELD_BOOL},
    {NAMED(D3D11_RENDER_TARGET_BLEND_DESC, SrcBlend), .constants = &blend_constants,
     .fallback = D3D11_BLEND_ONE},
    {NAMED(D3D11_RENDER_TARGET_BLEND_DESC, DestBlend), .constants = &blend_constants,
     .fallback = D3D11_BLEND_ZERO},
    {NAMED(D3D11_RENDER_TARGET_BLEND_DESC, RenderTargetWriteMask), .kind = FIELD_FLAGS,
     .fallback = D3D11_COLOR_WRITE_ENABLE_ALL,
     .constants =
         CONSTANTS(D3D11_COLOR_WRITE_ENABLE_, CONSTANT(D3D11_COLOR_WRITE_ENABLE_, RED),
                   CONSTANT(D3D11_COLOR_WRITE_ENABLE_, GREEN), CONSTANT(D3D11_COLOR_WRITE_ENABLE_, BLUE),
                   CONSTANT(D3D11_COLOR_WRITE_ENABLE_, ALPHA))},
    {0},
};

static void create_blend_state(struct execution *execution, const void *target_desc)
{
    D3D11_BLEND_DESC desc = {.RenderTarget = {*(const D3D11_RENDER_TARGET_BLEND_DESC *)target_desc}};
    D3D11_RENDER_TARGET_BLEND_DESC *target = &desc.RenderTarget[0];
    target->BlendOp = target->BlendOpAlpha = D3D11_BLEND_OP_ADD;
    target->SrcBlendAlpha = target->SrcBlend;
    target->DestBlendAlpha = target->DestBlend;
    ID3D11BlendState *state = NULL;
    const HRESULT result = ID3D11Device_CreateBlendState(execution_device(execution)->d3d11, &desc, &state);
    execution_created(execution, result, state);
}

const struct step_type create_blend_state_step = {
    CALL_STEP("CreateBlendState"),
    .about = "Creates a blend state that adds, and treats all targets and channels alike.",
    CREATES(blend_state_kind, D3D11_RENDER_TARGET_BLEND_DESC, blend_fields),
    .run = create_blend_state,
};

struct blend_arguments {
    struct object *state;
    UINT SampleMask;
};

static void set_blend_state(struct execution *execution, const void *untyped)
{
    const struct blend_arguments *arguments = untyped;
    ID3D11DeviceContext_OMSetBlendState(execution_device(execution)->context, com_or_null(arguments->state),
                                        NULL, arguments->SampleMask);
}

const struct step_type set_blend_state_step = {
    CALL_STEP("OMSetBlendState"),
    .about = "Binds a blend state, the default one without `state`, and sets the sample mask.",
    .fields =
        (const struct field[]){
            {NAMED(struct blend_arguments, state), .kind = FIELD_OBJECT, .object_kind = &blend_state_kind,
             .nullable = true},
            {NAMED(struct blend_arguments, SampleMask), .fallback = -1},
            {0},
        },
    .arguments_size = sizeof(struct blend_arguments),
    .run = set_blend_state,
};

static const struct field sampler_fields[] = {
    {NAMED(D3D11_SAMPLER_DESC, Filter), .fallback = D3D11_FILTER_MIN_MAG_MIP_LINEAR,
     .constants = CONSTANTS(D3D11_FILTER_, CONSTANT(D3D11_FILTER_, MIN_MAG_MIP_POINT),
                            CONSTANT(D3D11_FILTER_, MIN_MAG_MIP_LINEAR))},
    {NAMED(D3D11_SAMPLER_DESC, MipLODBias), .kind = FIELD_REAL},
    {NAMED(D3D11_SAMPLER_DESC, MinLOD), .kind = FIELD_REAL},
    {0},
};

static void create_sampler(struct execution *execution, const void *given)
{
    D3D11_SAMPLER_DESC desc = *(const D3D11_SAMPLER_DESC *)given;
    desc.AddressU = desc.AddressV = desc.AddressW = D3D11_TEXTURE_ADDRESS_WRAP;
    desc.ComparisonFunc = D3D11_COMPARISON_NEVER;
    desc.MaxLOD = D3D11_FLOAT32_MAX;
    ID3D11SamplerState *state = NULL;
    const HRESULT result = ID3D11Device_CreateSamplerState(execution_device(execution)->d3d11, &desc, &state);
    execution_created(execution, result, state);
}

const struct step_type create_sampler_step = {
    CALL_STEP("CreateSamplerState"),
    .about = "Creates a sampler that wraps.",
    CREATES(sampler_kind, D3D11_SAMPLER_DESC, sampler_fields),
    .run = create_sampler,
};

static void set_sampler(struct execution *execution, const void *arguments)
{
    ID3D11SamplerState *state = bound_object(arguments);
    ID3D11DeviceContext_PSSetSamplers(execution_device(execution)->context, 0, 1, &state);
}

const struct step_type set_sampler_step = {
    CALL_STEP("PSSetSamplers"),
    .about = "Binds a sampler to slot 0.",
    BINDS("state", sampler_kind),
    .run = set_sampler,
};

static void set_shader_resource(struct execution *execution, const void *arguments)
{
    ID3D11ShaderResourceView *view = bound_object(arguments);
    ID3D11DeviceContext_PSSetShaderResources(execution_device(execution)->context, 0, 1, &view);
}

const struct step_type set_shader_resource_step = {
    CALL_STEP("PSSetShaderResources"),
    .about = "Binds a shader resource view to slot 0.",
    BINDS("view", shader_view_kind),
    .run = set_shader_resource,
};
