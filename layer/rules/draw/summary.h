/*
 * What the checks of a draw need to know of a shader, an input layout and a view. Each summary is worked out
 * once, when the object is created, so that a draw has little more to do than compare masks.
 */
#ifndef LAYER_RULES_DRAW_SUMMARY_H
#define LAYER_RULES_DRAW_SUMMARY_H

#include "layer/rules/shader/stream_output.h"
#include "layer/rules/view/descriptions.h"

enum {
    DC_INPUT_SLOTS = D3D11_IA_VERTEX_INPUT_RESOURCE_SLOT_COUNT
};

/*
 * An ability is something that a view can offer and a shader can need. The low bits are enum dc_resource_use,
 * and these give the others.
 */
#define DC_ABILITY_DIMENSION(declared_dimension) (UINT64_C(1) << 16 << (declared_dimension))
#define DC_ABILITY_RETURN(return_type) (UINT64_C(1) << 32 << (return_type))

/* What a render target can do, apart from storing floats or integers. */
enum dc_target_ability {
    DC_TARGET_BLEND = 1 << 0,
    DC_TARGET_LOGIC_OP = 1 << 1
};

struct dc_view_summary {
    uint64_t abilities; /* Of a render target: enum dc_target_ability. */
    uint32_t size;      /* The stride of a structured buffer, or the sample count of a texture. */
    DXGI_FORMAT format;
    uint8_t dimension;  /* enum dc_declared_dimension. */
    bool has_one_slice; /* Or one cube. */
    bool is_integer;
    bool has_center_pattern; /* With more than one sample. */
};

/* Fills `format_abilities` from the other facts. dc_summarise_view reads it. */
void dc_list_format_abilities(struct dc_device_facts *device);

/* For any kind of view. No count in its range is DC_THE_REST. */
void dc_summarise_view(const struct dc_device_facts *device, const struct dc_resource_facts *resource,
                       const struct dc_view_facts *view, struct dc_view_summary *summary);

/* A t# or u# slot that a shader uses. */
struct dc_view_need {
    uint64_t abilities;
    uint32_t size; /* As in the view's summary. 0 accepts any. */
    uint32_t slot;
    struct dc_declared_resource declared;
};

/* A signature that outlives its bytecode. Two with the same hash link in the same way. */
struct dc_kept_signature {
    struct dc_signature elements;
    uint64_t hash;
};

struct dc_shader_summary {
    uint16_t constant_buffer_mask, unconditional_constant_buffer_mask;
    uint16_t sampler_mask, unconditional_sampler_mask, comparison_sampler_mask;
    uint16_t resource_count, uav_count;
    const struct dc_view_need *resources, *uavs;
    uint32_t constant_vectors[DC_CONSTANT_BUFFER_SLOTS];               /* All that it can read. */
    uint32_t unconditional_constant_vectors[DC_CONSTANT_BUFFER_SLOTS]; /* Those that it always reads. */

    struct dc_kept_signature inputs, outputs, patch_constants;
    uint8_t read_components[DC_STAGE_REGISTERS]; /* No other component of an input register is read. */
    uint32_t fetched_register_mask; /* The inputs that a vertex shader reads from vertex buffers. */
    bool has_position;              /* Among the outputs that go to the rasterizer. */

    /* A pixel shader's. */
    uint8_t target_mask, integer_target_mask;
    bool writes_depth, runs_per_sample;

    /* As in struct dc_program. */
    uint8_t input_primitive, output_topology;
    uint8_t input_control_points, output_control_points, tessellator_domain, tessellator_output;

    /* A geometry shader's. */
    uint32_t rasterized_stream; /* Or D3D11_SO_NO_RASTERIZED_STREAM. */
    uint8_t stream_target_mask;
    uint32_t stream_strides[D3D11_SO_BUFFER_SLOT_COUNT];
    /* It has no code, and streams out the previous stage's outputs. `inputs` are the ones that it expects. */
    bool is_pass_through;
};

/*
 * `output` is NULL unless the shader was created with stream output. The result is one block for free(). It
 * is NULL if the bytecode cannot be read, or memory has run out.
 */
struct dc_shader_summary *dc_summarise_shader(const void *bytecode, size_t length,
                                              const struct dc_stream_output_facts *output);

/* The bytes of a vertex that one input register is fetched from. */
struct dc_fetch {
    uint32_t begin, end;
    uint8_t slot, alignment;
};

struct dc_layout_summary {
    struct dc_kept_signature signature; /* The one that the layout was created with. */
    uint32_t register_mask, integer_register_mask;
    struct dc_fetch fetches[DC_STAGE_REGISTERS];
    uint32_t instance_slot_mask;
    uint32_t step_rates[DC_INPUT_SLOTS];
};

/* The result is as for dc_summarise_shader(). */
struct dc_layout_summary *dc_summarise_layout(const D3D11_INPUT_ELEMENT_DESC *elements, UINT count,
                                              const void *bytecode, size_t length);

#endif
