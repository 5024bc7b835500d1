#include "layer/tests/d3d12/mock.h"

#include <stdio.h>

struct mock mock;

/* On x86-64 every argument has a place of its own, so this can stand in for any method. */
static HRESULT record_call(void *self, UINT a, UINT b, UINT c, UINT d, UINT e, UINT f, UINT g, UINT h, UINT i,
                           UINT j)
{
    ck_assert_ptr_eq(self, &mock);
    memcpy(mock.arguments, (UINT[MOCK_ARGUMENTS]){a, b, c, d, e, f, g, h, i, j}, sizeof(mock.arguments));
    mock.calls++;
    return MOCK_RESULT;
}

static HRESULT query_interface(ID3D12Device10 *self, REFIID iid, void **out)
{
    const IID *const revisions[] = {
        &IID_ID3D12Device,  &IID_ID3D12Device1, &IID_ID3D12Device2,  &IID_ID3D12Device3,
        &IID_ID3D12Device4, &IID_ID3D12Device5, &IID_ID3D12Device6,  &IID_ID3D12Device7,
        &IID_ID3D12Device8, &IID_ID3D12Device9, &IID_ID3D12Device10, &IID_ID3D12Device11,
    };
    *out = mock.has_debug_layer && dc_same_guid(iid, &IID_ID3D12DebugDevice) ? self : NULL;
    for (unsigned i = 0; i <= mock.revision; i++)
        if (dc_same_guid(iid, revisions[i]))
            *out = self;
    mock.references += *out != NULL;
    return *out ? S_OK : E_NOINTERFACE;
}

static ULONG add_reference(ID3D12Device10 *self)
{
    return ++((struct mock *)self)->references;
}

static ULONG release(ID3D12Device10 *self)
{
    if (--((struct mock *)self)->references == 0)
        dc_release(mock.private_data);
    return mock.references;
}

static HRESULT set_private_data(ID3D12Device10 *self, REFGUID key, const IUnknown *data)
{
    (void)key;
    ((struct mock *)self)->private_data = (IUnknown *)data;
    IUnknown_AddRef(mock.private_data);
    return S_OK;
}

static HRESULT check_feature_support(ID3D12Device10 *self, D3D12_FEATURE feature, void *data, UINT size)
{
    (void)self;
    D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS *query = data;
    if (feature == D3D12_FEATURE_D3D12_OPTIONS) {
        D3D12_FEATURE_DATA_D3D12_OPTIONS *options = data;
        options->TiledResourcesTier = D3D12_TILED_RESOURCES_TIER_2;
        options->StandardSwizzle64KBSupported = mock.has_standard_swizzle;
    } else if (feature == D3D12_FEATURE_D3D12_OPTIONS14) {
        mock.was_asked_for_options14 = true;
        ((D3D12_FEATURE_DATA_D3D12_OPTIONS14 *)data)->WriteableMSAATexturesSupported =
            mock.writes_multisampled;
    } else if (feature == D3D12_FEATURE_MULTISAMPLE_QUALITY_LEVELS && size == sizeof(*query)) {
        mock.query_flags = query->Flags;
        query->NumQualityLevels = query->Format == mock.multisampled_format ? 3 : query->SampleCount == 1;
        return mock.query_result;
    } else {
        return MOCK_RESULT;
    }
    return S_OK;
}

static void create_view(ID3D12Device10 *self, ID3D12Resource *resource,
                        const D3D12_SHADER_RESOURCE_VIEW_DESC *view, D3D12_CPU_DESCRIPTOR_HANDLE destination)
{
    ((struct mock *)self)->calls++;
    mock.viewed = resource;
    mock.view_pointer = view;
    if (view)
        mock.view = *view;
    mock.destination = destination.ptr;
}

ID3D12Device *mock_create(unsigned revision)
{
    mock = (struct mock){.com = {&mock.vtable.methods},
                         .revision = revision,
                         .references = 1,
                         .multisampled_format = DXGI_FORMAT_D32_FLOAT};
    for (size_t i = 0; i < MOCK_SLOTS; i++)
        mock.vtable.slots[i] = (dc_method)record_call;
    mock.vtable.methods.QueryInterface = query_interface;
    mock.vtable.methods.AddRef = add_reference;
    mock.vtable.methods.Release = release;
    mock.vtable.methods.SetPrivateDataInterface = set_private_data;
    mock.vtable.methods.CheckFeatureSupport = check_feature_support;
    mock.vtable.methods.CreateShaderResourceView = create_view;
    return (ID3D12Device *)&mock;
}

static void record_finding(const struct d3dconform_finding *finding, void *user)
{
    ck_assert_ptr_eq(user, &mock);
    const size_t used = strlen(mock.rules);
    snprintf(mock.rules + used, sizeof(mock.rules) - used, "%s ", finding->rule);
    snprintf(mock.call, sizeof(mock.call), "%s", finding->call);
    snprintf(mock.object, sizeof(mock.object), "%s", finding->object);
}

void mock_attach(enum d3dconform_mode mode)
{
    const struct d3dconform_options options = {
        .mode = mode, .callback = record_finding, .user = &mock, .callback_only = true};
    ck_assert(d3dconform_attach_d3d12((ID3D12Device *)&mock, &options));
}

static D3D12_RESOURCE_DESC get_desc(ID3D12Resource *self)
{
    return ((struct mock_resource *)self)->desc;
}

static HRESULT get_heap_properties(ID3D12Resource *self, D3D12_HEAP_PROPERTIES *properties,
                                   D3D12_HEAP_FLAGS *flags)
{
    (void)properties;
    (void)flags;
    return ((struct mock_resource *)self)->heap_result;
}

static HRESULT get_name(ID3D12Resource *self, REFGUID key, UINT *size, void *data)
{
    const char *name = ((struct mock_resource *)self)->name;
    if (!name || !dc_same_guid(key, &WKPDID_D3DDebugObjectName))
        return DXGI_ERROR_NOT_FOUND;
    *size = (UINT)strlen(name);
    if (data)
        memcpy(data, name, *size);
    return S_OK;
}

struct mock_resource mock_texture(UINT width, UINT height, DXGI_FORMAT format)
{
    /* There is no AddRef, so a layer that took a reference would crash. */
    static const ID3D12ResourceVtbl vtable = {
        .GetPrivateData = get_name, .GetDesc = get_desc, .GetHeapProperties = get_heap_properties};
    return (struct mock_resource){
        .com = {&vtable},
        .desc = {.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
                 .Width = width,
                 .Height = height,
                 .DepthOrArraySize = 1,
                 .MipLevels = 1,
                 .Format = format,
                 .SampleDesc = {.Count = 1}},
    };
}
