/* The probes of what a shader writes: values that a format converts, and results that the case states. */
#include "runner/base/memory.h"
#include "runner/execute/probe/probe.h"
#include "runner/judge/sampling/writes.h"

struct listed_input {
    float in[PROBE_INPUT_VALUES];
    uint32_t count;
    double out[CHANNEL_COUNT], within;
};

struct arguments {
    struct object *pixel_shader, *compute_shader;
    DXGI_FORMAT Format;
    enum written_values values;
    const struct listed_input *inputs;
    uint32_t input_count;
};

/* clang-format off */
#define SHADER_FIELDS \
    {NAMED(struct arguments, pixel_shader), .kind = FIELD_OBJECT, .object_kind = &pixel_shader_kind}, \
    {NAMED(struct arguments, compute_shader), .kind = FIELD_OBJECT, .object_kind = &compute_shader_kind}
/* clang-format on */

static bool validate_target(const struct step *step, struct error *error)
{
    const struct arguments *arguments = step->arguments;
    const struct dc_format *format = dc_format(arguments->Format);
    if (!arguments->pixel_shader == !arguments->compute_shader)
        return set_error(error, "give either \"pixel_shader\" or \"compute_shader\"");
    if (!format || format->kind != DC_KIND_COLOR || dc_format_is_typeless(format))
        return set_error(error, "a shader cannot write %s", dc_format_name(arguments->Format));
    for (uint32_t i = 0; i < arguments->input_count; i++)
        if (!(arguments->inputs[i].within >= 0))
            return set_error(error, "inputs[%u]: \"within\" is negative or NaN", (unsigned)i);
    return true;
}

static void plan_target(struct probe *probe, UINT count)
{
    const struct arguments *arguments = probe->arguments;
    probe->shader = arguments->pixel_shader ? arguments->pixel_shader : arguments->compute_shader;
    probe->target_format = arguments->Format;
    probe->format = dc_format(arguments->Format);
    probe->count = count;
    probe->inputs = allocate(count, sizeof(*probe->inputs));
}

static bool plan_writes(struct probe *probe, struct error *error)
{
    (void)error;
    const struct arguments *arguments = probe->arguments;
    plan_target(probe, write_count(arguments->values));
    probe->has_bit_inputs = true;
    uint64_t random = 0;
    for (UINT i = 0; i < probe->count; i++)
        for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
            probe->inputs[i].bits[channel] =
                written_bits(probe->format, channel, arguments->values, i, &random);
    return true;
}

static struct color_range accept_write(struct probe *probe, UINT index)
{
    struct color_range accepted;
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
        accepted.channels[channel] = accepted_write(
            probe->format, channel, value_of_written_bits(probe->format, probe->inputs[index].bits[channel]));
    return accepted;
}

static void describe_input(const struct probe *probe, UINT index, const double result[CHANNEL_COUNT],
                           struct text *input, struct text *expected, struct text *actual)
{
    (void)result, (void)actual;
    const struct arguments *arguments = probe->arguments;
    const union probe_input *given = &probe->inputs[index];
    text_add(input, "the input (");
    for (unsigned i = 0; i < (probe->has_bit_inputs ? CHANNEL_COUNT : arguments->inputs[index].count); i++) {
        text_add(input, i ? ", " : "");
        add_probe_number(input, probe->has_bit_inputs ? value_of_written_bits(probe->format, given->bits[i])
                                                      : given->values[i]);
    }
    text_add(input, ")");
    text_format(expected, ", as a %s of %s", probe->format->type == DC_TYPE_FLOAT ? "value" : "code",
                probe->format->name);
}

static const struct dc_constants value_names = {
    "",
    (const struct dc_constant[]){
        {"exact", WRITES_EXACT},
        {"inexact", WRITES_INEXACT},
        {"out-of-range", WRITES_OUT_OF_RANGE},
        {0},
    },
};

static const struct field write_fields[] = {
    SHADER_FIELDS,
    {NAMED(struct arguments, Format), .kind = FIELD_FORMAT, .required = true},
    {NAMED(struct arguments, values), .kind = FIELD_WORD, .constants = &value_names},
    {0},
};

const struct probe_type write_probe = {
    .step = {PROBE_STEP("writes"),
             .about =
                 "Has a pixel shader write `values` to a render target of this format, or a compute shader "
                 "store them to a UAV, and judges how each is converted.",
             .fields = write_fields, .arguments_size = sizeof(struct arguments), .validate = validate_target},
    .plan = plan_writes,
    .accept = accept_write,
    .describe = describe_input,
    .cause = "a shader's output is converted wrongly",
};

static bool plan_inputs(struct probe *probe, struct error *error)
{
    (void)error;
    const struct arguments *arguments = probe->arguments;
    plan_target(probe, arguments->input_count);
    for (UINT i = 0; i < probe->count; i++)
        memcpy(probe->inputs[i].values, arguments->inputs[i].in, sizeof(*probe->inputs));
    return true;
}

static struct color_range accept_listed(struct probe *probe, UINT index)
{
    const struct listed_input *listed = &((const struct arguments *)probe->arguments)->inputs[index];
    struct color_range accepted;
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        /* The shader has the float32 that is nearest to the number in the case. */
        double ends[] = {listed->out[channel] - listed->within, listed->out[channel] + listed->within};
        for (size_t i = 0; i < COUNT_OF(ends); i++)
            ends[i] = dc_format_is_integer(probe->format) ? ends[i] : (float)ends[i];
        accepted.channels[channel] = (struct interval){accepted_write(probe->format, channel, ends[0]).min,
                                                       accepted_write(probe->format, channel, ends[1]).max};
    }
    return accepted;
}

static const struct field listed_fields[] = {
    {NAMED(struct listed_input, in), .kind = FIELD_LIST, .required = true,
     .count_at = MEMBER(struct listed_input, count),
     .element = &(const struct field){ELEMENT(float), .kind = FIELD_REAL}},
    {NAMED(struct listed_input, out), .kind = FIELD_LIST, .required = true, .min = CHANNEL_COUNT,
     .element = &(const struct field){ELEMENT(double), .kind = FIELD_REAL}},
    {NAMED(struct listed_input, within), .kind = FIELD_REAL},
    {0},
};

static const struct field input_fields[] = {
    SHADER_FIELDS,
    {NAMED(struct arguments, Format), .kind = FIELD_FORMAT, .default_value = DXGI_FORMAT_R32G32B32A32_FLOAT},
    {NAMED(struct arguments, inputs), .kind = FIELD_ARRAY, .required = true, .min = 1,
     .max = MAX_PROBE_INPUTS, .count_at = MEMBER(struct arguments, input_count),
     .element =
         &(const struct field){ELEMENT(struct listed_input), .kind = FIELD_STRUCT, .fields = listed_fields}},
    {0},
};

const struct probe_type input_probe = {
    .step =
        {PROBE_STEP("inputs"),
         .about =
             "Runs the `inputs` through a shader in one draw or dispatch. For the floats `in`, it must give "
             "the four values `out`, `within` so much of each.",
         .fields = input_fields, .arguments_size = sizeof(struct arguments), .validate = validate_target},
    .plan = plan_inputs,
    .accept = accept_listed,
    .describe = describe_input,
    .cause = "a shader returns the wrong value",
};
