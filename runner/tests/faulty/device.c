/* Gives the correct device's objects copies of their vtables, with the chosen fault in one slot. */
#include "layer/platform/language.h"
#include "runner/device/llvmpipe.h"
#include "runner/tests/faulty/byte_calls.h"

#include <dlfcn.h>

#include <stdio.h>
#include <stdlib.h>

const ID3D11Device5Vtbl *correct_device;
const ID3D11DeviceContext4Vtbl *correct_context;
static const struct builtin_painter_vtable *correct_painter;
static const struct fault *fault;

static _Noreturn void stop(const char *problem)
{
    fprintf(stderr, "faulty device: %s\n", problem);
    abort();
}

static void find_correct_export(const char *name, void *function)
{
    void *library = dlopen(CORRECT_DEVICE, RTLD_NOW);
    void *symbol = library ? dlsym(library, name) : NULL;
    if (!symbol)
        stop(dlerror());
    memcpy(function, &symbol, sizeof symbol);
}

static const struct fault *find_fault(const char *name)
{
    static const struct fault none;
    const struct fault *const lists[] = {mip_faults, multisample_faults, copy_faults,  update_faults,
                                         map_faults, clear_faults,       order_faults, transfer_faults};
    if (!name)
        return &none;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const struct fault *candidate = lists[i]; candidate->name; candidate++)
            if (strcmp(candidate->name, name) == 0)
                return candidate;
    stop(FAULT_VARIABLE " names no fault");
}

void generate_correctly(const struct mips_call *call)
{
    struct builtin_context context = {.bound = call->bound};
    struct builtin_view view = call->view;
    view.format = &call->format;
    correct_context->GenerateMips((void *)&context, (void *)&view);
}

static void generate_mips(ID3D11DeviceContext4 *context, ID3D11ShaderResourceView *shader_view)
{
    const struct builtin_view *view = (void *)shader_view;
    struct mips_call call = {.context = context,
                             .bound = builtin_context_from(context)->bound,
                             .view = *view,
                             .format = *view->format};
    fault->generate_mips(&call);
    generate_correctly(&call);
}

static void resolve(ID3D11DeviceContext4 *context, ID3D11Resource *target, UINT target_subresource,
                    ID3D11Resource *source, UINT source_subresource, DXGI_FORMAT format)
{
    struct resolve_call call = {.context = context,
                                .bound = builtin_context_from(context)->bound,
                                .target = builtin_resource_from(target),
                                .source = builtin_resource_from(source),
                                .target_subresource = target_subresource,
                                .source_subresource = source_subresource,
                                .format = format};
    fault->resolve(&call);
    if (!call.done)
        correct_context->ResolveSubresource((void *)&(struct builtin_context){.bound = call.bound}, target,
                                            call.target_subresource, source, call.source_subresource,
                                            call.format);
}

static struct builtin_paint_vertex *copy_vertices(const struct builtin_paint_vertex *vertices, UINT count)
{
    struct builtin_paint_vertex *copy = malloc(count * sizeof *copy);
    if (!copy)
        stop("out of memory");
    return memcpy(copy, vertices, count * sizeof *copy);
}

/* Draws one sample at a time. To move a sample, it moves the geometry the opposite way. */
static void draw_each_sample(struct builtin_painter *painter, enum builtin_paint_program program,
                             const struct builtin_paint_vertex *vertices, UINT count)
{
    struct builtin_bindings *bound = &builtin_context_of_painter(painter)->bound;
    const DXGI_SAMPLE_DESC pattern = ((struct builtin_view *)bound->targets[0])->resource->desc.SampleDesc;
    const UINT sample_mask = bound->sample_mask;
    for (UINT index = 0; index < pattern.Count; index++) {
        const struct builtin_sample correct = builtin_pattern_sample(pattern, index);
        struct draw_call call = {
            .pattern = pattern, .index = index, .sample_mask = sample_mask, .position = correct};
        fault->draw(&call);
        struct builtin_paint_vertex *moved = copy_vertices(vertices, count);
        for (UINT i = 0; i < count; i++) {
            moved[i].position[0] -= 2 * (call.position.x - correct.x) / bound->viewports[0].Width;
            moved[i].position[1] += 2 * (call.position.y - correct.y) / bound->viewports[0].Height;
        }
        bound->sample_mask = call.sample_mask & 1U << index;
        correct_painter->Draw(painter, program, moved, count);
        free(moved);
    }
    bound->sample_mask = sample_mask;
}

static void draw_reported_positions(struct builtin_painter *painter, enum builtin_paint_program program,
                                    const struct builtin_paint_vertex *vertices, UINT count)
{
    const struct builtin_view *source =
        builtin_context_of_painter(painter)->bound.stages[DC_STAGE_PIXEL].resources[0];
    if (program != BUILTIN_PAINT_SAMPLE_POSITION || !source) {
        correct_painter->Draw(painter, program, vertices, count);
        return;
    }
    const DXGI_SAMPLE_DESC pattern = source->resource->desc.SampleDesc;
    struct builtin_paint_vertex *colored = copy_vertices(vertices, count);
    for (UINT i = 0; i < count; i++) {
        const struct builtin_sample sample = builtin_pattern_sample(pattern, (UINT)vertices[i].value[0]);
        memcpy(colored[i].value, (float[]){sample.x, sample.y, 0, 1}, sizeof colored[i].value);
        fault->report_position(pattern.Count, sample.layer, colored[i].value);
    }
    correct_painter->Draw(painter, BUILTIN_PAINT_COLOR, colored, count);
    free(colored);
}

static HRESULT check_samples(ID3D11Device5 *device, DXGI_FORMAT format, UINT count, UINT *levels)
{
    const HRESULT result = correct_device->CheckMultisampleQualityLevels(device, format, count, levels);
    if (result == E_INVALIDARG)
        return result;
    struct quality_answer answer = {
        .format = dc_format(format), .count = count, .quality_levels = *levels, .result = result};
    fault->report_quality(&answer);
    *levels = answer.quality_levels;
    return answer.result;
}

static HRESULT check_format(ID3D11Device5 *device, DXGI_FORMAT format, UINT *support)
{
    const HRESULT result = correct_device->CheckFormatSupport(device, format, support);
    if (SUCCEEDED(result))
        *support &= ~fault->hidden_support(format);
    return result;
}

static HRESULT create_texture(ID3D11Device5 *device, const D3D11_TEXTURE2D_DESC *desc,
                              const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture2D **texture)
{
    if (!fault->refuses(desc))
        return correct_device->CreateTexture2D(device, desc, data, texture);
    if (texture)
        *texture = NULL;
    return E_INVALIDARG;
}

static void update(ID3D11DeviceContext4 *context, ID3D11Resource *resource, UINT subresource,
                   const D3D11_BOX *box, const void *bytes, UINT row_pitch, UINT depth_pitch)
{
    struct update_call call = {.row_pitch = row_pitch};
    fault->update(&call);
    correct_context->UpdateSubresource(context, resource, subresource, box, bytes, call.row_pitch,
                                       depth_pitch);
}

static HRESULT map(ID3D11DeviceContext4 *context, ID3D11Resource *resource, UINT subresource, D3D11_MAP type,
                   UINT flags, D3D11_MAPPED_SUBRESOURCE *mapped)
{
    const HRESULT result = correct_context->Map(context, resource, subresource, type, flags, mapped);
    if (SUCCEEDED(result))
        fault->map(mapped);
    return result;
}

static void plant(ID3D11Device5 *device, ID3D11DeviceContext4 *context)
{
    static ID3D11Device5Vtbl device_vtable;
    static ID3D11DeviceContext4Vtbl context_vtable;
    static struct builtin_painter_vtable painter_vtable;
    struct builtin_painter *painter = &builtin_context_from(context)->painter;
    if (!fault) {
        fault = find_fault(getenv(FAULT_VARIABLE));
        correct_device = device->lpVtbl;
        correct_context = context->lpVtbl;
        correct_painter = painter->lpVtbl;
        device_vtable = *correct_device;
        context_vtable = *correct_context;
        painter_vtable = *correct_painter;
        if (fault->generate_mips)
            context_vtable.GenerateMips = generate_mips;
        if (fault->resolve)
            context_vtable.ResolveSubresource = resolve;
        if (fault->update)
            context_vtable.UpdateSubresource = update;
        if (fault->map)
            context_vtable.Map = map;
        plant_in_transfers(fault, &device_vtable, &context_vtable);
        if (fault->clear)
            plant_in_clears(fault, &context_vtable);
        if (fault->after_call)
            plant_after_calls(fault, &context_vtable, &painter_vtable);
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
    find_correct_export("dc_llvmpipe_describe", &describe);
    return describe();
}

BUILTIN_EXPORT HRESULT WINAPI D3D11CreateDevice(IDXGIAdapter *adapter, D3D_DRIVER_TYPE type, HMODULE software,
                                                UINT flags, const D3D_FEATURE_LEVEL *feature_levels,
                                                UINT feature_level_count, UINT sdk_version,
                                                ID3D11Device **device, D3D_FEATURE_LEVEL *chosen,
                                                ID3D11DeviceContext **context)
{
    PFN_D3D11_CREATE_DEVICE create;
    find_correct_export("D3D11CreateDevice", &create);
    const HRESULT result = create(adapter, type, software, flags, feature_levels, feature_level_count,
                                  sdk_version, device, chosen, context);
    if (result == S_OK && device)
        plant((ID3D11Device5 *)*device, (ID3D11DeviceContext4 *)((struct builtin_device *)*device)->context);
    return result;
}
