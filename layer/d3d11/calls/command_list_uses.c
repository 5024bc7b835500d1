/* The queries and the mapped resources that a command list uses. */
#include "layer/d3d11/generated/calls.h"
#include "layer/d3d11/mapping.h"
#include "layer/d3d11/query_phases.h"

/* An object that the program has released may be destroyed at any moment, so it is not asked for its name. */
static struct dc_location location_of(const struct dc_record *record, const char *parameter, size_t index)
{
    return (struct dc_location){parameter, (unsigned)index, {record->life.is_held ? record->object : NULL}};
}

static void check_open_use(struct dc_call *call, const struct dc_use *use, size_t index)
{
    struct dc_record *record = dc_hold_if_alive(use->object, use->serial);
    if (!record)
        return;
    const struct dc_location location = location_of(record, NULL, index);
    call->findings.location = &location;
    if (record->kind == DC_RECORD_QUERY) {
        const struct dc_query_history history =
            dc_query_history(call->context, (struct dc_query_record *)record);
        dc_check_query_at_finish(&history, &call->findings);
    } else {
        const struct dc_map_history history =
            dc_map_history(call->context, dc_resource_of(record), use->subresource);
        dc_check_mapped_at_finish(&history, &call->findings);
    }
    call->findings.location = NULL;
    dc_drop_record(record);
}

void dc_check_FinishCommandList_uses(struct dc_call *call)
{
    const struct dc_context_uses *uses = &call->context->uses;
    size_t open_count = 0;
    for (size_t i = 0; uses->count && i < uses->capacity; i++)
        if (uses->table[i].is_mapped || uses->table[i].phase == DC_QUERY_BEGUN)
            check_open_use(call, &uses->table[i], open_count++);
}

void dc_record_FinishCommandList_uses(struct dc_call *call, ID3D11CommandList **ppCommandList, HRESULT result)
{
    if (!dc_context_is_deferred(call->context))
        return;
    struct dc_record *list = SUCCEEDED(result) && ppCommandList ? dc_find_record(*ppCommandList) : NULL;
    dc_finish_uses(&call->context->uses, (struct dc_command_list_record *)list);
}

static const struct dc_command_list_record *list_of(const struct dc_call *call, ID3D11CommandList *list)
{
    return (struct dc_command_list_record *)dc_track(call->d3d11, DC_RECORD_COMMAND_LIST, list);
}

static void check_executed_use(struct dc_call *call, const struct dc_use *use, size_t index)
{
    struct dc_record *record = dc_hold_if_alive(use->object, use->serial);
    if (!record)
        return;
    const struct dc_location location = location_of(record, "pCommandList", index);
    call->findings.location = &location;
    if (record->kind == DC_RECORD_QUERY) {
        const struct dc_query_history history =
            dc_query_history(call->context, (struct dc_query_record *)record);
        dc_check_query_at_execution(&history, &call->findings);
    } else {
        const struct dc_map_history history =
            dc_map_history(call->context, dc_resource_of(record), use->subresource);
        dc_check_use_while_mapped(&history, &location, &call->findings);
    }
    call->findings.location = NULL;
    dc_drop_record(record);
}

void dc_check_ExecuteCommandList_uses(struct dc_call *call, ID3D11CommandList *pCommandList)
{
    const struct dc_command_list_record *list =
        call->findings.blocks_call ? NULL : list_of(call, pCommandList);
    const bool has_maps = call->context->uses.bindable_maps || call->context->uses.staging_maps;
    for (size_t i = 0; list && i < list->use_count; i++)
        if (has_maps || list->uses[i].phase != DC_QUERY_UNUSED)
            check_executed_use(call, &list->uses[i], i);
}

/* A command list ends each query that it has left open. One that the context has open stops the list instead.
 */
static void end_query(struct dc_context *context, const struct dc_use *use)
{
    struct dc_query_record *query = (struct dc_query_record *)dc_hold_if_alive(use->object, use->serial);
    if (!query)
        return;
    if (dc_query_history(context, query).phase != DC_QUERY_BEGUN)
        dc_set_query_phase(context, query, DC_QUERY_ENDED);
    dc_drop_record(&query->base);
}

void dc_record_ExecuteCommandList_uses(struct dc_call *call, ID3D11CommandList *pCommandList)
{
    const struct dc_command_list_record *list = list_of(call, pCommandList);
    if (!pCommandList || call->findings.blocks_call)
        return;
    struct dc_context *context = call->context;
    context->uses.is_incomplete |= !list || !list->is_complete;
    for (size_t i = 0; list && i < list->use_count; i++) {
        const struct dc_use *use = &list->uses[i];
        if (use->phase != DC_QUERY_UNUSED) {
            end_query(context, use);
        } else if (dc_context_is_deferred(context)) {
            /* No source says whether a nested list's discard counts, so it gets the benefit of the doubt. */
            struct dc_use *own = dc_add_use(&context->uses, use->serial, use->object, use->subresource);
            if (own)
                own->was_discarded |= use->was_discarded;
        }
    }
}
