/* What every COM object of the device shares: identity, lifetime and private data. */
#ifndef LAYER_LLVMPIPE_OBJECT_H
#define LAYER_LLVMPIPE_OBJECT_H

#include "layer/llvmpipe/missing.h"
#include "layer/platform/direct3d.h"

#include <stdatomic.h>

struct dc_class {
    const void *vtable;
    size_t size;                  /* Of a struct that starts with a dc_object. */
    const GUID *iids[4];          /* Besides IUnknown. */
    void (*finish)(void *object); /* Frees what the object owns. Optional. */
};

/*
 * The caller's references keep the object's device alive. The device's own holds, such as a context's on
 * what is bound to it, do not: that would be a cycle.
 */
struct dc_object {
    const void *vtable;
    const struct dc_class *class;
    void *device; /* NULL in a device. */
    atomic_uint references;
    atomic_uint holds; /* All references together count as one. */
    struct dc_private_data *private_data;
};

/* Zeroed memory. Aborts if there is none. */
void *dc_allocate(size_t count, size_t size);

/* A zeroed object with one reference. */
void *dc_object_create(const struct dc_class *class, void *device);

/* Gives the object's reference to the caller of a Create method, who may only have wanted a dry run. */
HRESULT dc_object_return(void *object, void *out);

/* Ends a Create method with E_INVALIDARG. */
HRESULT dc_object_refuse(void *out);

/* These three accept NULL. The first two return their argument. */
void *dc_object_share(void *object);
void *dc_object_hold(void *object);
void dc_object_drop(void *object);

HRESULT dc_object_query(void *object, REFIID iid, void **out);
ULONG dc_object_add_reference(void *object);
ULONG dc_object_release(void *object);
HRESULT dc_object_get_data(void *object, REFGUID key, UINT *size, void *data);
HRESULT dc_object_set_data(void *object, REFGUID key, UINT size, const void *data);
HRESULT dc_object_set_interface(void *object, REFGUID key, const IUnknown *value);
void dc_object_get_device(void *object, ID3D11Device **device);

/* The slots of every Direct3D 11 and 12 object, and of every ID3D11DeviceChild. */
#define DC_OBJECT_SLOTS(type)                                                                                \
    DC_SLOT(type, QueryInterface, dc_object_query), DC_SLOT(type, AddRef, dc_object_add_reference),          \
        DC_SLOT(type, Release, dc_object_release), DC_SLOT(type, GetPrivateData, dc_object_get_data),        \
        DC_SLOT(type, SetPrivateData, dc_object_set_data),                                                   \
        DC_SLOT(type, SetPrivateDataInterface, dc_object_set_interface)
#define DC_CHILD_SLOTS(type) DC_OBJECT_SLOTS(type), DC_SLOT(type, GetDevice, dc_object_get_device)

#endif
