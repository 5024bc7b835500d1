#include "layer/rules/shader/input_layout.h"

#include "layer/api/generated/constant_sets.h"
#include "layer/rules/shader/semantic.h"

#define MEMBER_OF(element, member) DC_ELEMENT("pInputElementDescs[]." member, element)

enum {
    MAX_ELEMENTS = 32,
    MAX_ELEMENTS_BELOW_10_1 = 16
};

/* Each feature level has as many input slots as elements. */
static UINT max_elements(D3D_FEATURE_LEVEL feature_level)
{
    return feature_level >= D3D_FEATURE_LEVEL_10_1 ? MAX_ELEMENTS : MAX_ELEMENTS_BELOW_10_1;
}

/* From feature level 10_0 on, this includes the few formats that are optional. */
static bool is_vertex_format(D3D_FEATURE_LEVEL feature_level, const struct dc_format *format)
{
    if (feature_level >= D3D_FEATURE_LEVEL_10_0)
        return format->kind == DC_KIND_COLOR && format->type != DC_TYPE_TYPELESS &&
               format->type != DC_TYPE_SRGB && format->id != DXGI_FORMAT_A8_UNORM;
    switch (format->id) {
    case DXGI_FORMAT_R32G32B32A32_FLOAT:
    case DXGI_FORMAT_R32G32B32_FLOAT:
    case DXGI_FORMAT_R32G32_FLOAT:
    case DXGI_FORMAT_R32_FLOAT:
    case DXGI_FORMAT_R16G16B16A16_SNORM:
    case DXGI_FORMAT_R16G16B16A16_SINT:
    case DXGI_FORMAT_R16G16_SNORM:
    case DXGI_FORMAT_R16G16_SINT:
    case DXGI_FORMAT_R8G8B8A8_UNORM:
    case DXGI_FORMAT_R8G8B8A8_UINT:
        return true;
    case DXGI_FORMAT_R16G16B16A16_FLOAT:
    case DXGI_FORMAT_R16G16_FLOAT:
        return feature_level >= D3D_FEATURE_LEVEL_9_3;
    default:
        return false;
    }
}

static void check_format(const struct dc_device_facts *device, const D3D11_INPUT_ELEMENT_DESC *element,
                         UINT i, struct dc_findings *findings)
{
    const struct dc_format *format = dc_format(element->Format);
    if (!format) {
        dc_findings_add_at(findings, DC_RULE_LAYOUT_FORMAT, MEMBER_OF(i, "Format#unrecognized"),
                           "Format is %u, which is no format of vertex data", (unsigned)element->Format);
        return;
    }
    if (!is_vertex_format(D3D_FEATURE_LEVEL_10_0, format)) {
        dc_findings_add_at(
            findings, DC_RULE_LAYOUT_FORMAT, MEMBER_OF(i, "Format"),
            "Format is %s; vertex data needs a typed colour format that is not sRGB or compressed",
            format->name);
        return;
    }
    if (!is_vertex_format(device->feature_level, format) &&
        !(device->format_support[format->id] & D3D11_FORMAT_SUPPORT_IA_VERTEX_BUFFER))
        dc_findings_add_at(findings, DC_RULE_LAYOUT_FORMAT, MEMBER_OF(i, "Format#unsupported"),
                           "Format is %s, which lacks IA_VERTEX_BUFFER support at feature level %s",
                           format->name, dc_feature_level_name(device->feature_level));

    const UINT alignment = dc_element_alignment(format);
    if (element->AlignedByteOffset != D3D11_APPEND_ALIGNED_ELEMENT && element->AlignedByteOffset % alignment)
        dc_findings_add_at(findings, DC_RULE_LAYOUT_ALIGNMENT, MEMBER_OF(i, "AlignedByteOffset"),
                           "AlignedByteOffset is %u; for %s it must be a multiple of %u",
                           element->AlignedByteOffset, format->name, alignment);
}

/* The first of `count` elements that has the semantic, or `count`. */
static UINT find_element(const D3D11_INPUT_ELEMENT_DESC *elements, UINT count, const char *name, UINT index)
{
    for (UINT i = 0; i < count; i++)
        if (elements[i].SemanticName && elements[i].SemanticIndex == index &&
            dc_same_semantic_name(elements[i].SemanticName, name))
            return i;
    return count;
}

static void check_semantic(const D3D11_INPUT_ELEMENT_DESC *elements, UINT i, struct dc_findings *findings)
{
    const char *name = elements[i].SemanticName;
    if (!name) {
        dc_findings_add_at(findings, DC_RULE_LAYOUT_SEMANTIC_NAME, MEMBER_OF(i, "SemanticName#null"),
                           "SemanticName is NULL; every element needs one");
        return;
    }
    if (dc_ends_in_digit(name))
        dc_findings_add_at(findings, DC_RULE_LAYOUT_SEMANTIC_NAME, MEMBER_OF(i, "SemanticName"),
                           "SemanticName is \"%.64s\"; its number belongs in SemanticIndex", name);
    const UINT earlier = find_element(elements, i, name, elements[i].SemanticIndex);
    if (earlier < i)
        dc_findings_add_at(findings, DC_RULE_LAYOUT_DUPLICATE_SEMANTIC, MEMBER_OF(i, "SemanticName"),
                           "elements %u and %u both have the semantic %.64s %u", earlier, i, name,
                           elements[i].SemanticIndex);
}

static bool is_per_instance(const D3D11_INPUT_ELEMENT_DESC *element)
{
    return element->InputSlotClass == D3D11_INPUT_PER_INSTANCE_DATA;
}

/* `first` is the first element in the same slot with a valid class, which may be this one. */
static void check_stepping(const D3D11_INPUT_ELEMENT_DESC *elements, UINT i, UINT first,
                           struct dc_findings *findings)
{
    const D3D11_INPUT_ELEMENT_DESC *element = &elements[i], *other = &elements[first];
    const struct dc_constants *classes = &dc_d3d11_input_classification_constants;
    if (!is_per_instance(element) && element->InstanceDataStepRate)
        dc_findings_add_at(findings, DC_RULE_LAYOUT_STEP_RATE, MEMBER_OF(i, "InstanceDataStepRate"),
                           "InstanceDataStepRate is %u; for PER_VERTEX_DATA it must be 0",
                           element->InstanceDataStepRate);
    if (element->InputSlotClass != other->InputSlotClass)
        dc_findings_add_at(findings, DC_RULE_LAYOUT_MIXED_CLASSES, MEMBER_OF(i, "InputSlotClass"),
                           "InputSlotClass is %s, and element %u in the same slot %u has %s",
                           dc_constant_name(classes, element->InputSlotClass), first, element->InputSlot,
                           dc_constant_name(classes, other->InputSlotClass));
    else if (is_per_instance(element) && element->InstanceDataStepRate != other->InstanceDataStepRate)
        dc_findings_add_at(findings, DC_RULE_LAYOUT_MIXED_STEP_RATES, MEMBER_OF(i, "InstanceDataStepRate"),
                           "InstanceDataStepRate is %u, and element %u in the same slot %u has %u",
                           element->InstanceDataStepRate, first, element->InputSlot,
                           other->InstanceDataStepRate);
}

static bool has_valid_class(const D3D11_INPUT_ELEMENT_DESC *element)
{
    return element->InputSlotClass == D3D11_INPUT_PER_VERTEX_DATA || is_per_instance(element);
}

static void check_slot(const struct dc_device_facts *device, const D3D11_INPUT_ELEMENT_DESC *elements, UINT i,
                       struct dc_findings *findings)
{
    const D3D11_INPUT_ELEMENT_DESC *element = &elements[i];
    const UINT slot_count = max_elements(device->feature_level);
    if (element->InputSlot >= slot_count)
        dc_findings_add_at(findings, DC_RULE_LAYOUT_SLOT, MEMBER_OF(i, "InputSlot"),
                           "InputSlot is %u; feature level %s has slots 0 to %u", element->InputSlot,
                           dc_feature_level_name(device->feature_level), slot_count - 1);
    if (!has_valid_class(element)) {
        dc_findings_add_at(findings, DC_RULE_LAYOUT_SLOT_CLASS, MEMBER_OF(i, "InputSlotClass"),
                           "InputSlotClass is %u; it must be PER_VERTEX_DATA or PER_INSTANCE_DATA",
                           (unsigned)element->InputSlotClass);
        return;
    }
    UINT first = 0;
    while (elements[first].InputSlot != element->InputSlot || !has_valid_class(&elements[first]))
        first++;
    check_stepping(elements, i, first, findings);
}

/* What feature levels 9_1 to 9_3 demand of per-instance data. */
static void check_instancing(D3D_FEATURE_LEVEL feature_level, bool has_instancing, enum dc_rule_id rule,
                             const struct dc_layout_facts *layout, struct dc_findings *findings)
{
    bool has_vertex_data = false;
    for (UINT i = 0; i < layout->count; i++)
        has_vertex_data |= !is_per_instance(&layout->elements[i]);
    for (UINT i = 0; i < layout->count; i++) {
        const D3D11_INPUT_ELEMENT_DESC *element = &layout->elements[i];
        if (!is_per_instance(element) || (has_instancing && (element->InputSlot != 0 || !has_vertex_data)))
            continue;
        dc_findings_add_at(findings, rule,
                           has_instancing ? MEMBER_OF(i, "InputSlotClass#slot-0")
                                          : MEMBER_OF(i, "InputSlotClass"),
                           "InputSlotClass is PER_INSTANCE_DATA in slot %u; feature level %s %s",
                           element->InputSlot, dc_feature_level_name(feature_level),
                           has_instancing ? "needs per-vertex data in that slot" : "has no instancing");
        return;
    }
}

/* Windows goes by the name here, since it also takes the signature of a pixel shader. */
static bool is_generated(const struct dc_signature_element *input)
{
    return dc_same_semantic_name(input->name, "SV_VertexID") ||
           dc_same_semantic_name(input->name, "SV_InstanceID");
}

/* Signed and unsigned integers keep their values in each other's place, so only float is told from integer.
 */
static void check_type(const struct dc_signature_element *input, DXGI_FORMAT format_id, UINT i,
                       struct dc_findings *findings)
{
    const struct dc_format *format = dc_format(format_id);
    const bool reads_integers = input->component_type != DC_COMPONENT_FLOAT;
    if (format && is_vertex_format(D3D_FEATURE_LEVEL_10_0, format) && input->read_write_mask &&
        dc_format_is_integer(format) != reads_integers)
        dc_findings_add_at(findings, DC_RULE_LAYOUT_TYPE_MISMATCH, MEMBER_OF(i, "Format"),
                           "Format is %s, and the shader reads %.64s %u as %s", format->name, input->name,
                           input->index, reads_integers ? "integers" : "floats");
}

static void check_inputs(const struct dc_layout_facts *layout, struct dc_findings *findings)
{
    if (!layout->inputs->chunk.data)
        dc_findings_add_at(findings, DC_RULE_BYTECODE_MALFORMED,
                           DC_PARAMETER("pShaderBytecodeWithInputSignature"),
                           "the container has no input signature");
    for (UINT i = 0; i < layout->inputs->count; i++) {
        const struct dc_signature_element input = dc_signature_element(layout->inputs, i);
        if (is_generated(&input))
            continue;
        const UINT found = find_element(layout->elements, layout->count, input.name, input.index);
        if (found < layout->count) {
            check_type(&input, layout->elements[found].Format, found, findings);
            continue;
        }
        /* The index is not shown. It gives each missing input a finding of its own. */
        dc_findings_add_at(findings, DC_RULE_LAYOUT_MISSING_ELEMENT, DC_ELEMENT("pInputElementDescs", i),
                           "the shader has the input %.64s %u, and no element has that SemanticName and "
                           "SemanticIndex",
                           input.name, input.index);
    }
}

static void check_portability(D3D_FEATURE_LEVEL portability_level, const struct dc_layout_facts *layout,
                              struct dc_findings *findings)
{
    const char *name = dc_feature_level_name(portability_level);
    const UINT max = max_elements(portability_level);
    if (layout->count > max)
        dc_findings_add_at(findings, DC_RULE_PORTABILITY_LAYOUT, DC_PARAMETER("NumElements"),
                           "NumElements is %u; feature level %s allows %u", layout->count, name, max);
    for (UINT i = 0; i < layout->count; i++) {
        const D3D11_INPUT_ELEMENT_DESC *element = &layout->elements[i];
        if (element->InputSlot >= max)
            dc_findings_add_at(findings, DC_RULE_PORTABILITY_LAYOUT, MEMBER_OF(i, "InputSlot"),
                               "InputSlot is %u; feature level %s has slots 0 to %u", element->InputSlot,
                               name, max - 1);
        if (!is_vertex_format(portability_level, dc_format(element->Format)))
            dc_findings_add_at(findings, DC_RULE_PORTABILITY_LAYOUT, MEMBER_OF(i, "Format"),
                               "Format is %s, which feature level %s does not guarantee for vertex data",
                               dc_format_name(element->Format), name);
    }
    if (portability_level < D3D_FEATURE_LEVEL_10_0)
        check_instancing(portability_level, portability_level == D3D_FEATURE_LEVEL_9_3,
                         DC_RULE_PORTABILITY_LAYOUT, layout, findings);
}

void dc_check_input_layout(const struct dc_device_facts *device, const struct dc_layout_facts *layout,
                           struct dc_findings *findings)
{
    const D3D_FEATURE_LEVEL feature_level = device->feature_level;
    if (!layout->elements) {
        dc_findings_add_at(findings, DC_RULE_LAYOUT_NULL_ELEMENTS, DC_PARAMETER("pInputElementDescs"),
                           "pInputElementDescs is NULL; it must be a pointer even if NumElements is 0");
        return;
    }
    /* Such a count is often a size in bytes, so the elements are not read. */
    if (layout->count > max_elements(feature_level)) {
        dc_findings_add_at(findings, DC_RULE_LAYOUT_ELEMENT_COUNT, DC_PARAMETER("NumElements"),
                           "NumElements is %u; feature level %s allows %u", layout->count,
                           dc_feature_level_name(feature_level), max_elements(feature_level));
        return;
    }
    for (UINT i = 0; i < layout->count; i++) {
        check_semantic(layout->elements, i, findings);
        check_format(device, &layout->elements[i], i, findings);
        check_slot(device, layout->elements, i, findings);
    }
    if (feature_level < D3D_FEATURE_LEVEL_10_0)
        check_instancing(feature_level,
                         feature_level == D3D_FEATURE_LEVEL_9_3 || device->has_simple_instancing,
                         DC_RULE_LAYOUT_INSTANCING, layout, findings);
    if (layout->inputs)
        check_inputs(layout, findings);
    if (findings->blocks_call)
        return;
    if (!layout->count)
        dc_findings_add_at(findings, DC_RULE_LAYOUT_EMPTY, DC_PARAMETER("NumElements"),
                           "NumElements is 0; binding NULL has the same effect as this layout");
    if (device->portability_level)
        check_portability(device->portability_level, layout, findings);
}
