#include "runner/device/query.h"

#include "runner/device/dispatch.h"
#include "runner/device/generated/d3d11_slots.h"

static struct builtin_query *query_from(void *iface)
{
    return iface;
}

static UINT data_size(D3D11_QUERY type)
{
    switch (type) {
    case D3D11_QUERY_OCCLUSION:
    case D3D11_QUERY_TIMESTAMP:
        return sizeof(UINT64);
    case D3D11_QUERY_TIMESTAMP_DISJOINT:
        return sizeof(D3D11_QUERY_DATA_TIMESTAMP_DISJOINT);
    case D3D11_QUERY_PIPELINE_STATISTICS:
        return sizeof(D3D11_QUERY_DATA_PIPELINE_STATISTICS);
    case D3D11_QUERY_SO_STATISTICS:
    case D3D11_QUERY_SO_STATISTICS_STREAM0:
    case D3D11_QUERY_SO_STATISTICS_STREAM1:
    case D3D11_QUERY_SO_STATISTICS_STREAM2:
    case D3D11_QUERY_SO_STATISTICS_STREAM3:
        return sizeof(D3D11_QUERY_DATA_SO_STATISTICS);
    default:
        return sizeof(BOOL);
    }
}

static UINT get_data_size(ID3D11Query1 *iface)
{
    return data_size(query_from(iface)->desc.Query);
}

static void get_desc(ID3D11Query1 *iface, D3D11_QUERY_DESC *desc)
{
    const D3D11_QUERY_DESC1 *stored = &query_from(iface)->desc;
    *desc = (D3D11_QUERY_DESC){.Query = stored->Query, .MiscFlags = stored->MiscFlags};
}

static void get_desc1(ID3D11Query1 *iface, D3D11_QUERY_DESC1 *desc)
{
    *desc = query_from(iface)->desc;
}

/* ID3D11Predicate adds no method to ID3D11Query, so this serves it too. */
static const ID3D11Query1Vtbl vtable = {
    DEFAULT_SLOTS_ID3D11Query1,
    .GetDataSize = get_data_size,
    .GetDesc = get_desc,
    .GetDesc1 = get_desc1,
};

static const struct builtin_class class = {
    .vtable = &vtable,
    .size = sizeof(struct builtin_query),
    .iids = {&IID_ID3D11DeviceChild, &IID_ID3D11Asynchronous, &IID_ID3D11Query, &IID_ID3D11Query1,
             &IID_ID3D11Predicate},
};

HRESULT builtin_create_query1(ID3D11Device5 *iface, const D3D11_QUERY_DESC1 *desc, ID3D11Query1 **out)
{
    if (!desc)
        return builtin_object_refuse(out);
    struct builtin_query *self = builtin_object_create(&class, iface);
    self->desc = *desc;
    return builtin_object_return(self, out);
}

HRESULT builtin_create_query(ID3D11Device5 *iface, const D3D11_QUERY_DESC *desc, ID3D11Query **out)
{
    if (!desc)
        return builtin_object_refuse(out);
    const D3D11_QUERY_DESC1 later_revision = {.Query = desc->Query, .MiscFlags = desc->MiscFlags};
    return builtin_create_query1(iface, &later_revision, (ID3D11Query1 **)out);
}

HRESULT builtin_create_predicate(ID3D11Device5 *iface, const D3D11_QUERY_DESC *desc, ID3D11Predicate **out)
{
    return builtin_create_query(iface, desc, (ID3D11Query **)out);
}

void builtin_check_counter_info(ID3D11Device5 *iface, D3D11_COUNTER_INFO *info)
{
    (void)iface;
    if (info)
        *info = (D3D11_COUNTER_INFO){.LastDeviceDependentCounter = D3D11_COUNTER_DEVICE_DEPENDENT_0,
                                     .NumSimultaneousCounters = 1,
                                     .NumDetectableParallelUnits = 1};
}

static UINT get_counter_size(ID3D11Counter *iface)
{
    return data_size(query_from(iface)->desc.Query);
}

static void get_counter_desc(ID3D11Counter *iface, D3D11_COUNTER_DESC *desc)
{
    (void)iface;
    *desc = (D3D11_COUNTER_DESC){.Counter = D3D11_COUNTER_DEVICE_DEPENDENT_0};
}

HRESULT builtin_create_counter(ID3D11Device5 *iface, const D3D11_COUNTER_DESC *desc, ID3D11Counter **out)
{
    static const ID3D11CounterVtbl counter_vtable = {
        DEFAULT_SLOTS_ID3D11Counter, .GetDataSize = get_counter_size, .GetDesc = get_counter_desc};
    static const struct builtin_class counter_class = {
        .vtable = &counter_vtable,
        .size = sizeof(struct builtin_query),
        .iids = {&IID_ID3D11DeviceChild, &IID_ID3D11Asynchronous, &IID_ID3D11Counter},
    };
    if (!desc || desc->Counter != D3D11_COUNTER_DEVICE_DEPENDENT_0)
        return builtin_object_refuse(out);
    struct builtin_query *self = builtin_object_create(&counter_class, iface);
    self->desc.Query = D3D11_QUERY_OCCLUSION;
    return builtin_object_return(self, out);
}

static bool takes_begin(D3D11_QUERY type)
{
    return type != D3D11_QUERY_EVENT && type != D3D11_QUERY_TIMESTAMP;
}

void builtin_begin_query(ID3D11DeviceContext4 *iface, ID3D11Asynchronous *query)
{
    struct builtin_query *self = query_from(query);
    if (!self)
        return;
    self->has_ended = self->has_ended && !takes_begin(self->desc.Query);
    self->samples_before = builtin_context_from(iface)->samples_passed;
    self->unknown_draws_before = builtin_context_from(iface)->unknown_draws;
}

void builtin_end_query(ID3D11DeviceContext4 *iface, ID3D11Asynchronous *query)
{
    struct builtin_query *self = query_from(query);
    if (!self)
        return;
    self->has_ended = true;
    self->samples_passed = builtin_context_from(iface)->samples_passed - self->samples_before;
    self->is_unknown = builtin_context_from(iface)->unknown_draws != self->unknown_draws_before;
}

HRESULT builtin_get_query_data(ID3D11DeviceContext4 *iface, ID3D11Asynchronous *query, void *data, UINT size,
                               UINT flags)
{
    (void)flags;
    const struct builtin_query *self = query_from(query);
    if (!self || (size != 0 && size != data_size(self->desc.Query)))
        return E_INVALIDARG;
    if (!self->has_ended)
        return DXGI_ERROR_INVALID_CALL;
    if (!data || size == 0)
        return S_OK;
    if (self->is_unknown && self->desc.Query != D3D11_QUERY_EVENT)
        builtin_read_unknown(iface);
    switch (self->desc.Query) {
    case D3D11_QUERY_EVENT:
        memcpy(data, &(BOOL){TRUE}, size);
        return S_OK;
    case D3D11_QUERY_OCCLUSION:
        memcpy(data, &self->samples_passed, size);
        return S_OK;
    case D3D11_QUERY_OCCLUSION_PREDICATE:
        memcpy(data, &(BOOL){self->samples_passed > 0}, size);
        return S_OK;
    default:
        builtin_missing(iface, "the data of timestamp, statistics and stream output queries");
        return E_NOTIMPL;
    }
}

bool builtin_predicate_skips(const struct builtin_context *context)
{
    struct builtin_query *predicate = context->bound.predicate;
    if (predicate && predicate->is_unknown)
        builtin_read_unknown(predicate);
    return predicate && (predicate->samples_passed > 0) == (bool)context->bound.predicate_value;
}
