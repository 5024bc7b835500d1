/* Queries, predicates and counters. Drawing is synchronous, so a result is always ready. */
#ifndef RUNNER_DEVICE_QUERY_H
#define RUNNER_DEVICE_QUERY_H

#include "runner/device/context.h"

struct builtin_query {
    struct builtin_object object;
    D3D11_QUERY_DESC1 desc;
    UINT64 samples_before;
    UINT64 samples_passed; /* Between the last Begin and End. */
    UINT64 unknown_draws_before;
    bool is_unknown;
    bool has_ended; /* Since it was created or last begun. */
};

HRESULT builtin_create_query(ID3D11Device5 *iface, const D3D11_QUERY_DESC *desc, ID3D11Query **out);
HRESULT builtin_create_query1(ID3D11Device5 *iface, const D3D11_QUERY_DESC1 *desc, ID3D11Query1 **out);
HRESULT builtin_create_predicate(ID3D11Device5 *iface, const D3D11_QUERY_DESC *desc, ID3D11Predicate **out);

/* The device has one counter, which counts samples as an occlusion query does. */
void builtin_check_counter_info(ID3D11Device5 *iface, D3D11_COUNTER_INFO *info);
HRESULT builtin_create_counter(ID3D11Device5 *iface, const D3D11_COUNTER_DESC *desc, ID3D11Counter **out);

void builtin_begin_query(ID3D11DeviceContext4 *iface, ID3D11Asynchronous *query);
void builtin_end_query(ID3D11DeviceContext4 *iface, ID3D11Asynchronous *query);
HRESULT builtin_get_query_data(ID3D11DeviceContext4 *iface, ID3D11Asynchronous *query, void *data, UINT size,
                               UINT flags);

/* Whether the context's predicate drops the calls that write resources. */
bool builtin_predicate_skips(const struct builtin_context *context);

#endif
