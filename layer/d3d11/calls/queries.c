/* The creation and use of queries and predicates. */
#include "layer/d3d11/generated/calls.h"
#include "layer/rules/query.h"

/* The later revision of the description only adds ContextType, for which 0 changes nothing. */
static void check_creation(struct dc_call *call, const void *desc, size_t size, const char *parameter)
{
    if (!desc) {
        dc_findings_add_at(&call->findings, DC_RULE_QUERY_NULL_DESC, DC_PARAMETER(parameter),
                           "%s is NULL; it must point to a description", parameter);
        return;
    }
    D3D11_QUERY_DESC1 latest = {0};
    memcpy(&latest, desc, size);
    dc_check_query_desc(call->d3d11->facts, &latest, call->method == DC_METHOD_CreatePredicate,
                        &call->findings);
}

void dc_check_CreateQuery(struct dc_call *call, const D3D11_QUERY_DESC *pQueryDesc)
{
    check_creation(call, pQueryDesc, sizeof(*pQueryDesc), "pQueryDesc");
}

void dc_check_CreateQuery1(struct dc_call *call, const D3D11_QUERY_DESC1 *pQueryDesc1)
{
    check_creation(call, pQueryDesc1, sizeof(*pQueryDesc1), "pQueryDesc1");
}

void dc_check_CreatePredicate(struct dc_call *call, const D3D11_QUERY_DESC *pPredicateDesc)
{
    check_creation(call, pPredicateDesc, sizeof(*pPredicateDesc), "pPredicateDesc");
}

static bool has_object(struct dc_call *call, const ID3D11Asynchronous *async)
{
    if (!async)
        dc_findings_add_at(&call->findings, DC_RULE_QUERY_NULL, DC_PARAMETER("pAsync"),
                           "pAsync is NULL; it must be a query, a predicate or a counter");
    return async != NULL;
}

/* False for a counter. */
static bool describe_query(ID3D11Asynchronous *async, D3D11_QUERY_DESC *desc)
{
    ID3D11Query *query = NULL;
    if (FAILED(ID3D11Asynchronous_QueryInterface(async, &IID_ID3D11Query, (void **)&query)))
        return false;
    ID3D11Query_GetDesc(query, desc);
    dc_release(query);
    return true;
}

void dc_check_Begin(struct dc_call *call, ID3D11Asynchronous *pAsync)
{
    D3D11_QUERY_DESC desc;
    if (has_object(call, pAsync) && describe_query(pAsync, &desc))
        dc_check_query_begin(&desc, &call->findings);
}

void dc_check_End(struct dc_call *call, ID3D11Asynchronous *pAsync)
{
    has_object(call, pAsync);
}

void dc_check_GetData(struct dc_call *call, ID3D11Asynchronous *pAsync, const void *pData, UINT DataSize,
                      UINT GetDataFlags)
{
    if (dc_context_is_deferred(call->context))
        dc_findings_add(&call->findings, DC_RULE_QUERY_DEFERRED_READ,
                        "The context is deferred; GetData needs the immediate context");
    if (!has_object(call, pAsync))
        return;
    struct dc_query_read read = {.has_data_pointer = pData != NULL, .size = DataSize, .flags = GetDataFlags};
    if (DataSize) {
        /* Wine 8.0 gives the wrong size for a predicate, so the driver is not asked about one. */
        D3D11_QUERY_DESC desc;
        const bool is_predicate = describe_query(pAsync, &desc) && dc_is_predicate(desc.Query);
        read.query_size = is_predicate ? sizeof(BOOL) : ID3D11Asynchronous_GetDataSize(pAsync);
        read.is_hint = is_predicate && (desc.MiscFlags & D3D11_QUERY_MISC_PREDICATEHINT);
    }
    dc_check_query_read(&read, &call->findings);
}

void dc_check_SetPredication(struct dc_call *call, ID3D11Predicate *pPredicate)
{
    if (!pPredicate)
        return;
    D3D11_QUERY_DESC desc;
    ID3D11Predicate_GetDesc(pPredicate, &desc);
    dc_check_predication(&desc, &call->findings);
}
