#include "layer/tests/mock/object.h"

#include <stdlib.h>

static atomic_uint live_objects;
static pthread_mutex_t private_data_lock = PTHREAD_MUTEX_INITIALIZER;

unsigned mock_live_objects(void)
{
    return live_objects;
}

void *create_object(size_t size, const dc_method *slots, struct object *parent)
{
    struct object *object = calloc(1, size);
    *object = (struct object){.face = {slots, object}, .references = 1, .parent = parent};
    if (parent) {
        object->device = parent->device;
        add_reference(&parent->face);
    }
    live_objects++;
    return object;
}

static void destroy(struct object *object)
{
    if (object->owned)
        destroy(object->owned);
    for (struct private_data *entry; (entry = object->private_data); free(entry)) {
        object->private_data = entry->next;
        dc_release(entry->interface_held);
    }
    struct object *parent = object->parent;
    free(object);
    live_objects--;
    if (parent)
        release(&parent->face);
}

HRESULT hand_out(struct face *face, void **object)
{
    *object = face;
    if (!face)
        return E_NOINTERFACE;
    add_reference(face);
    return S_OK;
}

ULONG add_reference(struct face *face)
{
    return ++face->object->references;
}

ULONG release(struct face *face)
{
    const ULONG left = --face->object->references;
    if (left == 0)
        destroy(face->object);
    return left;
}

void get_device(struct face *face, void **device)
{
    hand_out(&face->object->device->object.face, device);
}

static struct private_data **find_entry(struct object *object, const GUID *guid)
{
    struct private_data **link = &object->private_data;
    while (*link && !dc_same_guid(&(*link)->guid, guid))
        link = &(*link)->next;
    return link;
}

static HRESULT read_entry(const struct private_data *entry, UINT *size, void *data)
{
    const UINT room = *size;
    *size = entry ? entry->size : 0;
    if (!entry)
        return DXGI_ERROR_NOT_FOUND;
    if (!data)
        return S_OK;
    if (room < entry->size)
        return DXGI_ERROR_MORE_DATA;
    memcpy(data, entry->bytes, entry->size);
    if (entry->interface_held)
        entry->interface_held->lpVtbl->AddRef(entry->interface_held);
    return S_OK;
}

HRESULT get_private_data(struct face *face, const GUID *guid, UINT *size, void *data)
{
    pthread_mutex_lock(&private_data_lock);
    const HRESULT result = read_entry(*find_entry(face->object, guid), size, data);
    pthread_mutex_unlock(&private_data_lock);
    return result;
}

/* As in any driver, an entry replaces the one with the same key. */
static HRESULT store(struct object *object, const GUID *guid, UINT size, const void *data, IUnknown *held)
{
    if (object->device->options.refuses_private_data)
        return E_NOTIMPL;
    struct private_data *entry = calloc(1, sizeof(*entry) + size);
    *entry = (struct private_data){NULL, *guid, held, size};
    memcpy(entry->bytes, data, size);
    if (held)
        held->lpVtbl->AddRef(held);

    pthread_mutex_lock(&private_data_lock);
    struct private_data **link = find_entry(object, guid);
    struct private_data *replaced = *link;
    entry->next = replaced ? replaced->next : NULL;
    *link = entry;
    pthread_mutex_unlock(&private_data_lock);
    if (replaced)
        dc_release(replaced->interface_held);
    free(replaced);
    return S_OK;
}

HRESULT set_private_data(struct face *face, const GUID *guid, UINT size, const void *data)
{
    return store(face->object, guid, size, data, NULL);
}

HRESULT set_private_interface(struct face *face, const GUID *guid, IUnknown *data)
{
    return store(face->object, guid, sizeof(data), &data, data);
}
