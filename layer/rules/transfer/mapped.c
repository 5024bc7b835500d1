#include "layer/rules/transfer/mapped.h"

#include <stdio.h>

struct subject {
    char text[64];
};

/* "The buffer", or "Subresource 3 of the 2D texture". */
static struct subject subject_of(const struct dc_map_history *history)
{
    const struct dc_resource_facts *resource = history->resource;
    struct subject subject;
    if (resource->mip_levels * resource->array_size == 1)
        snprintf(subject.text, sizeof(subject.text), "The %s", dc_resource_noun(resource));
    else
        snprintf(subject.text, sizeof(subject.text), "Subresource %u of the %s", history->subresource,
                 dc_resource_noun(resource));
    return subject;
}

void dc_check_map_order(const struct dc_map_history *history, D3D11_MAP type, struct dc_findings *findings)
{
    if (history->is_mapped)
        dc_findings_add_at(findings, DC_RULE_MAP_ALREADY_MAPPED, DC_PARAMETER("pResource"),
                           "%s is mapped already; it needs an Unmap first", subject_of(history).text);
    if (history->is_deferred && !history->was_discarded && type == D3D11_MAP_WRITE_NO_OVERWRITE)
        dc_findings_add_at(
            findings, DC_RULE_MAP_INITIAL_DISCARD, DC_PARAMETER("MapType"),
            "MapType is WRITE_NO_OVERWRITE; the first Map of a resource in a command list must "
            "be WRITE_DISCARD");
}

void dc_check_unmap_order(const struct dc_map_history *history, struct dc_findings *findings)
{
    if (!history->is_mapped)
        dc_findings_add_at(findings, DC_RULE_MAP_NOT_MAPPED, DC_PARAMETER("pResource"),
                           "%s is not mapped on this %s context", subject_of(history).text,
                           history->is_deferred ? "deferred" : "immediate");
}

void dc_check_use_while_mapped(const struct dc_map_history *history, const struct dc_location *location,
                               struct dc_findings *findings)
{
    if (history->is_mapped)
        dc_findings_add_at(findings, DC_RULE_MAP_USED_WHILE_MAPPED, location,
                           "%s is still mapped; it needs an Unmap before this call can use it",
                           subject_of(history).text);
}

void dc_check_bound_while_mapped(const struct dc_map_history *history, const struct dc_location *location,
                                 struct dc_findings *findings)
{
    if (history->is_mapped)
        dc_findings_add_at(findings, DC_RULE_MAP_BOUND_WHILE_MAPPED, location,
                           "%s in %s is still mapped; it needs an Unmap first", subject_of(history).text,
                           dc_parameter_text(location).text);
}

void dc_check_mapped_at_finish(const struct dc_map_history *history, struct dc_findings *findings)
{
    if (history->is_mapped)
        dc_findings_add(findings, DC_RULE_MAP_OPEN_AT_FINISH,
                        "%s is still mapped on this context; it needs an Unmap before the command list ends",
                        subject_of(history).text);
}
