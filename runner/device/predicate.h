/* Occlusion predicates, the device's one kind of query. Drawing is synchronous, so results never wait. */
#ifndef RUNNER_DEVICE_PREDICATE_H
#define RUNNER_DEVICE_PREDICATE_H

#include "runner/device/context.h"

struct builtin_predicate {
    struct builtin_object object;
    D3D11_QUERY_DESC desc;
    UINT64 samples_before;
    BOOL result;
};

HRESULT builtin_predicate_create(struct builtin_device *device, const D3D11_QUERY_DESC *desc, void *out);

void builtin_predicate_begin(const struct builtin_context *context, struct builtin_predicate *predicate);
void builtin_predicate_end(const struct builtin_context *context, struct builtin_predicate *predicate);
HRESULT builtin_predicate_get_data(const struct builtin_context *context,
                                   const struct builtin_predicate *predicate, void *data, UINT size,
                                   UINT flags);

/* Whether the context's predicate drops the calls that write resources. */
bool builtin_predicate_skips(const struct builtin_context *context);

#endif
