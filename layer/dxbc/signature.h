/* A shader's signatures, which list its inputs, outputs and patch constants by semantic. */
#ifndef LAYER_DXBC_SIGNATURE_H
#define LAYER_DXBC_SIGNATURE_H

#include "layer/dxbc/container.h"

enum dc_signature_kind {
    DC_SIGNATURE_INPUT,
    DC_SIGNATURE_OUTPUT,
    DC_SIGNATURE_PATCH_CONSTANT,
    DC_SIGNATURE_KIND_COUNT
};

/* The values are those of D3D_REGISTER_COMPONENT_TYPE. */
enum dc_component_type {
    DC_COMPONENT_UNKNOWN,
    DC_COMPONENT_UINT,
    DC_COMPONENT_SINT,
    DC_COMPONENT_FLOAT
};

struct dc_signature_element {
    const char *name; /* Within the bytecode. */
    uint32_t index;
    uint32_t stream;
    uint32_t system_value;   /* D3D_NAME. It is 0 for a pixel shader's outputs, which go by their names. */
    uint32_t component_type; /* enum dc_component_type, unless the bytecode is corrupt. */
    uint32_t register_index; /* UINT32_MAX for a value with a register of its own, such as SV_Depth. */
    uint32_t min_precision;  /* D3D_MIN_PRECISION */
    uint8_t mask;            /* The components of the register that it takes. */
    uint8_t
        read_write_mask; /* Of an input, the components that are read. Of an output, those never written. */
};

/* An absent signature has no elements, and NULL for `chunk.data`. */
struct dc_signature {
    struct dc_dxbc_bytes chunk;
    uint32_t count;
    uint32_t first_offset;
    bool has_stream, has_min_precision;
};

/* Finds the signature in whichever form of chunk it has, and checks all its elements. */
bool dc_read_signature(struct dc_dxbc_bytes container, enum dc_signature_kind kind,
                       struct dc_signature *signature, struct dc_dxbc_error *error);

/* `index` is less than the signature's count. */
struct dc_signature_element dc_signature_element(const struct dc_signature *signature, uint32_t index);

/* The index of the element with this semantic in this stream, or the signature's count. */
uint32_t dc_find_semantic(const struct dc_signature *signature, uint32_t stream, const char *name,
                          uint32_t index);

/* Direct3D ignores the case of ASCII letters in semantics. */
bool dc_same_semantic_name(const char *a, const char *b);

#endif
