/* Private data that tells the layer when a Direct3D object is destroyed, so the layer needs no reference. */
#ifndef LAYER_HOOK_DESTROY_NOTIFIER_H
#define LAYER_HOOK_DESTROY_NOTIFIER_H

#include "layer/hook/private_data.h"

#include <stdatomic.h>

struct dc_destroy_notifier {
    IUnknown unknown;
    atomic_uint references;
    /* Set by the owner. It may run on any thread, and must not call the object. */
    void (*notify)(struct dc_destroy_notifier *notifier);
};

/*
 * Stores `notifier` in `object`, under the key of `owner`. False if the object would not keep it.
 * An owner must store only one in each object: a second would displace the first, which would then fire.
 */
bool dc_notify_on_destroy(struct dc_destroy_notifier *notifier, const void *owner, void *object,
                          enum dc_base_interface base);

/* A private data key made from an address, so no two owners in a process have the same one. */
GUID dc_notifier_key(const void *owner);

#endif
