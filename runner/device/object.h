/* What every COM object of the device shares: identity, lifetime and private data. */
#ifndef RUNNER_DEVICE_OBJECT_H
#define RUNNER_DEVICE_OBJECT_H

#include "layer/platform/direct3d.h"
#include "runner/device/missing.h"

#include <stdatomic.h>

struct builtin_class {
    const void *vtable;
    size_t size;                  /* Of a struct that starts with a builtin_object. */
    const GUID *iids[4];          /* Besides IUnknown. */
    void (*finish)(void *object); /* Frees what the object owns. Optional. */
};

/*
 * The caller's references keep the object's device alive. The device's own holds, such as a context's on
 * what is bound to it, do not: that would be a cycle.
 */
struct builtin_object {
    const void *vtable;
    const struct builtin_class *class;
    void *device; /* NULL in a device. */
    atomic_uint references;
    atomic_uint holds; /* All references together count as one. */
    struct builtin_private_data *private_data;
};

/* Zeroed memory. Aborts if there is none. */
void *builtin_allocate(size_t count, size_t size);

/* A zeroed object with one reference. */
void *builtin_object_create(const struct builtin_class *class, void *device);

/* Gives the object's reference to the caller of a Create method, who may only have wanted a dry run. */
HRESULT builtin_object_return(void *object, void *out);

/* Ends a Create method with E_INVALIDARG. */
HRESULT builtin_object_refuse(void *out);

/* These three accept NULL. The first two return their argument. */
void *builtin_object_share(void *object);
void *builtin_object_hold(void *object);
void builtin_object_drop(void *object);

HRESULT builtin_object_query(void *object, REFIID iid, void **out);
ULONG builtin_object_add_reference(void *object);
ULONG builtin_object_release(void *object);
HRESULT builtin_object_get_data(void *object, REFGUID key, UINT *size, void *data);
HRESULT builtin_object_set_data(void *object, REFGUID key, UINT size, const void *data);
HRESULT builtin_object_set_interface(void *object, REFGUID key, const IUnknown *value);
void builtin_object_get_device(void *object, ID3D11Device **device);

/* The slots of every Direct3D 11 and 12 object, and of every ID3D11DeviceChild. */
#define BUILTIN_OBJECT_SLOTS(type)                                                                           \
    BUILTIN_SLOT(type, QueryInterface, builtin_object_query),                                                \
        BUILTIN_SLOT(type, AddRef, builtin_object_add_reference),                                            \
        BUILTIN_SLOT(type, Release, builtin_object_release),                                                 \
        BUILTIN_SLOT(type, GetPrivateData, builtin_object_get_data),                                         \
        BUILTIN_SLOT(type, SetPrivateData, builtin_object_set_data),                                         \
        BUILTIN_SLOT(type, SetPrivateDataInterface, builtin_object_set_interface)
#define BUILTIN_CHILD_SLOTS(type)                                                                            \
    BUILTIN_OBJECT_SLOTS(type), BUILTIN_SLOT(type, GetDevice, builtin_object_get_device)

#endif
