#include "layer/tests/mock/object.h"

#include <stdlib.h>

static const struct {
    const IID *iid;
    size_t slot_count;
} revisions[] = {
    {&IID_ID3D11DeviceContext, SLOT_COUNT(ID3D11DeviceContext)},
    {&IID_ID3D11DeviceContext1, SLOT_COUNT(ID3D11DeviceContext1)},
    {&IID_ID3D11DeviceContext2, SLOT_COUNT(ID3D11DeviceContext2)},
    {&IID_ID3D11DeviceContext3, SLOT_COUNT(ID3D11DeviceContext3)},
    {&IID_ID3D11DeviceContext4, SLOT_COUNT(ID3D11DeviceContext4)},
};

struct context {
    struct object object;
    struct face annotation;
    struct face multithread;
    struct face video;
    _Atomic(BOOL) is_protected;
    pthread_mutex_t protection;
    struct face *stream_target; /* The one binding that it remembers. It holds no reference. */
    dc_method tables[2][SLOT_COUNT(ID3D11DeviceContext4)];
};

size_t mock_context_slot_count(unsigned revision)
{
    return revisions[revision < COUNT_OF(revisions) ? revision : COUNT_OF(revisions) - 1].slot_count;
}

dc_method *mock_context_slots(void *context)
{
    struct context *self = context;
    return self->tables[self->object.face.slots == self->tables[1]];
}

static HRESULT query_context(struct face *face, const IID *iid, void **object)
{
    struct context *context = (struct context *)face->object;
    bool is_context = dc_same_guid(iid, &IID_IUnknown) || dc_same_guid(iid, &IID_ID3D11DeviceChild);
    for (size_t i = 0; i < COUNT_OF(revisions) && i <= context->object.device->options.revision; i++)
        is_context |= dc_same_guid(iid, revisions[i].iid);
    return hand_out(is_context                                          ? &context->object.face
                    : dc_same_guid(iid, &IID_ID3DUserDefinedAnnotation) ? &context->annotation
                    : dc_same_guid(iid, &IID_ID3D11Multithread)         ? &context->multithread
                    : dc_same_guid(iid, &IID_ID3D11VideoContext)        ? &context->video
                                                                        : NULL,
                    object);
}

static void any_call(struct face *face);

static D3D11_DEVICE_CONTEXT_TYPE get_context_type(struct face *face)
{
    any_call(face);
    return face->object->parent ? D3D11_DEVICE_CONTEXT_DEFERRED : D3D11_DEVICE_CONTEXT_IMMEDIATE;
}

struct context_state {
    struct object object;
    D3D_FEATURE_LEVEL feature_level;
};

void mock_swap_state(ID3D11Device *device, void *context, D3D_FEATURE_LEVEL feature_level)
{
    static const dc_method slots[] = {CHILD_SLOTS(NULL)};
    struct context_state *state = create_object(sizeof(*state), slots, ((struct face *)device)->object);
    state->feature_level = feature_level;
    ID3D11DeviceContext1_SwapDeviceContextState((ID3D11DeviceContext1 *)context, (void *)state, NULL);
    dc_release(state);
}

static void swap_state(struct face *face, const struct context_state *state)
{
    if (state)
        face->object->device->feature_level = state->feature_level;
    any_call(face);
}

static HRESULT finish_command_list(struct face *face, BOOL restores, void **list)
{
    (void)restores;
    any_call(face);
    if (face->object->parent)
        return create_plain_object(face, list);
    if (list)
        *list = NULL;
    return S_OK;
}

static void set_stream_targets(struct face *face, UINT count, struct face *const *buffers)
{
    ((struct context *)face->object)->stream_target = count && buffers ? buffers[0] : NULL;
    any_call(face);
}

static void get_stream_targets(struct face *face, UINT count, void **buffers)
{
    if (count && buffers)
        hand_out(((struct context *)face->object)->stream_target, buffers);
    any_call(face);
}

/* Writes the other table and moves to it. Whoever kept the old one, or goes past the revision, aborts. */
static void rewrite_vtable(struct context *context)
{
    static const dc_method own[SLOT_COUNT(ID3D11DeviceContext4)] = {
        CHILD_SLOTS(query_context),
        SLOT(ID3D11DeviceContext, FinishCommandList) finish_command_list,
        SLOT(ID3D11DeviceContext, SOSetTargets) set_stream_targets,
        SLOT(ID3D11DeviceContext, SOGetTargets) get_stream_targets,
        SLOT(ID3D11DeviceContext1, SwapDeviceContextState) swap_state,
        SLOT(ID3D11DeviceContext, GetType) get_context_type};
    dc_method *old = mock_context_slots(context);
    dc_method *new = context->tables[old == context->tables[0]];
    const size_t count = mock_context_slot_count(context->object.device->options.revision);
    for (size_t slot = 0; slot < COUNT_OF(own); slot++) {
        new[slot] = slot >= count ? abort : own[slot] ? own[slot] : (dc_method)any_call;
        old[slot] = abort;
    }
    context->object.face.slots = new;
}

static void any_call(struct face *face)
{
    face->object->device->calls++;
    rewrite_vtable((struct context *)face->object);
}

static BOOL set_protected(struct face *face, BOOL is_protected)
{
    return atomic_exchange(&((struct context *)face->object)->is_protected, is_protected);
}

static BOOL get_protected(struct face *face)
{
    return ((struct context *)face->object)->is_protected;
}

static void enter(struct face *face)
{
    pthread_mutex_lock(&((struct context *)face->object)->protection);
}

static void leave(struct face *face)
{
    pthread_mutex_unlock(&((struct context *)face->object)->protection);
}

/* What a driver answers when no tool is listening. */
static INT ignore_event(void)
{
    return -1;
}

struct object *create_context(struct device *device, bool is_deferred)
{
    static const dc_method sides[2][SLOT_COUNT(ID3DUserDefinedAnnotation)] = {
        {UNKNOWN_SLOTS(query_context), (dc_method)ignore_event, (dc_method)ignore_event},
        {UNKNOWN_SLOTS(query_context)}};
    static const dc_method multithread_slots[] = {
        UNKNOWN_SLOTS(query_context), SLOT(ID3D11Multithread, Enter) enter,
        SLOT(ID3D11Multithread, Leave) leave, SLOT(ID3D11Multithread, SetMultithreadProtected) set_protected,
        SLOT(ID3D11Multithread, GetMultithreadProtected) get_protected};
    struct context *context = create_object(sizeof(*context), NULL, is_deferred ? &device->object : NULL);
    context->object.device = device;
    context->annotation = (struct face){sides[0], &context->object};
    context->multithread = (struct face){multithread_slots, &context->object};
    context->video = (struct face){sides[1], &context->object};
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&context->protection, &recursive);
    rewrite_vtable(context);
    return &context->object;
}
