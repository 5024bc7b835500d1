/* Private data that tells the layer when a Direct3D object ends, so that the layer needs no reference. */
#ifndef LAYER_HOOK_LIFELINE_H
#define LAYER_HOOK_LIFELINE_H

#include "layer/platform/direct3d.h"

#include <stdatomic.h>

struct dc_lifeline {
    IUnknown unknown;
    atomic_uint references;
    void (*end)(struct dc_lifeline *lifeline);
};

/* It starts with no reference. `end` runs when the object that took the first lets go of the last. */
void dc_lifeline_init(struct dc_lifeline *lifeline, void (*end)(struct dc_lifeline *lifeline));

/* The key to store it under. Each copy of the layer in a process has its own. */
GUID dc_lifeline_guid(void);

#endif
