#include "runner/execute/missing_features.h"

#include "runner/execute/generated/d3d11_fields.h"

bool take_missing_d3d11_feature(ID3D11Device *device, struct builtin_missing_name *name)
{
    UINT size = sizeof(*name);
    if (ID3D11Device_GetPrivateData(device, &builtin_missing_key, &size, name) != S_OK ||
        size != sizeof(*name))
        return false;
    ID3D11Device_SetPrivateData(device, &builtin_missing_key, 0, NULL);
    return true;
}

static bool take_missing_d3d12_feature(ID3D12Device *device, struct builtin_missing_name *name)
{
    UINT size = sizeof(*name);
    if (ID3D12Device_GetPrivateData(device, &builtin_missing_key, &size, name) != S_OK ||
        size != sizeof(*name))
        return false;
    ID3D12Device_SetPrivateData(device, &builtin_missing_key, 0, NULL);
    return true;
}

/* The device of the case's own that a step can call through `object`, or NULL. It has no reference. */
static ID3D11Device *device_reached_by(const struct object *object)
{
    if (!object->is_foreign || !object->exists || object->is_released)
        return NULL;
    if (object->kind != &deferred_context_kind)
        return object->kind == &device_kind ? object->com : NULL;
    /* A deferred context still works after the case has released its device. */
    ID3D11Device *device = NULL;
    ID3D11DeviceContext_GetDevice((ID3D11DeviceContext *)object->com, &device);
    dc_release(device);
    return device;
}

bool take_missing_feature(const struct device *device, const struct scope *scope,
                          struct builtin_missing_name *name)
{
    for (size_t i = 0; i < scope->count; i++) {
        ID3D11Device *other = device_reached_by(&scope->objects[i]);
        if (other && take_missing_d3d11_feature(other, name))
            return true;
    }
    return device->d3d11 ? take_missing_d3d11_feature(device->d3d11, name)
                         : take_missing_d3d12_feature(device->d3d12, name);
}
