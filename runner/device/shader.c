#include "runner/device/shader.h"

#include "runner/device/generated/d3d11_slots.h"

/* These interfaces add no method to ID3D11DeviceChild, so they share its vtable. */
static const ID3D11DeviceChildVtbl vtable = {DEFAULT_SLOTS_ID3D11DeviceChild};

#define CLASS_OF(iid)                                                                                        \
    {                                                                                                        \
        .vtable = &vtable, .size = sizeof(struct builtin_object), .iids = { &IID_ID3D11DeviceChild, &(iid) } \
    }

/* The bytecode is never read. There is no class linkage to check, as the device cannot create one. */
static HRESULT create(ID3D11Device5 *device, const struct builtin_class *class, const void *bytecode,
                      SIZE_T length, void *out)
{
    if (!bytecode || !length)
        return builtin_object_refuse(out);
    return builtin_object_return(builtin_object_create(class, device), out);
}

HRESULT builtin_create_vertex_shader(ID3D11Device5 *iface, const void *bytecode, SIZE_T length,
                                     ID3D11ClassLinkage *linkage, ID3D11VertexShader **out)
{
    (void)linkage;
    static const struct builtin_class class = CLASS_OF(IID_ID3D11VertexShader);
    return create(iface, &class, bytecode, length, out);
}

HRESULT builtin_create_hull_shader(ID3D11Device5 *iface, const void *bytecode, SIZE_T length,
                                   ID3D11ClassLinkage *linkage, ID3D11HullShader **out)
{
    (void)linkage;
    static const struct builtin_class class = CLASS_OF(IID_ID3D11HullShader);
    return create(iface, &class, bytecode, length, out);
}

HRESULT builtin_create_domain_shader(ID3D11Device5 *iface, const void *bytecode, SIZE_T length,
                                     ID3D11ClassLinkage *linkage, ID3D11DomainShader **out)
{
    (void)linkage;
    static const struct builtin_class class = CLASS_OF(IID_ID3D11DomainShader);
    return create(iface, &class, bytecode, length, out);
}

HRESULT builtin_create_geometry_shader(ID3D11Device5 *iface, const void *bytecode, SIZE_T length,
                                       ID3D11ClassLinkage *linkage, ID3D11GeometryShader **out)
{
    (void)linkage;
    static const struct builtin_class class = CLASS_OF(IID_ID3D11GeometryShader);
    return create(iface, &class, bytecode, length, out);
}

HRESULT builtin_create_pixel_shader(ID3D11Device5 *iface, const void *bytecode, SIZE_T length,
                                    ID3D11ClassLinkage *linkage, ID3D11PixelShader **out)
{
    (void)linkage;
    static const struct builtin_class class = CLASS_OF(IID_ID3D11PixelShader);
    return create(iface, &class, bytecode, length, out);
}

HRESULT builtin_create_compute_shader(ID3D11Device5 *iface, const void *bytecode, SIZE_T length,
                                      ID3D11ClassLinkage *linkage, ID3D11ComputeShader **out)
{
    (void)linkage;
    static const struct builtin_class class = CLASS_OF(IID_ID3D11ComputeShader);
    return create(iface, &class, bytecode, length, out);
}

HRESULT builtin_create_stream_output_shader(ID3D11Device5 *iface, const void *bytecode, SIZE_T length,
                                            const D3D11_SO_DECLARATION_ENTRY *entries, UINT entry_count,
                                            const UINT *strides, UINT stride_count, UINT rasterized_stream,
                                            ID3D11ClassLinkage *linkage, ID3D11GeometryShader **out)
{
    (void)entries, (void)entry_count, (void)strides, (void)stride_count, (void)rasterized_stream;
    return builtin_create_geometry_shader(iface, bytecode, length, linkage, out);
}

HRESULT builtin_create_input_layout(ID3D11Device5 *iface, const D3D11_INPUT_ELEMENT_DESC *elements,
                                    UINT count, const void *bytecode, SIZE_T length, ID3D11InputLayout **out)
{
    (void)elements, (void)count;
    static const struct builtin_class class = CLASS_OF(IID_ID3D11InputLayout);
    return create(iface, &class, bytecode, length, out);
}
