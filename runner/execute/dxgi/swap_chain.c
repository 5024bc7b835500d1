/* Creates, presents and resizes swap chains. */
#include "runner/base/files.h"
#include "runner/execute/built_in.h"
#include "runner/execute/dxgi/swap_chain_record.h"
#include "runner/execute/resources/texture.h"
#include "runner/execute/steps.h"

#include <limits.h>
#include <math.h>

/* The factory of the case's device, with a reference. NULL if the case has ended. */
static IDXGIFactory2 *find_factory(struct execution *execution)
{
    /* A correct driver may fail to present on a locked or headless desktop, so none is judged by this. */
    if (!require_built_in_device(execution, "because presenting on a real driver depends on the desktop"))
        return NULL;
    IDXGIDevice *device = NULL;
    IDXGIAdapter *adapter = NULL;
    IDXGIFactory2 *factory = NULL;
    HRESULT result =
        ID3D11Device_QueryInterface(execution_device(execution)->d3d11, &IID_IDXGIDevice, (void **)&device);
    if (SUCCEEDED(result))
        result = IDXGIDevice_GetAdapter(device, &adapter);
    if (SUCCEEDED(result))
        result = IDXGIAdapter_GetParent(adapter, &IID_IDXGIFactory2, (void **)&factory);
    dc_release(adapter);
    dc_release(device);
    return execution_relies_on(execution, "finding the DXGI factory", result) ? factory : NULL;
}

static double buffers_mebibytes(UINT count, struct dc_resource_facts buffer)
{
    return fmax(count, 1) * buffer.width * buffer.height * fmax(buffer.samples.Count, 1) *
           max_texel_bits(buffer.format) / CHAR_BIT / MEBIBYTE;
}

struct creation_arguments {
    const void *pDesc;
    bool window, output;
};

#define DESC_FIELD(type, table)                                                                              \
    NAMED(struct creation_arguments, pDesc), .alias = "desc", .kind = FIELD_POINTER, .nullable = true,       \
                                             .default_value = true, .element = &(const struct field)         \
    {                                                                                                        \
        ELEMENT(type), .kind = FIELD_STRUCT, .struct_name = #type, .fields = (table)                         \
    }
#define TRUE_BY_DEFAULT(member)                                                                              \
    NAMED(struct creation_arguments, member), .kind = FIELD_BOOL, .default_value = true
#define CREATION_STEP(method)                                                                                \
    CALL_STEP(method), .arguments_size = sizeof(struct creation_arguments), .makes = &swap_chain_kind,       \
                       .returns_hresult = true

/* The built-in device takes any handle for a window. */
static HWND window_for(const struct creation_arguments *arguments)
{
    return arguments->window ? (HWND)1 : (HWND)0;
}

static IUnknown *device_of(const struct execution *execution)
{
    return (IUnknown *)execution_device(execution)->d3d11;
}

static double desc_mebibytes(const struct step *step)
{
    const DXGI_SWAP_CHAIN_DESC *desc = ((const struct creation_arguments *)step->arguments)->pDesc;
    return desc ? buffers_mebibytes(desc->BufferCount, back_buffer_of_desc(desc)) : 0;
}

static double desc1_mebibytes(const struct step *step)
{
    const DXGI_SWAP_CHAIN_DESC1 *desc = ((const struct creation_arguments *)step->arguments)->pDesc;
    return desc ? buffers_mebibytes(desc->BufferCount, back_buffer_of_desc1(desc)) : 0;
}

static void finish_creation(struct execution *execution, HRESULT result, void *swap_chain,
                            struct dc_resource_facts buffer)
{
    execution_returned(execution, result);
    if (SUCCEEDED(result) && swap_chain)
        record_swap_chain(execution_made(execution, swap_chain), &buffer);
}

static void create(struct execution *execution, const void *untyped)
{
    const struct creation_arguments *arguments = untyped;
    IDXGIFactory2 *factory = find_factory(execution);
    if (!factory)
        return;
    DXGI_SWAP_CHAIN_DESC desc = {0};
    if (arguments->pDesc)
        desc = *(const DXGI_SWAP_CHAIN_DESC *)arguments->pDesc;
    desc.OutputWindow = window_for(arguments);
    IDXGISwapChain *swap_chain = NULL;
    const HRESULT result =
        IDXGIFactory2_CreateSwapChain(factory, device_of(execution), arguments->pDesc ? &desc : NULL,
                                      arguments->output ? &swap_chain : NULL);
    finish_creation(execution, result, swap_chain, back_buffer_of_desc(arguments->pDesc));
    dc_release(factory);
}

static const struct step_type create_step = {
    CREATION_STEP("CreateSwapChain"),
    .about = "Needs the built-in device. `\"window\": false` passes a NULL OutputWindow.",
    .fields = (const struct field[]){{DESC_FIELD(DXGI_SWAP_CHAIN_DESC, d3d11_dxgi_swap_chain_desc_fields)},
                                     {TRUE_BY_DEFAULT(window)},
                                     {TRUE_BY_DEFAULT(output)},
                                     {0}},
    .mebibytes = desc_mebibytes,
    .run = create,
};

static void create_for_hwnd(struct execution *execution, const void *untyped)
{
    const struct creation_arguments *arguments = untyped;
    IDXGIFactory2 *factory = find_factory(execution);
    if (!factory)
        return;
    IDXGISwapChain1 *swap_chain = NULL;
    const HRESULT result = IDXGIFactory2_CreateSwapChainForHwnd(factory, device_of(execution),
                                                                window_for(arguments), arguments->pDesc, NULL,
                                                                NULL, arguments->output ? &swap_chain : NULL);
    finish_creation(execution, result, swap_chain, back_buffer_of_desc1(arguments->pDesc));
    dc_release(factory);
}

static const struct step_type create_for_hwnd_step = {
    CREATION_STEP("CreateSwapChainForHwnd"),
    .about = "Needs the built-in device. `\"window\": false` passes a NULL hWnd.",
    .fields = (const struct field[]){{DESC_FIELD(DXGI_SWAP_CHAIN_DESC1, d3d11_dxgi_swap_chain_desc1_fields)},
                                     {TRUE_BY_DEFAULT(window)},
                                     {TRUE_BY_DEFAULT(output)},
                                     {0}},
    .mebibytes = desc1_mebibytes,
    .run = create_for_hwnd,
};

static void create_for_composition(struct execution *execution, const void *untyped)
{
    const struct creation_arguments *arguments = untyped;
    IDXGIFactory2 *factory = find_factory(execution);
    if (!factory)
        return;
    IDXGISwapChain1 *swap_chain = NULL;
    const HRESULT result = IDXGIFactory2_CreateSwapChainForComposition(
        factory, device_of(execution), arguments->pDesc, NULL, arguments->output ? &swap_chain : NULL);
    finish_creation(execution, result, swap_chain, back_buffer_of_desc1(arguments->pDesc));
    dc_release(factory);
}

static const struct step_type create_for_composition_step = {
    CREATION_STEP("CreateSwapChainForComposition"),
    .about = "Needs the built-in device.",
    .fields = (const struct field[]){{DESC_FIELD(DXGI_SWAP_CHAIN_DESC1, d3d11_dxgi_swap_chain_desc1_fields)},
                                     {TRUE_BY_DEFAULT(output)},
                                     {0}},
    .mebibytes = desc1_mebibytes,
    .run = create_for_composition,
};

/* Of every method of a swap chain. */
struct arguments {
    struct object *swap_chain;
    UINT Buffer, SyncInterval, Flags, BufferCount, Width, Height, SwapChainFlags;
    DXGI_FORMAT NewFormat;
};

#define SWAP_CHAIN_FIELD                                                                                     \
    NAMED(struct arguments, swap_chain), .kind = FIELD_OBJECT, .object_kind = &swap_chain_kind,              \
                                         .required = true
#define METHOD_STEP(method)                                                                                  \
    CALL_STEP(method), .arguments_size = sizeof(struct arguments), .returns_hresult = true

static IDXGISwapChain *swap_chain_of(const struct arguments *arguments)
{
    return arguments->swap_chain->com;
}

static void get_buffer(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    void *buffer = NULL;
    const HRESULT result =
        IDXGISwapChain_GetBuffer(swap_chain_of(arguments), arguments->Buffer, &IID_ID3D11Texture2D, &buffer);
    execution_returned(execution, result);
    if (SUCCEEDED(result))
        record_back_buffer(execution_made(execution, buffer), arguments->swap_chain);
}

static const struct step_type get_buffer_step = {
    METHOD_STEP("GetBuffer"),
    .about = "Gets a buffer of a swap chain, as an ID3D11Texture2D.",
    .fields = (const struct field[]){{SWAP_CHAIN_FIELD}, {NAMED(struct arguments, Buffer)}, {0}},
    .makes = &texture_kind,
    .run = get_buffer,
};

static void present(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    execution_returned(execution, IDXGISwapChain_Present(swap_chain_of(arguments), arguments->SyncInterval,
                                                         arguments->Flags));
}

static const struct step_type present_step = {
    METHOD_STEP("Present"),
    .about = "Ends a frame. The sequential swap effects then rotate the buffers.",
    .fields =
        (const struct field[]){
            {SWAP_CHAIN_FIELD},
            {NAMED(struct arguments, SyncInterval)},
            {NAMED(struct arguments, Flags), .kind = FIELD_FLAGS, .constants = &dc_dxgi_present_constants},
            {0},
        },
    .run = present,
};

static const struct field resize_fields[] = {
    {SWAP_CHAIN_FIELD},
    {NAMED(struct arguments, BufferCount)},
    {NAMED(struct arguments, Width)},
    {NAMED(struct arguments, Height)},
    {NAMED(struct arguments, NewFormat), .kind = FIELD_FORMAT},
    {NAMED(struct arguments, SwapChainFlags), .kind = FIELD_FLAGS,
     .constants = &dc_dxgi_swap_chain_flag_constants},
    {0},
};

/* Loading does not know the present count and format, so 0 stands for the largest of each. */
static double resize_mebibytes(const struct step *step)
{
    const struct arguments *arguments = step->arguments;
    return buffers_mebibytes(arguments->BufferCount ? arguments->BufferCount : DXGI_MAX_SWAP_CHAIN_BUFFERS,
                             (struct dc_resource_facts){.width = arguments->Width,
                                                        .height = arguments->Height,
                                                        .format = arguments->NewFormat});
}

static void resize(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    const HRESULT result =
        IDXGISwapChain_ResizeBuffers(swap_chain_of(arguments), arguments->BufferCount, arguments->Width,
                                     arguments->Height, arguments->NewFormat, arguments->SwapChainFlags);
    execution_returned(execution, result);
    if (SUCCEEDED(result))
        record_resize(arguments->swap_chain, arguments->Width, arguments->Height, arguments->NewFormat);
}

static const struct step_type resize_step = {
    METHOD_STEP("ResizeBuffers"),
    .about = "Replaces a swap chain's buffers. Use `Release` on the old ones and their views first.",
    .fields = resize_fields,
    .mebibytes = resize_mebibytes,
    .run = resize,
};

static void resize1(struct execution *execution, const void *untyped)
{
    const struct arguments *arguments = untyped;
    IDXGISwapChain3 *swap_chain = dc_query(swap_chain_of(arguments), &IID_IDXGISwapChain3);
    execution_returned(execution, IDXGISwapChain3_ResizeBuffers1(
                                      swap_chain, arguments->BufferCount, arguments->Width, arguments->Height,
                                      arguments->NewFormat, arguments->SwapChainFlags, NULL, NULL));
}

static const struct step_type resize1_step = {
    METHOD_STEP("ResizeBuffers1"),
    .about = "As ResizeBuffers, with no node masks and no queues.",
    .fields = resize_fields,
    .run = resize1,
};

const struct step_type *const swap_chain_steps[] = {&create_step,
                                                    &create_for_hwnd_step,
                                                    &create_for_composition_step,
                                                    &get_buffer_step,
                                                    &present_step,
                                                    &resize_step,
                                                    &resize1_step,
                                                    NULL};
