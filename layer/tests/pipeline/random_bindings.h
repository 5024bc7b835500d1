/* The parts of a property test: after any calls, the layer's pipeline of a context equals its getters. */
#ifndef LAYER_TESTS_PIPELINE_RANDOM_BINDINGS_H
#define LAYER_TESTS_PIPELINE_RANDOM_BINDINGS_H

#include "layer/state/pipeline.h"

enum {
    CONTEXT_COUNT = 3, /* The first is the immediate one. */
    CHOICES = 6        /* Few objects of each kind, so that they often conflict. */
};

enum object_kind {
    SHADER, /* One kind for each stage. */
    TEXTURE = SHADER + DC_STAGE_COUNT,
    DEPTH_TEXTURE,
    BUFFER,
    CONSTANT_BUFFER,
    INPUT_VIEW,
    TARGET_VIEW,
    DEPTH_VIEW,
    UNORDERED_VIEW,
    SAMPLER,
    BLEND_STATE,
    DEPTH_STATE,
    RASTERIZER_STATE,
    LAYOUT,
    PREDICATE,
    CONTEXT_STATE,
    KIND_COUNT
};

struct program {
    uint64_t seed;
    const char *shader_folder;
    ID3D11Device1 *device;
    ID3D11DeviceContext1 *contexts[CONTEXT_COUNT];
    ID3D11CommandList *list;
    void *objects[KIND_COUNT][CHOICES];
};

UINT pick_below(struct program *program, UINT limit);

/* One of the objects of a kind, or sometimes NULL. */
void *pick_object(struct program *program, enum object_kind kind);

/* Releases an object, even if it is bound, and creates another in its place. */
void replace_object(struct program *program, enum object_kind kind, UINT index);

/* Returns the name of what it did. */
const char *make_random_call(struct program *program, ID3D11DeviceContext1 *context);

/* Prints each difference between the layer's pipeline of a context and the driver's getters, and each hazard.
 */
bool pipeline_equals_getters(ID3D11DeviceContext1 *context);

#endif
