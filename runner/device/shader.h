/* Shaders and input layouts. The device never runs a shader, so these objects keep nothing of their own. */
#ifndef RUNNER_DEVICE_SHADER_H
#define RUNNER_DEVICE_SHADER_H

#include "runner/device/device.h"

HRESULT builtin_create_vertex_shader(ID3D11Device5 *iface, const void *bytecode, SIZE_T length,
                                     ID3D11ClassLinkage *linkage, ID3D11VertexShader **out);
HRESULT builtin_create_hull_shader(ID3D11Device5 *iface, const void *bytecode, SIZE_T length,
                                   ID3D11ClassLinkage *linkage, ID3D11HullShader **out);
HRESULT builtin_create_domain_shader(ID3D11Device5 *iface, const void *bytecode, SIZE_T length,
                                     ID3D11ClassLinkage *linkage, ID3D11DomainShader **out);
HRESULT builtin_create_geometry_shader(ID3D11Device5 *iface, const void *bytecode, SIZE_T length,
                                       ID3D11ClassLinkage *linkage, ID3D11GeometryShader **out);
HRESULT builtin_create_pixel_shader(ID3D11Device5 *iface, const void *bytecode, SIZE_T length,
                                    ID3D11ClassLinkage *linkage, ID3D11PixelShader **out);
HRESULT builtin_create_compute_shader(ID3D11Device5 *iface, const void *bytecode, SIZE_T length,
                                      ID3D11ClassLinkage *linkage, ID3D11ComputeShader **out);
HRESULT builtin_create_stream_output_shader(ID3D11Device5 *iface, const void *bytecode, SIZE_T length,
                                            const D3D11_SO_DECLARATION_ENTRY *entries, UINT entry_count,
                                            const UINT *strides, UINT stride_count, UINT rasterized_stream,
                                            ID3D11ClassLinkage *linkage, ID3D11GeometryShader **out);
HRESULT builtin_create_input_layout(ID3D11Device5 *iface, const D3D11_INPUT_ELEMENT_DESC *elements,
                                    UINT count, const void *bytecode, SIZE_T length, ID3D11InputLayout **out);

#endif
