#include "layer/d3d11/handover.h"

#include "layer/d3d11/device.h"

/* Other releases of the layer call this, so a change to its type needs a new key. */
typedef bool (*handover)(ID3D11Device *device, ID3D11DeviceContext **context);

static const GUID key = {0x8f52c6d1, 0x0b7e, 0x4a39, {0x9d, 0x14, 0x6e, 0xa3, 0x27, 0xc8, 0x5b, 0xf0}};

/* The state stays until the device ends, so wrappers that the application has kept go on working. */
static bool let_go(ID3D11Device *driver, ID3D11DeviceContext **context)
{
    const struct dc_d3d11_device *device = (struct dc_d3d11_device *)dc_hook_attachment(driver);
    if (!device)
        return false;
    dc_hook_detach(&device->attachment);
    dc_output_sum_up(device->output); /* Now, or a log would end with "0 errors". */
    if (context)
        *context = d3dconform_driver_context(*context);
    return device->info_queue != NULL;
}

void dc_offer_handover(ID3D11Device *device)
{
    const handover offer = let_go;
    ID3D11Device_SetPrivateData(device, &key, sizeof(offer), &offer);
}

bool dc_take_over(ID3D11Device *device, ID3D11DeviceContext **context)
{
    handover offer = NULL;
    UINT size = sizeof(offer);
    return SUCCEEDED(ID3D11Device_GetPrivateData(device, &key, &size, &offer)) && offer &&
           offer(device, context);
}
