#include "layer/rules/query.h"

#include "layer/rules/arguments.h"
#include "layer/rules/feature_level.h"
#include "layer/rules/query_order.h"

static const char *type_name(D3D11_QUERY type)
{
    const char *name = dc_constant_name(&dc_d3d11_query_constants, type);
    return name ? name : "unknown";
}

/* Timestamps are optional at 9_x, and creating one is how a program asks for them. */
static D3D_FEATURE_LEVEL first_feature_level(D3D11_QUERY type)
{
    switch (type) {
    case D3D11_QUERY_EVENT:
    case D3D11_QUERY_TIMESTAMP:
    case D3D11_QUERY_TIMESTAMP_DISJOINT:
        return D3D_FEATURE_LEVEL_9_1;
    case D3D11_QUERY_OCCLUSION:
        return D3D_FEATURE_LEVEL_9_2;
    default:
        return type >= D3D11_QUERY_SO_STATISTICS_STREAM1 ? D3D_FEATURE_LEVEL_11_0 : D3D_FEATURE_LEVEL_10_0;
    }
}

void dc_check_query_desc(const struct dc_device_facts *device, const D3D11_QUERY_DESC1 *desc,
                         bool is_predicate, struct dc_findings *findings)
{
    const struct dc_location *type =
        is_predicate ? DC_PARAMETER("pPredicateDesc->Query") : DC_PARAMETER("pQueryDesc->Query");
    const struct dc_location *flags =
        is_predicate ? DC_PARAMETER("pPredicateDesc->MiscFlags") : DC_PARAMETER("pQueryDesc->MiscFlags");
    dc_check_flags(&dc_d3d11_query_misc_flag_constants, desc->MiscFlags, DC_RULE_QUERY_UNKNOWN_VALUE, flags,
                   findings);
    dc_check_enum(&dc_d3d11_context_type_constants, desc->ContextType, DC_RULE_QUERY_UNKNOWN_VALUE,
                  DC_PARAMETER("pQueryDesc1->ContextType"), findings);
    if (!dc_check_enum(&dc_d3d11_query_constants, desc->Query, DC_RULE_QUERY_UNKNOWN_VALUE, type, findings))
        return;

    const bool is_occlusion_predicate = desc->Query == D3D11_QUERY_OCCLUSION_PREDICATE;
    if (is_predicate && !is_occlusion_predicate && desc->Query != D3D11_QUERY_SO_OVERFLOW_PREDICATE)
        dc_findings_add_at(findings, DC_RULE_QUERY_PREDICATE_TYPE, type,
                           "Query is %s; it must be OCCLUSION_PREDICATE or SO_OVERFLOW_PREDICATE",
                           type_name(desc->Query));
    if ((desc->MiscFlags & D3D11_QUERY_MISC_PREDICATEHINT) && !is_occlusion_predicate)
        dc_findings_add_at(findings, DC_RULE_QUERY_HINT, flags,
                           "MiscFlags has PREDICATEHINT, but Query is %s; it must be OCCLUSION_PREDICATE",
                           type_name(desc->Query));
    dc_need_feature_level(device, first_feature_level(desc->Query), DC_RULE_QUERY_FEATURE_LEVEL, type,
                          type_name(desc->Query), findings);
}

void dc_check_query_begin(const D3D11_QUERY_DESC *query, struct dc_findings *findings)
{
    if (!dc_query_takes_begin(query->Query))
        dc_findings_add_at(findings, DC_RULE_QUERY_BEGIN, DC_PARAMETER("pAsync"),
                           "The query's type is %s, which takes only End", type_name(query->Query));
}

void dc_check_query_read(const struct dc_query_read *read, struct dc_findings *findings)
{
    dc_check_flags(&dc_d3d11_async_getdata_flag_constants, read->flags, DC_RULE_QUERY_UNKNOWN_VALUE,
                   DC_PARAMETER("GetDataFlags"), findings);
    if (read->size == 0)
        return;
    if (!read->has_data_pointer)
        dc_findings_add_at(findings, DC_RULE_QUERY_DATA_SIZE, DC_PARAMETER("DataSize"),
                           "DataSize is %u; it must be 0 when pData is NULL", read->size);
    else if (read->size != read->query_size)
        dc_findings_add_at(findings, DC_RULE_QUERY_DATA_SIZE, DC_PARAMETER("DataSize"),
                           "DataSize is %u; it must be 0 or the size of this query's data, which is %u",
                           read->size, read->query_size);
    if (read->is_hint)
        dc_findings_add_at(findings, DC_RULE_QUERY_HINT_DATA, DC_PARAMETER("pAsync"),
                           "The predicate was created with PREDICATEHINT, so it has no data to return");
}

bool dc_is_predicate(D3D11_QUERY type)
{
    switch (type) {
    case D3D11_QUERY_OCCLUSION_PREDICATE:
    case D3D11_QUERY_SO_OVERFLOW_PREDICATE:
    case D3D11_QUERY_SO_OVERFLOW_PREDICATE_STREAM0:
    case D3D11_QUERY_SO_OVERFLOW_PREDICATE_STREAM1:
    case D3D11_QUERY_SO_OVERFLOW_PREDICATE_STREAM2:
    case D3D11_QUERY_SO_OVERFLOW_PREDICATE_STREAM3:
        return true;
    default:
        return false;
    }
}

void dc_check_predication(const D3D11_QUERY_DESC *query, struct dc_findings *findings)
{
    if (!dc_is_predicate(query->Query))
        dc_findings_add_at(findings, DC_RULE_QUERY_NOT_A_PREDICATE, DC_PARAMETER("pPredicate"),
                           "The query's type is %s; it must be one of the types that end in _PREDICATE",
                           type_name(query->Query));
}
