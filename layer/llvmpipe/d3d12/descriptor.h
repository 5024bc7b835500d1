/* What a CPU descriptor handle of the built-in device points at. Tests read it. */
#ifndef LAYER_LLVMPIPE_D3D12_DESCRIPTOR_H
#define LAYER_LLVMPIPE_D3D12_DESCRIPTOR_H

#include "layer/platform/direct3d.h"

struct dc_descriptor {
    ID3D12Resource *resource;             /* NULL in a null descriptor. Not held, as in Direct3D. */
    D3D12_SHADER_RESOURCE_VIEW_DESC view; /* With the defaults filled in, if the caller gave none. */
};

static inline struct dc_descriptor *dc_descriptor_at(D3D12_CPU_DESCRIPTOR_HANDLE handle)
{
    return (struct dc_descriptor *)handle.ptr;
}

#endif
