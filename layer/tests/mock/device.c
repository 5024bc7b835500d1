#include "layer/tests/mock/object.h"

/* A resource or a view. */
struct child {
    struct object object;
    D3D11_RESOURCE_DIMENSION dimension;
    size_t description_size;
    char description[64];
};

static void get_type(struct face *face, D3D11_RESOURCE_DIMENSION *dimension)
{
    *dimension = ((struct child *)face->object)->dimension;
}

static void get_description(struct face *face, void *description)
{
    const struct child *child = (struct child *)face->object;
    memcpy(description, child->description, child->description_size);
}

static void get_resource(struct face *face, void **resource)
{
    hand_out(&face->object->parent->face, resource);
}

/* A resource's parent is the device. A view's is its resource, and its dimension is UNKNOWN. */
static HRESULT create_child(struct face *device, struct face *parent, D3D11_RESOURCE_DIMENSION dimension,
                            const void *description, size_t size, void **object)
{
    static const dc_method resource_slots[] = {CHILD_SLOTS(NULL), SLOT(ID3D11Texture2D, GetType) get_type,
                                               SLOT(ID3D11Texture2D, GetDesc) get_description};
    static const dc_method view_slots[] = {CHILD_SLOTS(NULL), SLOT(ID3D11View, GetResource) get_resource,
                                           SLOT(ID3D11ShaderResourceView, GetDesc) get_description};
    device->object->device->calls++;
    if (!parent || (dimension && !description))
        return E_INVALIDARG;
    if (!object)
        return S_FALSE;
    struct child *child =
        create_object(sizeof(*child), dimension ? resource_slots : view_slots, parent->object);
    child->dimension = dimension;
    child->description_size = size;
    if (description)
        memcpy(child->description, description, size);
    *object = child;
    return S_OK;
}

#define RESOURCE_CREATION(function, DIMENSION)                                                               \
    static HRESULT function(struct face *face, const void *description, const void *data, void **object)     \
    {                                                                                                        \
        (void)data;                                                                                          \
        return create_child(face, face, D3D11_RESOURCE_DIMENSION_##DIMENSION, description,                   \
                            sizeof(D3D11_##DIMENSION##_DESC), object);                                       \
    }
RESOURCE_CREATION(create_buffer, BUFFER)
RESOURCE_CREATION(create_texture1d, TEXTURE1D)
RESOURCE_CREATION(create_texture2d1, TEXTURE2D)
RESOURCE_CREATION(create_texture3d, TEXTURE3D)

/* As in DXVK, the first revision's method calls the later one with a longer description. */
static HRESULT create_texture2d(struct face *face, const void *description, const void *data, void **object)
{
    struct device *device = face->object->device;
    if (device->options.revision < 3 || !description)
        return create_texture2d1(face, description, data, object);
    D3D11_TEXTURE2D_DESC1 longer = {0};
    memcpy(&longer, description, sizeof(D3D11_TEXTURE2D_DESC));
    return ID3D11Device3_CreateTexture2D1((ID3D11Device3 *)&device->later, &longer, data, (void *)object);
}

static HRESULT create_shader_view(struct face *face, struct face *resource, const void *description,
                                  void **view)
{
    return create_child(face, resource, 0, description, sizeof(D3D11_SHADER_RESOURCE_VIEW_DESC), view);
}

static HRESULT create_target_view(struct face *face, struct face *resource, const void *description,
                                  void **view)
{
    return create_child(face, resource, 0, description, 0, view);
}

static HRESULT query_query(struct face *face, const IID *iid, void **object)
{
    return hand_out(dc_same_guid(iid, &IID_ID3D11Query) ? face : NULL, object);
}

static UINT get_data_size(struct face *face)
{
    (void)face;
    return sizeof(UINT64);
}

static HRESULT create_query(struct face *face, const D3D11_QUERY_DESC *description, void **query)
{
    static const dc_method slots[] = {CHILD_SLOTS(query_query), SLOT(ID3D11Query, GetDataSize) get_data_size,
                                      SLOT(ID3D11Query, GetDesc) get_description};
    struct child *child = create_object(sizeof(*child), slots, face->object);
    child->description_size = sizeof(*description);
    memcpy(child->description, description, sizeof(*description));
    *query = child;
    return S_OK;
}

static HRESULT query_nothing(struct face *face, const IID *iid, void **object)
{
    (void)face, (void)iid;
    return hand_out(NULL, object);
}

HRESULT create_plain_object(struct face *face, void **object)
{
    static const dc_method slots[] = {CHILD_SLOTS(query_nothing),
                                      SLOT(ID3D11SamplerState, GetDesc) get_description};
    if (object)
        *object = create_object(sizeof(struct child), slots, &face->object->device->object);
    return object ? S_OK : S_FALSE;
}

/* For states and counters. */
static HRESULT create_described(struct face *face, const void *description, void **object)
{
    (void)description;
    face->object->device->calls++;
    return create_plain_object(face, object);
}

static HRESULT create_shader(struct face *face, const void *code, SIZE_T size, const void *linkage,
                             void **object)
{
    (void)size, (void)linkage;
    return create_described(face, code, object);
}

static HRESULT create_stream_output_shader(struct face *face, const void *code, SIZE_T size,
                                           const void *entries, UINT entry_count, const void *strides,
                                           UINT stride_count, UINT stream, const void *linkage, void **object)
{
    (void)entries, (void)entry_count, (void)strides, (void)stride_count, (void)stream;
    return create_shader(face, code, size, linkage, object);
}

static HRESULT create_layout(struct face *face, const void *elements, UINT count, const void *code,
                             SIZE_T size, void **object)
{
    (void)count, (void)code, (void)size;
    return create_described(face, elements, object);
}

/* It has two counters. */
static void check_counter_info(struct face *face, D3D11_COUNTER_INFO *info)
{
    (void)face;
    *info = (D3D11_COUNTER_INFO){.LastDeviceDependentCounter = D3D11_COUNTER_DEVICE_DEPENDENT_0 + 1};
}

static HRESULT accept_call(struct face *face)
{
    face->object->device->calls++;
    return S_OK;
}

static HRESULT check_format(struct face *face, DXGI_FORMAT format, UINT *support)
{
    (void)face, (void)format;
    *support = UINT32_MAX;
    return S_OK;
}

static HRESULT check_feature(struct face *face, D3D11_FEATURE feature,
                             D3D11_FEATURE_DATA_FORMAT_SUPPORT *query)
{
    if (feature != D3D11_FEATURE_FORMAT_SUPPORT && feature != D3D11_FEATURE_FORMAT_SUPPORT2)
        return E_INVALIDARG;
    return check_format(face, query->InFormat, &query->OutFormatSupport);
}

static HRESULT check_levels(struct face *face, DXGI_FORMAT format, UINT count, UINT *levels)
{
    (void)face, (void)format;
    *levels = count == 1 || count == 4;
    return S_OK;
}

static HRESULT check_levels1(struct face *face, DXGI_FORMAT format, UINT count, UINT flags, UINT *levels)
{
    (void)flags;
    return check_levels(face, format, count, levels);
}

static D3D_FEATURE_LEVEL get_level(struct face *face)
{
    return face->object->device->feature_level;
}

static UINT get_flags(struct face *face)
{
    return face->object->device->options.creation_flags;
}

static void get_immediate(struct face *face, void **context)
{
    hand_out(&face->object->owned->face, context);
}

static HRESULT create_deferred(struct face *face, UINT flags, void **context)
{
    (void)flags;
    if (context)
        *context = create_context(face->object->device, true);
    return context ? S_OK : S_FALSE;
}

static HRESULT create_context_state(struct face *face, UINT flags, const void *levels, UINT count,
                                    UINT version, const IID *emulated, const void *chosen, void **state)
{
    (void)flags, (void)count, (void)version, (void)emulated, (void)chosen;
    return create_described(face, levels, state);
}

static HRESULT validate_context(struct face *face, const void *context)
{
    return context == face->object->owned ? S_OK : E_INVALIDARG;
}

static HRESULT query_device(struct face *face, const IID *iid, void **object)
{
    static const IID *const revisions[] = {&IID_ID3D11Device,  &IID_ID3D11Device1, &IID_ID3D11Device2,
                                           &IID_ID3D11Device3, &IID_ID3D11Device4, &IID_ID3D11Device5};
    struct device *device = face->object->device;
    struct face *answer = dc_same_guid(iid, &IID_IUnknown) ? &device->object.face : NULL;
    for (size_t i = 0; i <= device->options.revision; i++)
        if (dc_same_guid(iid, revisions[i]))
            answer = i < 3 ? &device->object.face : &device->later;
    if (device->options.has_debug_layer &&
        (dc_same_guid(iid, &IID_ID3D11Debug) || dc_same_guid(iid, &IID_ID3D11InfoQueue)))
        answer = &device->debug;
    return hand_out(answer, object);
}

#define SLOTS_OF_0                                                                                           \
    UNKNOWN_SLOTS(query_device), SLOT(ID3D11Device, CreateBuffer) create_buffer,                             \
        SLOT(ID3D11Device, CreateTexture1D) create_texture1d,                                                \
        SLOT(ID3D11Device, CreateTexture2D) create_texture2d,                                                \
        SLOT(ID3D11Device, CreateTexture3D) create_texture3d,                                                \
        SLOT(ID3D11Device, CreateShaderResourceView) create_shader_view,                                     \
        SLOT(ID3D11Device, CreateRenderTargetView) create_target_view,                                       \
        SLOT(ID3D11Device, CreateDepthStencilView) create_target_view,                                       \
        SLOT(ID3D11Device, CreateQuery) create_query,                                                        \
        SLOT(ID3D11Device, CreateUnorderedAccessView) create_target_view,                                    \
        SLOT(ID3D11Device, CreatePredicate) create_query,                                                    \
        SLOT(ID3D11Device, CreateSamplerState) create_described,                                             \
        SLOT(ID3D11Device, CreateBlendState) create_described,                                               \
        SLOT(ID3D11Device, CreateDepthStencilState) create_described,                                        \
        SLOT(ID3D11Device, CreateRasterizerState) create_described,                                          \
        SLOT(ID3D11Device, CreateCounter) create_described,                                                  \
        SLOT(ID3D11Device, CreateVertexShader) create_shader,                                                \
        SLOT(ID3D11Device, CreateHullShader) create_shader,                                                  \
        SLOT(ID3D11Device, CreateDomainShader) create_shader,                                                \
        SLOT(ID3D11Device, CreateGeometryShader) create_shader,                                              \
        SLOT(ID3D11Device, CreatePixelShader) create_shader,                                                 \
        SLOT(ID3D11Device, CreateComputeShader) create_shader,                                               \
        SLOT(ID3D11Device, CreateGeometryShaderWithStreamOutput) create_stream_output_shader,                \
        SLOT(ID3D11Device, CreateInputLayout) create_layout,                                                 \
        SLOT(ID3D11Device, CheckCounterInfo) check_counter_info,                                             \
        SLOT(ID3D11Device, CheckCounter) accept_call, SLOT(ID3D11Device, SetExceptionMode) accept_call,      \
        SLOT(ID3D11Device, CreateDeferredContext) create_deferred,                                           \
        SLOT(ID3D11Device, CheckFormatSupport) check_format,                                                 \
        SLOT(ID3D11Device, CheckMultisampleQualityLevels) check_levels,                                      \
        SLOT(ID3D11Device, CheckFeatureSupport) check_feature,                                               \
        SLOT(ID3D11Device, GetPrivateData) get_private_data,                                                 \
        SLOT(ID3D11Device, SetPrivateData) set_private_data,                                                 \
        SLOT(ID3D11Device, SetPrivateDataInterface) set_private_interface,                                   \
        SLOT(ID3D11Device, GetFeatureLevel) get_level, SLOT(ID3D11Device, GetCreationFlags) get_flags,       \
        SLOT(ID3D11Device, GetImmediateContext) get_immediate
#define SLOTS_OF_1                                                                                           \
    SLOTS_OF_0, SLOT(ID3D11Device1, GetImmediateContext1) get_immediate,                                     \
        SLOT(ID3D11Device1, CreateDeviceContextState) create_context_state,                                  \
        SLOT(ID3D11Device1, CreateDeferredContext1) create_deferred
#define SLOTS_OF_2                                                                                           \
    SLOTS_OF_1, SLOT(ID3D11Device2, GetImmediateContext2) get_immediate,                                     \
        SLOT(ID3D11Device2, CreateDeferredContext2) create_deferred,                                         \
        SLOT(ID3D11Device2, CheckMultisampleQualityLevels1) check_levels1

/* Read-only, and no longer than their revisions, so that AddressSanitizer sees a read beyond one. */
static const dc_method slots0[SLOT_COUNT(ID3D11Device)] = {SLOTS_OF_0};
static const dc_method slots1[SLOT_COUNT(ID3D11Device1)] = {SLOTS_OF_1};
static const dc_method slots2[SLOT_COUNT(ID3D11Device2)] = {SLOTS_OF_2};
static const dc_method later_slots[SLOT_COUNT(ID3D11Device5)] = {
    SLOTS_OF_2,
    SLOT(ID3D11Device3, CreateTexture2D1) create_texture2d1,
    SLOT(ID3D11Device3, CreateTexture3D1) create_texture3d,
    SLOT(ID3D11Device3, CreateShaderResourceView1) create_shader_view,
    SLOT(ID3D11Device3, CreateRenderTargetView1) create_target_view,
    SLOT(ID3D11Device3, GetImmediateContext3) get_immediate,
    SLOT(ID3D11Device3, CreateDeferredContext3) create_deferred,
};
static const dc_method debug_slots[] = {UNKNOWN_SLOTS(query_device),
                                        SLOT(ID3D11Debug, ValidateContext) validate_context,
                                        SLOT(ID3D11Debug, ValidateContextForDispatch) validate_context};

ID3D11Device *mock_create(struct mock_options options)
{
    const dc_method *slots = options.revision == 0 ? slots0 : options.revision == 1 ? slots1 : slots2;
    struct device *device = create_object(sizeof(*device), slots, NULL);
    device->object.device = device;
    device->later = (struct face){later_slots, &device->object};
    device->debug = (struct face){debug_slots, &device->object};
    device->options = options;
    device->feature_level = D3D_FEATURE_LEVEL_11_0;
    device->object.owned = create_context(device, false);
    return (ID3D11Device *)device;
}

unsigned mock_calls(ID3D11Device *device)
{
    return ((struct device *)device)->calls;
}

ID3D11DeviceContext *mock_present(ID3D11Device *device)
{
    const D3D11_TEXTURE2D_DESC only_a_driver_may_ask = {0};
    ID3D11Device_CreateTexture2D(device, &only_a_driver_may_ask, NULL, NULL);
    ID3D11DeviceContext *context = NULL;
    ID3D11Device_GetImmediateContext(device, &context);
    dc_release(context);
    return context;
}
