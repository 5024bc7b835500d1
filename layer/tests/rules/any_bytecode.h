/* What must hold for any bytes as bytecode. The property test and the fuzz target share it. */
#ifndef LAYER_TESTS_RULES_ANY_BYTECODE_H
#define LAYER_TESTS_RULES_ANY_BYTECODE_H

#include "layer/rules/draw/draw.h"
#include "layer/rules/shader/bytecode.h"
#include "layer/rules/shader/input_layout.h"
#include "layer/rules/shader/stream_output.h"

#include <stdlib.h>

static inline bool names_lie_within(const struct dc_shader *shader, const char *bytes, size_t size)
{
    for (int kind = 0; kind < DC_SIGNATURE_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < shader->signatures[kind].count; i++) {
            const char *name = dc_signature_element(&shader->signatures[kind], i).name;
            if (name < bytes || name + strlen(name) >= bytes + size)
                return false;
        }
    }
    return true;
}

static inline bool masks_match_declarations(const struct dc_program *program)
{
    for (unsigned slot = 0; slot < DC_RESOURCE_SLOTS; slot++)
        if ((program->resource_masks[slot / 64] >> slot % 64 & 1) !=
            (program->resources[slot].dimension != 0))
            return false;
    for (unsigned slot = 0; slot < DC_UAV_SLOTS; slot++)
        if ((program->uav_mask >> slot & 1) != (program->uavs[slot].dimension != 0))
            return false;
    return !(program->comparison_sampler_mask & ~program->sampler_mask);
}

enum {
    MAX_MATCHED_ELEMENTS = 8
};

/* Arguments that name a shader's own semantics, so that the rules find those and go on to compare them. */
struct matched_arguments {
    D3D11_INPUT_ELEMENT_DESC elements[MAX_MATCHED_ELEMENTS];
    D3D11_SO_DECLARATION_ENTRY entries[MAX_MATCHED_ELEMENTS];
    UINT element_count, entry_count;
};

/* The first of each array has a fixed semantic, which most shaders lack. */
static inline struct matched_arguments match_arguments(const struct dc_shader *shader)
{
    const struct dc_signature *inputs = &shader->signatures[DC_SIGNATURE_INPUT];
    const struct dc_signature *outputs = &shader->signatures[DC_SIGNATURE_OUTPUT];
    struct matched_arguments matched = {.elements = {{"UNUSED", .Format = DXGI_FORMAT_R32G32_UINT}},
                                        .entries = {{.SemanticName = "SV_Position", .ComponentCount = 4}},
                                        .element_count = 1,
                                        .entry_count = 1};
    for (UINT i = 0; i < inputs->count && matched.element_count < MAX_MATCHED_ELEMENTS; i++) {
        const struct dc_signature_element input = dc_signature_element(inputs, i);
        matched.elements[matched.element_count++] =
            (D3D11_INPUT_ELEMENT_DESC){input.name, input.index, DXGI_FORMAT_R32G32_FLOAT,
                                       .AlignedByteOffset = D3D11_APPEND_ALIGNED_ELEMENT};
    }
    for (UINT i = 0; i < outputs->count && matched.entry_count < MAX_MATCHED_ELEMENTS; i++) {
        const struct dc_signature_element output = dc_signature_element(outputs, i);
        matched.entries[matched.entry_count++] =
            (D3D11_SO_DECLARATION_ENTRY){output.stream, output.name, output.index, .ComponentCount = 2};
    }
    return matched;
}

static inline void run_shader_rules(const struct dc_shader *shader, const struct matched_arguments *matched,
                                    D3D_FEATURE_LEVEL feature_level)
{
    const struct dc_device_facts device = {.feature_level = feature_level,
                                           .portability_level = D3D_FEATURE_LEVEL_9_3};
    const struct dc_layout_facts layout = {matched->elements, matched->element_count,
                                           &shader->signatures[DC_SIGNATURE_INPUT]};
    const struct dc_stream_output_facts output = {matched->entries, .entry_count = matched->entry_count};
    struct dc_findings findings;
    for (int stage = 0; stage < DC_STAGE_COUNT; stage++) {
        dc_findings_init(&findings);
        dc_check_shader(&device, 0, (enum dc_stage)stage, shader, &findings);
    }
    dc_findings_init(&findings);
    dc_check_input_layout(&device, &layout, &findings);
    dc_findings_init(&findings);
    dc_check_stream_output(&device, 0, &output, shader, &findings);
}

/*
 * Binds the bytecode to every stage and as the layout's signature, and reports all that a draw can find. The
 * geometry shader has stream output if `output` is not NULL.
 */
static inline void run_draw_rules(const char *bytes, size_t size, const struct matched_arguments *matched,
                                  const struct dc_stream_output_facts *output)
{
    static const struct dc_device_facts device = {.feature_level = D3D_FEATURE_LEVEL_11_0};
    static struct dc_pipeline pipeline;
    static struct dc_draw_cache cache;
    struct dc_shader_record shader = {.summary = dc_summarise_shader(bytes, size, NULL)};
    struct dc_shader_record geometry = {.summary = dc_summarise_shader(bytes, size, output)};
    struct dc_layout_record layout = {
        .summary = dc_summarise_layout(matched->elements, matched->element_count, bytes, size)};
    dc_set_topology(&pipeline, D3D_PRIMITIVE_TOPOLOGY_POINTLIST);
    dc_bind(&pipeline, DC_GROUP_INPUT_LAYOUT, 0, &layout.base);
    for (int stage = 0; stage < DC_STAGE_COUNT; stage++)
        dc_bind(&pipeline, dc_stage_group(DC_GROUP_SHADER, (enum dc_stage)stage), 0,
                stage == DC_STAGE_GEOMETRY ? &geometry.base : &shader.base);
    dc_update_draw_notes(&device, &pipeline, &cache, DC_ALL_GROUPS,
                         DC_INDEXED_DRAW_PARTS | DC_DISPATCH_PARTS);
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_report_draw_parts(&(struct dc_draw_facts){&device, &pipeline, .cache = &cache}, cache.noted_parts,
                         &findings);
    dc_clear_pipeline(&pipeline);
    free(layout.summary);
    free(geometry.summary);
    free(shader.summary);
}

/* Bytes are either refused with a finding or read consistently. The sanitizers see to the bounds. */
static inline bool bytecode_is_handled(const char *bytes, size_t size)
{
    struct dc_shader shader;
    struct dc_findings findings;
    dc_findings_init(&findings);
    if (!dc_check_container(bytes, size, "pShaderBytecode", &shader, &findings)) {
        /* In report mode a driver may accept them all the same, and they are then summarised. */
        const struct matched_arguments fixed = match_arguments(&(struct dc_shader){0});
        run_draw_rules(bytes, size, &fixed, NULL);
        return findings.count == 1 && findings.blocks_call;
    }
    const struct matched_arguments matched = match_arguments(&shader);
    run_shader_rules(&shader, &matched, D3D_FEATURE_LEVEL_9_1);
    run_shader_rules(&shader, &matched, D3D_FEATURE_LEVEL_10_0);
    run_shader_rules(&shader, &matched, D3D_FEATURE_LEVEL_11_0);
    run_draw_rules(bytes, size, &matched, NULL);
    run_draw_rules(bytes, size, &matched,
                   &(struct dc_stream_output_facts){matched.entries, .entry_count = matched.entry_count});
    return names_lie_within(&shader, bytes, size) && masks_match_declarations(&shader.program);
}

#endif
