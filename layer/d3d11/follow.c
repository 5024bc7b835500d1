#include "layer/d3d11/follow.h"

#include "layer/d3d11/device.h"
#include "layer/d3d11/object_limits.h"
#include "layer/platform/last_error.h"
#include "layer/platform/wide_text.h"
#include "layer/state/record_table.h"

#include <stdlib.h>

enum {
    MAX_NAME_SIZE = 512, /* In bytes. The rest is left out. */
    MAX_WAIT_MILLISECONDS = 200
};

typedef ULONG(STDMETHODCALLTYPE *release_method)(ID3D11DeviceChild *self);

/*
 * Any other object may outlast its last Release, or get that through an interface which has no hook. An
 * overlay whose Release comes before `hook` would see the AddRef alone, so the count is not asked for then.
 */
static bool is_unused_and_unshared(const struct dc_record *record, const struct dc_hook *hook,
                                   release_method release)
{
    ID3D11DeviceChild *object = record->object;
    if (record->was_used || !dc_hook_displaced(hook, object))
        return false;
    ID3D11DeviceChild_AddRef(object);
    return release(object) == 1 && record->watch_state == DC_UNWATCHED;
}

KEPT_TOGETHER static ULONG follow_release(ID3D11DeviceChild *object, const struct dc_hook *hook,
                                          release_method release)
{
    struct dc_record *record = dc_find_record(object);
    if (!record)
        return release(object);
    if (record->watch_state == DC_UNWATCHED) {
        if (is_unused_and_unshared(record, hook, release)) {
            dc_retire_record(record);
            return release(object);
        }
        dc_watch_record(record);
    }
    const ULONG count = release(object);
    /* The object may be gone by now. If another has its address already, a leak of that one goes unreported.
     */
    if (count == 0)
        dc_note_last_release(object);
    return count;
}

/*
 * DXVK does not lock private data, so the notifier must be in before the program or the layer uses any. The
 * wait for another thread has an end, since under Wine that thread may need a lock which this one holds.
 */
static void prepare_private_data(const void *object, const IUnknown *stored)
{
    struct dc_record *record = dc_find_record(object);
    if (!record || record->watch_state == DC_WATCHED || stored == &record->notifier.unknown ||
        !dc_watch_record(record))
        return;
    for (int i = 0; i < MAX_WAIT_MILLISECONDS && record->watch_state == DC_BEING_WATCHED; i++)
        dc_sleep_one_millisecond();
}

static void swap_name(struct dc_record *record, void *user)
{
    char **name = user;
    char *replaced = record->life.name;
    record->life.name = *name;
    *name = replaced;
}

/* To be freed. A stored name need not have a terminator. */
static char *copy_name(const void *data, size_t size, bool is_wide)
{
    void *copy = calloc(size + 2 * sizeof(WCHAR), 1);
    if (copy)
        memcpy(copy, data, size);
    if (!copy || !is_wide)
        return copy;
    char *narrow = dc_narrow(copy);
    free(copy);
    return narrow;
}

void dc_follow_private_data(const void *object, const GUID *key, UINT size, const void *data)
{
    const bool is_wide = key && dc_same_guid(key, &WKPDID_D3DDebugObjectNameW);
    if (!key || (!is_wide && !dc_same_guid(key, &WKPDID_D3DDebugObjectName)))
        return;
    const struct dc_last_error saved = dc_save_last_error();
    char *name = data ? copy_name(data, size < MAX_NAME_SIZE ? size : MAX_NAME_SIZE, is_wide) : NULL;
    dc_change_record(object, swap_name, &name);
    free(name);
    dc_restore_last_error(saved);
}

/* A hook can stand for only a few implementations of a method, so each kind of object has its own. */
#define DEFINE_HOOKS(KIND)                                                                                   \
    DC_FUNCTION_HOOK(ULONG, ID3D11DeviceChild, Release, release_##KIND, (ID3D11DeviceChild * self), (self))  \
    {                                                                                                        \
        return caller ? follow_release(self, &release_##KIND, original) : original(self);                    \
    }                                                                                                        \
    DC_FUNCTION_HOOK(HRESULT, ID3D11DeviceChild, SetPrivateData, set_data_##KIND,                            \
                     (ID3D11DeviceChild * self, REFGUID key, UINT size, const void *data),                   \
                     (self, key, size, data))                                                                \
    {                                                                                                        \
        (void)caller;                                                                                        \
        prepare_private_data(self, NULL);                                                                    \
        const HRESULT result = original(self, key, size, data);                                              \
        if (SUCCEEDED(result))                                                                               \
            dc_follow_private_data(self, key, size, data);                                                   \
        return result;                                                                                       \
    }

/* The kinds that can be watched late need two more. */
#define DEFINE_LATE_HOOKS(KIND)                                                                              \
    DEFINE_HOOKS(KIND)                                                                                       \
    DC_FUNCTION_HOOK(HRESULT, ID3D11DeviceChild, GetPrivateData, get_data_##KIND,                            \
                     (ID3D11DeviceChild * self, REFGUID key, UINT * size, void *data),                       \
                     (self, key, size, data))                                                                \
    {                                                                                                        \
        (void)caller;                                                                                        \
        prepare_private_data(self, NULL);                                                                    \
        return original(self, key, size, data);                                                              \
    }                                                                                                        \
    DC_FUNCTION_HOOK(HRESULT, ID3D11DeviceChild, SetPrivateDataInterface, set_interface_##KIND,              \
                     (ID3D11DeviceChild * self, REFGUID key, const IUnknown *data), (self, key, data))       \
    {                                                                                                        \
        (void)caller;                                                                                        \
        prepare_private_data(self, data);                                                                    \
        return original(self, key, data);                                                                    \
    }

/* A program that has released a texture can get it back from a view. */
#define DEFINE_VIEW_HOOKS(KIND)                                                                              \
    DEFINE_LATE_HOOKS(KIND)                                                                                  \
    DC_PROCEDURE_HOOK(ID3D11View, GetResource, get_resource_##KIND,                                          \
                      (ID3D11View * self, ID3D11Resource * *resource), (self, resource))                     \
    {                                                                                                        \
        (void)caller;                                                                                        \
        original(self, resource);                                                                            \
        dc_follow_reference(resource ? *resource : NULL);                                                    \
    }

/* A resource's DXGI and Direct3D 10 interfaces share its count, and in Wine they bypass its own Release. */
DC_FUNCTION_HOOK(ULONG, IUnknown, Release, release_other_interface, (IUnknown * self), (self))
{
    const void *resource = caller ? dc_query(self, &IID_ID3D11Resource) : NULL;
    const ULONG count = original(self);
    if (count == 0 && resource)
        dc_note_last_release(resource);
    return count;
}

RARELY_CALLED static NEVER_INLINE void hook_other_interface(void *other)
{
    static struct dc_hook *const hook = &release_other_interface;
    const struct dc_last_error saved = dc_save_last_error();
    const void *resource = dc_query(other, &IID_ID3D11Resource);
    /* The hook releases the resource, and so must not be in the resource's vtable. */
    if (resource && dc_vtable(resource) != dc_vtable(other))
        dc_hook_install_in_vtable(other, &hook, 1);
    dc_restore_last_error(saved);
}

DC_FUNCTION_HOOK(HRESULT, IUnknown, QueryInterface, query_resource,
                 (IUnknown * self, REFIID iid, void **object), (self, iid, object))
{
    (void)caller;
    const HRESULT result = original(self, iid, object);
    if (SUCCEEDED(result) && *object != self && !dc_same_guid(iid, &IID_ID3D11Resource) &&
        !dc_hook_displaced(&release_other_interface, *object))
        hook_other_interface(*object);
    return result;
}

/* clang-format off */
/* Release goes in last, so a vtable that has its hook has them all. */
#define LIST_HOOKS(KIND) [DC_RECORD_##KIND] = {2, {&set_data_##KIND, &release_##KIND}},
#define LIST_LATE_HOOKS(KIND, own) \
    [DC_RECORD_##KIND] = {5, {&(own), &get_data_##KIND, &set_interface_##KIND, &set_data_##KIND, &release_##KIND}},
#define LIST_VIEW_HOOKS(KIND) LIST_LATE_HOOKS(KIND, get_resource_##KIND)

/* Contexts are never hooked. A deferred one ends with its last Release, and its wrapper sees its name. */
#define FOR_EACH_VIEW(apply) \
    apply(SHADER_RESOURCE_VIEW) apply(RENDER_TARGET_VIEW) apply(DEPTH_STENCIL_VIEW) apply(UNORDERED_ACCESS_VIEW)
#define FOR_EACH_OTHER_KIND(apply) \
    apply(SAMPLER) apply(BLEND_STATE) apply(DEPTH_STENCIL_STATE) apply(RASTERIZER_STATE) apply(INPUT_LAYOUT) \
    apply(SHADER) apply(QUERY) apply(COMMAND_LIST) apply(CONTEXT_STATE) apply(CLASS_LINKAGE) apply(FENCE)

DEFINE_LATE_HOOKS(RESOURCE)
FOR_EACH_VIEW(DEFINE_VIEW_HOOKS)
FOR_EACH_OTHER_KIND(DEFINE_HOOKS)

static const struct class_hooks {
    size_t count;
    struct dc_hook *items[5];
} hooks[DC_RECORD_KIND_COUNT] = {
    LIST_LATE_HOOKS(RESOURCE, query_resource) FOR_EACH_VIEW(LIST_VIEW_HOOKS) FOR_EACH_OTHER_KIND(LIST_HOOKS)};
/* clang-format on */

RARELY_CALLED static NEVER_INLINE void hook_class(enum dc_record_kind kind, const void *object)
{
    /* The vtables that have been dealt with, so that a creation takes no lock even if an overlay comes first.
     */
    static _Atomic(const dc_method *) seen[DC_RECORD_KIND_COUNT][DC_MAX_ENTRY_POINTS];
    static atomic_uint next_place[DC_RECORD_KIND_COUNT];
    const dc_method *vtable = dc_vtable(object);
    for (size_t i = 0; i < DC_MAX_ENTRY_POINTS; i++)
        if (seen[kind][i] == vtable)
            return;
    const struct dc_last_error saved = dc_save_last_error();
    dc_hook_install_in_vtable(object, hooks[kind].items, hooks[kind].count);
    seen[kind][next_place[kind]++ % DC_MAX_ENTRY_POINTS] = vtable;
    dc_restore_last_error(saved);
}

KEPT_TOGETHER bool dc_follow_class(const struct dc_record *record)
{
    const struct class_hooks *class_hooks = &hooks[record->kind];
    if (!class_hooks->count)
        return false;
    const struct dc_hook *release = class_hooks->items[class_hooks->count - 1];
    dc_method displaced = dc_hook_displaced(release, record->object);
    if (!displaced) {
        hook_class(record->kind, record->object);
        displaced = dc_hook_displaced(release, record->object);
    }
    /* An overlay that hooked Release earlier would take the layer's hook out along with its own. */
    return dc_is_resource_or_view(record->kind) &&
           dc_range_holds(record->device->base.driver_code, (uintptr_t)displaced);
}

KEPT_TOGETHER void dc_follow_creation(struct dc_call *call, struct dc_record *record)
{
    atomic_store_explicit(&record->life.method, call->method, memory_order_relaxed);
    atomic_store_explicit(&record->life.caller, call->caller, memory_order_relaxed);
    dc_set_held(record, true);
    dc_check_object_limit(call, record);
}

void dc_follow_held_record(struct dc_record *record)
{
    dc_follow_class(record);
    dc_set_held(record, true);
}

void dc_follow_reference(const void *object)
{
    struct dc_record *record = dc_find_record(object);
    if (record)
        dc_follow_held_record(record);
}
