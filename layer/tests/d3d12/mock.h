/* A Direct3D 12 driver that only records what reaches it, and a callback that records findings. */
#ifndef LAYER_TESTS_D3D12_MOCK_H
#define LAYER_TESTS_D3D12_MOCK_H

#include "d3dconform_d3d12.h"
#include "layer/platform/system.h"
#include "layer/tests/harness/harness.h"

enum {
    MOCK_SLOTS = 100, /* More than any revision in the headers has. */
    MOCK_ARGUMENTS = 10
};

/* Any method without behaviour of its own returns this. */
#define MOCK_RESULT ((HRESULT)0x1234)

struct mock_resource {
    ID3D12Resource com;
    D3D12_RESOURCE_DESC desc;
    HRESULT heap_result;
    const char *name;
};

extern struct mock {
    ID3D12Device10 com;
    union {
        ID3D12Device10Vtbl methods;
        dc_method slots[MOCK_SLOTS];
    } vtable;
    unsigned revision;
    ULONG references;
    IUnknown *private_data;

    /* What it answers. Only `multisampled_format` has more than one sample. */
    DXGI_FORMAT multisampled_format;
    HRESULT query_result;
    bool writes_multisampled;
    bool has_standard_swizzle;
    bool has_debug_layer;

    /* What reached it. Of a method without behaviour, the low half of each argument. */
    unsigned calls;
    bool was_asked_for_options14;
    UINT arguments[MOCK_ARGUMENTS];
    D3D12_MULTISAMPLE_QUALITY_LEVEL_FLAGS query_flags;
    ID3D12Resource *viewed;
    const D3D12_SHADER_RESOURCE_VIEW_DESC *view_pointer;
    D3D12_SHADER_RESOURCE_VIEW_DESC view;
    SIZE_T destination;

    /* What the layer said: the ids with a space after each, and the last finding's call and object. */
    char rules[512];
    char call[64];
    char object[64];
} mock;

/* Starts the one device afresh, as ID3D12Device`revision`. */
ID3D12Device *mock_create(unsigned revision);
void mock_attach(enum d3dconform_mode mode);

/* A committed 2D texture with one mip. */
struct mock_resource mock_texture(UINT width, UINT height, DXGI_FORMAT format);

#endif
