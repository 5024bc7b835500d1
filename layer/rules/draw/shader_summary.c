/* The summaries of shaders and input layouts, which both keep a signature. */
#include "layer/rules/draw/summary.h"

#include "layer/rules/shader/input_layout.h"

#include <stdlib.h>
#include <string.h>

/* FNV-1a */
static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

/* Copies the signature's chunk to `*storage`, and moves that on. */
static struct dc_kept_signature keep_signature(const struct dc_signature *signature, uint8_t **storage)
{
    const struct dc_dxbc_bytes chunk = signature->chunk;
    struct dc_kept_signature kept = {*signature,
                                     hash_bytes(UINT64_C(0xcbf29ce484222325), chunk.data, chunk.size)};
    if (chunk.data)
        kept.elements.chunk.data = memcpy(*storage, chunk.data, chunk.size);
    *storage += chunk.size;
    return kept;
}

static bool read_bytecode(const void *bytecode, size_t length, struct dc_shader *shader)
{
    struct dc_dxbc_bytes container;
    struct dc_dxbc_error error;
    return bytecode && dc_dxbc_open(bytecode, length, &container, &error) &&
           dc_read_shader(container, shader, &error);
}

static struct dc_view_need need_of(const struct dc_declared_resource *declared, uint32_t slot)
{
    /* The type of the texels does not matter to a shader that only asks for the dimensions. */
    const bool needs_type = (declared->uses & ~DC_USE_OTHER) && declared->return_type >= DC_RETURN_UNORM &&
                            declared->return_type <= DC_RETURN_FLOAT;
    return (struct dc_view_need){
        .abilities = declared->uses | DC_ABILITY_DIMENSION(declared->dimension) |
                     (needs_type ? DC_ABILITY_RETURN(declared->return_type) : 0),
        .size = declared->stride ? declared->stride : declared->sample_count,
        .slot = slot,
        .declared = *declared,
    };
}

/* Returns how many slots are declared and used. `needs` may be NULL. */
static uint16_t list_needs(const struct dc_declared_resource *slots, uint32_t slot_count,
                           struct dc_view_need *needs)
{
    uint16_t count = 0;
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        if (!slots[slot].dimension || !slots[slot].uses)
            continue;
        if (needs)
            needs[count] = need_of(&slots[slot], slot);
        count++;
    }
    return count;
}

static void summarise_constants_and_samplers(const struct dc_program *program,
                                             struct dc_shader_summary *summary)
{
    for (unsigned slot = 0; slot < DC_CONSTANT_BUFFER_SLOTS; slot++) {
        const struct dc_declared_constants *buffer = &program->constant_buffers[slot];
        const bool reads_all = buffer->is_indexed && buffer->vectors > buffer->read_vectors;
        summary->constant_vectors[slot] = reads_all ? buffer->vectors : buffer->read_vectors;
        summary->unconditional_constant_vectors[slot] = buffer->unconditional_vectors;
    }
    summary->constant_buffer_mask = program->constant_buffer_mask;
    summary->unconditional_constant_buffer_mask = program->unconditional_constant_buffer_mask;
    summary->sampler_mask = program->sampler_mask & program->used_sampler_mask;
    summary->unconditional_sampler_mask = program->unconditional_sampler_mask;
    summary->comparison_sampler_mask = program->comparison_sampler_mask;
}

static void summarise_inputs(const struct dc_signature *inputs, struct dc_shader_summary *summary)
{
    for (uint32_t i = 0; i < inputs->count; i++) {
        const struct dc_signature_element input = dc_signature_element(inputs, i);
        const bool is_generated =
            input.system_value == D3D_NAME_VERTEX_ID || input.system_value == D3D_NAME_INSTANCE_ID;
        const bool is_read = input.register_index < DC_STAGE_REGISTERS &&
                             (input.read_write_mask & summary->read_components[input.register_index]);
        if (is_read && !is_generated)
            summary->fetched_register_mask |= 1U << input.register_index;
        summary->runs_per_sample |= input.system_value == D3D_NAME_SAMPLE_INDEX && is_read;
    }
}

static bool is_depth(const char *name)
{
    return dc_same_semantic_name(name, "SV_Depth") || dc_same_semantic_name(name, "SV_DepthGreaterEqual") ||
           dc_same_semantic_name(name, "SV_DepthLessEqual");
}

static void summarise_outputs(const struct dc_signature *outputs, bool is_pixel_shader,
                              struct dc_shader_summary *summary)
{
    for (uint32_t i = 0; i < outputs->count; i++) {
        const struct dc_signature_element output = dc_signature_element(outputs, i);
        summary->has_position |=
            output.system_value == D3D_NAME_POSITION && output.stream == summary->rasterized_stream;
        const bool is_written = output.mask & ~output.read_write_mask;
        if (!is_pixel_shader || !is_written)
            continue;
        summary->writes_depth |= is_depth(output.name);
        if (output.register_index >= D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT)
            continue;
        summary->target_mask |= (uint8_t)(1U << output.register_index);
        if (output.component_type != DC_COMPONENT_FLOAT)
            summary->integer_target_mask |= (uint8_t)(1U << output.register_index);
    }
}

static void note_streamed_components(const struct dc_signature *outputs,
                                     const D3D11_SO_DECLARATION_ENTRY *entry,
                                     struct dc_shader_summary *summary)
{
    const uint32_t found =
        dc_find_semantic(outputs, entry->Stream, entry->SemanticName, entry->SemanticIndex);
    if (found == outputs->count)
        return;
    const struct dc_signature_element output = dc_signature_element(outputs, found);
    if (output.register_index < DC_STAGE_REGISTERS)
        summary->read_components[output.register_index] |= output.mask;
}

static void summarise_stream_output(const struct dc_stream_output_facts *output,
                                    const struct dc_signature *outputs, struct dc_shader_summary *summary)
{
    summary->rasterized_stream = output->rasterized_stream;
    for (UINT i = 0; output->entries && i < output->entry_count; i++) {
        const D3D11_SO_DECLARATION_ENTRY *entry = &output->entries[i];
        if (entry->OutputSlot >= D3D11_SO_BUFFER_SLOT_COUNT)
            continue;
        summary->stream_target_mask |= (uint8_t)(1U << entry->OutputSlot);
        summary->stream_strides[entry->OutputSlot] += entry->ComponentCount * (uint32_t)sizeof(float);
        if (entry->SemanticName && summary->is_pass_through)
            note_streamed_components(outputs, entry, summary);
    }
    for (UINT i = 0; output->strides && i < output->stride_count && i < D3D11_SO_BUFFER_SLOT_COUNT; i++)
        summary->stream_strides[i] = output->strides[i];
}

static void summarise_program(const struct dc_shader *shader, struct dc_shader_summary *summary)
{
    const struct dc_program *program = &shader->program;
    summarise_constants_and_samplers(program, summary);
    /* Control points have registers of other kinds, or pass through unread, so only the signature tells. */
    const bool takes_patches = program->stage == DC_STAGE_HULL || program->stage == DC_STAGE_DOMAIN;
    for (unsigned i = 0; i < DC_STAGE_REGISTERS; i++)
        summary->read_components[i] = takes_patches ? UINT8_MAX : program->input_components[i];
    summarise_inputs(&shader->signatures[DC_SIGNATURE_INPUT], summary);
    summarise_outputs(&shader->signatures[DC_SIGNATURE_OUTPUT], program->stage == DC_STAGE_PIXEL, summary);
    summary->runs_per_sample |= program->interpolates_per_sample;
    summary->input_primitive = (uint8_t)program->input_primitive;
    summary->output_topology = (uint8_t)program->output_topology;
    summary->input_control_points = (uint8_t)program->input_control_points;
    summary->output_control_points = (uint8_t)program->output_control_points;
    summary->tessellator_domain = (uint8_t)program->tessellator_domain;
    summary->tessellator_output = (uint8_t)program->tessellator_output;
}

struct dc_shader_summary *dc_summarise_shader(const void *bytecode, size_t length,
                                              const struct dc_stream_output_facts *output)
{
    struct dc_shader shader;
    if (!read_bytecode(bytecode, length, &shader) || shader.program.model > DC_MODEL_5_0)
        return NULL;
    const bool is_pass_through = output && (!shader.has_program || shader.program.stage != DC_STAGE_GEOMETRY);
    struct dc_signature *signatures = shader.signatures;
    if (is_pass_through) {
        shader.program = (struct dc_program){0};
        signatures[DC_SIGNATURE_INPUT] = signatures[DC_SIGNATURE_OUTPUT];
    }

    const struct dc_program *program = &shader.program;
    const size_t need_count = (size_t)list_needs(program->resources, DC_RESOURCE_SLOTS, NULL) +
                              list_needs(program->uavs, DC_UAV_SLOTS, NULL);
    size_t size = sizeof(struct dc_shader_summary) + need_count * sizeof(struct dc_view_need);
    for (int kind = 0; kind < DC_SIGNATURE_KIND_COUNT; kind++)
        size += signatures[kind].chunk.size;
    struct dc_shader_summary *summary = calloc(1, size);
    if (!summary)
        return NULL;

    struct dc_view_need *needs = (struct dc_view_need *)(summary + 1);
    summary->resources = needs;
    summary->resource_count = list_needs(program->resources, DC_RESOURCE_SLOTS, needs);
    summary->uavs = needs + summary->resource_count;
    summary->uav_count = list_needs(program->uavs, DC_UAV_SLOTS, needs + summary->resource_count);
    uint8_t *storage = (uint8_t *)(needs + need_count);
    summary->inputs = keep_signature(&signatures[DC_SIGNATURE_INPUT], &storage);
    summary->outputs = keep_signature(&signatures[DC_SIGNATURE_OUTPUT], &storage);
    summary->patch_constants = keep_signature(&signatures[DC_SIGNATURE_PATCH_CONSTANT], &storage);

    summary->is_pass_through = is_pass_through;
    if (output)
        summarise_stream_output(output, &signatures[DC_SIGNATURE_OUTPUT], summary);
    if (!is_pass_through)
        summarise_program(&shader, summary);
    summary->inputs.hash =
        hash_bytes(summary->inputs.hash, summary->read_components, sizeof(summary->read_components));
    summary->outputs.hash =
        hash_bytes(summary->outputs.hash, &summary->rasterized_stream, sizeof(summary->rasterized_stream));
    return summary;
}

/* `slot_ends` has the end of the previous element in each slot, for APPEND_ALIGNED_ELEMENT. */
static struct dc_fetch place_element(const D3D11_INPUT_ELEMENT_DESC *element, const struct dc_format *format,
                                     uint32_t *slot_ends)
{
    const uint32_t alignment = dc_element_alignment(format);
    uint32_t begin = element->AlignedByteOffset;
    if (begin == D3D11_APPEND_ALIGNED_ELEMENT)
        begin = (slot_ends[element->InputSlot] + alignment - 1) / alignment * alignment;
    slot_ends[element->InputSlot] = begin + format->block.bytes;
    return (struct dc_fetch){begin, begin + format->block.bytes, (uint8_t)element->InputSlot,
                             (uint8_t)alignment};
}

struct dc_layout_summary *dc_summarise_layout(const D3D11_INPUT_ELEMENT_DESC *elements, UINT count,
                                              const void *bytecode, size_t length)
{
    struct dc_shader shader;
    if (!elements || count > DC_STAGE_REGISTERS || !read_bytecode(bytecode, length, &shader))
        return NULL;
    const struct dc_signature *inputs = &shader.signatures[DC_SIGNATURE_INPUT];
    struct dc_layout_summary *summary = calloc(1, sizeof(*summary) + inputs->chunk.size);
    if (!summary)
        return NULL;
    summary->signature = keep_signature(inputs, &(uint8_t *){(uint8_t *)(summary + 1)});

    uint32_t slot_ends[DC_INPUT_SLOTS] = {0};
    for (const D3D11_INPUT_ELEMENT_DESC *element = elements; element < elements + count; element++) {
        const struct dc_format *format = dc_format(element->Format);
        if (!element->SemanticName || !format || !format->block.bytes || element->InputSlot >= DC_INPUT_SLOTS)
            continue;
        const struct dc_fetch fetch = place_element(element, format, slot_ends);
        if (element->InputSlotClass == D3D11_INPUT_PER_INSTANCE_DATA) {
            summary->instance_slot_mask |= 1U << element->InputSlot;
            summary->step_rates[element->InputSlot] = element->InstanceDataStepRate;
        }
        const uint32_t found = dc_find_semantic(inputs, 0, element->SemanticName, element->SemanticIndex);
        const uint32_t index =
            found < inputs->count ? dc_signature_element(inputs, found).register_index : DC_STAGE_REGISTERS;
        if (index < DC_STAGE_REGISTERS) {
            summary->register_mask |= 1U << index;
            summary->integer_register_mask |= (uint32_t)dc_format_is_integer(format) << index;
            summary->fetches[index] = fetch;
        }
    }
    summary->signature.hash = hash_bytes(summary->signature.hash, &summary->integer_register_mask,
                                         sizeof(summary->integer_register_mask));
    return summary;
}
