/* What the mock's objects share. */
#ifndef LAYER_TESTS_MOCK_OBJECT_H
#define LAYER_TESTS_MOCK_OBJECT_H

#include "layer/platform/language.h"
#include "layer/tests/mock/mock.h"

#include <stdatomic.h>

/* Methods are shared between interfaces, so they take a `struct face` and go into vtables untyped. */
#define SLOT(Interface, Method) [offsetof(Interface##Vtbl, Method) / sizeof(dc_method)] = (dc_method)
#define SLOT_COUNT(Interface) (sizeof(Interface##Vtbl) / sizeof(dc_method))
#define UNKNOWN_SLOTS(query) (dc_method)(query), (dc_method)add_reference, (dc_method)release
#define CHILD_SLOTS(query)                                                                                   \
    UNKNOWN_SLOTS(query), (dc_method)get_device, (dc_method)get_private_data, (dc_method)set_private_data,   \
        (dc_method)set_private_interface

/* One interface pointer of an object. */
struct face {
    const dc_method *slots;
    struct object *object;
};

struct object {
    struct face face;
    atomic_uint references;
    struct device *device;
    struct object *parent; /* It holds a reference to this. */
    struct object *owned;  /* This ends with it, whatever its count. */
    struct private_data {
        struct private_data *next;
        GUID guid;
        IUnknown *interface_held;
        UINT size;
        char bytes[];
    } * private_data;
};

struct device {
    struct object object;
    struct face later; /* Revisions 3 to 5. */
    struct face debug;
    struct mock_options options;
    _Atomic(D3D_FEATURE_LEVEL) feature_level;
    atomic_uint calls;
};

/* `size` bytes that start with an object, which has one reference. */
void *create_object(size_t size, const dc_method *slots, struct object *parent);
HRESULT hand_out(struct face *face, void **object);

ULONG add_reference(struct face *face);
ULONG release(struct face *face);
void get_device(struct face *face, void **device);
HRESULT get_private_data(struct face *face, const GUID *guid, UINT *size, void *data);
HRESULT set_private_data(struct face *face, const GUID *guid, UINT size, const void *data);
HRESULT set_private_interface(struct face *face, const GUID *guid, IUnknown *data);

/* A child of the device that has no description. */
HRESULT create_plain_object(struct face *face, void **object);

/* The immediate context holds no reference to its device. */
struct object *create_context(struct device *device, bool is_deferred);

#endif
