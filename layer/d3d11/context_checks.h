/* The context methods that rules look at. `self` is a wrapper. */
#ifndef LAYER_D3D11_CONTEXT_CHECKS_H
#define LAYER_D3D11_CONTEXT_CHECKS_H

#include "layer/platform/direct3d.h"

void STDMETHODCALLTYPE dc_generate_mips(ID3D11DeviceContext4 *self, ID3D11ShaderResourceView *view);

void STDMETHODCALLTYPE dc_resolve_subresource(ID3D11DeviceContext4 *self, ID3D11Resource *destination,
                                              UINT destination_subresource, ID3D11Resource *source,
                                              UINT source_subresource, DXGI_FORMAT format);

void STDMETHODCALLTYPE dc_set_render_targets(ID3D11DeviceContext4 *self, UINT count,
                                             ID3D11RenderTargetView *const *views,
                                             ID3D11DepthStencilView *depth);

void STDMETHODCALLTYPE dc_set_render_targets_and_unordered_views(
    ID3D11DeviceContext4 *self, UINT count, ID3D11RenderTargetView *const *views,
    ID3D11DepthStencilView *depth, UINT first_unordered, UINT unordered_count,
    ID3D11UnorderedAccessView *const *unordered_views, const UINT *initial_counts);

void STDMETHODCALLTYPE dc_update_subresource(ID3D11DeviceContext4 *self, ID3D11Resource *resource,
                                             UINT subresource, const D3D11_BOX *box, const void *data,
                                             UINT row_pitch, UINT depth_pitch);

void STDMETHODCALLTYPE dc_update_subresource1(ID3D11DeviceContext4 *self, ID3D11Resource *resource,
                                              UINT subresource, const D3D11_BOX *box, const void *data,
                                              UINT row_pitch, UINT depth_pitch, UINT flags);

#endif
