/* A deferred context sets and gets state with the immediate context's methods. The methods here replace those
 * that touch a resource or a query. */
#include "runner/device/deferred.h"

#include "layer/platform/language.h"
#include "runner/device/capabilities.h"
#include "runner/device/command_list.h"
#include "runner/device/resource.h"
#include "runner/device/slots.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>

#define MAP_WITHOUT_INITIAL_DISCARD ((HRESULT)0x887C0004) /* D3D11_ERROR_DEFERRED_CONTEXT_... */

struct deferred_context {
    struct builtin_context context;
    struct builtin_command_list *list; /* Held. */
};

static struct builtin_command_list *list_of(ID3D11DeviceContext4 *iface)
{
    return ((struct deferred_context *)iface)->list;
}

static void start_list(struct deferred_context *self)
{
    self->list = builtin_object_hold(builtin_command_list_create(self->context.object.device));
    builtin_object_release(self->list);
}

static void record(ID3D11DeviceContext4 *iface, struct builtin_command command)
{
    builtin_command_list_add(list_of(iface), command, &builtin_context_from(iface)->bound);
}

#define RECORD(name, ...) record(iface, (struct builtin_command){.type = BUILTIN_COMMAND_##name, __VA_ARGS__})
#define COLOR(from) .color = {(from)[0], (from)[1], (from)[2], (from)[3]}
#define BOX(from)                                                                                            \
    .has_box = (from) != NULL, .box = (from) ? *(from) : (D3D11_BOX)                                         \
    {                                                                                                        \
        0                                                                                                    \
    }

static void *copy_of(const void *items, UINT count, size_t size)
{
    return items && count ? memcpy(builtin_allocate(count, size), items, count * size) : NULL;
}

static void clear_target(ID3D11DeviceContext4 *iface, ID3D11RenderTargetView *view, const FLOAT color[4])
{
    if (color)
        RECORD(CLEAR_TARGET, .objects = {view}, COLOR(color));
}

static void clear_depth(ID3D11DeviceContext4 *iface, ID3D11DepthStencilView *view, UINT flags, FLOAT depth,
                        UINT8 stencil)
{
    RECORD(CLEAR_DEPTH, .objects = {view}, .numbers = {flags, stencil}, .real = depth);
}

static void clear_unordered_uint(ID3D11DeviceContext4 *iface, ID3D11UnorderedAccessView *view,
                                 const UINT values[4])
{
    if (values)
        RECORD(CLEAR_UNORDERED_UINT, .objects = {view},
               .numbers = {values[0], values[1], values[2], values[3]});
}

static void clear_unordered_float(ID3D11DeviceContext4 *iface, ID3D11UnorderedAccessView *view,
                                  const FLOAT values[4])
{
    if (values)
        RECORD(CLEAR_UNORDERED_FLOAT, .objects = {view}, COLOR(values));
}

static void clear_view(ID3D11DeviceContext4 *iface, ID3D11View *view, const FLOAT color[4],
                       const D3D11_RECT *rects, UINT count)
{
    if (color)
        RECORD(CLEAR_VIEW, .objects = {view}, COLOR(color), .data = copy_of(rects, count, sizeof *rects),
               .numbers = {count});
}

static void discard_resource(ID3D11DeviceContext4 *iface, ID3D11Resource *resource)
{
    RECORD(DISCARD_RESOURCE, .objects = {resource});
}

static void discard_view1(ID3D11DeviceContext4 *iface, ID3D11View *view, const D3D11_RECT *rects, UINT count)
{
    RECORD(DISCARD_VIEW, .objects = {view}, .data = copy_of(rects, count, sizeof *rects), .numbers = {count});
}

static void discard_view(ID3D11DeviceContext4 *iface, ID3D11View *view)
{
    discard_view1(iface, view, NULL, 0);
}

static void copy_region(ID3D11DeviceContext4 *iface, ID3D11Resource *destination,
                        UINT destination_subresource, UINT x, UINT y, UINT z, ID3D11Resource *source,
                        UINT source_subresource, const D3D11_BOX *texels)
{
    RECORD(COPY_REGION, .objects = {destination, source},
           .numbers = {destination_subresource, x, y, z, source_subresource}, BOX(texels));
}

static void copy_region1(ID3D11DeviceContext4 *iface, ID3D11Resource *destination,
                         UINT destination_subresource, UINT x, UINT y, UINT z, ID3D11Resource *source,
                         UINT source_subresource, const D3D11_BOX *texels, UINT copy_flags)
{
    (void)copy_flags;
    copy_region(iface, destination, destination_subresource, x, y, z, source, source_subresource, texels);
}

static void copy_resource(ID3D11DeviceContext4 *iface, ID3D11Resource *destination, ID3D11Resource *source)
{
    RECORD(COPY_RESOURCE, .objects = {destination, source});
}

static void copy_structure_count(ID3D11DeviceContext4 *iface, ID3D11Buffer *destination, UINT offset,
                                 ID3D11UnorderedAccessView *source)
{
    RECORD(COPY_STRUCTURE_COUNT, .objects = {destination, source}, .numbers = {offset});
}

static void record_update(ID3D11DeviceContext4 *iface, ID3D11Resource *destination, UINT subresource,
                          const D3D11_BOX *texels, const void *data, UINT row_pitch, UINT depth_pitch,
                          bool may_add_offset)
{
    const struct builtin_resource *resource = builtin_resource_from(destination);
    D3D11_BOX box;
    if (!data || !builtin_resource_box(resource, subresource, texels, &box) ||
        resource->desc.SampleDesc.Count > 1)
        return;
    const struct builtin_surface *surface = &resource->surfaces[subresource];
    const char *source = data;
    /* Where the runtime emulates command lists, it applies the box's offset to the data too. See the remarks
     * on ID3D11DeviceContext::UpdateSubresource. The page of UpdateSubresource1 says that it does not. */
    if (may_add_offset && !builtin_has_driver_command_lists(resource->object.device))
        source += (size_t)box.front * depth_pitch + (size_t)box.top * row_pitch +
                  (size_t)box.left * surface->element_size;

    const UINT row_bytes = (box.right - box.left) * surface->element_size;
    const UINT depth = box.back - box.front;
    UINT height = box.bottom - box.top;
    D3D11_BOX chroma;
    if (texels && builtin_resource_chroma(resource, box, &chroma))
        height += chroma.bottom - chroma.top;
    char *rows = builtin_allocate((size_t)depth * height, row_bytes);
    for (size_t z = 0; z < depth; z++)
        for (size_t y = 0; y < height; y++)
            memcpy(rows + (z * height + y) * row_bytes, source + z * depth_pitch + y * row_pitch, row_bytes);
    RECORD(UPDATE, .objects = {destination}, .numbers = {subresource, row_bytes, row_bytes * height},
           BOX(texels), .data = rows);
}

static void update(ID3D11DeviceContext4 *iface, ID3D11Resource *destination, UINT subresource,
                   const D3D11_BOX *texels, const void *data, UINT row_pitch, UINT depth_pitch)
{
    record_update(iface, destination, subresource, texels, data, row_pitch, depth_pitch, true);
}

static void update1(ID3D11DeviceContext4 *iface, ID3D11Resource *destination, UINT subresource,
                    const D3D11_BOX *texels, const void *data, UINT row_pitch, UINT depth_pitch,
                    UINT copy_flags)
{
    (void)copy_flags;
    record_update(iface, destination, subresource, texels, data, row_pitch, depth_pitch, false);
}

static void *last_discard(const struct builtin_command_list *list, ID3D11Resource *resource, UINT subresource)
{
    for (size_t i = list->count; i-- > 0;) {
        const struct builtin_command *command = &list->commands[i];
        if (command->type == BUILTIN_COMMAND_MAP && command->objects[0] == resource &&
            command->numbers[0] == subresource)
            return command->data;
    }
    return NULL;
}

/* DISCARD gives new memory, which the list uploads at that point. NO_OVERWRITE gives the same memory again.
 */
static HRESULT map(ID3D11DeviceContext4 *iface, ID3D11Resource *resource_iface, UINT subresource,
                   D3D11_MAP type, UINT flags, D3D11_MAPPED_SUBRESOURCE *mapped)
{
    (void)flags;
    const struct builtin_resource *resource = builtin_resource_from(resource_iface);
    const struct builtin_surface *surface = builtin_resource_surface(resource, subresource);
    if (!surface || !mapped || resource->desc.Usage != D3D11_USAGE_DYNAMIC ||
        (type != D3D11_MAP_WRITE_DISCARD && type != D3D11_MAP_WRITE_NO_OVERWRITE))
        return E_INVALIDARG;
    const UINT row_pitch = surface->width * surface->element_size, depth_pitch = row_pitch * surface->height;
    if (type == D3D11_MAP_WRITE_DISCARD)
        RECORD(MAP, .objects = {resource_iface}, .numbers = {subresource},
               .data = builtin_allocate(surface->layers, depth_pitch));
    void *memory = last_discard(list_of(iface), resource_iface, subresource);
    if (!memory)
        return MAP_WITHOUT_INITIAL_DISCARD;
    *mapped = (D3D11_MAPPED_SUBRESOURCE){.pData = memory, .RowPitch = row_pitch, .DepthPitch = depth_pitch};
    return S_OK;
}

/* Map has recorded the command already. */
static void unmap(ID3D11DeviceContext4 *iface, ID3D11Resource *resource, UINT subresource)
{
    (void)iface, (void)resource, (void)subresource;
}

static void generate_mips(ID3D11DeviceContext4 *iface, ID3D11ShaderResourceView *view)
{
    RECORD(GENERATE_MIPS, .objects = {view});
}

static void resolve(ID3D11DeviceContext4 *iface, ID3D11Resource *destination, UINT destination_subresource,
                    ID3D11Resource *source, UINT source_subresource, DXGI_FORMAT format)
{
    RECORD(RESOLVE, .objects = {destination, source},
           .numbers = {destination_subresource, source_subresource, format});
}

static void set_min_lod(ID3D11DeviceContext4 *iface, ID3D11Resource *resource, FLOAT min_lod)
{
    RECORD(SET_MIN_LOD, .objects = {resource}, .real = min_lod);
}

static void draw(ID3D11DeviceContext4 *iface, UINT vertices, UINT first_vertex)
{
    RECORD(DRAW, .numbers = {vertices, first_vertex});
}

static void draw_auto(ID3D11DeviceContext4 *iface)
{
    record(iface, (struct builtin_command){.type = BUILTIN_COMMAND_DRAW_AUTO});
}

static void draw_indexed(ID3D11DeviceContext4 *iface, UINT indices, UINT first_index, INT base_vertex)
{
    RECORD(DRAW_INDEXED, .numbers = {indices, first_index, (UINT)base_vertex});
}

static void draw_instanced(ID3D11DeviceContext4 *iface, UINT vertices, UINT instances, UINT first_vertex,
                           UINT first_instance)
{
    RECORD(DRAW_INSTANCED, .numbers = {vertices, instances, first_vertex, first_instance});
}

static void draw_indexed_instanced(ID3D11DeviceContext4 *iface, UINT indices, UINT instances,
                                   UINT first_index, INT base_vertex, UINT first_instance)
{
    RECORD(DRAW_INDEXED_INSTANCED,
           .numbers = {indices, instances, first_index, (UINT)base_vertex, first_instance});
}

static void draw_indirect(ID3D11DeviceContext4 *iface, ID3D11Buffer *arguments, UINT offset)
{
    RECORD(DRAW_INDIRECT, .objects = {arguments}, .numbers = {offset});
}

static void draw_indexed_indirect(ID3D11DeviceContext4 *iface, ID3D11Buffer *arguments, UINT offset)
{
    RECORD(DRAW_INDEXED_INDIRECT, .objects = {arguments}, .numbers = {offset});
}

static void dispatch(ID3D11DeviceContext4 *iface, UINT x, UINT y, UINT z)
{
    RECORD(DISPATCH, .numbers = {x, y, z});
}

static void dispatch_indirect(ID3D11DeviceContext4 *iface, ID3D11Buffer *arguments, UINT offset)
{
    RECORD(DISPATCH_INDIRECT, .objects = {arguments}, .numbers = {offset});
}

static void paint(struct builtin_painter *painter, enum builtin_paint_program program,
                  const struct builtin_paint_vertex *vertices, UINT count)
{
    ID3D11DeviceContext4 *iface = (ID3D11DeviceContext4 *)builtin_context_of_painter(painter);
    RECORD(PAINT, .numbers = {program, count}, .data = copy_of(vertices, count, sizeof *vertices));
}

/* A UAV's counter belongs to the view, so its initial value is a command. */
static void set_counters(ID3D11DeviceContext4 *iface, UINT first, UINT count,
                         ID3D11UnorderedAccessView *const *uavs, const UINT *initial_counts)
{
    if (!uavs || !initial_counts || !builtin_range_fits(first, count, D3D11_1_UAV_SLOT_COUNT))
        return;
    for (UINT i = 0; i < count; i++)
        if (uavs[i] && initial_counts[i] != UINT_MAX)
            RECORD(SET_COUNTER, .objects = {uavs[i]}, .numbers = {initial_counts[i]});
}

static void set_compute_uavs(ID3D11DeviceContext4 *iface, UINT first, UINT count,
                             ID3D11UnorderedAccessView *const *uavs, const UINT *initial_counts)
{
    builtin_set_compute_uavs(iface, first, count, uavs, NULL);
    set_counters(iface, first, count, uavs, initial_counts);
}

static void set_targets_and_uavs(ID3D11DeviceContext4 *iface, UINT target_count,
                                 ID3D11RenderTargetView *const *targets, ID3D11DepthStencilView *depth,
                                 UINT first_uav, UINT uav_count, ID3D11UnorderedAccessView *const *uavs,
                                 const UINT *initial_counts)
{
    builtin_set_targets_and_uavs(iface, target_count, targets, depth, first_uav, uav_count, uavs, NULL);
    set_counters(iface, first_uav, uav_count, uavs, initial_counts);
}

static void begin(ID3D11DeviceContext4 *iface, ID3D11Asynchronous *query)
{
    RECORD(BEGIN, .objects = {query});
}

static void end(ID3D11DeviceContext4 *iface, ID3D11Asynchronous *query)
{
    RECORD(END, .objects = {query});
}

static HRESULT get_data(ID3D11DeviceContext4 *iface, ID3D11Asynchronous *query, void *data, UINT size,
                        UINT flags)
{
    (void)iface, (void)query, (void)data, (void)size, (void)flags;
    return DXGI_ERROR_INVALID_CALL;
}

static bool is_ended_after(const struct builtin_command_list *list, size_t begin_index)
{
    for (size_t i = begin_index + 1; i < list->count; i++)
        if (list->commands[i].type == BUILTIN_COMMAND_END &&
            list->commands[i].objects[0] == list->commands[begin_index].objects[0])
            return true;
    return false;
}

static void execute(ID3D11DeviceContext4 *iface, ID3D11CommandList *list, BOOL restores_state)
{
    if (!list)
        return;
    RECORD(EXECUTE, .objects = {list});
    if (!restores_state)
        builtin_clear_state(iface);
}

static HRESULT finish_list(ID3D11DeviceContext4 *iface, BOOL restores_state, ID3D11CommandList **out)
{
    struct builtin_command_list *list = list_of(iface);
    /* A query cannot outlast its list. */
    for (size_t i = 0; i < list->count; i++)
        if (list->commands[i].type == BUILTIN_COMMAND_BEGIN && !is_ended_after(list, i))
            end(iface, list->commands[i].objects[0]);
    builtin_return_bound(list, out);
    builtin_object_drop(list);
    start_list((struct deferred_context *)iface);
    if (!restores_state)
        builtin_clear_state(iface);
    return S_OK;
}

static D3D11_DEVICE_CONTEXT_TYPE get_type(ID3D11DeviceContext4 *iface)
{
    (void)iface;
    return D3D11_DEVICE_CONTEXT_DEFERRED;
}

static ID3D11DeviceContext4Vtbl vtable;
static struct builtin_painter_vtable painter_vtable;

static void fill_vtables(void)
{
    painter_vtable = builtin_painter_vtable;
    painter_vtable.Draw = paint;

    vtable = builtin_context_vtable;
    vtable.GetType = get_type;
    vtable.ExecuteCommandList = execute;
    vtable.FinishCommandList = finish_list;
    vtable.ClearRenderTargetView = clear_target;
    vtable.ClearDepthStencilView = clear_depth;
    vtable.ClearUnorderedAccessViewUint = clear_unordered_uint;
    vtable.ClearUnorderedAccessViewFloat = clear_unordered_float;
    vtable.ClearView = clear_view;
    vtable.DiscardResource = discard_resource;
    vtable.DiscardView = discard_view;
    vtable.DiscardView1 = discard_view1;
    vtable.CopySubresourceRegion = copy_region;
    vtable.CopySubresourceRegion1 = copy_region1;
    vtable.CopyResource = copy_resource;
    vtable.CopyStructureCount = copy_structure_count;
    vtable.UpdateSubresource = update;
    vtable.UpdateSubresource1 = update1;
    vtable.Map = map;
    vtable.Unmap = unmap;
    vtable.GenerateMips = generate_mips;
    vtable.ResolveSubresource = resolve;
    vtable.SetResourceMinLOD = set_min_lod;
    vtable.Draw = draw;
    vtable.DrawAuto = draw_auto;
    vtable.DrawIndexed = draw_indexed;
    vtable.DrawInstanced = draw_instanced;
    vtable.DrawIndexedInstanced = draw_indexed_instanced;
    vtable.DrawInstancedIndirect = draw_indirect;
    vtable.DrawIndexedInstancedIndirect = draw_indexed_indirect;
    vtable.Dispatch = dispatch;
    vtable.DispatchIndirect = dispatch_indirect;
    vtable.CSSetUnorderedAccessViews = set_compute_uavs;
    vtable.OMSetRenderTargetsAndUnorderedAccessViews = set_targets_and_uavs;
    vtable.Begin = begin;
    vtable.End = end;
    vtable.GetData = get_data;
}

static void finish(void *object)
{
    builtin_clear_state(object);
    builtin_object_drop(list_of(object));
}

HRESULT builtin_create_deferred_context(ID3D11Device5 *iface, UINT flags, ID3D11DeviceContext **out)
{
    static const struct builtin_class class = {
        .vtable = &vtable,
        .size = sizeof(struct deferred_context),
        .iids = {BUILTIN_CONTEXT_IIDS},
        .finish = finish,
    };
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_vtables);
    builtin_return_nulls(out, 1);
    if (builtin_device_from(iface)->flags & D3D11_CREATE_DEVICE_SINGLETHREADED)
        return DXGI_ERROR_INVALID_CALL;
    if (flags)
        return E_INVALIDARG;
    struct deferred_context *self = builtin_object_create(&class, iface);
    self->context.painter.lpVtbl = &painter_vtable;
    builtin_clear_state((ID3D11DeviceContext4 *)self);
    start_list(self);
    return builtin_object_return(self, out);
}

HRESULT builtin_create_deferred_context1(ID3D11Device5 *iface, UINT flags, ID3D11DeviceContext1 **out)
{
    return builtin_create_deferred_context(iface, flags, (ID3D11DeviceContext **)out);
}

HRESULT builtin_create_deferred_context2(ID3D11Device5 *iface, UINT flags, ID3D11DeviceContext2 **out)
{
    return builtin_create_deferred_context(iface, flags, (ID3D11DeviceContext **)out);
}

HRESULT builtin_create_deferred_context3(ID3D11Device5 *iface, UINT flags, ID3D11DeviceContext3 **out)
{
    return builtin_create_deferred_context(iface, flags, (ID3D11DeviceContext **)out);
}
