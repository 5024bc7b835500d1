/* The order of the calls on a query. */
#include "layer/d3d11/confirm.h"
#include "layer/d3d11/generated/calls.h"
#include "layer/d3d11/query_phases.h"

/* NULL for a counter, and for a query of another device. */
static struct dc_query_record *query_of(const struct dc_call *call, void *async)
{
    struct dc_query_record *query = (struct dc_query_record *)dc_track(call->d3d11, DC_RECORD_QUERY, async);
    return query && !query->is_counter && query->base.device == call->d3d11 ? query : NULL;
}

static bool is_predicating(struct dc_context *context, const struct dc_query_record *query)
{
    return dc_bound(&context->pipeline, DC_GROUP_PREDICATE, 0) == &query->base &&
           dc_confirm_slot(context, DC_GROUP_PREDICATE, 0);
}

static void check_order(struct dc_call *call, void *async, bool is_issue,
                        void (*check)(const struct dc_query_history *query, struct dc_findings *findings))
{
    const struct dc_query_record *query = call->findings.blocks_call ? NULL : query_of(call, async);
    if (!query)
        return;
    struct dc_query_history history = dc_query_history(call->context, query);
    history.is_predicating = is_issue && is_predicating(call->context, query);
    check(&history, &call->findings);
}

void dc_check_Begin_order(struct dc_call *call, ID3D11Asynchronous *pAsync)
{
    check_order(call, pAsync, true, dc_check_begin_order);
}

void dc_record_Begin(struct dc_call *call, ID3D11Asynchronous *pAsync)
{
    struct dc_query_record *query = query_of(call, pAsync);
    if (!query || !dc_query_takes_begin(query->desc.Query))
        return;
    dc_set_query_phase(call->context, query, DC_QUERY_BEGUN);
    struct dc_pipeline *pipeline = &call->context->pipeline;
    if (!pipeline->may_be_measured && query->desc.Query != D3D11_QUERY_TIMESTAMP_DISJOINT) {
        pipeline->may_be_measured = true;
        pipeline->dirty |= DC_GROUP_BIT(DC_GROUP_RENDER_TARGETS);
    }
}

void dc_check_End_order(struct dc_call *call, ID3D11Asynchronous *pAsync)
{
    check_order(call, pAsync, true, dc_check_end_order);
}

void dc_record_End(struct dc_call *call, ID3D11Asynchronous *pAsync)
{
    struct dc_query_record *query = query_of(call, pAsync);
    if (query)
        dc_set_query_phase(call->context, query, DC_QUERY_ENDED);
}

void dc_check_GetData_order(struct dc_call *call, ID3D11Asynchronous *pAsync)
{
    check_order(call, pAsync, false, dc_check_read_order);
}

void dc_record_GetData(struct dc_call *call, ID3D11Asynchronous *pAsync)
{
    struct dc_query_record *query = dc_context_is_deferred(call->context) ? NULL : query_of(call, pAsync);
    if (query && query->phase == DC_QUERY_ENDED)
        query->phase = DC_QUERY_POLLED;
}

void dc_check_SetPredication_order(struct dc_call *call, ID3D11Predicate *pPredicate)
{
    check_order(call, pPredicate, false, dc_check_predication_order);
}
