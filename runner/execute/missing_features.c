#include "runner/execute/missing_features.h"

bool take_missing_feature(const struct device *device, struct builtin_missing_name *name)
{
    const GUID *key = &builtin_missing_key;
    UINT size = sizeof(*name);
    const HRESULT result = device->d3d11 ? ID3D11Device_GetPrivateData(device->d3d11, key, &size, name)
                                         : ID3D12Device_GetPrivateData(device->d3d12, key, &size, name);
    if (result != S_OK || size != sizeof(*name))
        return false;
    if (device->d3d11)
        ID3D11Device_SetPrivateData(device->d3d11, key, 0, NULL);
    else
        ID3D12Device_SetPrivateData(device->d3d12, key, 0, NULL);
    return true;
}
