#include "layer/llvmpipe/predicate.h"

static UINT get_data_size(const struct dc_predicate *self)
{
    return sizeof self->result;
}

static void get_desc(const struct dc_predicate *self, D3D11_QUERY_DESC *desc)
{
    *desc = self->desc;
}

static const struct dc_class class = {
    &(const ID3D11PredicateVtbl){DC_CHILD_SLOTS(ID3D11Predicate),
                                 DC_SLOT(ID3D11Predicate, GetDataSize, get_data_size),
                                 DC_SLOT(ID3D11Predicate, GetDesc, get_desc)},
    sizeof(struct dc_predicate),
    .iids = {&IID_ID3D11DeviceChild, &IID_ID3D11Asynchronous, &IID_ID3D11Query, &IID_ID3D11Predicate},
};

HRESULT dc_predicate_create(struct dc_device *device, const D3D11_QUERY_DESC *desc, void *out)
{
    if (desc->Query != D3D11_QUERY_OCCLUSION_PREDICATE)
        dc_missing("a query other than D3D11_QUERY_OCCLUSION_PREDICATE");
    struct dc_predicate *self = dc_object_create(&class, device);
    self->desc = *desc;
    return dc_object_return(self, out);
}

void dc_predicate_begin(const struct dc_context *context, struct dc_predicate *predicate)
{
    predicate->samples_before = context->samples_passed;
}

void dc_predicate_end(const struct dc_context *context, struct dc_predicate *predicate)
{
    predicate->result = context->samples_passed > predicate->samples_before;
}

HRESULT dc_predicate_get_data(const struct dc_context *context, const struct dc_predicate *predicate,
                              void *data, UINT size, UINT flags)
{
    (void)context, (void)flags;
    if (data)
        memcpy(data, &predicate->result, size);
    return S_OK;
}

bool dc_predicate_skips(const struct dc_context *context)
{
    const struct dc_predicate *predicate = context->bound.predicate;
    return predicate && predicate->result == !!context->bound.predicate_value;
}
