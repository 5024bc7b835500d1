#include "layer/tests/mock/object.h"

#include <stdlib.h>

static atomic_uint live_objects;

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

HRESULT get_private_data(struct face *face, const GUID *guid, UINT *size, void *data)
{
    const struct private_data *entry = face->object->private_data;
    while (entry && !dc_same_guid(&entry->guid, guid))
        entry = entry->next;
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

HRESULT set_private_data(struct face *face, const GUID *guid, UINT size, const void *data)
{
    if (face->object->device->options.refuses_private_data)
        return E_NOTIMPL;
    struct private_data *entry = calloc(1, sizeof(*entry) + size);
    *entry = (struct private_data){face->object->private_data, *guid, NULL, size};
    memcpy(entry->bytes, data, size);
    face->object->private_data = entry;
    return S_OK;
}

HRESULT set_private_interface(struct face *face, const GUID *guid, IUnknown *data)
{
    const HRESULT result = set_private_data(face, guid, sizeof(data), &data);
    if (SUCCEEDED(result)) {
        face->object->private_data->interface_held = data;
        data->lpVtbl->AddRef(data);
    }
    return result;
}
