/* Gives the sound device's objects copies of their vtables, with the chosen fault in one slot. */
#include "layer/platform/language.h"
#include "runner/device/llvmpipe.h"
#include "runner/tests/faulty/calls.h"

#include <dlfcn.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

const ID3D11DeviceVtbl *sound_device;
const ID3D11DeviceContextVtbl *sound_context;
static const struct builtin_painter_vtable *sound_painter;
static const struct fault *fault;

static _Noreturn void stop(const char *problem)
{
    fprintf(stderr, "faulty device: %s\n", problem);
    abort();
}

static void find_sound_export(const char *name, void *function)
{
    void *library = dlopen(SOUND_DEVICE, RTLD_NOW);
    void *symbol = library ? dlsym(library, name) : NULL;
    if (!symbol)
        stop(dlerror());
    memcpy(function, &symbol, sizeof symbol);
}

static const struct fault *find_fault(const char *name)
{
    static const struct fault none;
    const struct fault *const lists[] = {mip_faults, multisample_faults, transfer_faults};
    if (!name)
        return &none;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const struct fault *candidate = lists[i]; candidate->name; candidate++)
            if (strcmp(candidate->name, name) == 0)
                return candidate;
    stop(FAULT_VARIABLE " names no fault");
}

void generate_soundly(const struct mips_call *call)
{
    struct builtin_context context = {.bound = call->bound};
    struct builtin_view view = call->view;
    view.format = &call->format;
    sound_context->GenerateMips((void *)&context, (void *)&view);
}

static void generate_mips(ID3D11DeviceContext *context, ID3D11ShaderResourceView *shader_view)
{
    const struct builtin_view *view = (void *)shader_view;
    struct mips_call call = {context, ((struct builtin_context *)context)->bound, *view, *view->format};
    fault->generate_mips(&call);
    generate_soundly(&call);
}

static void resolve(ID3D11DeviceContext *context, ID3D11Resource *target, UINT target_subresource,
                    ID3D11Resource *source, UINT source_subresource, DXGI_FORMAT format)
{
    struct resolve_call call = {context,
                                ((struct builtin_context *)context)->bound,
                                (void *)target,
                                (void *)source,
                                target_subresource,
                                source_subresource,
                                .format = format};
    fault->resolve(&call);
    if (!call.done)
        sound_context->ResolveSubresource((void *)&(struct builtin_context){.bound = call.bound}, target,
                                          call.target_subresource, source, call.source_subresource,
                                          call.format);
}

static struct builtin_context *context_of(struct builtin_painter *painter)
{
    return (struct builtin_context *)((char *)painter - offsetof(struct builtin_context, painter));
}

static struct builtin_paint_vertex *copy_vertices(const struct builtin_paint_vertex *vertices, UINT count)
{
    struct builtin_paint_vertex *copy = malloc(count * sizeof *copy);
    if (!copy)
        stop("out of memory");
    return memcpy(copy, vertices, count * sizeof *copy);
}

/* Moving the geometry one way is moving the sample the other. */
static void draw_each_sample(struct builtin_painter *painter, enum builtin_paint_program program,
                             const struct builtin_paint_vertex *vertices, UINT count)
{
    struct builtin_bindings *bound = &context_of(painter)->bound;
    const DXGI_SAMPLE_DESC pattern = ((struct builtin_view *)bound->targets[0])->resource->desc.SampleDesc;
    const UINT sample_mask = bound->sample_mask;
    for (UINT index = 0; index < pattern.Count; index++) {
        const struct builtin_sample right = builtin_pattern_sample(pattern, index);
        struct draw_call call = {pattern, index, sample_mask, right};
        fault->draw(&call);
        struct builtin_paint_vertex *moved = copy_vertices(vertices, count);
        for (UINT i = 0; i < count; i++) {
            moved[i].position[0] -= 2 * (call.position.x - right.x) / bound->viewports[0].Width;
            moved[i].position[1] += 2 * (call.position.y - right.y) / bound->viewports[0].Height;
        }
        bound->sample_mask = call.sample_mask & 1U << index;
        sound_painter->Draw(painter, program, moved, count);
        free(moved);
    }
    bound->sample_mask = sample_mask;
}

static void draw_reported_positions(struct builtin_painter *painter, enum builtin_paint_program program,
                                    const struct builtin_paint_vertex *vertices, UINT count)
{
    const struct builtin_view *source = context_of(painter)->bound.shader_resources[0];
    if (program != BUILTIN_PAINT_SAMPLE_POSITION || !source) {
        sound_painter->Draw(painter, program, vertices, count);
        return;
    }
    const DXGI_SAMPLE_DESC pattern = source->resource->desc.SampleDesc;
    struct builtin_paint_vertex *colored = copy_vertices(vertices, count);
    for (UINT i = 0; i < count; i++) {
        const struct builtin_sample sample = builtin_pattern_sample(pattern, (UINT)vertices[i].value[0]);
        memcpy(colored[i].value, (float[]){sample.x, sample.y, 0, 1}, sizeof colored[i].value);
        fault->report_position(pattern.Count, sample.layer, colored[i].value);
    }
    sound_painter->Draw(painter, BUILTIN_PAINT_COLOR, colored, count);
    free(colored);
}

static HRESULT check_samples(ID3D11Device *device, DXGI_FORMAT format, UINT count, UINT *levels)
{
    const HRESULT result = sound_device->CheckMultisampleQualityLevels(device, format, count, levels);
    if (result == E_INVALIDARG)
        return result;
    struct quality_answer answer = {dc_format(format), count, *levels, result};
    fault->report_quality(&answer);
    *levels = answer.levels;
    return answer.result;
}

static HRESULT check_format(ID3D11Device *device, DXGI_FORMAT format, UINT *support)
{
    const HRESULT result = sound_device->CheckFormatSupport(device, format, support);
    if (SUCCEEDED(result))
        *support &= ~fault->hidden_support(format);
    return result;
}

static HRESULT create_texture(ID3D11Device *device, const D3D11_TEXTURE2D_DESC *desc,
                              const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture2D **texture)
{
    if (!fault->refuses(desc))
        return sound_device->CreateTexture2D(device, desc, data, texture);
    if (texture)
        *texture = NULL;
    return E_INVALIDARG;
}

static void update(ID3D11DeviceContext *context, ID3D11Resource *resource, UINT subresource,
                   const D3D11_BOX *box, const void *bytes, UINT row_pitch, UINT depth_pitch)
{
    struct update_call call = {row_pitch};
    fault->update(&call);
    sound_context->UpdateSubresource(context, resource, subresource, box, bytes, call.row_pitch, depth_pitch);
}

static HRESULT map(ID3D11DeviceContext *context, ID3D11Resource *resource, UINT subresource, D3D11_MAP type,
                   UINT flags, D3D11_MAPPED_SUBRESOURCE *mapped)
{
    const HRESULT result = sound_context->Map(context, resource, subresource, type, flags, mapped);
    if (SUCCEEDED(result))
        fault->map(mapped);
    return result;
}

static void plant(ID3D11Device *device, ID3D11DeviceContext *context)
{
    static ID3D11DeviceVtbl device_vtable;
    static ID3D11DeviceContextVtbl context_vtable;
    static struct builtin_painter_vtable painter_vtable;
    struct builtin_painter *painter = &((struct builtin_context *)context)->painter;
    if (!fault) {
        fault = find_fault(getenv(FAULT_VARIABLE));
        device_vtable = *(sound_device = device->lpVtbl);
        context_vtable = *(sound_context = context->lpVtbl);
        painter_vtable = *(sound_painter = painter->lpVtbl);
        if (fault->generate_mips)
            context_vtable.GenerateMips = generate_mips;
        if (fault->resolve)
            context_vtable.ResolveSubresource = resolve;
        if (fault->update)
            context_vtable.UpdateSubresource = update;
        if (fault->map)
            context_vtable.Map = map;
        if (fault->draw)
            painter_vtable.Draw = draw_each_sample;
        if (fault->report_position)
            painter_vtable.Draw = draw_reported_positions;
        if (fault->report_quality)
            device_vtable.CheckMultisampleQualityLevels = check_samples;
        if (fault->hidden_support)
            device_vtable.CheckFormatSupport = check_format;
        if (fault->refuses)
            device_vtable.CreateTexture2D = create_texture;
    }
    device->lpVtbl = &device_vtable;
    context->lpVtbl = &context_vtable;
    painter->lpVtbl = &painter_vtable;
}

const struct dc_llvmpipe_description *dc_llvmpipe_describe(void)
{
    dc_llvmpipe_describe_function *describe;
    find_sound_export("dc_llvmpipe_describe", &describe);
    return describe();
}

BUILTIN_EXPORT HRESULT WINAPI D3D11CreateDevice(IDXGIAdapter *adapter, D3D_DRIVER_TYPE type, HMODULE software,
                                                UINT flags, const D3D_FEATURE_LEVEL *levels, UINT level_count,
                                                UINT sdk_version, ID3D11Device **device,
                                                D3D_FEATURE_LEVEL *chosen, ID3D11DeviceContext **context)
{
    PFN_D3D11_CREATE_DEVICE create;
    find_sound_export("D3D11CreateDevice", &create);
    const HRESULT result =
        create(adapter, type, software, flags, levels, level_count, sdk_version, device, chosen, context);
    if (result == S_OK && device)
        plant(*device, (ID3D11DeviceContext *)((struct builtin_device *)*device)->context);
    return result;
}
