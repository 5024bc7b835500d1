#include "layer/rules/query_order.h"

#include "layer/api/generated/constant_sets.h"
#include "layer/rules/query.h"

#define TYPE_NAME(query) dc_value_name(&dc_d3d11_query_constants, (query)->type).text

bool dc_query_takes_begin(D3D11_QUERY type)
{
    return type != D3D11_QUERY_EVENT && type != D3D11_QUERY_TIMESTAMP;
}

/* A predicate is used without GetData, and a program that ends an event again wants only the later point. */
static void check_abandoned_result(const struct dc_query_history *query, struct dc_findings *findings)
{
    if (query->phase == DC_QUERY_ENDED && !dc_is_predicate(query->type) && query->type != D3D11_QUERY_EVENT)
        dc_findings_add_at(findings, DC_RULE_QUERY_ABANDONED_RESULT, DC_PARAMETER("pAsync"),
                           "The %s query has had no GetData since its last End, so that result is lost",
                           TYPE_NAME(query));
}

static void check_not_predicating(const struct dc_query_history *query, struct dc_findings *findings)
{
    if (query->is_predicating)
        dc_findings_add_at(findings, DC_RULE_QUERY_PREDICATE_IN_USE, DC_PARAMETER("pAsync"),
                           "The %s is set on this context; SetPredication must remove it first",
                           TYPE_NAME(query));
}

void dc_check_begin_order(const struct dc_query_history *query, struct dc_findings *findings)
{
    if (!dc_query_takes_begin(query->type))
        return;
    check_not_predicating(query, findings);
    check_abandoned_result(query, findings);
    if (query->phase == DC_QUERY_BEGUN)
        dc_findings_add_at(findings, DC_RULE_QUERY_BEGUN_TWICE, DC_PARAMETER("pAsync"),
                           "The %s query has had a Begin already; it needs an End first", TYPE_NAME(query));
}

void dc_check_end_order(const struct dc_query_history *query, struct dc_findings *findings)
{
    check_not_predicating(query, findings);
    if (!dc_query_takes_begin(query->type))
        check_abandoned_result(query, findings);
    else if (query->phase != DC_QUERY_BEGUN && query->phase != DC_QUERY_UNKNOWN)
        dc_findings_add_at(findings, DC_RULE_QUERY_END_WITHOUT_BEGIN, DC_PARAMETER("pAsync"),
                           "The %s query has had no Begin on this context%s", TYPE_NAME(query),
                           query->phase == DC_QUERY_UNUSED ? "" : " since its last End");
}

void dc_check_read_order(const struct dc_query_history *query, struct dc_findings *findings)
{
    if (query->phase == DC_QUERY_UNUSED || query->phase == DC_QUERY_BEGUN)
        dc_findings_add_at(
            findings, DC_RULE_QUERY_READ_BEFORE_END, DC_PARAMETER("pAsync"),
            "The %s query has had no End%s, on the immediate context or in an executed command list",
            TYPE_NAME(query), query->phase == DC_QUERY_BEGUN ? " since its Begin" : "");
}

void dc_check_predication_order(const struct dc_query_history *query, struct dc_findings *findings)
{
    if (query->phase == DC_QUERY_BEGUN)
        dc_findings_add_at(findings, DC_RULE_QUERY_OPEN_PREDICATE, DC_PARAMETER("pPredicate"),
                           "The %s has had no End since its Begin", TYPE_NAME(query));
}

void dc_check_query_at_finish(const struct dc_query_history *query, struct dc_findings *findings)
{
    if (query->phase == DC_QUERY_BEGUN)
        dc_findings_add(findings, DC_RULE_QUERY_OPEN_AT_FINISH,
                        "The command list has a Begin of this %s query, but no End", TYPE_NAME(query));
}

void dc_check_query_at_execution(const struct dc_query_history *query, struct dc_findings *findings)
{
    if (query->phase == DC_QUERY_BEGUN)
        dc_findings_add(
            findings, DC_RULE_QUERY_OPEN_AT_EXECUTION,
            "The command list begins or ends this %s query, which is between Begin and End on this context",
            TYPE_NAME(query));
}
