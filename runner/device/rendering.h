/* The context's methods that compute texels. */
#ifndef RUNNER_DEVICE_RENDERING_H
#define RUNNER_DEVICE_RENDERING_H

#include "runner/device/context.h"
#include "runner/device/view.h"

void builtin_generate_mips(ID3D11DeviceContext4 *iface, ID3D11ShaderResourceView *view_iface);
void builtin_resolve(ID3D11DeviceContext4 *iface, ID3D11Resource *destination, UINT destination_subresource,
                     ID3D11Resource *source, UINT source_subresource, DXGI_FORMAT format);

/* The Draw method of painter.h. */
void builtin_paint(struct builtin_context *context, enum builtin_paint_program program,
                   const struct builtin_paint_vertex *vertices, UINT count);

#endif
