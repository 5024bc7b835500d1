#include "runner/device/predicate.h"

#include "runner/device/generated/d3d11_slots.h"

static struct builtin_predicate *predicate_from(void *iface)
{
    return iface;
}

static UINT get_data_size(ID3D11Query1 *iface)
{
    return sizeof predicate_from(iface)->result;
}

static void get_desc(ID3D11Query1 *iface, D3D11_QUERY_DESC *desc)
{
    *desc = predicate_from(iface)->desc;
}

static void get_desc1(ID3D11Query1 *iface, D3D11_QUERY_DESC1 *desc)
{
    const D3D11_QUERY_DESC *stored = &predicate_from(iface)->desc;
    *desc = (D3D11_QUERY_DESC1){
        .Query = stored->Query, .MiscFlags = stored->MiscFlags, .ContextType = D3D11_CONTEXT_TYPE_ALL};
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
    .size = sizeof(struct builtin_predicate),
    .iids = {&IID_ID3D11DeviceChild, &IID_ID3D11Asynchronous, &IID_ID3D11Query, &IID_ID3D11Query1,
             &IID_ID3D11Predicate},
};

HRESULT builtin_create_query(ID3D11Device5 *iface, const D3D11_QUERY_DESC *desc, ID3D11Query **out)
{
    if (!desc)
        return builtin_object_refuse(out);
    if (desc->Query != D3D11_QUERY_OCCLUSION_PREDICATE)
        return builtin_cannot_create(iface, "a query other than D3D11_QUERY_OCCLUSION_PREDICATE", out);
    struct builtin_predicate *self = builtin_object_create(&class, iface);
    self->desc = *desc;
    return builtin_object_return(self, out);
}

HRESULT builtin_create_query1(ID3D11Device5 *iface, const D3D11_QUERY_DESC1 *desc, ID3D11Query1 **out)
{
    if (!desc)
        return builtin_object_refuse(out);
    if (desc->ContextType != D3D11_CONTEXT_TYPE_ALL)
        return builtin_cannot_create(iface, "a query for one type of context", out);
    const D3D11_QUERY_DESC first_revision = {.Query = desc->Query, .MiscFlags = desc->MiscFlags};
    return builtin_create_query(iface, &first_revision, (ID3D11Query **)out);
}

HRESULT builtin_create_predicate(ID3D11Device5 *iface, const D3D11_QUERY_DESC *desc, ID3D11Predicate **out)
{
    return builtin_create_query(iface, desc, (ID3D11Query **)out);
}

void builtin_begin_query(ID3D11DeviceContext4 *iface, ID3D11Asynchronous *query)
{
    if (query)
        predicate_from(query)->samples_before = builtin_context_from(iface)->samples_passed;
}

void builtin_end_query(ID3D11DeviceContext4 *iface, ID3D11Asynchronous *query)
{
    struct builtin_predicate *predicate = predicate_from(query);
    if (predicate)
        predicate->result = builtin_context_from(iface)->samples_passed > predicate->samples_before;
}

HRESULT builtin_get_query_data(ID3D11DeviceContext4 *iface, ID3D11Asynchronous *query, void *data, UINT size,
                               UINT flags)
{
    (void)iface, (void)flags;
    const struct builtin_predicate *predicate = predicate_from(query);
    if (!predicate || (size != 0 && size != sizeof predicate->result))
        return E_INVALIDARG;
    if (data)
        memcpy(data, &predicate->result, size);
    return S_OK;
}

bool builtin_predicate_skips(const struct builtin_context *context)
{
    const struct builtin_predicate *predicate = context->bound.predicate;
    return predicate && (bool)predicate->result == (bool)context->bound.predicate_value;
}
