/* Gives the record of an object, and makes one from the object's own description if it has none yet. */
#ifndef LAYER_D3D11_TRACK_H
#define LAYER_D3D11_TRACK_H

#include "layer/d3d11/device.h"
#include "layer/state/record_table.h"

/* The part of dc_track that locks and calls the object. */
struct dc_record *dc_track_slowly(struct dc_d3d11_device *device, enum dc_record_kind kind, void *object);

/*
 * `object` must be NULL or alive, and `device` is that of the call. The result is NULL if `object` is NULL or
 * of another kind, or if memory ran out. Otherwise it can be cast to the kind's struct.
 */
static inline struct dc_record *dc_track(struct dc_d3d11_device *device, enum dc_record_kind kind,
                                         void *object)
{
    if (!object)
        return NULL;
    struct dc_record *record = dc_peek_record(object);
    if (!record || record->kind != kind)
        return dc_track_slowly(device, kind, object);
    dc_mark_used(record);
    return record;
}

static inline struct dc_resource_record *dc_track_resource(struct dc_d3d11_device *device, void *resource)
{
    return (struct dc_resource_record *)dc_track(device, DC_RECORD_RESOURCE, resource);
}

static inline struct dc_view_record *dc_track_view(struct dc_d3d11_device *device, enum dc_record_kind kind,
                                                   void *view)
{
    return (struct dc_view_record *)dc_track(device, kind, view);
}

/* What the call that created an object says of it, so that the object need not be asked. Each may be NULL. */
struct dc_creation_arguments {
    ID3D11Resource *viewed;
    const D3D11_TEXTURE2D_DESC *valid_texture;
    const struct dc_view_facts *valid_view;
};

/* For an object that `device` has just created. */
struct dc_record *dc_track_created(struct dc_d3d11_device *device, enum dc_record_kind kind, void *object,
                                   const struct dc_creation_arguments *arguments);

/* For an object that is not at its first place in the cache. NULL if the context's device has no such record.
 */
struct dc_cached_record *dc_find_or_cache(struct dc_context *context, const void *object);

/*
 * For shortcuts, which do not lock or call the driver: finds an object of this kind and of the context's
 * device. NULL means that the call must take the checked path. `object` must not be NULL. The result lasts
 * until the next search.
 */
static ALWAYS_INLINE const struct dc_bindable *dc_peek_bindable(struct dc_context *context,
                                                                enum dc_record_kind kind, const void *object)
{
    struct dc_cached_record *entry = dc_look_in_cache(&context->pipeline.recent, object, 0);
    if (!entry)
        entry = dc_find_or_cache(context, object);
    return entry && entry->bindable.kind == kind ? &entry->bindable : NULL;
}

#endif
