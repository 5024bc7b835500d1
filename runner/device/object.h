/* What every COM object of the device shares: identity, lifetime and private data. */
#ifndef RUNNER_DEVICE_OBJECT_H
#define RUNNER_DEVICE_OBJECT_H

#include "layer/platform/direct3d.h"

#include <stdatomic.h>

struct builtin_class {
    const void *vtable;
    size_t size;                  /* Of a struct that starts with a builtin_object. */
    const GUID *iids[6];          /* Besides IUnknown. */
    void (*finish)(void *object); /* Frees what the object owns. Optional. */
};

/*
 * An object has two counts. References are the application's, and keep the object's device alive. Holds are
 * the device's own, such as a context's on what is bound to it. They do not keep the device alive, since that
 * would be a cycle.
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

/* Gives the object's reference to the caller of a Create method, or releases it if `out` is NULL. */
HRESULT builtin_object_return(void *object, void *out);

/* The same, for a method that takes an interface id. */
HRESULT builtin_object_return_as(void *object, REFIID iid, void **out);

/* Ends a Create method with E_INVALIDARG. */
HRESULT builtin_object_refuse(void *out);

/* Records, as missing.h describes, that a call on `object` needed a method or feature that the device lacks.
 */
void builtin_missing(void *object, const char *name);

/* Ends a Create method with builtin_missing() and E_NOTIMPL. */
HRESULT builtin_cannot_create(void *device, const char *name, void *out);

/* Fills an output of `count` objects with NULL. `out` may be NULL. A count that no array of slots has is
 * ignored. */
void builtin_return_nulls(void *out, UINT count);

/* Adds a reference for the caller, and returns `object`, which may be NULL. */
void *builtin_object_share(void *object);

/* Add and remove a hold. `object` may be NULL. */
void *builtin_object_hold(void *object);
void builtin_object_drop(void *object);

/* The methods that all objects share. The generated default slots call them. */
HRESULT builtin_object_query(void *object, REFIID iid, void **out);
ULONG builtin_object_add_reference(void *object);
ULONG builtin_object_release(void *object);
HRESULT builtin_object_get_data(void *object, REFGUID key, UINT *size, void *data);
HRESULT builtin_object_set_data(void *object, REFGUID key, UINT size, const void *data);
HRESULT builtin_object_set_interface(void *object, REFGUID key, const IUnknown *value);
void builtin_object_get_device(void *object, ID3D11Device **device);
HRESULT builtin_object_query_device(void *object, REFIID iid, void **device);

#endif
