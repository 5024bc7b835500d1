#include "layer/output/identity.h"

#include "layer/platform/system.h"
#include "layer/platform/wide_text.h"

#include <stdio.h>
#include <stdlib.h>

/* To be freed. Only a Direct3D 11 device leads to its adapter. */
static char *adapter_name(ID3D11Device *device)
{
    IDXGIDevice *dxgi_device = NULL;
    IDXGIAdapter *adapter = NULL;
    DXGI_ADAPTER_DESC desc = {0};
    const bool is_known =
        SUCCEEDED(ID3D11Device_QueryInterface(device, &IID_IDXGIDevice, (void **)&dxgi_device)) &&
        SUCCEEDED(IDXGIDevice_GetAdapter(dxgi_device, &adapter)) &&
        SUCCEEDED(IDXGIAdapter_GetDesc(adapter, &desc));
    dc_release(adapter);
    dc_release(dxgi_device);
    return is_known ? dc_narrow(desc.Description) : NULL;
}

struct dc_identity dc_identify(void *device)
{
    ID3D11Device *d3d11 = device ? dc_query(device, &IID_ID3D11Device) : NULL;
    struct dc_identity identity = {.is_d3d11 = d3d11 != NULL};
    if (!device)
        return identity;

    /* An overlay may have copied the vtable, but has no reason to replace these methods. */
    char *driver = dc_module_path(d3d11 ? (uintptr_t)d3d11->lpVtbl->GetCreationFlags
                                        : (uintptr_t)((ID3D12Device *)device)->lpVtbl->GetNodeCount);
    char *adapter = d3d11 ? adapter_name(d3d11) : NULL;
    snprintf(identity.driver, sizeof(identity.driver), "%s", driver ? driver : "");
    snprintf(identity.adapter, sizeof(identity.adapter), "%s", adapter ? adapter : "");
    free(driver);
    free(adapter);
    return identity;
}
