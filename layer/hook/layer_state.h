/* Finds the layer's state for a device from any of the device's interface pointers. */
#ifndef LAYER_HOOK_LAYER_STATE_H
#define LAYER_HOOK_LAYER_STATE_H

#include "layer/hook/destroy_notifier.h"
#include "layer/hook/hook.h"

/* The first member of the state that each API keeps for a device. */
struct dc_layer_state {
    struct dc_destroy_notifier notifier;
    void (*destroy)(struct dc_layer_state *state); /* Runs as the device is destroyed. Must not call it. */
    struct dc_address_range driver_code;           /* Calls from here are the driver's own. */
};

/*
 * The code of the module that holds `method`, which should be one that overlays have no reason to hook.
 * Empty if that module also holds the layer or `application`, as an address then does not tell who is
 * calling.
 */
struct dc_address_range dc_driver_code(dc_method method, const void *application);

/*
 * Installs the hooks, and hands `state` to the device, which will destroy it. Takes no reference.
 * Returns NULL, or why it failed; `state` is then still the caller's.
 */
const char *dc_state_bind(struct dc_layer_state *state, void *device, const struct dc_hook_set *set,
                          dc_private_data_setter setter);

/*
 * Starts the checks. Other threads may use `state` at once, so it must be complete. Returns the device's
 * state: another one if a thread that was attaching at the same time came first, or NULL if out of memory.
 */
struct dc_layer_state *dc_state_publish(struct dc_layer_state *state, void *device,
                                        const struct dc_hook_set *set);

/* Stops the checks. `state` lasts until the device is destroyed all the same. */
void dc_state_withdraw(const struct dc_layer_state *state);

/* NULL if `device` is not attached. Neither locks nor allocates. */
struct dc_layer_state *dc_state_of(const void *device);

/* The same for a hook, but NULL also for a call that is not to be checked: the driver's, or one seen already.
 */
static inline struct dc_layer_state *dc_state_for_call(const void *device, const void *caller)
{
    struct dc_layer_state *state = caller ? dc_state_of(device) : NULL;
    return state && !dc_range_holds(state->driver_code, (uintptr_t)caller) ? state : NULL;
}

#endif
