/* All that the layer reads from a shader's container. */
#ifndef LAYER_DXBC_SHADER_H
#define LAYER_DXBC_SHADER_H

#include "layer/dxbc/program.h"
#include "layer/dxbc/signature.h"

/* The optional features that a shader can need, with their bits in the SFI0 chunk. */
enum dc_shader_feature {
    DC_FEATURE_DOUBLES = 0x1,
    DC_FEATURE_DOUBLE_EXTENSIONS = 0x20,
    DC_FEATURE_SHADER_EXTENSIONS = 0x40,
    DC_FEATURE_TILED_RESOURCES = 0x100,
    DC_FEATURE_STENCIL_REFERENCE = 0x200,
    DC_FEATURE_INNER_COVERAGE = 0x400,
    DC_FEATURE_TYPED_UAV_LOADS = 0x800,
    DC_FEATURE_RASTERIZER_ORDERED_VIEWS = 0x1000,
    DC_FEATURE_ARRAY_INDEX_FROM_ANY_SHADER = 0x2000
};

struct dc_shader {
    struct dc_signature signatures[DC_SIGNATURE_KIND_COUNT];
    bool has_program;      /* A container may hold only a signature, as D3DGetInputSignatureBlob's does. */
    bool has_level_9_code; /* It was compiled for a profile such as ps_4_0_level_9_1. */
    uint32_t features;     /* The low bits of SFI0, and those that the program's global flags imply. */
    struct dc_program program;
};

/* `container` is from dc_dxbc_open(). The signatures point into it; the program does not. */
bool dc_read_shader(struct dc_dxbc_bytes container, struct dc_shader *shader, struct dc_dxbc_error *error);

#endif
