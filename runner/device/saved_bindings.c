#include "runner/device/saved_bindings.h"

#include "layer/platform/language.h"
#include "runner/device/capabilities.h"
#include "runner/device/generated/d3d11_slots.h"

typedef void object_visitor(void *object);

static void visit_slots(void *const *slots, size_t count, object_visitor *visit)
{
    for (size_t i = 0; i < count; i++)
        if (slots[i])
            visit(slots[i]);
}

#define VISIT_ARRAY(slots) visit_slots(slots, COUNT_OF(slots), visit)

static void visit_objects(const struct builtin_bindings *bound, object_visitor *visit)
{
    void *const single_slots[] = {bound->depth_target, bound->index_buffer, bound->input_layout,
                                  bound->blend_state,  bound->depth_state,  bound->rasterizer_state,
                                  bound->predicate};
    VISIT_ARRAY(single_slots);
    VISIT_ARRAY(bound->targets);
    VISIT_ARRAY(bound->graphics_uavs);
    VISIT_ARRAY(bound->compute_uavs);
    VISIT_ARRAY(bound->vertex_buffers);
    VISIT_ARRAY(bound->stream_targets);
    for (size_t i = 0; i < COUNT_OF(bound->stages); i++) {
        const struct builtin_stage_bindings *stage = &bound->stages[i];
        visit_slots(&stage->shader, 1, visit);
        VISIT_ARRAY(stage->resources);
        VISIT_ARRAY(stage->samplers);
        VISIT_ARRAY(stage->constant_buffers);
    }
}

static void hold(void *object)
{
    builtin_object_hold(object);
}

void builtin_assign_bindings(struct builtin_bindings *to, const struct builtin_bindings *from)
{
    static const struct builtin_bindings nothing;
    if (!from)
        from = &nothing;
    visit_objects(from, hold);
    visit_objects(to, builtin_object_drop);
    memcpy(to, from, sizeof *to);
}

/* While a state is in use, its bindings are in the context. */
struct builtin_context_state {
    struct builtin_object object;
    D3D_FEATURE_LEVEL feature_level;
    bool has_bindings; /* False stands for the default state. */
    struct builtin_bindings bound;
};

static void finish(void *object)
{
    builtin_assign_bindings(&((struct builtin_context_state *)object)->bound, NULL);
}

static struct builtin_context_state *create_state(void *device, D3D_FEATURE_LEVEL feature_level)
{
    static const ID3DDeviceContextStateVtbl vtable = {DEFAULT_SLOTS_ID3DDeviceContextState};
    static const struct builtin_class class = {
        .vtable = &vtable,
        .size = sizeof(struct builtin_context_state),
        .iids = {&IID_ID3D11DeviceChild, &IID_ID3DDeviceContextState},
        .finish = finish,
    };
    struct builtin_context_state *self = builtin_object_create(&class, device);
    self->feature_level = feature_level;
    return self;
}

HRESULT builtin_create_context_state(ID3D11Device5 *iface, UINT flags,
                                     const D3D_FEATURE_LEVEL *feature_levels, UINT count, UINT sdk_version,
                                     REFIID emulated, D3D_FEATURE_LEVEL *chosen, ID3DDeviceContextState **out)
{
    (void)flags, (void)sdk_version, (void)emulated;
    const D3D_FEATURE_LEVEL feature_level = builtin_choose_feature_level(feature_levels, count);
    if (chosen)
        *chosen = feature_level;
    if (!feature_level)
        return builtin_object_refuse(out);
    return builtin_object_return(create_state(iface, feature_level), out);
}

void builtin_swap_context_state(ID3D11DeviceContext4 *iface, ID3DDeviceContextState *state,
                                ID3DDeviceContextState **previous)
{
    struct builtin_context *context = builtin_context_from(iface);
    struct builtin_device *device = context->object.device;
    struct builtin_context_state *incoming = (struct builtin_context_state *)state;
    builtin_return_nulls(previous, 1);
    if (!incoming || context != device->context)
        return;

    /* The device's original state gets its object at the first swap. */
    struct builtin_context_state *outgoing =
        context->state ? builtin_object_share(context->state) : create_state(device, device->feature_level);
    builtin_assign_bindings(&outgoing->bound, &context->bound);
    outgoing->has_bindings = true;

    if (incoming->has_bindings)
        builtin_assign_bindings(&context->bound, &incoming->bound);
    else
        builtin_clear_state(iface);
    builtin_assign_bindings(&incoming->bound, NULL);
    builtin_object_hold(incoming);
    builtin_object_drop(context->state);
    context->state = incoming;
    device->feature_level = incoming->feature_level;
    builtin_object_return(outgoing, previous);
}
