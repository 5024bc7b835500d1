/* What the layer keeps for a Direct3D 11 device and for each of its contexts. */
#ifndef LAYER_D3D11_DEVICE_H
#define LAYER_D3D11_DEVICE_H

#include "layer/api/methods.h"
#include "layer/d3d11/repeats.h"
#include "layer/hook/device.h"
#include "layer/hook/events.h"
#include "layer/rules/draw/cache.h"
#include "layer/rules/facts.h"
#include "layer/state/pipeline.h"
#include "layer/state/uses.h"

enum {
    DC_MAX_FEATURE_LEVELS = 12
};

/* layer/d3d11/threads.h says how these are used. */
struct dc_context_threads {
    _Atomic(uintptr_t) user;                 /* The dc_thread_token() of the last thread to enter, or 0. */
    _Atomic(enum dc_method_id) first_method; /* With which that thread took over. */
    _Atomic(const void *) first_caller;      /* The site of that call. */
    _Atomic(ID3D11Multithread *) protection; /* NULL unless it is on. No reference is held. */
    _Atomic(ID3D11Multithread *) held_lock;
};

/*
 * The application gets a wrapper for each context, because Windows rewrites a context's vtable as it runs.
 * A wrapper has no reference count of its own: a reference to it is a reference to the driver's context.
 */
struct dc_context {
    ID3D11DeviceContext4 wrapper;
    ID3D11DeviceContext4 *driver; /* Really the latest revision that the driver has, which may be earlier. */
    const void *driver_identity;  /* The IUnknown of the driver's context. */
    struct dc_d3d11_device *device;
    struct dc_context_threads threads;
    bool has_revision_1; /* `driver` is at least an ID3D11DeviceContext1. */
    atomic_bool has_hooked_side_interfaces;
    struct dc_destroy_notifier notifier; /* Only a deferred context needs it. */
    struct dc_context_uses uses;
    struct dc_pipeline pipeline;
    struct dc_draw_cache draw_cache;
    struct dc_repeats draw_repeats;
    struct dc_repeats hazard_repeats[4]; /* Slots take turns with these. */
    struct dc_events events;
};

struct dc_d3d11_device {
    struct dc_device base;
    ID3D11Device *driver; /* No reference is held. */
    ID3D11Debug debug;    /* Offered only together with `base.info_queue`. */
    struct dc_context immediate;
    /* The immediate context's, with a hold. NULL until the first swap. */
    struct dc_context_state_record *context_state;
    struct dc_d3d11_device *next_live;    /* Belongs to live_objects.c. */
    struct dc_address_range dxgi_code;    /* Calls to DXGI from here are its own. */
    atomic_uint_least64_t resized_buffer; /* During ResizeBuffers, the serial of the old back buffer. */

    atomic_bool
        has_untracked_objects;  /* Pipelines then lack objects, so they cannot support an accusation. */
    atomic_uint creation_flags; /* What GetCreationFlags gives, and what the drop-in DLL was given. */
    atomic_bool has_drop_in_options;
    struct dc_output *replaced_output; /* Kept open, since another thread may still be writing to it. */

    /*
     * SwapDeviceContextState can change the feature level while other threads read the facts, so each feature
     * level has its own, which are never overwritten. Facts also depend on the options, so the second row of
     * `known_facts` is used once an engine's options have replaced those of the drop-in DLL.
     */
    _Atomic(const struct dc_device_facts *) facts;
    struct dc_device_facts known_facts[2][DC_MAX_FEATURE_LEVELS];
};

static inline struct dc_context *dc_context_from_wrapper(ID3D11DeviceContext4 *wrapper)
{
    return (struct dc_context *)wrapper;
}

static inline bool dc_context_is_deferred(const struct dc_context *context)
{
    return context != &context->device->immediate;
}

/* NULL gives NULL. */
static inline struct dc_d3d11_device *dc_d3d11_device_from_base(struct dc_device *base)
{
    return (struct dc_d3d11_device *)base;
}

/* Makes `facts` those of the device's present feature level. For one thread at a time. */
void dc_d3d11_read_feature_level(struct dc_d3d11_device *device);

/* What CheckMultisampleQualityLevels tells the application. */
UINT dc_d3d11_quality_levels(const struct dc_d3d11_device *device, DXGI_FORMAT format, UINT count);

#endif
