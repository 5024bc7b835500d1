/* Each stage's inputs against the outputs of the stage before. Values pass by register, and never by name. */
#include "layer/platform/hash.h"
#include "layer/rules/draw/parts.h"

enum link_kind {
    FROM_LAYOUT,
    FROM_SHADER,
    PATCH_CONSTANTS
};

struct link {
    enum link_kind kind;
    enum dc_stage stage; /* The one that reads. */
    const struct dc_shader_summary *reader;
    const struct dc_kept_signature *inputs, *outputs;
    uint32_t stream;
    enum dc_stage writer; /* Unless the layout is. */
};

#define INPUT_PARAMETER(link, tag)                                                                           \
    ((link)->kind == PATCH_CONSTANTS ? "DS.PatchConstants[]"                                                 \
                                     : DC_STAGE_PARAMETER((link)->stage, "Inputs[]" tag))

/* How an input differs from its output. */
struct difference {
    enum dc_rule_id rule;
    const char *parameter; /* NULL if it does not. */
    const char *property;
    const char *of_input, *of_output;
};

static const char *components(unsigned mask)
{
    static const char *const names[] = {"none", "x",  "y",  "xy",  "z",  "xz",  "yz",  "xyz",
                                        "w",    "xw", "yw", "xyw", "zw", "xzw", "yzw", "xyzw"};
    return names[mask % COUNT_OF(names)];
}

static const char *type_name(uint32_t type)
{
    return type == DC_COMPONENT_FLOAT ? "float" : type == DC_COMPONENT_SINT ? "int" : "uint";
}

static const char *precision_name(uint32_t precision)
{
    return precision ? "a minimum one" : "full";
}

/* The rasterizer makes these for the pixel shader, wherever the stage before has put its own. */
static bool is_from_rasterizer(const struct link *link, const struct dc_signature_element *input)
{
    return link->stage == DC_STAGE_PIXEL && input->system_value &&
           input->system_value != D3D_NAME_CLIP_DISTANCE && input->system_value != D3D_NAME_CULL_DISTANCE;
}

static bool is_generated(const struct link *link, const struct dc_signature_element *input)
{
    return input->register_index >= DC_STAGE_REGISTERS ||
           (link->kind == FROM_LAYOUT &&
            (input->system_value == D3D_NAME_VERTEX_ID || input->system_value == D3D_NAME_INSTANCE_ID));
}

/* For an input and an output that have the same semantic and register. `read` are the components in use. */
static struct difference compare_elements(const struct link *link, const struct dc_signature_element *input,
                                          unsigned read, const struct dc_signature_element *output)
{
    const bool mixes_floats =
        (input->component_type == DC_COMPONENT_FLOAT) != (output->component_type == DC_COMPONENT_FLOAT);
    if (input->component_type != output->component_type)
        return (struct difference){read && mixes_floats ? DC_RULE_DRAW_LINKAGE
                                                        : DC_RULE_DRAW_HARMLESS_LINKAGE,
                                   INPUT_PARAMETER(link, "#type"), "type", type_name(input->component_type),
                                   type_name(output->component_type)};
    if (input->mask & ~output->mask)
        return (struct difference){
            read & ~output->mask ? DC_RULE_DRAW_LINKAGE : DC_RULE_DRAW_HARMLESS_LINKAGE,
            INPUT_PARAMETER(link, "#mask"), "components", components(input->mask), components(output->mask)};
    if (link->stage == DC_STAGE_PIXEL && read && input->system_value &&
        input->system_value != output->system_value)
        return (struct difference){DC_RULE_DRAW_LINKAGE, "PS.Inputs[]#system-value", "meaning",
                                   "a system value", output->system_value ? "another one" : "plain data"};
    /* A hull shader's control points can pass through without any instruction writing them. */
    if ((read & output->read_write_mask) && link->writer != DC_STAGE_HULL)
        return (struct difference){DC_RULE_DRAW_UNWRITTEN_OUTPUT, INPUT_PARAMETER(link, ""),
                                   "used components", components(read),
                                   components(output->mask & ~output->read_write_mask)};
    if (read && !input->min_precision != !output->min_precision)
        return (struct difference){DC_RULE_DRAW_LINKAGE_PRECISION, INPUT_PARAMETER(link, ""), "precision",
                                   precision_name(input->min_precision),
                                   precision_name(output->min_precision)};
    return (struct difference){0};
}

/*
 * The same for an input of the vertex shader. The input assembler gives all four components, and goes by the
 * element's format. Where the signature has the shader's type, CreateInputLayout has compared the two.
 */
static struct difference compare_with_layout(const struct dc_layout_summary *layout,
                                             const struct dc_signature_element *input, unsigned read,
                                             const struct dc_signature_element *expected)
{
    const bool reads_integers = input->component_type != DC_COMPONENT_FLOAT;
    const bool gives_integers = layout->integer_register_mask >> input->register_index & 1;
    if (!read || input->component_type == expected->component_type || reads_integers == gives_integers)
        return (struct difference){0};
    return (struct difference){DC_RULE_DRAW_WRONG_INPUT, "VS.Inputs[]#type", "type",
                               type_name(input->component_type), gives_integers ? "integers" : "floats"};
}

/* Whether another plain output is where the input is read from, so that its value is defined. */
static bool gets_another_output(const struct link *link, const struct dc_signature_element *input,
                                unsigned read)
{
    const struct dc_signature *outputs = &link->outputs->elements;
    for (uint32_t i = 0; i < outputs->count; i++) {
        const struct dc_signature_element output = dc_signature_element(outputs, i);
        if (output.stream == link->stream && output.register_index == input->register_index &&
            output.component_type == input->component_type && !output.system_value && !(read & ~output.mask))
            return link->kind == FROM_SHADER;
    }
    return false;
}

/* Returns true if the input fits. */
static bool check_input(struct dc_draw_check *check, const struct link *link, uint32_t index)
{
    const struct dc_signature_element input = dc_signature_element(&link->inputs->elements, index);
    if (is_generated(link, &input))
        return true;
    const bool is_streamed = link->reader->is_pass_through;
    const unsigned read = input.mask & link->reader->read_components[input.register_index] &
                          (is_streamed ? UINT8_MAX : input.read_write_mask);
    const struct dc_signature *outputs = &link->outputs->elements;
    const uint32_t found = dc_find_semantic(outputs, link->stream, input.name, input.index);
    if ((is_streamed && !read) || (found == outputs->count && is_from_rasterizer(link, &input)))
        return true;

    const bool is_layout = link->kind == FROM_LAYOUT;
    const char *reader = dc_stage_name(link->stage);
    const char *writer = is_layout ? "input layout's" : dc_stage_name(link->writer);
    const char *noun = is_layout ? "signature" : "shader";
    struct dc_location location = {
        .index = index,
        .objects = {dc_shader_object(check->pipeline, link->stage),
                    is_layout ? dc_bound_object(check->pipeline, DC_GROUP_INPUT_LAYOUT, 0)
                              : dc_shader_object(check->pipeline, link->writer)}};
    const enum dc_rule_id rule =
        read && !is_from_rasterizer(link, &input) ? DC_RULE_DRAW_LINKAGE : DC_RULE_DRAW_HARMLESS_LINKAGE;
    if (found == outputs->count) {
        location.parameter = INPUT_PARAMETER(link, "#semantic");
        dc_draw_finding(check, rule, &location,
                        "the %s shader has the input %.64s %u, which the %s %s does not provide", reader,
                        input.name, input.index, writer, noun);
        return false;
    }
    const struct dc_signature_element output = dc_signature_element(outputs, found);
    if (output.register_index != input.register_index) {
        location.parameter = INPUT_PARAMETER(link, "#register");
        const bool is_swapped = rule == DC_RULE_DRAW_LINKAGE && gets_another_output(link, &input, read);
        dc_draw_finding(check, is_swapped ? DC_RULE_DRAW_WRONG_INPUT : rule, &location,
                        "the %s shader has %.64s %u in register %u, and the %s %s has it in register %u",
                        reader, input.name, input.index, input.register_index, writer, noun,
                        output.register_index);
        return false;
    }
    const struct difference difference =
        is_layout ? compare_with_layout(dc_bound_layout(check->pipeline), &input, read, &output)
                  : compare_elements(link, &input, read, &output);
    location.parameter = difference.parameter;
    if (difference.parameter)
        dc_draw_finding(check, difference.rule, &location,
                        "%.64s %u differs in its %s: %s in the %s shader, and %s in the %s %s", input.name,
                        input.index, difference.property, difference.of_input, reader, difference.of_output,
                        writer, is_layout ? "element" : noun);
    return !difference.parameter;
}

static NEVER_INLINE bool check_inputs(struct dc_draw_check *check, const struct link *link)
{
    bool fits = true;
    for (uint32_t i = 0; i < link->inputs->elements.count; i++)
        fits &= check_input(check, link, i);
    return fits;
}

/* The cache goes by the signatures' contents, which many shaders share and which outlast any of them. */
static ALWAYS_INLINE void check_link(struct dc_draw_check *check, const struct link *link)
{
    const uint64_t kind = (uint64_t)link->kind << 16 | (uint64_t)link->stage << 8 | link->writer;
    const uint64_t key = dc_scatter(link->inputs->hash + kind) ^ link->outputs->hash;
    uint64_t *remembered = &check->cache->valid_links[(key >> 32) % DC_REMEMBERED_LINKS];
    if (*remembered != key && check_inputs(check, link))
        *remembered = key;
}

void dc_check_linkage(struct dc_draw_check *check)
{
    const struct dc_pipeline *pipeline = check->pipeline;
    const struct dc_layout_summary *layout = dc_bound_layout(pipeline);
    const struct dc_shader_summary *writer = dc_bound_summary(pipeline, DC_STAGE_VERTEX);
    if (layout && writer && writer->fetched_register_mask)
        check_link(check, &(struct link){FROM_LAYOUT, DC_STAGE_VERTEX, writer, &writer->inputs,
                                         &layout->signature, 0, DC_STAGE_VERTEX});

    enum dc_stage writer_stage = DC_STAGE_VERTEX;
    for (int next = DC_STAGE_HULL; next <= DC_STAGE_PIXEL; next++) {
        const enum dc_stage stage = (enum dc_stage)next;
        if (!dc_bound_shader(pipeline, stage))
            continue;
        const struct dc_shader_summary *reader = dc_running_shader(pipeline, stage);
        /* Half of a tessellation pair has a finding of its own. */
        const bool is_paired = (stage == DC_STAGE_DOMAIN) == (writer_stage == DC_STAGE_HULL);
        if (reader && writer && is_paired) {
            check_link(check, &(struct link){FROM_SHADER, stage, reader, &reader->inputs, &writer->outputs,
                                             writer->rasterized_stream, writer_stage});
            if (stage == DC_STAGE_DOMAIN)
                check_link(check, &(struct link){PATCH_CONSTANTS, stage, reader, &reader->patch_constants,
                                                 &writer->patch_constants, 0, writer_stage});
        }
        if (!reader || !reader->is_pass_through) {
            writer = reader;
            writer_stage = stage;
        }
    }
}
