/*
 * Whether the program still holds an object, and what it calls it. A record lasts until the driver destroys
 * its object, which for a cached state may be never, so the record alone does not show a leak.
 */
#ifndef LAYER_STATE_LIFE_H
#define LAYER_STATE_LIFE_H

#include "layer/api/methods.h"
#include "layer/platform/direct3d.h"

#include <stdatomic.h>

struct dc_life {
    atomic_bool is_held; /* The program has not made its last Release. */
    bool is_counted; /* Among the held objects of its limited class. The lock of record_table.c guards it. */
    /* How many objects of that class were held once this one was counted. 0 after the check of the limit. */
    atomic_uint held_count;
    /* Of the latest creation that gave the object. */
    _Atomic(enum dc_method_id) method;
    _Atomic(const void *) caller;
    char *name; /* The debug name, or NULL. The lock of record_table.c guards it. */
};

/* The classes of object of which a device can have only so many. */
enum dc_limited_class {
    DC_LIMITED_VIEWS,
    DC_LIMITED_SAMPLERS,
    DC_LIMITED_BLEND_STATES,
    DC_LIMITED_DEPTH_STENCIL_STATES,
    DC_LIMITED_RASTERIZER_STATES,
    DC_UNLIMITED
};

extern const unsigned dc_object_limits[DC_UNLIMITED];

#endif
