/*
 * What the layer knows about each Direct3D 11 object. A record holds no reference on its object. It is plain
 * data that is filled in once, so rules and all threads can read it. docs/state-tracking.md has the design.
 */
#ifndef LAYER_STATE_RECORDS_H
#define LAYER_STATE_RECORDS_H

#include "layer/hook/destroy_notifier.h"
#include "layer/rules/draw/summary.h"
#include "layer/rules/query_order.h"
#include "layer/state/life.h"

struct dc_d3d11_device;

enum dc_record_kind {
    DC_RECORD_RESOURCE, /* A buffer or a texture. */
    DC_RECORD_SHADER_RESOURCE_VIEW,
    DC_RECORD_RENDER_TARGET_VIEW,
    DC_RECORD_DEPTH_STENCIL_VIEW,
    DC_RECORD_UNORDERED_ACCESS_VIEW,
    DC_RECORD_SAMPLER,
    DC_RECORD_BLEND_STATE,
    DC_RECORD_DEPTH_STENCIL_STATE,
    DC_RECORD_RASTERIZER_STATE,
    DC_RECORD_INPUT_LAYOUT,
    DC_RECORD_SHADER,
    DC_RECORD_QUERY, /* Also a predicate or a counter. */
    DC_RECORD_COMMAND_LIST,
    DC_RECORD_CONTEXT_STATE,
    /* These have only a struct dc_record. */
    DC_RECORD_DEFERRED_CONTEXT,
    DC_RECORD_CLASS_LINKAGE,
    DC_RECORD_FENCE,
    DC_RECORD_KIND_COUNT
};

/* Whether an object has its record's `notifier` in its private data. */
enum dc_watch_state {
    DC_UNWATCHED,
    DC_BEING_WATCHED,
    DC_WATCHED
};

/* The first member of every record. */
struct dc_record {
    void *object; /* A record can outlast its object, so call it only if it is known to be alive. */
    const struct dc_d3d11_device *device;
    /*
     * Of a resource that can be bound for writing, and of its views: one bit that stands for the resource,
     * and that other resources share. Otherwise 0.
     */
    uint64_t hazard_bit;
    enum dc_record_kind kind;
    bool was_created;     /* The layer saw its creation, unlike that of a back buffer or a shared texture. */
    atomic_bool was_used; /* A slot, a view or a context's cache may refer to the record. */
    atomic_uchar watch_state; /* An enum dc_watch_state. */
    uint64_t serial; /* Counts up from 1 as records are made. Unlike an address, it is never used again. */
    struct dc_life life;

    /* These belong to record_table.c. Its lock guards the first three once the record has been added. */
    unsigned holds;
    unsigned last_sweep;
    struct dc_record *next;
    struct dc_destroy_notifier notifier;
};

struct dc_resource_record {
    struct dc_record base;
    struct dc_resource_facts facts; /* Without `is_back_buffer`. */
    /* Only the immediate context uses these. */
    UINT mapped_count;
    bool *is_mapped; /* For each subresource, if there are several. NULL until the first Map. */
};

/* Any of the four kinds of view. */
struct dc_view_record {
    struct dc_record base;
    struct dc_resource_record *resource; /* Never NULL. It lasts as long as this record. */
    struct dc_view_facts facts;          /* No count in its range is DC_THE_REST. */
    struct dc_view_summary summary;
};

struct dc_sampler_record {
    struct dc_record base;
    D3D11_SAMPLER_DESC desc;
};

struct dc_blend_record {
    struct dc_record base;
    D3D11_BLEND_DESC1 desc;
};

struct dc_depth_stencil_record {
    struct dc_record base;
    D3D11_DEPTH_STENCIL_DESC desc;
};

struct dc_rasterizer_record {
    struct dc_record base;
    D3D11_RASTERIZER_DESC1 desc;
};

/* A summary is one block from malloc, which is freed with the record. It is NULL if it is not known. */
struct dc_layout_record {
    struct dc_record base;
    struct dc_layout_summary *summary;
};

struct dc_shader_record {
    struct dc_record base;
    struct dc_shader_summary *summary;
};

struct dc_query_record {
    struct dc_record base;
    bool is_counter; /* Then `desc` is 0. */
    D3D11_QUERY_DESC desc;
    enum dc_query_phase phase; /* On the immediate context, which alone uses it. */
};

struct dc_command_list_record {
    struct dc_record base;
    struct dc_use *uses; /* From malloc. See uses.h. */
    size_t use_count;
    bool is_complete; /* The layer saw all that went into the list. */
};

struct dc_context_state_record {
    struct dc_record base;
    struct dc_unbound_slot *unbound_slots; /* From malloc. See unbound_slots.h. */
    size_t unbound_count;
};

/* Room for a record of any kind. */
union dc_any_record {
    struct dc_record base;
    struct dc_resource_record resource;
    struct dc_view_record view;
    struct dc_sampler_record sampler;
    struct dc_blend_record blend;
    struct dc_depth_stencil_record depth_stencil;
    struct dc_rasterizer_record rasterizer;
    struct dc_layout_record layout;
    struct dc_shader_record shader;
    struct dc_query_record query;
    struct dc_command_list_record command_list;
    struct dc_context_state_record context_state;
};

/* It reads first, so that threads which share an object do not keep writing to its record. */
static inline void dc_mark_used(struct dc_record *record)
{
    if (!atomic_load_explicit(&record->was_used, memory_order_relaxed))
        atomic_store_explicit(&record->was_used, true, memory_order_relaxed);
}

static inline bool dc_is_view_kind(enum dc_record_kind kind)
{
    return kind >= DC_RECORD_SHADER_RESOURCE_VIEW && kind <= DC_RECORD_UNORDERED_ACCESS_VIEW;
}

static inline bool dc_is_resource_or_view(enum dc_record_kind kind)
{
    return kind == DC_RECORD_RESOURCE || dc_is_view_kind(kind);
}

static inline enum dc_limited_class dc_limited_class_of(enum dc_record_kind kind)
{
    switch (kind) {
    case DC_RECORD_SAMPLER:
        return DC_LIMITED_SAMPLERS;
    case DC_RECORD_BLEND_STATE:
        return DC_LIMITED_BLEND_STATES;
    case DC_RECORD_DEPTH_STENCIL_STATE:
        return DC_LIMITED_DEPTH_STENCIL_STATES;
    case DC_RECORD_RASTERIZER_STATE:
        return DC_LIMITED_RASTERIZER_STATES;
    default:
        return dc_is_view_kind(kind) ? DC_LIMITED_VIEWS : DC_UNLIMITED;
    }
}

static inline void dc_set_held(struct dc_record *record, bool is_held)
{
    atomic_store_explicit(&record->life.is_held, is_held, memory_order_release);
}

/* For the record of a resource or a view. */
static inline const struct dc_resource_record *dc_resource_of(const struct dc_record *record)
{
    return record->kind == DC_RECORD_RESOURCE ? (const struct dc_resource_record *)record
                                              : ((const struct dc_view_record *)record)->resource;
}

#endif
