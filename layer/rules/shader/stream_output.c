#include "layer/rules/shader/stream_output.h"

#include "layer/rules/shader/bytecode.h"
#include "layer/rules/shader/semantic.h"

#define MEMBER_OF(entry, member) DC_ELEMENT("pSODeclaration[]" member, entry)

enum {
    SLOTS = D3D11_SO_BUFFER_SLOT_COUNT,
    STREAMS = D3D11_SO_STREAM_COUNT,
    MAX_ENTRIES = STREAMS * D3D11_SO_OUTPUT_COMPONENT_COUNT,
    COMPONENTS = 4,
    COMPONENT_BYTES = 4
};

/* What the entries write to one buffer. */
struct buffer {
    UINT entry_count;
    UINT bytes; /* With the gaps. */
    UINT stream;
    bool has_data;
};

/* Feature levels 10_0 and 10_1 have one stream, and take one stride. */
static bool has_one_stream(const struct dc_device_facts *device)
{
    return device->feature_level < D3D_FEATURE_LEVEL_11_0;
}

static void check_gap(const D3D11_SO_DECLARATION_ENTRY *entry, UINT i, struct dc_findings *findings)
{
    if (entry->SemanticIndex || entry->StartComponent || !entry->ComponentCount)
        dc_findings_add_at(
            findings, DC_RULE_STREAM_OUTPUT_GAP, MEMBER_OF(i, ""),
            "this gap has SemanticIndex %u, StartComponent %u and ComponentCount %u; a gap needs "
            "0, 0 and at least 1",
            entry->SemanticIndex, entry->StartComponent, entry->ComponentCount);
}

static bool check_components(const D3D11_SO_DECLARATION_ENTRY *entry, UINT i, struct dc_findings *findings)
{
    if (entry->ComponentCount < 1 || entry->ComponentCount > COMPONENTS)
        dc_findings_add_at(findings, DC_RULE_STREAM_OUTPUT_COMPONENTS, MEMBER_OF(i, ".ComponentCount"),
                           "ComponentCount is %u; it must be from 1 to 4", entry->ComponentCount);
    else if (entry->StartComponent + entry->ComponentCount > COMPONENTS)
        dc_findings_add_at(findings, DC_RULE_STREAM_OUTPUT_COMPONENTS, MEMBER_OF(i, ".StartComponent"),
                           "StartComponent is %u and ComponentCount is %u; their sum must be at most 4",
                           entry->StartComponent, entry->ComponentCount);
    else
        return true;
    return false;
}

static unsigned count_components(unsigned mask)
{
    unsigned count = 0;
    for (unsigned i = 0; i < COMPONENTS; i++)
        count += mask >> i & 1;
    return count;
}

/* StartComponent counts from the output's first component, wherever that lies in its register. */
static void check_output(const struct dc_signature *outputs, const D3D11_SO_DECLARATION_ENTRY *entry, UINT i,
                         struct dc_findings *findings)
{
    const char *name = entry->SemanticName;
    const uint32_t found = dc_find_semantic(outputs, entry->Stream, name, entry->SemanticIndex);
    if (found == outputs->count) {
        if (dc_ends_in_digit(name))
            dc_findings_add_at(findings, DC_RULE_STREAM_OUTPUT_SEMANTIC, MEMBER_OF(i, ".SemanticName#digit"),
                               "SemanticName is \"%.64s\"; its number belongs in SemanticIndex", name);
        else
            dc_findings_add_at(findings, DC_RULE_STREAM_OUTPUT_SEMANTIC, MEMBER_OF(i, ".SemanticName"),
                               "the shader has no output %.64s %u in stream %u", name, entry->SemanticIndex,
                               entry->Stream);
        return;
    }
    const unsigned count = count_components(dc_signature_element(outputs, found).mask);
    if ((unsigned)entry->StartComponent + entry->ComponentCount > count)
        dc_findings_add_at(findings, DC_RULE_STREAM_OUTPUT_COMPONENTS, MEMBER_OF(i, ".ComponentCount#mask"),
                           "StartComponent is %u and ComponentCount is %u; the output %.64s %u has only %u",
                           entry->StartComponent, entry->ComponentCount, name, entry->SemanticIndex, count);
}

static bool share_components(const D3D11_SO_DECLARATION_ENTRY *a, const D3D11_SO_DECLARATION_ENTRY *b)
{
    return a->Stream == b->Stream && a->SemanticIndex == b->SemanticIndex &&
           a->StartComponent < b->StartComponent + b->ComponentCount &&
           b->StartComponent < a->StartComponent + a->ComponentCount && a->SemanticName && b->SemanticName &&
           dc_same_semantic_name(a->SemanticName, b->SemanticName);
}

static void check_repetition(const D3D11_SO_DECLARATION_ENTRY *entries, UINT i, struct dc_findings *findings)
{
    for (UINT earlier = 0; earlier < i; earlier++) {
        if (!share_components(&entries[earlier], &entries[i]))
            continue;
        dc_findings_add_at(findings, DC_RULE_STREAM_OUTPUT_REPEATED, MEMBER_OF(i, ""),
                           "entries %u and %u both write a component of %.64s %u", earlier, i,
                           entries[i].SemanticName, entries[i].SemanticIndex);
        return;
    }
}

static bool check_stream(const struct dc_device_facts *device, const D3D11_SO_DECLARATION_ENTRY *entry,
                         UINT i, struct dc_findings *findings)
{
    if (entry->Stream >= STREAMS)
        dc_findings_add_at(findings, DC_RULE_STREAM_OUTPUT_STREAM, MEMBER_OF(i, ".Stream"),
                           "Stream is %u; it must be from 0 to 3", entry->Stream);
    else if (entry->Stream && has_one_stream(device))
        dc_findings_add_at(findings, DC_RULE_STREAM_OUTPUT_STREAM, MEMBER_OF(i, ".Stream#unexpected"),
                           "Stream is %u; feature level %s has only stream 0", entry->Stream,
                           dc_feature_level_name(device->feature_level));
    else
        return true;
    return false;
}

static void add_to_buffer(const D3D11_SO_DECLARATION_ENTRY *entry, UINT i, struct buffer buffers[SLOTS],
                          struct dc_findings *findings)
{
    if (entry->OutputSlot >= SLOTS) {
        dc_findings_add_at(findings, DC_RULE_STREAM_OUTPUT_SLOT, MEMBER_OF(i, ".OutputSlot"),
                           "OutputSlot is %u; it must be from 0 to 3", entry->OutputSlot);
        return;
    }
    struct buffer *buffer = &buffers[entry->OutputSlot];
    buffer->entry_count++;
    buffer->bytes += COMPONENT_BYTES * (UINT)entry->ComponentCount;
    if (!entry->SemanticName)
        return;
    if (buffer->has_data && buffer->stream != entry->Stream)
        dc_findings_add_at(findings, DC_RULE_STREAM_OUTPUT_SLOT, MEMBER_OF(i, ".OutputSlot"),
                           "streams %u and %u both write to slot %u; a buffer takes only one stream",
                           buffer->stream, entry->Stream, entry->OutputSlot);
    buffer->has_data = true;
    buffer->stream = entry->Stream;
}

/* Windows ignores the stride of a slot that no entry names. */
static void check_stride(const struct dc_device_facts *device, const struct dc_stream_output_facts *output,
                         UINT slot, UINT bytes, struct dc_findings *findings)
{
    if (!output->strides || !output->stride_count)
        return;
    if (slot >= output->stride_count) {
        if (!has_one_stream(device))
            dc_findings_add_at(
                findings, DC_RULE_STREAM_OUTPUT_STRIDE_COUNT, DC_PARAMETER("NumStrides"),
                "NumStrides is %u, and an entry writes to slot %u; give a stride for every slot "
                "up to it, or none",
                output->stride_count, slot);
        return;
    }
    const UINT stride = output->strides[slot];
    if (stride % COMPONENT_BYTES || stride < bytes || stride > D3D11_SO_BUFFER_MAX_STRIDE_IN_BYTES)
        dc_findings_add_at(
            findings, DC_RULE_STREAM_OUTPUT_STRIDE, DC_ELEMENT("pBufferStrides[]", slot),
            "the stride is %u; it must be a multiple of 4, from the entries' %u bytes up to %u", stride,
            bytes, D3D11_SO_BUFFER_MAX_STRIDE_IN_BYTES);
}

static void check_buffers(const struct dc_device_facts *device, const struct dc_stream_output_facts *output,
                          const struct buffer buffers[SLOTS], struct dc_findings *findings)
{
    const bool uses_later_slot = buffers[1].entry_count || buffers[2].entry_count || buffers[3].entry_count;
    for (UINT slot = 0; slot < SLOTS; slot++) {
        const struct buffer *buffer = &buffers[slot];
        if (!buffer->entry_count)
            continue;
        /* The index is not shown. It gives each slot a finding of its own. */
        const struct dc_location *location = DC_ELEMENT("pSODeclaration", slot);
        if (!buffer->has_data)
            dc_findings_add_at(findings, DC_RULE_STREAM_OUTPUT_ONLY_GAPS, location,
                               "every entry for slot %u is a gap; at least one must name an output", slot);
        if (buffer->bytes > D3D11_SO_BUFFER_MAX_WRITE_WINDOW_IN_BYTES)
            dc_findings_add_at(findings, DC_RULE_STREAM_OUTPUT_SIZE, location,
                               "the entries for slot %u span %u bytes; the limit is %u", slot, buffer->bytes,
                               D3D11_SO_BUFFER_MAX_WRITE_WINDOW_IN_BYTES);
        if (has_one_stream(device) && uses_later_slot && buffer->entry_count > 1)
            dc_findings_add_at(
                findings, DC_RULE_STREAM_OUTPUT_ENTRIES_PER_SLOT,
                buffer->entry_count == output->entry_count ? DC_PARAMETER("pSODeclaration#one-slot")
                                                           : location,
                "slot %u has %u entries; feature level %s allows that only if all entries use slot 0", slot,
                buffer->entry_count, dc_feature_level_name(device->feature_level));
        check_stride(device, output, slot, buffer->bytes, findings);
    }
}

/* `outputs` is NULL if there is no signature to compare with. */
static void check_entries(const struct dc_device_facts *device, const struct dc_stream_output_facts *output,
                          const struct dc_signature *outputs, struct dc_findings *findings)
{
    struct buffer buffers[SLOTS] = {0};
    for (UINT i = 0; i < output->entry_count; i++) {
        const D3D11_SO_DECLARATION_ENTRY *entry = &output->entries[i];
        const bool has_valid_stream = check_stream(device, entry, i, findings);
        add_to_buffer(entry, i, buffers, findings);
        if (!entry->SemanticName) {
            check_gap(entry, i, findings);
        } else if (check_components(entry, i, findings) && has_valid_stream) {
            check_repetition(output->entries, i, findings);
            if (outputs)
                check_output(outputs, entry, i, findings);
        }
    }
    check_buffers(device, output, buffers, findings);
}

/* Returns whether the entries can be read. */
static bool check_entry_count(const struct dc_stream_output_facts *output, bool needs_entries,
                              struct dc_findings *findings)
{
    if (output->entry_count > MAX_ENTRIES)
        dc_findings_add_at(findings, DC_RULE_STREAM_OUTPUT_SIZE, DC_PARAMETER("NumEntries"),
                           "NumEntries is %u; the limit is %d", output->entry_count, MAX_ENTRIES);
    else if (output->entries && !output->entry_count)
        dc_findings_add_at(findings, DC_RULE_STREAM_OUTPUT_DECLARATION, DC_PARAMETER("NumEntries"),
                           "NumEntries is 0, so pSODeclaration must be NULL");
    else if (!output->entries && output->entry_count)
        dc_findings_add_at(findings, DC_RULE_STREAM_OUTPUT_DECLARATION, DC_PARAMETER("pSODeclaration"),
                           "pSODeclaration is NULL, and NumEntries is %u", output->entry_count);
    else if (!output->entries && needs_entries)
        dc_findings_add_at(
            findings, DC_RULE_STREAM_OUTPUT_DECLARATION, DC_PARAMETER("pSODeclaration"),
            "pSODeclaration is NULL, which is allowed only for the bytecode of a geometry shader");
    else
        return output->entries != NULL;
    return false;
}

static void check_stride_count(const struct dc_device_facts *device,
                               const struct dc_stream_output_facts *output, struct dc_findings *findings)
{
    const UINT max_at_10 = output->entries || output->entry_count ? 1 : 0;
    if (output->stride_count > SLOTS)
        dc_findings_add_at(findings, DC_RULE_STREAM_OUTPUT_STRIDE_COUNT, DC_PARAMETER("NumStrides"),
                           "NumStrides is %u; there are only 4 slots", output->stride_count);
    else if (has_one_stream(device) && output->stride_count > max_at_10)
        dc_findings_add_at(
            findings, DC_RULE_STREAM_OUTPUT_STRIDE_COUNT, DC_PARAMETER("NumStrides#unexpected"),
            "NumStrides is %u; feature level %s takes one stride, or none if there is no entry",
            output->stride_count, dc_feature_level_name(device->feature_level));
}

static void check_rasterized_stream(const struct dc_device_facts *device, UINT stream,
                                    struct dc_findings *findings)
{
    const struct dc_location *location = DC_PARAMETER("RasterizedStream");
    if (stream >= STREAMS && stream != D3D11_SO_NO_RASTERIZED_STREAM)
        dc_findings_add_at(findings, DC_RULE_STREAM_OUTPUT_RASTERIZED_STREAM, location,
                           "RasterizedStream is %u; it must be from 0 to 3, or SO_NO_RASTERIZED_STREAM",
                           stream);
    else if (stream && has_one_stream(device))
        dc_findings_add_at(findings, DC_RULE_STREAM_OUTPUT_RASTERIZED_STREAM, location,
                           "RasterizedStream is 0x%x; at feature level %s it must be 0", stream,
                           dc_feature_level_name(device->feature_level));
}

static bool is_geometry_shader(const struct dc_shader *shader)
{
    return shader->has_program && shader->program.stage == DC_STAGE_GEOMETRY;
}

/* Of an earlier stage's bytecode, only the signature counts. Returns that signature, or NULL. */
static const struct dc_signature *check_source(const struct dc_device_facts *device, uint32_t features,
                                               const struct dc_shader *shader, struct dc_findings *findings)
{
    const struct dc_signature *outputs = &shader->signatures[DC_SIGNATURE_OUTPUT];
    const enum dc_stage stage = shader->program.stage;
    if (is_geometry_shader(shader)) {
        dc_check_shader(device, features, DC_STAGE_GEOMETRY, shader, findings);
    } else if (shader->has_program && (stage == DC_STAGE_PIXEL || stage == DC_STAGE_COMPUTE)) {
        dc_findings_add_at(
            findings, DC_RULE_BYTECODE_STAGE, DC_PARAMETER("pShaderBytecode"),
            "the bytecode was compiled for %s; this method needs a geometry, domain or vertex shader",
            dc_profile_name(&shader->program).text);
        return NULL;
    }
    if (outputs->chunk.data)
        return outputs;
    dc_findings_add_at(findings, DC_RULE_BYTECODE_MALFORMED, DC_PARAMETER("pShaderBytecode#signature"),
                       "the container has no output signature");
    return NULL;
}

void dc_check_stream_output(const struct dc_device_facts *device, uint32_t features,
                            const struct dc_stream_output_facts *output, const struct dc_shader *shader,
                            struct dc_findings *findings)
{
    if (!dc_check_stage_support(device, DC_STAGE_GEOMETRY, findings))
        return;
    const struct dc_signature *outputs = shader ? check_source(device, features, shader, findings) : NULL;
    check_rasterized_stream(device, output->rasterized_stream, findings);
    check_stride_count(device, output, findings);
    if (check_entry_count(output, outputs && !is_geometry_shader(shader), findings))
        check_entries(device, output, outputs, findings);
}
