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

static inline void run_shader_rules(const struct dc_shader *shader, D3D_FEATURE_LEVEL feature_level)
{
    static const D3D11_INPUT_ELEMENT_DESC element = {"POSITION", .Format = DXGI_FORMAT_R32G32_UINT};
    static const D3D11_SO_DECLARATION_ENTRY entry = {.SemanticName = "SV_Position", .ComponentCount = 4};
    const struct dc_device_facts device = {.feature_level = feature_level,
                                           .portability_level = D3D_FEATURE_LEVEL_9_3};
    const struct dc_layout_facts layout = {&element, 1, &shader->signatures[DC_SIGNATURE_INPUT]};
    const struct dc_stream_output_facts output = {.entries = &entry, .entry_count = 1};
    struct dc_findings findings;
    for (int stage = 0; stage < DC_STAGE_COUNT; stage++) {
        dc_findings_init(&findings);
        dc_check_shader(&device, 0, (enum dc_stage)stage, shader, &findings);
    }
    dc_findings_init(&findings);
    dc_check_input_layout(&device, &layout, &findings);
    dc_check_stream_output(&device, 0, &output, shader, &findings);
}

/* Binds the bytecode to every stage and as the layout's signature, and reports all that a draw can find. */
static inline void run_draw_rules(const char *bytes, size_t size)
{
    static const D3D11_INPUT_ELEMENT_DESC element = {"POSITION", .Format = DXGI_FORMAT_R32G32_UINT};
    static const struct dc_device_facts device = {.feature_level = D3D_FEATURE_LEVEL_11_0};
    static struct dc_pipeline pipeline;
    static struct dc_draw_cache cache;
    struct dc_shader_record shader = {.summary = dc_summarise_shader(bytes, size, NULL)};
    struct dc_layout_record layout = {.summary = dc_summarise_layout(&element, 1, bytes, size)};
    dc_set_topology(&pipeline, D3D_PRIMITIVE_TOPOLOGY_POINTLIST);
    dc_bind(&pipeline, DC_GROUP_INPUT_LAYOUT, 0, &layout.base);
    for (int stage = 0; stage < DC_STAGE_COUNT; stage++)
        dc_bind(&pipeline, dc_stage_group(DC_GROUP_SHADER, (enum dc_stage)stage), 0, &shader.base);
    dc_update_draw_notes(&device, &pipeline, &cache, DC_ALL_GROUPS,
                         DC_INDEXED_DRAW_PARTS | DC_DISPATCH_PARTS);
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_report_draw_parts(&(struct dc_draw_facts){&device, &pipeline, &cache, NULL}, cache.noted_parts,
                         &findings);
    dc_clear_pipeline(&pipeline);
    free(layout.summary);
    free(shader.summary);
}

/* Bytes are either refused with a finding or read consistently. The sanitizers see to the bounds. */
static inline bool bytecode_is_handled(const char *bytes, size_t size)
{
    struct dc_shader shader;
    struct dc_findings findings;
    dc_findings_init(&findings);
    if (!dc_check_container(bytes, size, "pShaderBytecode", &shader, &findings))
        return findings.count == 1 && findings.blocks_call;
    run_shader_rules(&shader, D3D_FEATURE_LEVEL_10_0);
    run_shader_rules(&shader, D3D_FEATURE_LEVEL_11_0);
    run_draw_rules(bytes, size);
    return names_lie_within(&shader, bytes, size) && masks_match_declarations(&shader.program);
}

#endif
