#include "runner/device/command_list.h"

#include "layer/platform/language.h"
#include "runner/device/generated/d3d11_slots.h"
#include "runner/device/saved_bindings.h"
#include "runner/device/view.h"

#include <stdlib.h>

static UINT get_context_flags(ID3D11CommandList *iface)
{
    (void)iface;
    return 0;
}

static void finish(void *object)
{
    struct builtin_command_list *self = object;
    for (size_t i = 0; i < self->count; i++) {
        struct builtin_command *command = &self->commands[i];
        for (size_t j = 0; j < COUNT_OF(command->objects); j++)
            builtin_object_drop(command->objects[j]);
        if (command->bound)
            builtin_assign_bindings(command->bound, NULL);
        free(command->bound);
        free(command->data);
    }
    free(self->commands);
}

struct builtin_command_list *builtin_command_list_create(struct builtin_device *device)
{
    static const ID3D11CommandListVtbl vtable = {DEFAULT_SLOTS_ID3D11CommandList,
                                                 .GetContextFlags = get_context_flags};
    static const struct builtin_class class = {
        .vtable = &vtable,
        .size = sizeof(struct builtin_command_list),
        .iids = {&IID_ID3D11DeviceChild, &IID_ID3D11CommandList},
        .finish = finish,
    };
    return builtin_object_create(&class, device);
}

void builtin_command_list_add(struct builtin_command_list *list, struct builtin_command command,
                              const struct builtin_bindings *bound)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 4;
        struct builtin_command *larger = builtin_allocate(list->capacity, sizeof *larger);
        if (list->count)
            memcpy(larger, list->commands, list->count * sizeof *larger);
        free(list->commands);
        list->commands = larger;
    }
    for (size_t i = 0; i < COUNT_OF(command.objects); i++)
        builtin_object_hold(command.objects[i]);
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false difference only costs a copy. */
    if (!list->last_bound || memcmp(list->last_bound, bound, sizeof *bound) != 0) {
        command.bound = builtin_allocate(1, sizeof *command.bound);
        builtin_assign_bindings(command.bound, bound);
        list->last_bound = command.bound;
    }
    list->commands[list->count++] = command;
}

/* The command's data has the whole subresource, without gaps. */
static void replay_map(ID3D11DeviceContext4 *context, const struct builtin_command *command)
{
    const UINT subresource = command->numbers[0];
    const struct builtin_surface *surface = builtin_resource_surface(command->objects[0], subresource);
    D3D11_MAPPED_SUBRESOURCE mapped;
    if (FAILED(context->lpVtbl->Map(context, command->objects[0], subresource, D3D11_MAP_WRITE_DISCARD, 0,
                                    &mapped)))
        return;
    const size_t row_bytes = (size_t)surface->width * surface->element_size;
    for (size_t z = 0; z < surface->layers; z++)
        for (size_t y = 0; y < surface->height; y++)
            memcpy((char *)mapped.pData + z * mapped.DepthPitch + y * mapped.RowPitch,
                   (const char *)command->data + (z * surface->height + y) * row_bytes, row_bytes);
    context->lpVtbl->Unmap(context, command->objects[0], subresource);
}

/* Calls through the vtable, so that a fault planted there shows in command lists too. */
static void replay(ID3D11DeviceContext4 *context, const struct builtin_command *command)
{
    const ID3D11DeviceContext4Vtbl *methods = context->lpVtbl;
    struct builtin_painter *painter = &builtin_context_from(context)->painter;
    void *first = command->objects[0], *second = command->objects[1];
    const UINT *n = command->numbers;
    const D3D11_BOX *box = command->has_box ? &command->box : NULL;
    /* clang-format off */
    switch (command->type) {
    case BUILTIN_COMMAND_BEGIN: methods->Begin(context, first); break;
    case BUILTIN_COMMAND_CLEAR_DEPTH:
        methods->ClearDepthStencilView(context, first, n[0], command->real, (UINT8)n[1]); break;
    case BUILTIN_COMMAND_CLEAR_TARGET: methods->ClearRenderTargetView(context, first, command->color); break;
    case BUILTIN_COMMAND_CLEAR_UNORDERED_FLOAT:
        methods->ClearUnorderedAccessViewFloat(context, first, command->color); break;
    case BUILTIN_COMMAND_CLEAR_UNORDERED_UINT: methods->ClearUnorderedAccessViewUint(context, first, n); break;
    case BUILTIN_COMMAND_CLEAR_VIEW: methods->ClearView(context, first, command->color, command->data, n[0]); break;
    case BUILTIN_COMMAND_COPY_REGION:
        methods->CopySubresourceRegion(context, first, n[0], n[1], n[2], n[3], second, n[4], box); break;
    case BUILTIN_COMMAND_COPY_RESOURCE: methods->CopyResource(context, first, second); break;
    case BUILTIN_COMMAND_COPY_STRUCTURE_COUNT: methods->CopyStructureCount(context, first, n[0], second); break;
    case BUILTIN_COMMAND_DISCARD_RESOURCE: methods->DiscardResource(context, first); break;
    case BUILTIN_COMMAND_DISCARD_VIEW: methods->DiscardView1(context, first, command->data, n[0]); break;
    case BUILTIN_COMMAND_DISPATCH: methods->Dispatch(context, n[0], n[1], n[2]); break;
    case BUILTIN_COMMAND_DISPATCH_INDIRECT: methods->DispatchIndirect(context, first, n[0]); break;
    case BUILTIN_COMMAND_DRAW: methods->Draw(context, n[0], n[1]); break;
    case BUILTIN_COMMAND_DRAW_AUTO: methods->DrawAuto(context); break;
    case BUILTIN_COMMAND_DRAW_INDEXED: methods->DrawIndexed(context, n[0], n[1], (INT)n[2]); break;
    case BUILTIN_COMMAND_DRAW_INDEXED_INDIRECT: methods->DrawIndexedInstancedIndirect(context, first, n[0]); break;
    case BUILTIN_COMMAND_DRAW_INDEXED_INSTANCED:
        methods->DrawIndexedInstanced(context, n[0], n[1], n[2], (INT)n[3], n[4]); break;
    case BUILTIN_COMMAND_DRAW_INDIRECT: methods->DrawInstancedIndirect(context, first, n[0]); break;
    case BUILTIN_COMMAND_DRAW_INSTANCED: methods->DrawInstanced(context, n[0], n[1], n[2], n[3]); break;
    case BUILTIN_COMMAND_END: methods->End(context, first); break;
    case BUILTIN_COMMAND_EXECUTE: methods->ExecuteCommandList(context, first, TRUE); break;
    case BUILTIN_COMMAND_GENERATE_MIPS: methods->GenerateMips(context, first); break;
    case BUILTIN_COMMAND_MAP: replay_map(context, command); break;
    case BUILTIN_COMMAND_PAINT:
        painter->lpVtbl->Draw(painter, (enum builtin_paint_program)n[0], command->data, n[1]); break;
    case BUILTIN_COMMAND_RESOLVE:
        methods->ResolveSubresource(context, first, n[0], second, n[1], (DXGI_FORMAT)n[2]); break;
    case BUILTIN_COMMAND_SET_COUNTER:
        builtin_view_from(first)->counter = n[0];
        builtin_view_from(first)->is_counter_unknown = false;
        break;
    case BUILTIN_COMMAND_SET_MIN_LOD: methods->SetResourceMinLOD(context, first, command->real); break;
    case BUILTIN_COMMAND_UPDATE:
        methods->UpdateSubresource(context, first, n[0], box, command->data, n[1], n[2]); break;
    }
    /* clang-format on */
}

void builtin_execute_command_list(ID3D11DeviceContext4 *iface, ID3D11CommandList *list, BOOL restores_state)
{
    const struct builtin_command_list *self = (struct builtin_command_list *)list;
    if (!self)
        return;
    struct builtin_bindings *bound = &builtin_context_from(iface)->bound;
    struct builtin_bindings *before = builtin_allocate(1, sizeof *before);
    builtin_assign_bindings(before, bound);
    for (size_t i = 0; i < self->count; i++) {
        if (self->commands[i].bound)
            builtin_assign_bindings(bound, self->commands[i].bound);
        replay(iface, &self->commands[i]);
    }
    if (restores_state)
        builtin_assign_bindings(bound, before);
    else
        builtin_clear_state(iface);
    builtin_assign_bindings(before, NULL);
    free(before);
}
