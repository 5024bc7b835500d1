/* Checks of queries and predicates. */
#ifndef LAYER_RULES_QUERY_H
#define LAYER_RULES_QUERY_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* `desc` is not NULL. `is_predicate` is true for CreatePredicate. */
void dc_check_query_desc(const struct dc_device_facts *device, const D3D11_QUERY_DESC1 *desc,
                         bool is_predicate, struct dc_findings *findings);

void dc_check_query_begin(const D3D11_QUERY_DESC *query, struct dc_findings *findings);

/* The arguments of GetData, and what the query says of itself. */
struct dc_query_read {
    bool has_data_pointer;
    UINT size;
    UINT flags;
    UINT query_size; /* Read only if `size` is not 0. */
    bool is_hint;    /* The same. */
};

void dc_check_query_read(const struct dc_query_read *read, struct dc_findings *findings);

bool dc_is_predicate(D3D11_QUERY type);

/* For SetPredication. */
void dc_check_predication(const D3D11_QUERY_DESC *query, struct dc_findings *findings);

#endif
