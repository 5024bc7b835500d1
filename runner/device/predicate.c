#include "runner/device/predicate.h"

static UINT get_data_size(const struct builtin_predicate *self)
{
    return sizeof self->result;
}

static void get_desc(const struct builtin_predicate *self, D3D11_QUERY_DESC *desc)
{
    *desc = self->desc;
}

static const struct builtin_class class = {
    &(const ID3D11PredicateVtbl){BUILTIN_CHILD_SLOTS(ID3D11Predicate),
                                 BUILTIN_SLOT(ID3D11Predicate, GetDataSize, get_data_size),
                                 BUILTIN_SLOT(ID3D11Predicate, GetDesc, get_desc)},
    sizeof(struct builtin_predicate),
    .iids = {&IID_ID3D11DeviceChild, &IID_ID3D11Asynchronous, &IID_ID3D11Query, &IID_ID3D11Predicate},
};

HRESULT builtin_predicate_create(struct builtin_device *device, const D3D11_QUERY_DESC *desc, void *out)
{
    if (desc->Query != D3D11_QUERY_OCCLUSION_PREDICATE)
        builtin_missing("a query other than D3D11_QUERY_OCCLUSION_PREDICATE");
    struct builtin_predicate *self = builtin_object_create(&class, device);
    self->desc = *desc;
    return builtin_object_return(self, out);
}

void builtin_predicate_begin(const struct builtin_context *context, struct builtin_predicate *predicate)
{
    predicate->samples_before = context->samples_passed;
}

void builtin_predicate_end(const struct builtin_context *context, struct builtin_predicate *predicate)
{
    predicate->result = context->samples_passed > predicate->samples_before;
}

HRESULT builtin_predicate_get_data(const struct builtin_context *context,
                                   const struct builtin_predicate *predicate, void *data, UINT size,
                                   UINT flags)
{
    (void)context, (void)flags;
    if (data)
        memcpy(data, &predicate->result, size);
    return S_OK;
}

bool builtin_predicate_skips(const struct builtin_context *context)
{
    const struct builtin_predicate *predicate = context->bound.predicate;
    return predicate && predicate->result == !!context->bound.predicate_value;
}
