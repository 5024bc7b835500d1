/* The methods of ID3D12Device and its revisions that the layer checks. All others are never touched. */
#include "layer/d3d12/abi.h"
#include "layer/d3d12/descriptor_heaps.h"
#include "layer/d3d12/device.h"
#include "layer/rules/d3d12_view.h"
#include "layer/rules/multisample.h"

/* NULL if the call is only to be forwarded. */
static struct dc_d3d12_device *checked_device(const void *self, const void *caller)
{
    return (struct dc_d3d12_device *)dc_state_for_call(self, caller);
}

DC_FUNCTION_HOOK(HRESULT, ID3D12Device, CheckFeatureSupport, hook_CheckFeatureSupport,
                 (ID3D12Device * self, D3D12_FEATURE feature, void *data, UINT size),
                 (self, feature, data, size))
{
    const struct dc_d3d12_device *device = checked_device(self, caller);
    if (!device || feature != D3D12_FEATURE_MULTISAMPLE_QUALITY_LEVELS)
        return original(self, feature, data, size);

    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_d3d12_quality_query(data, size, &findings);
    if (!dc_d3d12_allows(device, "ID3D12Device::CheckFeatureSupport", NULL, NULL, &findings))
        return E_INVALIDARG;
    const HRESULT result = original(self, feature, data, size);
    return !findings.blocks_call && dc_output_enforces(device->output)
               ? dc_permitted_d3d12_quality_levels(data, result)
               : result;
}

HRESULT dc_d3d12_check_feature(ID3D12Device *device, D3D12_FEATURE feature, void *data, UINT size)
{
    const dc_method original = dc_hook_original(&hook_CheckFeatureSupport, device);
    return ((hook_CheckFeatureSupport_method)original)(device, feature, data, size);
}

/* In enforce mode, writes a null descriptor in place of a view that it does not allow. */
static bool allows_view(const struct dc_d3d12_device *device, ID3D12Resource *resource,
                        const D3D12_SHADER_RESOURCE_VIEW_DESC *view, D3D12_CPU_DESCRIPTOR_HANDLE destination)
{
    D3D12_RESOURCE_DESC storage;
    const D3D12_RESOURCE_DESC *desc = dc_d3d12_describe(resource, &storage);
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_d3d12_view(desc, view, &findings);
    dc_check_d3d12_view_on_pc(desc, view, destination, device->has_castable_formats, &findings);
    dc_check_heap_type(device->driver, destination, &findings);
    if (dc_d3d12_allows(device, "ID3D12Device::CreateShaderResourceView", resource, NULL, &findings))
        return true;
    dc_d3d12_write_null_view(device->driver, desc, view, destination);
    return false;
}

DC_PROCEDURE_HOOK(ID3D12Device, CreateShaderResourceView, hook_CreateShaderResourceView,
                  (ID3D12Device * self, ID3D12Resource *resource, const D3D12_SHADER_RESOURCE_VIEW_DESC *view,
                   D3D12_CPU_DESCRIPTOR_HANDLE destination),
                  (self, resource, view, destination))
{
    const struct dc_d3d12_device *device = checked_device(self, caller);
    if (!device || allows_view(device, resource, view, destination))
        original(self, resource, view, destination);
}

void dc_d3d12_write_view(ID3D12Device *device, ID3D12Resource *resource,
                         const D3D12_SHADER_RESOURCE_VIEW_DESC *view, D3D12_CPU_DESCRIPTOR_HANDLE destination)
{
    const dc_method original = dc_hook_original(&hook_CreateShaderResourceView, device);
    ((hook_CreateShaderResourceView_method)original)(device, resource, view, destination);
}

DC_FUNCTION_HOOK(HRESULT, ID3D12Device, CreateDescriptorHeap, hook_CreateDescriptorHeap,
                 (ID3D12Device * self, const D3D12_DESCRIPTOR_HEAP_DESC *desc, REFIID iid, void **out),
                 (self, desc, iid, out))
{
    const struct dc_d3d12_device *device = checked_device(self, caller);
    const HRESULT result = original(self, desc, iid, out);
    if (device && result == S_OK && out)
        dc_track_descriptor_heap(device->driver, desc, *out);
    return result;
}

/*
 * Some drivers report no levels for a typeless format that they can multisample, so its family is asked too.
 * False if no query was answered, as on a removed device: nothing is then known to be wrong.
 */
static bool find_quality_levels(const struct dc_d3d12_device *device, const D3D12_RESOURCE_DESC *texture,
                                bool is_reserved, UINT *levels)
{
    const bool is_typeless = dc_d3d12_is_typeless(texture->Format);
    const UINT first = is_typeless ? 0 : texture->Format;
    const UINT last = is_typeless ? DC_FORMAT_COUNT - 1 : first;
    bool answered = false;
    *levels = 0;
    for (UINT64 id = first; id <= last; id++) {
        if (is_typeless && dc_format((DXGI_FORMAT)id)->family != texture->Format)
            continue;
        D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS query = {
            .Format = (DXGI_FORMAT)id,
            .SampleCount = texture->SampleDesc.Count,
            .Flags = is_reserved ? D3D12_MULTISAMPLE_QUALITY_LEVELS_FLAG_TILED_RESOURCE
                                 : D3D12_MULTISAMPLE_QUALITY_LEVELS_FLAG_NONE,
        };
        if (FAILED(dc_d3d12_query_quality(device, &query)))
            continue;
        answered = true;
        if (query.NumQualityLevels > *levels)
            *levels = query.NumQualityLevels;
    }
    return answered;
}

struct creation {
    const char *call;
    const void *desc; /* D3D12_RESOURCE_DESC1 begins with the fields of D3D12_RESOURCE_DESC. */
    void **resource;
    bool is_reserved;
    UINT32 castable_count;
};

_Static_assert(offsetof(D3D12_RESOURCE_DESC1, Flags) == offsetof(D3D12_RESOURCE_DESC, Flags) &&
                   sizeof(D3D12_RESOURCE_DESC1) >= sizeof(D3D12_RESOURCE_DESC),
               "one check reads both descriptions");

/*
 * An older runtime fails the query for WriteableMSAATexturesSupported, and its debug layer would charge that
 * to the program. So it is made only for a texture that needs the feature.
 */
static struct dc_d3d12_device_facts facts_for(const struct dc_d3d12_device *device,
                                              const D3D12_RESOURCE_DESC *desc)
{
    struct dc_d3d12_device_facts facts = device->facts;
    if (desc && desc->SampleDesc.Count > 1 && desc->Flags & D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS) {
        D3D12_FEATURE_DATA_D3D12_OPTIONS14 options = {0};
        dc_d3d12_check_feature(device->driver, D3D12_FEATURE_D3D12_OPTIONS14, &options, sizeof(options));
        facts.writes_multisampled = options.WriteableMSAATexturesSupported;
    }
    return facts;
}

static bool allows_creation(struct dc_d3d12_device *device, const struct creation *creation)
{
    if (!device)
        return true;
    if (creation->castable_count)
        device->has_castable_formats = true;

    const D3D12_RESOURCE_DESC *desc = creation->desc;
    struct dc_findings findings;
    dc_findings_init(&findings);
    const struct dc_d3d12_device_facts facts = facts_for(device, desc);
    dc_check_d3d12_resource(&facts, desc, creation->is_reserved, &findings);
    UINT levels;
    if (desc && dc_d3d12_is_texture(desc) && dc_asks_for_multisampling(desc->SampleDesc) &&
        find_quality_levels(device, desc, creation->is_reserved, &levels))
        dc_check_d3d12_samples(desc, levels, &findings);

    if (dc_d3d12_allows(device, creation->call, NULL, NULL, &findings))
        return true;
    if (creation->resource)
        *creation->resource = NULL;
    return false;
}

/*
 * Defines the hook of one form of resource creation. `parameters` and `arguments` are those between the
 * device and the interface id, and include a `desc`. What follows sets more of struct creation.
 */
#define CREATION_HOOK(Interface, Method, parameters, arguments, ...)                                         \
    DC_FUNCTION_HOOK(HRESULT, Interface, Method, hook_##Method,                                              \
                     (Interface * self, DC_LIST parameters, REFIID iid, void **out),                         \
                     (self, DC_LIST arguments, iid, out))                                                    \
    {                                                                                                        \
        const struct creation creation = {                                                                   \
            .call = #Interface "::" #Method, .desc = desc, .resource = out, __VA_ARGS__};                    \
        return allows_creation(checked_device(self, caller), &creation)                                      \
                   ? original(self, DC_LIST arguments, iid, out)                                             \
                   : E_INVALIDARG;                                                                           \
    }

/* clang-format off */
#define COMMITTED const D3D12_HEAP_PROPERTIES *heap, D3D12_HEAP_FLAGS flags
#define PLACED ID3D12Heap *heap, UINT64 offset
#define DESCRIBED(Desc, State) const Desc *desc, State state, const D3D12_CLEAR_VALUE *clear
#define SESSION ID3D12ProtectedResourceSession *session
#define CASTABLE UINT32 count, dc_castable_formats formats

CREATION_HOOK(ID3D12Device, CreateCommittedResource,
              (COMMITTED, DESCRIBED(D3D12_RESOURCE_DESC, D3D12_RESOURCE_STATES)),
              (heap, flags, desc, state, clear), .is_reserved = false)
CREATION_HOOK(ID3D12Device4, CreateCommittedResource1,
              (COMMITTED, DESCRIBED(D3D12_RESOURCE_DESC, D3D12_RESOURCE_STATES), SESSION),
              (heap, flags, desc, state, clear, session), .is_reserved = false)
CREATION_HOOK(ID3D12Device8, CreateCommittedResource2,
              (COMMITTED, DESCRIBED(D3D12_RESOURCE_DESC1, D3D12_RESOURCE_STATES), SESSION),
              (heap, flags, desc, state, clear, session), .is_reserved = false)
CREATION_HOOK(ID3D12Device10, CreateCommittedResource3,
              (COMMITTED, DESCRIBED(D3D12_RESOURCE_DESC1, D3D12_BARRIER_LAYOUT), SESSION, CASTABLE),
              (heap, flags, desc, state, clear, session, count, formats), .castable_count = count)
CREATION_HOOK(ID3D12Device, CreatePlacedResource,
              (PLACED, DESCRIBED(D3D12_RESOURCE_DESC, D3D12_RESOURCE_STATES)),
              (heap, offset, desc, state, clear), .is_reserved = false)
CREATION_HOOK(ID3D12Device8, CreatePlacedResource1,
              (PLACED, DESCRIBED(D3D12_RESOURCE_DESC1, D3D12_RESOURCE_STATES)),
              (heap, offset, desc, state, clear), .is_reserved = false)
CREATION_HOOK(ID3D12Device10, CreatePlacedResource2,
              (PLACED, DESCRIBED(D3D12_RESOURCE_DESC1, D3D12_BARRIER_LAYOUT), CASTABLE),
              (heap, offset, desc, state, clear, count, formats), .castable_count = count)
CREATION_HOOK(ID3D12Device, CreateReservedResource,
              (DESCRIBED(D3D12_RESOURCE_DESC, D3D12_RESOURCE_STATES)),
              (desc, state, clear), .is_reserved = true)
CREATION_HOOK(ID3D12Device4, CreateReservedResource1,
              (DESCRIBED(D3D12_RESOURCE_DESC, D3D12_RESOURCE_STATES), SESSION),
              (desc, state, clear, session), .is_reserved = true)
CREATION_HOOK(ID3D12Device10, CreateReservedResource2,
              (DESCRIBED(D3D12_RESOURCE_DESC, D3D12_BARRIER_LAYOUT), SESSION, CASTABLE),
              (desc, state, clear, session, count, formats), .is_reserved = true, .castable_count = count)
/* clang-format on */

static struct dc_hook *const hooks[] = {
    &hook_CheckFeatureSupport,      &hook_CreateShaderResourceView, &hook_CreateDescriptorHeap,
    &hook_CreateCommittedResource,  &hook_CreateCommittedResource1, &hook_CreateCommittedResource2,
    &hook_CreateCommittedResource3, &hook_CreatePlacedResource,     &hook_CreatePlacedResource1,
    &hook_CreatePlacedResource2,    &hook_CreateReservedResource,   &hook_CreateReservedResource1,
    &hook_CreateReservedResource2,
};

static const struct dc_revision revisions[] = {
    DC_REVISION(ID3D12Device),  DC_REVISION(ID3D12Device1),  DC_REVISION(ID3D12Device2),
    DC_REVISION(ID3D12Device3), DC_REVISION(ID3D12Device4),  DC_REVISION(ID3D12Device5),
    DC_REVISION(ID3D12Device6), DC_REVISION(ID3D12Device7),  DC_REVISION(ID3D12Device8),
    DC_REVISION(ID3D12Device9), DC_REVISION(ID3D12Device10),
};

const struct dc_hook_set dc_d3d12_hooks = {revisions, COUNT_OF(revisions), hooks, COUNT_OF(hooks)};
