/* The built-in ID3D12Device: what it offers, and D3D12CreateDevice. */
#include "layer/formats/format.h"
#include "runner/device/d3d12/objects.h"
#include "runner/device/generated/d3d12_slots.h"
#include "runner/device/llvmpipe.h"

/* One quality level at the sample counts that feature level 11_0 requires, and none at others. */
static UINT quality_levels(DXGI_FORMAT id, UINT count)
{
    const struct dc_format *format = dc_format(id);
    const bool is_target = format->kind == DC_KIND_COLOR || format->kind == DC_KIND_DEPTH;
    const bool is_required = count == 4 || (count == 8 && dc_format_texel_bits(format) < 128);
    return count == 1 || (is_target && is_required) ? 1 : 0;
}

static HRESULT check_feature_support(ID3D12Device *device, D3D12_FEATURE feature, void *data, UINT size)
{
    (void)device;
    if (!data)
        return E_INVALIDARG;
    if (feature == D3D12_FEATURE_D3D12_OPTIONS && size == sizeof(D3D12_FEATURE_DATA_D3D12_OPTIONS)) {
        *(D3D12_FEATURE_DATA_D3D12_OPTIONS *)data = (D3D12_FEATURE_DATA_D3D12_OPTIONS){
            .TiledResourcesTier = D3D12_TILED_RESOURCES_TIER_2,
            .ResourceBindingTier = D3D12_RESOURCE_BINDING_TIER_2,
            .ResourceHeapTier = D3D12_RESOURCE_HEAP_TIER_2,
        };
        return S_OK;
    }
    D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS *query = data;
    if (feature != D3D12_FEATURE_MULTISAMPLE_QUALITY_LEVELS || size != sizeof *query ||
        !dc_format(query->Format))
        return E_INVALIDARG;
    query->NumQualityLevels = quality_levels(query->Format, query->SampleCount);
    return S_OK;
}

static UINT get_descriptor_size(ID3D12Device *device, D3D12_DESCRIPTOR_HEAP_TYPE type)
{
    (void)device;
    (void)type;
    return sizeof(struct builtin_descriptor);
}

static HRESULT get_removed_reason(ID3D12Device *device)
{
    (void)device;
    return S_OK;
}

static const ID3D12DeviceVtbl vtable = {
    DEFAULT_SLOTS_ID3D12Device,
    .CheckFeatureSupport = check_feature_support,
    .CreateDescriptorHeap = builtin_create_descriptor_heap,
    .GetDescriptorHandleIncrementSize = get_descriptor_size,
    .CreateShaderResourceView = builtin_write_view,
    .CreateCommittedResource = builtin_create_committed,
    .CreateHeap = builtin_create_heap,
    .CreatePlacedResource = builtin_create_placed,
    .CreateReservedResource = builtin_create_reserved,
    .GetDeviceRemovedReason = get_removed_reason,
};

BUILTIN_EXPORT HRESULT WINAPI D3D12CreateDevice(IUnknown *pAdapter, D3D_FEATURE_LEVEL MinimumFeatureLevel,
                                                REFIID riid, void **ppDevice)
{
    static const struct builtin_class class = {
        .vtable = &vtable,
        .size = sizeof(struct builtin_object),
        .iids = {&IID_ID3D12Object, &IID_ID3D12Device},
    };
    if (ppDevice)
        *ppDevice = NULL;
    if (pAdapter || MinimumFeatureLevel < D3D_FEATURE_LEVEL_11_0)
        return E_INVALIDARG;
    if (MinimumFeatureLevel > D3D_FEATURE_LEVEL_12_0)
        return DXGI_ERROR_UNSUPPORTED;
    return builtin_object_return_as(builtin_object_create(&class, NULL), riid, ppDevice);
}
