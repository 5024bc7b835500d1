/*
 * What the instructions of a shader declare and use. None of it comes from the RDEF chunk, which programs may
 * strip. The enums have the values that the tokens have.
 */
#ifndef LAYER_DXBC_PROGRAM_H
#define LAYER_DXBC_PROGRAM_H

#include "layer/api/stage.h"
#include "layer/dxbc/container.h"

enum {
    DC_CONSTANT_BUFFER_SLOTS = 14,
    DC_SAMPLER_SLOTS = 16,
    DC_RESOURCE_SLOTS = 128,
    DC_UAV_SLOTS = 64,
    DC_STAGE_REGISTERS = 32 /* The v# or o# registers of a stage. */
};

/* As in a program's first token. */
enum dc_shader_model {
    DC_MODEL_4_0 = 0x40,
    DC_MODEL_4_1 = 0x41,
    DC_MODEL_5_0 = 0x50
};

enum dc_declared_dimension {
    DC_DECLARED_NOTHING,
    DC_DECLARED_BUFFER,
    DC_DECLARED_TEXTURE1D,
    DC_DECLARED_TEXTURE2D,
    DC_DECLARED_TEXTURE2DMS,
    DC_DECLARED_TEXTURE3D,
    DC_DECLARED_TEXTURECUBE,
    DC_DECLARED_TEXTURE1DARRAY,
    DC_DECLARED_TEXTURE2DARRAY,
    DC_DECLARED_TEXTURE2DMSARRAY,
    DC_DECLARED_TEXTURECUBEARRAY,
    DC_DECLARED_RAW_BUFFER,
    DC_DECLARED_STRUCTURED_BUFFER
};

enum dc_return_type {
    DC_RETURN_UNORM = 1,
    DC_RETURN_SNORM,
    DC_RETURN_SINT,
    DC_RETURN_UINT,
    DC_RETURN_FLOAT,
    DC_RETURN_MIXED,
    DC_RETURN_DOUBLE
};

/* What instructions do with a resource or UAV. Each needs something else of the view or its format. */
enum dc_resource_use {
    DC_USE_SAMPLE = 1 << 0,
    DC_USE_SAMPLE_COMPARISON = 1 << 1,
    DC_USE_GATHER = 1 << 2,
    DC_USE_GATHER_COMPARISON = 1 << 3,
    DC_USE_TYPED_LOAD = 1 << 4,
    DC_USE_TYPED_STORE = 1 << 5,
    DC_USE_ATOMIC_ADD = 1 << 6,
    DC_USE_ATOMIC_BITWISE = 1 << 7,
    DC_USE_ATOMIC_COMPARE = 1 << 8,
    DC_USE_ATOMIC_EXCHANGE = 1 << 9,
    DC_USE_ATOMIC_SIGNED_MIN_MAX = 1 << 10,
    DC_USE_ATOMIC_UNSIGNED_MIN_MAX = 1 << 11,
    DC_USE_APPEND = 1 << 12,  /* Append or Consume. */
    DC_USE_COUNTER = 1 << 13, /* IncrementCounter or DecrementCounter. */
    DC_USE_OTHER = 1 << 14,   /* A raw or structured access, or a question such as GetDimensions. */

    DC_USE_ATOMICS = DC_USE_ATOMIC_ADD | DC_USE_ATOMIC_BITWISE | DC_USE_ATOMIC_COMPARE |
                     DC_USE_ATOMIC_EXCHANGE | DC_USE_ATOMIC_SIGNED_MIN_MAX | DC_USE_ATOMIC_UNSIGNED_MIN_MAX
};

/* One t# or u# slot. A use is unconditional if no branch, loop or early return can pass it by. */
struct dc_declared_resource {
    uint8_t dimension;    /* enum dc_declared_dimension */
    uint8_t return_type;  /* enum dc_return_type, of the first component. 0 for raw and structured buffers. */
    uint8_t sample_count; /* 0 unless the declaration gives one. */
    bool has_counter;     /* It is declared with a counter that keeps the order of its structures. */
    uint16_t uses, unconditional_uses; /* enum dc_resource_use */
    uint16_t sampler_mask;             /* The samplers of its DC_USE_SAMPLE instructions. */
    uint32_t stride;                   /* Of a structured buffer, in bytes. */
};

/* One cb# slot. Sizes are in vectors of 16 bytes. */
struct dc_declared_constants {
    uint32_t vectors; /* As declared. 0 means unknown. */
    /* Up to the last one that is read at a literal index. */
    uint32_t read_vectors, unconditional_vectors;
    bool is_indexed; /* It is read at computed indices too. */
};

enum dc_input_primitive {
    DC_PRIMITIVE_POINT = 1,
    DC_PRIMITIVE_LINE,
    DC_PRIMITIVE_TRIANGLE,
    DC_PRIMITIVE_LINE_ADJACENCY = 6,
    DC_PRIMITIVE_TRIANGLE_ADJACENCY,
    DC_PRIMITIVE_PATCH_1 /* The patches of 2 to 32 control points follow. */
};

enum dc_global_flag {
    DC_GLOBAL_DOUBLES = 1 << 1,
    DC_GLOBAL_EARLY_DEPTH_STENCIL = 1 << 2,
    DC_GLOBAL_DOUBLE_EXTENSIONS = 1 << 6,
    DC_GLOBAL_SHADER_EXTENSIONS = 1 << 7
};

/* What a program does not declare is 0. Bit N of a mask stands for slot N. */
struct dc_program {
    enum dc_stage stage; /* DC_STAGE_COUNT for a kind that Direct3D 11 lacks, such as a library. */
    unsigned model;      /* The major number in bits 4 to 7, and the minor one below. */
    unsigned global_flags;

    uint16_t constant_buffer_mask;
    struct dc_declared_constants constant_buffers[DC_CONSTANT_BUFFER_SLOTS];
    uint16_t sampler_mask, comparison_sampler_mask;
    uint16_t used_sampler_mask, unconditional_sampler_mask, unconditional_constant_buffer_mask;
    uint64_t resource_masks[DC_RESOURCE_SLOTS / 64], uav_mask;
    struct dc_declared_resource resources[DC_RESOURCE_SLOTS], uavs[DC_UAV_SLOTS];
    bool has_interfaces; /* Class instances then choose more slots at run time. */

    /* Of each v# register. Compilers declare only what is read, while vkd3d's signatures call all of it read.
     */
    uint8_t input_components[DC_STAGE_REGISTERS];
    bool interpolates_per_sample; /* An input has the `sample` modifier. */
    unsigned input_primitive;     /* Of a geometry shader: enum dc_input_primitive. */
    unsigned output_topology;     /* Of its first stream: D3D_PRIMITIVE_TOPOLOGY. */
    unsigned input_control_points, output_control_points;
    unsigned tessellator_domain; /* D3D_TESSELLATOR_DOMAIN */
    unsigned tessellator_output; /* D3D_TESSELLATOR_OUTPUT_PRIMITIVE */
    uint32_t thread_group[3];
};

/* Reads a SHDR or SHEX chunk. Of a model above 5.0, whose tokens differ, it gives only the stage and model.
 */
bool dc_read_program(struct dc_dxbc_bytes chunk, struct dc_program *program, struct dc_dxbc_error *error);

#endif
