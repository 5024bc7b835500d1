/*
 * A Direct3D 11 driver that draws nothing and is as awkward as real ones: it stops at a chosen revision, has
 * two device vtables, moves a context's vtable after every call, and calls its own methods.
 */
#ifndef LAYER_TESTS_MOCK_MOCK_H
#define LAYER_TESTS_MOCK_MOCK_H

#include "layer/platform/system.h"

enum {
    MOCK_LATEST_REVISION = 5
};

struct mock_options {
    unsigned revision; /* Of ID3D11Device. Contexts stop at the same, or at 4. */
    UINT creation_flags;
    bool has_debug_layer;
    bool refuses_private_data;
};

/* A device at level 11_0. It claims every capability of every format, and one quality at 1x and 4x. */
ID3D11Device *mock_create(struct mock_options options);

/* Has `context` swap in a new state, which gives the device this feature level. */
void mock_swap_state(ID3D11Device *device, void *context, D3D_FEATURE_LEVEL feature_level);

/* How many creations and context calls have reached the device. */
unsigned mock_calls(ID3D11Device *device);

/* Devices, contexts, resources and views of all devices. */
unsigned mock_live_objects(void);

/* The vtable that a driver's context has until its next call. */
dc_method *mock_context_slots(void *context);
size_t mock_context_slot_count(unsigned revision);

/* What a driver may do in Present: call its own device, and expect its own class of context back. */
ID3D11DeviceContext *mock_present(ID3D11Device *device);

#endif
