/* What a CPU descriptor handle of the built-in device points at. Tests read it. */
#ifndef RUNNER_DEVICE_D3D12_DESCRIPTOR_H
#define RUNNER_DEVICE_D3D12_DESCRIPTOR_H

#include "layer/platform/direct3d.h"

struct builtin_descriptor {
    ID3D12Resource *resource;             /* NULL in a null descriptor. Not held, as in Direct3D. */
    D3D12_SHADER_RESOURCE_VIEW_DESC view; /* With the defaults filled in, if the caller gave none. */
};

static inline struct builtin_descriptor *builtin_descriptor_at(D3D12_CPU_DESCRIPTOR_HANDLE handle)
{
    return (struct builtin_descriptor *)handle.ptr;
}

#endif
