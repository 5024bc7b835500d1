/* The methods that move bytes without converting them. A call that leaves a resource is ignored. */
#ifndef RUNNER_DEVICE_TRANSFER_H
#define RUNNER_DEVICE_TRANSFER_H

#include "runner/device/context.h"
#include "runner/device/resource.h"

void builtin_update_subresource(ID3D11DeviceContext4 *iface, ID3D11Resource *destination, UINT subresource,
                                const D3D11_BOX *texels, const void *data, UINT row_pitch, UINT depth_pitch);
void builtin_update_subresource1(ID3D11DeviceContext4 *iface, ID3D11Resource *destination, UINT subresource,
                                 const D3D11_BOX *texels, const void *data, UINT row_pitch, UINT depth_pitch,
                                 UINT copy_flags);
void builtin_copy_region(ID3D11DeviceContext4 *iface, ID3D11Resource *destination_iface,
                         UINT destination_subresource, UINT x, UINT y, UINT z, ID3D11Resource *source_iface,
                         UINT source_subresource, const D3D11_BOX *texels);
void builtin_copy_region1(ID3D11DeviceContext4 *iface, ID3D11Resource *destination,
                          UINT destination_subresource, UINT x, UINT y, UINT z, ID3D11Resource *source,
                          UINT source_subresource, const D3D11_BOX *texels, UINT copy_flags);
void builtin_copy_resource(ID3D11DeviceContext4 *iface, ID3D11Resource *destination_iface,
                           ID3D11Resource *source_iface);
void builtin_copy_structure_count(ID3D11DeviceContext4 *iface, ID3D11Buffer *destination, UINT offset,
                                  ID3D11UnorderedAccessView *source);
void builtin_write_to_subresource(ID3D11Device5 *iface, ID3D11Resource *destination, UINT subresource,
                                  const D3D11_BOX *texels, const void *data, UINT row_pitch,
                                  UINT depth_pitch);
void builtin_read_from_subresource(ID3D11Device5 *iface, void *data, UINT row_pitch, UINT depth_pitch,
                                   ID3D11Resource *source, UINT subresource, const D3D11_BOX *texels);
HRESULT builtin_map(ID3D11DeviceContext4 *iface, ID3D11Resource *resource_iface, UINT subresource,
                    D3D11_MAP type, UINT flags, D3D11_MAPPED_SUBRESOURCE *mapped);
void builtin_unmap(ID3D11DeviceContext4 *iface, ID3D11Resource *resource, UINT subresource);

#endif
