/* The private data of Direct3D objects. Each base interface has these methods in other slots. */
#ifndef LAYER_HOOK_PRIVATE_DATA_H
#define LAYER_HOOK_PRIVATE_DATA_H

#include "layer/platform/direct3d.h"

enum dc_base_interface {
    DC_ID3D11DEVICE,
    DC_ID3D11DEVICECHILD,
    DC_ID3D12OBJECT,
};

HRESULT dc_get_private_data(void *object, enum dc_base_interface base, const GUID *key, UINT *size,
                            void *data);
HRESULT dc_set_private_interface(void *object, enum dc_base_interface base, const GUID *key, IUnknown *data);

#endif
