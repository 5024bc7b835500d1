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

/* Calls the object's SetPrivateDataInterface. */
typedef HRESULT (*dc_private_data_setter)(void *object, const GUID *guid, IUnknown *data);

/* Has `end` called as `object` ends. False if the object would not keep the lifeline. */
bool dc_lifeline_tie(struct dc_lifeline *lifeline, void (*end)(struct dc_lifeline *lifeline), void *object,
                     dc_private_data_setter setter);

/* The key that it is stored under. Each copy of the layer in a process has its own. */
GUID dc_lifeline_guid(void);

#endif
