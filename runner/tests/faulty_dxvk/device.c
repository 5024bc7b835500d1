/* Forwards to DXVK, whose d3d11.dll must be beside this one as dxvk_d3d11.dll, and patches its vtables. */
#include "layer/platform/language.h"
#include "runner/tests/faulty_dxvk/fault.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct fault *const lists[] = {multisample_faults, sampling_faults, load_faults};
static const struct fault none;
static const struct fault *fault = &none;

/* DXVK's own methods. */
static ID3D11DeviceVtbl correct_device;
static ID3D11DeviceContextVtbl correct_context;
static ID3DUserDefinedAnnotationVtbl correct_annotation;

static _Noreturn void stop(const char *problem)
{
    fprintf(stderr, "faulty DXVK: %s\n", problem);
    abort();
}

static void *copy_of(const void *bytes, size_t size)
{
    void *copy = malloc(size);
    if (!copy)
        stop("out of memory");
    return memcpy(copy, bytes, size);
}

/* By its own name or by its case's. */
static const struct fault *find_fault(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const struct fault *candidate = lists[i]; candidate->name; candidate++)
            if (strcmp(candidate->name, name) == 0 || strcmp(candidate->caught_by, name) == 0)
                return candidate;
    return &none;
}

/* The runner labels each case with its name, and each step with "step N". */
static INT WINAPI begin_event(ID3DUserDefinedAnnotation *annotation, LPCWSTR label)
{
    char name[256] = "";
    WideCharToMultiByte(CP_UTF8, 0, label, -1, name, sizeof(name) - 1, NULL, NULL);
    if (strncmp(name, "step ", strlen("step ")) != 0)
        fault = find_fault(name);
    return correct_annotation.BeginEvent(annotation, label);
}

/* Points `desc` at `copy`, which the fault has changed. */
#define CHANGE(desc, copy, hook)                                                                             \
    if ((desc) && fault->hook) {                                                                             \
        (copy) = *(desc);                                                                                    \
        fault->hook(&(copy));                                                                                \
        (desc) = &(copy);                                                                                    \
    }

static HRESULT WINAPI create_sampler(ID3D11Device *device, const D3D11_SAMPLER_DESC *desc,
                                     ID3D11SamplerState **out)
{
    D3D11_SAMPLER_DESC copy;
    CHANGE(desc, copy, sampler)
    return correct_device.CreateSamplerState(device, desc, out);
}

static HRESULT WINAPI create_view(ID3D11Device *device, ID3D11Resource *resource,
                                  const D3D11_SHADER_RESOURCE_VIEW_DESC *desc, ID3D11ShaderResourceView **out)
{
    D3D11_SHADER_RESOURCE_VIEW_DESC copy;
    CHANGE(desc, copy, view)
    return correct_device.CreateShaderResourceView(device, resource, desc, out);
}

static HRESULT WINAPI create_texture(ID3D11Device *device, const D3D11_TEXTURE2D_DESC *desc,
                                     const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture2D **out)
{
    D3D11_TEXTURE2D_DESC copy;
    CHANGE(desc, copy, texture)
    return correct_device.CreateTexture2D(device, desc, data, out);
}

static HRESULT WINAPI create_rasterizer_state(ID3D11Device *device, const D3D11_RASTERIZER_DESC *desc,
                                              ID3D11RasterizerState **out)
{
    D3D11_RASTERIZER_DESC copy;
    CHANGE(desc, copy, rasterizer)
    return correct_device.CreateRasterizerState(device, desc, out);
}

static HRESULT WINAPI create_blend_state(ID3D11Device *device, const D3D11_BLEND_DESC *desc,
                                         ID3D11BlendState **out)
{
    D3D11_BLEND_DESC copy;
    CHANGE(desc, copy, blend)
    return correct_device.CreateBlendState(device, desc, out);
}

/* The suite's shaders have their code in a SHDR chunk, after a version and a length. DXVK ignores the
 * checksum. */
static void change_instructions(uint32_t *container)
{
    const uint32_t chunk_count = container[7], *chunk_offsets = container + 8;
    for (uint32_t i = 0; i < chunk_count; i++) {
        uint32_t *chunk = container + chunk_offsets[i] / sizeof(uint32_t);
        if (memcmp(chunk, "SHDR", 4) != 0)
            continue;
        for (uint32_t *tokens = chunk + 4; tokens < chunk + 2 + chunk[3];) {
            const unsigned opcode = tokens[0] & 0x7ff, custom_data = 53;
            const unsigned length = opcode == custom_data ? tokens[1] : tokens[0] >> 24 & 0x7f;
            fault->instruction(&(struct instruction){tokens, length, opcode});
            tokens += length;
        }
    }
}

static HRESULT WINAPI create_pixel_shader(ID3D11Device *device, const void *code, SIZE_T size,
                                          ID3D11ClassLinkage *linkage, ID3D11PixelShader **out)
{
    uint32_t *copy = fault->instruction ? copy_of(code, size) : NULL;
    if (copy)
        change_instructions(copy);
    const HRESULT result = correct_device.CreatePixelShader(device, copy ? copy : code, size, linkage, out);
    free(copy);
    return result;
}

static void WINAPI update(ID3D11DeviceContext *context, ID3D11Resource *resource, UINT subresource,
                          const D3D11_BOX *box, const void *bytes, UINT row_pitch, UINT depth_pitch)
{
    D3D11_RESOURCE_DIMENSION dimension = D3D11_RESOURCE_DIMENSION_UNKNOWN;
    uint8_t *copy = NULL;
    if (fault->upload && !box && depth_pitch)
        ID3D11Resource_GetType(resource, &dimension);
    if (dimension == D3D11_RESOURCE_DIMENSION_TEXTURE2D) {
        D3D11_TEXTURE2D_DESC desc;
        ID3D11Texture2D_GetDesc((ID3D11Texture2D *)resource, &desc);
        copy = copy_of(bytes, depth_pitch);
        fault->upload(&(struct upload){desc.Format, copy, depth_pitch});
    }
    correct_context.UpdateSubresource(context, resource, subresource, box, copy ? copy : bytes, row_pitch,
                                      depth_pitch);
    free(copy);
}

static void WINAPI generate_mips(ID3D11DeviceContext *context, ID3D11ShaderResourceView *view)
{
    if (!fault->skips_mips || !fault->skips_mips(context, view))
        correct_context.GenerateMips(context, view);
}

/* A C++ vtable has more than its COM methods, so it is patched where it is. This saves it in `correct` first.
 */
static void *unprotect(const void *vtable, void *correct, size_t size)
{
    DWORD before;
    memcpy(correct, vtable, size);
    if (!VirtualProtect((void *)vtable, size, PAGE_EXECUTE_READWRITE, &before))
        stop("cannot patch a vtable");
    return (void *)vtable;
}

static void plant(ID3D11Device *device)
{
    ID3D11DeviceVtbl *methods = unprotect(device->lpVtbl, &correct_device, sizeof correct_device);
    methods->CreateSamplerState = create_sampler;
    methods->CreateShaderResourceView = create_view;
    methods->CreateTexture2D = create_texture;
    methods->CreateRasterizerState = create_rasterizer_state;
    methods->CreateBlendState = create_blend_state;
    methods->CreatePixelShader = create_pixel_shader;

    ID3D11DeviceContext *context = NULL;
    ID3D11Device_GetImmediateContext(device, &context);
    ID3D11DeviceContextVtbl *context_methods =
        unprotect(context->lpVtbl, &correct_context, sizeof correct_context);
    context_methods->UpdateSubresource = update;
    context_methods->GenerateMips = generate_mips;

    const char *name = getenv(FAULT_VARIABLE);
    if (name && strcmp(name, EACH_FAULT) == 0) {
        const ID3DUserDefinedAnnotation *annotation = dc_query(context, &IID_ID3DUserDefinedAnnotation);
        ID3DUserDefinedAnnotationVtbl *annotation_methods =
            unprotect(annotation->lpVtbl, &correct_annotation, sizeof correct_annotation);
        annotation_methods->BeginEvent = begin_event;
    } else if (name) {
        fault = find_fault(name);
        if (fault == &none)
            stop(FAULT_VARIABLE " names no fault");
    }
    dc_release(context);
}

static PFN_D3D11_CREATE_DEVICE find_dxvk(void)
{
    static const WCHAR name[] = L"dxvk_d3d11.dll";
    WCHAR path[MAX_PATH + COUNT_OF(name)];
    GetModuleFileNameW(GetModuleHandleW(L"d3d11.dll"), path, MAX_PATH);
    memcpy(wcsrchr(path, L'\\') + 1, name, sizeof name);
    const HMODULE dxvk = LoadLibraryW(path);
    if (!dxvk)
        stop("cannot load dxvk_d3d11.dll");
    return (PFN_D3D11_CREATE_DEVICE)(void (*)(void))GetProcAddress(dxvk, "D3D11CreateDevice");
}

__declspec(dllexport) HRESULT WINAPI
    D3D11CreateDevice(IDXGIAdapter *adapter, D3D_DRIVER_TYPE type, HMODULE software, UINT flags,
                      const D3D_FEATURE_LEVEL *feature_levels, UINT feature_level_count, UINT sdk_version,
                      ID3D11Device **device, D3D_FEATURE_LEVEL *chosen, ID3D11DeviceContext **context)
{
    const HRESULT result = find_dxvk()(adapter, type, software, flags, feature_levels, feature_level_count,
                                       sdk_version, device, chosen, context);
    if (result == S_OK && device && !correct_device.Release)
        plant(*device);
    return result;
}
