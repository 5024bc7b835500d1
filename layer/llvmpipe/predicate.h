/* Occlusion predicates, the device's one kind of query. Drawing is synchronous, so results never wait. */
#ifndef LAYER_LLVMPIPE_PREDICATE_H
#define LAYER_LLVMPIPE_PREDICATE_H

#include "layer/llvmpipe/context.h"

struct dc_predicate {
    struct dc_object object;
    D3D11_QUERY_DESC desc;
    UINT64 samples_before;
    BOOL result;
};

HRESULT dc_predicate_create(struct dc_device *device, const D3D11_QUERY_DESC *desc, void *out);

void dc_predicate_begin(const struct dc_context *context, struct dc_predicate *predicate);
void dc_predicate_end(const struct dc_context *context, struct dc_predicate *predicate);
HRESULT dc_predicate_get_data(const struct dc_context *context, const struct dc_predicate *predicate,
                              void *data, UINT size, UINT flags);

/* Whether the context's predicate drops the calls that write resources. */
bool dc_predicate_skips(const struct dc_context *context);

#endif
