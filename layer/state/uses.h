/*
 * What a context has mapped, and what the command list that it is recording does with queries and mappable
 * resources. The immediate context keeps the details in each object's record. A deferred context cannot,
 * since several record at once, so it has a table.
 */
#ifndef LAYER_STATE_USES_H
#define LAYER_STATE_USES_H

#include "layer/state/records.h"

#define DC_EVERY_SUBRESOURCE UINT32_MAX

/* A query or a subresource in a command list. The object may have been destroyed since. */
struct dc_use {
    uint64_t serial; /* Of its record. 0 in a free entry. */
    void *object;
    UINT subresource; /* 0 for a query. */
    uint8_t phase;    /* An enum dc_query_phase, which is DC_QUERY_UNUSED for a resource. */
    bool is_mapped, was_discarded;
};

/* It starts as zeros. */
struct dc_context_uses {
    UINT bindable_maps; /* How many mapped subresources a draw could use. */
    UINT staging_maps;  /* How many others are mapped. */
    /* A command list that the layer does not know was executed, or memory ran out. */
    bool is_incomplete;
    size_t count, capacity;
    struct dc_use *table;
};

/* NULL if the command list has no such use. */
struct dc_use *dc_find_use(const struct dc_context_uses *uses, uint64_t serial, UINT subresource);

/* Finds the use or adds it. NULL if out of memory. */
struct dc_use *dc_add_use(struct dc_context_uses *uses, uint64_t serial, void *object, UINT subresource);

/* Gives the uses to `list`, unless it is NULL, and starts the next command list. */
void dc_finish_uses(struct dc_context_uses *uses, struct dc_command_list_record *list);

void dc_free_uses(struct dc_context_uses *uses);

#endif
