/* Checks that the calls on a query come in a valid order. */
#ifndef LAYER_RULES_QUERY_ORDER_H
#define LAYER_RULES_QUERY_ORDER_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* What one context last did with a query. */
enum dc_query_phase {
    DC_QUERY_UNUSED,
    DC_QUERY_BEGUN,
    DC_QUERY_ENDED,
    DC_QUERY_POLLED, /* GetData was called after End, whether or not the result was ready. */
    DC_QUERY_UNKNOWN /* The layer may have missed a call. */
};

struct dc_query_history {
    D3D11_QUERY type;
    enum dc_query_phase phase;
    bool is_predicating; /* It is the context's predicate. */
};

/* Whether the type has an interval, which Begin starts. */
bool dc_query_takes_begin(D3D11_QUERY type);

void dc_check_begin_order(const struct dc_query_history *query, struct dc_findings *findings);
void dc_check_end_order(const struct dc_query_history *query, struct dc_findings *findings);
void dc_check_read_order(const struct dc_query_history *query, struct dc_findings *findings);
void dc_check_predication_order(const struct dc_query_history *query, struct dc_findings *findings);

/* For a query of the deferred context that calls FinishCommandList. */
void dc_check_query_at_finish(const struct dc_query_history *query, struct dc_findings *findings);

/* For a query that a command list begins or ends. The history is that of the context which executes it. */
void dc_check_query_at_execution(const struct dc_query_history *query, struct dc_findings *findings);

#endif
