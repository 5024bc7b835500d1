/* Finds out what refers to a swap chain's buffers. */
#ifndef LAYER_DXGI_BACK_BUFFER_H
#define LAYER_DXGI_BACK_BUFFER_H

#include "layer/d3d11/device.h"
#include "layer/hook/call.h"

/*
 * The serial of the record of buffer 0, or 0 if there is none. From then on, the record also says whether the
 * program holds the buffer.
 */
uint64_t dc_back_buffer_serial(struct dc_d3d11_device *device, IDXGISwapChain *swap_chain);

/* These two look for the resource whose record has `serial`. The first is for the immediate context's thread.
 */
void dc_check_back_buffer_unbound(struct dc_call *call, uint64_t serial);
void dc_check_back_buffer_released(struct dc_call *call, uint64_t serial);

/* Wine resizes its buffers in place, so their records must be described again. */
void dc_describe_back_buffers(IDXGISwapChain *swap_chain);

#endif
