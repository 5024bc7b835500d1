/* The IDXGIResource of a swap chain's buffer, which tells the layer that the texture is one. */
#ifndef RUNNER_DEVICE_DXGI_BACK_BUFFER_H
#define RUNNER_DEVICE_DXGI_BACK_BUFFER_H

#include "runner/device/resource.h"

void builtin_make_back_buffer(struct builtin_resource *texture, DXGI_USAGE usage);

/* The QueryInterface of every 2D texture. */
HRESULT builtin_query_texture2d(ID3D11Texture2D1 *iface, REFIID iid, void **out);

#endif
