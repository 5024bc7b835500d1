/*
 * Faults that show only when certain calls follow one another with no flush or readback between them, as in a
 * driver that delays or reorders work. `explore` must find them. Each runs after the correct device has done
 * the latest call, and mostly repeats an earlier one, as if that had been delayed.
 */
#include "layer/platform/language.h"
#include "runner/tests/faulty/calls.h"

#include <stdlib.h>
#include <unistd.h>

enum call_kind {
    CALL_NONE,
    CALL_CLEAR,
    CALL_CLEAR_DEPTH,
    CALL_COPY,
    CALL_DRAW,
    CALL_GENERATE_MIPS,
    CALL_RESOLVE,
    CALL_UNMAP,
    CALL_UPDATE,
};

struct past_call {
    enum call_kind kind;
    ID3D11DeviceContext4 *context;
    void *written, *read; /* Resources. */
    void *view, *depth;
    UINT numbers[5];
    FLOAT color[4];
    bool has_box;
    D3D11_BOX box;
};

/* Whether `calls[age]` is of that kind. The latest call has age 0. */
#define WAS(age, name) (calls[age].kind == CALL_##name)

static void repeat(const struct past_call *call)
{
    const UINT *n = call->numbers;
    if (call->kind == CALL_CLEAR)
        correct_context->ClearRenderTargetView(call->context, call->view, call->color);
    else if (call->kind == CALL_COPY)
        correct_context->CopySubresourceRegion(call->context, call->written, n[0], n[1], n[2], n[3],
                                               call->read, n[4], call->has_box ? &call->box : NULL);
    else
        correct_context->ResolveSubresource(call->context, call->written, n[0], call->read, n[1],
                                            (DXGI_FORMAT)n[2]);
}

static void delays_a_clear_past_an_update(const struct past_call *calls)
{
    if (WAS(1, CLEAR) && WAS(0, UPDATE) && calls[1].written == calls[0].written)
        repeat(&calls[1]);
}

static void lets_an_update_overtake_a_copy(const struct past_call *calls)
{
    if (WAS(1, COPY) && WAS(0, UPDATE) && calls[1].read == calls[0].written &&
        calls[1].written != calls[0].written)
        repeat(&calls[1]);
}

static void discards_into_memory_that_is_being_read(const struct past_call *calls)
{
    if (WAS(1, COPY) && WAS(0, UNMAP) && calls[1].read == calls[0].written &&
        builtin_resource_from(calls[0].written)->desc.Usage == D3D11_USAGE_DYNAMIC)
        repeat(&calls[1]);
}

static void resolves_when_the_render_pass_ends(const struct past_call *calls)
{
    if (WAS(2, DRAW) && WAS(1, RESOLVE) && WAS(0, DRAW) && calls[2].written == calls[1].read &&
        calls[0].written == calls[1].read)
        repeat(&calls[1]);
}

static void drops_drawn_depth_before_a_stencil_clear(const struct past_call *calls)
{
    if (WAS(1, DRAW) && WAS(0, CLEAR_DEPTH) && calls[1].depth == calls[0].written &&
        calls[0].numbers[0] == D3D11_CLEAR_STENCIL)
        correct_context->ClearDepthStencilView(calls[0].context, calls[0].view, D3D11_CLEAR_DEPTH, 0, 0);
}

static bool generates_mips_after_a_clear(const struct past_call *calls)
{
    return WAS(1, CLEAR) && WAS(0, GENERATE_MIPS) && calls[1].written == calls[0].written;
}

static void crashes_in_mips_after_a_clear(const struct past_call *calls)
{
    if (generates_mips_after_a_clear(calls))
        abort();
}

static void hangs_in_mips_after_a_clear(const struct past_call *calls)
{
    if (generates_mips_after_a_clear(calls))
        pause();
}

const struct fault order_faults[] = {
    FAULT(after_call, delays_a_clear_past_an_update, NULL),
    FAULT(after_call, lets_an_update_overtake_a_copy, NULL),
    FAULT(after_call, discards_into_memory_that_is_being_read, NULL),
    FAULT(after_call, resolves_when_the_render_pass_ends, NULL),
    FAULT(after_call, drops_drawn_depth_before_a_stencil_clear, NULL),
    FAULT(after_call, crashes_in_mips_after_a_clear, NULL),
    FAULT(after_call, hangs_in_mips_after_a_clear, NULL),
    {0},
};

static void (*after_call)(const struct past_call *calls);
static void (*correct_draw)(struct builtin_painter *, enum builtin_paint_program,
                            const struct builtin_paint_vertex *, UINT);
static struct past_call history[3];

static void note(struct past_call call)
{
    memmove(history + 1, history, sizeof history - sizeof *history);
    history[0] = call;
    after_call(history);
}

static void *resource_of(void *view)
{
    return view ? builtin_view_from(view)->resource : NULL;
}

static void clear(ID3D11DeviceContext4 *context, ID3D11RenderTargetView *view, const FLOAT color[4])
{
    const struct past_call call = {CALL_CLEAR, context, resource_of(view), .view = view,
                                   .color = {color[0], color[1], color[2], color[3]}};
    repeat(&call);
    note(call);
}

static void clear_depth(ID3D11DeviceContext4 *context, ID3D11DepthStencilView *view, UINT flags, FLOAT depth,
                        UINT8 stencil)
{
    correct_context->ClearDepthStencilView(context, view, flags, depth, stencil);
    note((struct past_call){CALL_CLEAR_DEPTH, context, resource_of(view), .view = view, .numbers = {flags}});
}

static void copy(ID3D11DeviceContext4 *context, ID3D11Resource *to, UINT to_index, UINT x, UINT y, UINT z,
                 ID3D11Resource *from, UINT from_index, const D3D11_BOX *box)
{
    const struct past_call call = {CALL_COPY,
                                   context,
                                   to,
                                   from,
                                   .numbers = {to_index, x, y, z, from_index},
                                   .has_box = box != NULL,
                                   .box = box ? *box : (D3D11_BOX){0}};
    repeat(&call);
    note(call);
}

static void draw(struct builtin_painter *painter, enum builtin_paint_program program,
                 const struct builtin_paint_vertex *vertices, UINT count)
{
    const struct builtin_bindings *bound = &builtin_context_of_painter(painter)->bound;
    correct_draw(painter, program, vertices, count);
    note((struct past_call){CALL_DRAW, .written = resource_of(bound->targets[0]),
                            .depth = resource_of(bound->depth_target)});
}

static void generate_mips(ID3D11DeviceContext4 *context, ID3D11ShaderResourceView *view)
{
    correct_context->GenerateMips(context, view);
    note((struct past_call){CALL_GENERATE_MIPS, .written = resource_of(view)});
}

static void resolve(ID3D11DeviceContext4 *context, ID3D11Resource *to, UINT to_index, ID3D11Resource *from,
                    UINT from_index, DXGI_FORMAT format)
{
    const struct past_call call = {CALL_RESOLVE, context, to, from,
                                   .numbers = {to_index, from_index, format}};
    repeat(&call);
    note(call);
}

static void unmap(ID3D11DeviceContext4 *context, ID3D11Resource *resource, UINT index)
{
    correct_context->Unmap(context, resource, index);
    note((struct past_call){CALL_UNMAP, .written = resource});
}

static void update(ID3D11DeviceContext4 *context, ID3D11Resource *resource, UINT index, const D3D11_BOX *box,
                   const void *data, UINT row_pitch, UINT depth_pitch)
{
    correct_context->UpdateSubresource(context, resource, index, box, data, row_pitch, depth_pitch);
    note((struct past_call){CALL_UPDATE, .written = resource});
}

/* Each case ends with a flush, so the history never outlasts its objects. */
static void flush(ID3D11DeviceContext4 *context)
{
    (void)context;
    memset(history, 0, sizeof history);
}

void plant_after_calls(const struct fault *fault, ID3D11DeviceContext4Vtbl *context,
                       struct builtin_painter_vtable *painter)
{
    after_call = fault->after_call;
    correct_draw = painter->Draw;
    painter->Draw = draw;
    context->ClearRenderTargetView = clear;
    context->ClearDepthStencilView = clear_depth;
    context->CopySubresourceRegion = copy;
    context->GenerateMips = generate_mips;
    context->ResolveSubresource = resolve;
    context->Unmap = unmap;
    context->UpdateSubresource = update;
    context->Flush = flush;
}
