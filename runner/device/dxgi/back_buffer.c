#include "runner/device/dxgi/back_buffer.h"

#include "runner/device/generated/d3d11_slots.h"

#include <stddef.h>

static struct builtin_resource *resource_from(IDXGIResource *iface)
{
    return (struct builtin_resource *)((char *)iface - offsetof(struct builtin_resource, dxgi_resource));
}

/* The interface shares the texture's identity, count and private data. */
static ID3D11Texture2D *texture_of(IDXGIResource *iface)
{
    return (ID3D11Texture2D *)resource_from(iface);
}

static HRESULT query(IDXGIResource *iface, REFIID iid, void **out)
{
    return ID3D11Texture2D_QueryInterface(texture_of(iface), iid, out);
}

static ULONG add_reference(IDXGIResource *iface)
{
    return builtin_object_add_reference(texture_of(iface));
}

static ULONG release(IDXGIResource *iface)
{
    return builtin_object_release(texture_of(iface));
}

static HRESULT set_data(IDXGIResource *iface, REFGUID key, UINT size, const void *data)
{
    return builtin_object_set_data(texture_of(iface), key, size, data);
}

static HRESULT set_interface(IDXGIResource *iface, REFGUID key, const IUnknown *value)
{
    return builtin_object_set_interface(texture_of(iface), key, value);
}

static HRESULT get_data(IDXGIResource *iface, REFGUID key, UINT *size, void *data)
{
    return builtin_object_get_data(texture_of(iface), key, size, data);
}

static HRESULT get_usage(IDXGIResource *iface, DXGI_USAGE *usage)
{
    if (!usage)
        return E_INVALIDARG;
    *usage = resource_from(iface)->dxgi_usage;
    return S_OK;
}

static const IDXGIResourceVtbl vtable = {
    DEFAULT_SLOTS_IDXGIResource, .QueryInterface = query,    .AddRef = add_reference,
    .Release = release,          .SetPrivateData = set_data, .SetPrivateDataInterface = set_interface,
    .GetPrivateData = get_data,  .GetUsage = get_usage,
};

void builtin_make_back_buffer(struct builtin_resource *texture, DXGI_USAGE usage)
{
    texture->dxgi_resource.vtable = &vtable;
    texture->dxgi_resource.device = texture->object.device;
    texture->dxgi_usage = usage | DXGI_USAGE_BACK_BUFFER;
}

HRESULT builtin_query_texture2d(ID3D11Texture2D1 *iface, REFIID iid, void **out)
{
    struct builtin_resource *self = builtin_resource_from((ID3D11Resource *)iface);
    if (!self->dxgi_usage || !dc_same_guid(iid, &IID_IDXGIResource))
        return builtin_object_query(self, iid, out);
    builtin_object_add_reference(self);
    *out = &self->dxgi_resource;
    return S_OK;
}
