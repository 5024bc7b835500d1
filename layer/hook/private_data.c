#include "layer/hook/private_data.h"

HRESULT dc_get_private_data(void *object, enum dc_base_interface base, const GUID *key, UINT *size,
                            void *data)
{
    switch (base) {
    case DC_ID3D11DEVICE:
        return ID3D11Device_GetPrivateData((ID3D11Device *)object, key, size, data);
    case DC_ID3D11DEVICECHILD:
        return ID3D11DeviceChild_GetPrivateData((ID3D11DeviceChild *)object, key, size, data);
    case DC_ID3D12OBJECT:
        return ID3D12Object_GetPrivateData((ID3D12Object *)object, key, size, data);
    }
    return E_NOINTERFACE;
}

HRESULT dc_set_private_interface(void *object, enum dc_base_interface base, const GUID *key, IUnknown *data)
{
    switch (base) {
    case DC_ID3D11DEVICE:
        return ID3D11Device_SetPrivateDataInterface((ID3D11Device *)object, key, data);
    case DC_ID3D11DEVICECHILD:
        return ID3D11DeviceChild_SetPrivateDataInterface((ID3D11DeviceChild *)object, key, data);
    case DC_ID3D12OBJECT:
        return ID3D12Object_SetPrivateDataInterface((ID3D12Object *)object, key, data);
    }
    return E_NOINTERFACE;
}
