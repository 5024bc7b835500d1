#include "runner/device/object.h"

#include "layer/platform/language.h"
#include "runner/device/abort.h"
#include "runner/device/missing.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

struct builtin_private_data {
    struct builtin_private_data *next;
    GUID key;
    IUnknown *referenced; /* If set, `bytes` hold this pointer. */
    UINT size;
    unsigned char bytes[];
};

static pthread_mutex_t private_data_lock = PTHREAD_MUTEX_INITIALIZER;

void *builtin_allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        builtin_abort("the process", "is out of memory");
    return memory;
}

void *builtin_object_create(const struct builtin_class *class, void *device)
{
    struct builtin_object *self = builtin_allocate(1, class->size);
    *self = (struct builtin_object){.vtable = class->vtable, .class = class, .device = device};
    return builtin_object_share(self);
}

HRESULT builtin_object_return(void *object, void *out)
{
    if (!out) {
        builtin_object_release(object);
        return S_FALSE;
    }
    memcpy(out, &object, sizeof object);
    return S_OK;
}

HRESULT builtin_object_return_as(void *object, REFIID iid, void **out)
{
    const HRESULT result = out ? builtin_object_query(object, iid, out) : S_FALSE;
    builtin_object_release(object);
    return result;
}

HRESULT builtin_object_refuse(void *out)
{
    builtin_return_nulls(out, 1);
    return E_INVALIDARG;
}

void builtin_missing(void *object, const char *name)
{
    const struct builtin_object *self = object;
    void *device = self->device ? self->device : object;
    UINT size = 0;
    if (builtin_object_get_data(device, &builtin_missing_key, &size, NULL) == S_OK)
        return;
    struct builtin_missing_name missing = {0};
    snprintf(missing.text, sizeof missing.text, "%s", name);
    builtin_object_set_data(device, &builtin_missing_key, sizeof missing, &missing);
}

HRESULT builtin_cannot_create(void *device, const char *name, void *out)
{
    builtin_missing(device, name);
    builtin_return_nulls(out, 1);
    return E_NOTIMPL;
}

void builtin_return_nulls(void *out, UINT count)
{
    if (out && count <= D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT)
        memset(out, 0, count * sizeof(void *));
}

void *builtin_object_share(void *object)
{
    if (object)
        builtin_object_add_reference(object);
    return object;
}

void *builtin_object_hold(void *object)
{
    struct builtin_object *self = object;
    if (self)
        self->holds++;
    return self;
}

static void free_entries(struct builtin_private_data *entry)
{
    while (entry) {
        struct builtin_private_data *next = entry->next;
        dc_release(entry->referenced);
        free(entry);
        entry = next;
    }
}

void builtin_object_drop(void *object)
{
    struct builtin_object *self = object;
    if (!self || --self->holds > 0)
        return;
    if (self->class->finish)
        self->class->finish(self);
    free_entries(self->private_data);
    free(self);
}

HRESULT builtin_object_query(void *object, REFIID iid, void **out)
{
    const struct builtin_class *class = ((struct builtin_object *)object)->class;
    bool known = dc_same_guid(iid, &IID_IUnknown);
    for (size_t i = 0; i < COUNT_OF(class->iids) && class->iids[i]; i++)
        known = known || dc_same_guid(iid, class->iids[i]);
    *out = known ? builtin_object_share(object) : NULL;
    return known ? S_OK : E_NOINTERFACE;
}

ULONG builtin_object_add_reference(void *object)
{
    struct builtin_object *self = object;
    ULONG references = ++self->references;
    if (references == 1) {
        builtin_object_hold(self);
        builtin_object_share(self->device);
    }
    return references;
}

ULONG builtin_object_release(void *object)
{
    struct builtin_object *self = object;
    void *device = self->device;
    ULONG references = --self->references;
    if (references == 0) {
        builtin_object_drop(self);
        if (device)
            builtin_object_release(device);
    }
    return references;
}

void builtin_object_get_device(void *object, ID3D11Device **device)
{
    if (device)
        *device = builtin_object_share(((struct builtin_object *)object)->device);
}

HRESULT builtin_object_query_device(void *object, REFIID iid, void **device)
{
    IUnknown *owner = ((struct builtin_object *)object)->device;
    return IUnknown_QueryInterface(owner, iid, device);
}

/* The link that points to the key's entry, or the last link. */
static struct builtin_private_data **find_link(struct builtin_object *self, REFGUID key)
{
    struct builtin_private_data **link = &self->private_data;
    while (*link && !dc_same_guid(&(*link)->key, key))
        link = &(*link)->next;
    return link;
}

HRESULT builtin_object_get_data(void *object, REFGUID key, UINT *size, void *data)
{
    if (!key || !size)
        return E_INVALIDARG;
    HRESULT result = S_OK;
    pthread_mutex_lock(&private_data_lock);
    const struct builtin_private_data *entry = *find_link(object, key);
    if (!entry) {
        result = DXGI_ERROR_NOT_FOUND;
    } else if (data && *size < entry->size) {
        result = DXGI_ERROR_MORE_DATA;
    } else if (data) {
        memcpy(data, entry->bytes, entry->size);
        if (entry->referenced)
            IUnknown_AddRef(entry->referenced);
    }
    *size = entry ? entry->size : 0;
    pthread_mutex_unlock(&private_data_lock);
    return result;
}

/* NULL `data` only removes the key's entry. */
static HRESULT replace_entry(void *object, REFGUID key, UINT size, const void *data, IUnknown *referenced)
{
    pthread_mutex_lock(&private_data_lock);
    struct builtin_private_data **link = find_link(object, key);
    struct builtin_private_data *old = *link;
    if (old) {
        *link = old->next;
        old->next = NULL;
    }
    if (data) {
        struct builtin_private_data *entry = builtin_allocate(1, sizeof *entry + size);
        *entry =
            (struct builtin_private_data){.next = *link, .key = *key, .referenced = referenced, .size = size};
        memcpy(entry->bytes, data, size);
        *link = entry;
    }
    pthread_mutex_unlock(&private_data_lock);

    HRESULT result = data || old ? S_OK : S_FALSE;
    free_entries(old);
    return result;
}

HRESULT builtin_object_set_data(void *object, REFGUID key, UINT size, const void *data)
{
    return key ? replace_entry(object, key, size, data, NULL) : E_INVALIDARG;
}

HRESULT builtin_object_set_interface(void *object, REFGUID key, const IUnknown *value)
{
    if (!key)
        return E_INVALIDARG;
    IUnknown *referenced = (IUnknown *)value;
    if (referenced)
        IUnknown_AddRef(referenced);
    return replace_entry(object, key, sizeof referenced, &referenced, referenced);
}
