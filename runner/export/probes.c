/* Writes the probe steps. The oracle runs here, and the program gets what it accepts as data. */
#include "runner/execute/probe/probe.h"
#include "runner/export/emitters.h"
#include "runner/load/shaders/bytecode.h"

#include <stdlib.h>

enum {
    BYTES_PER_LINE = 48
};

/* A probe has thousands of numbers, so this does not search for the shortest text as float_text() does. */
static void add_number(struct text *line, double number)
{
    if (is_nan(number))
        text_add(line, "NAN");
    else if (fabs(number) == INFINITY)
        text_add(line, number < 0 ? "-INFINITY" : "INFINITY");
    else if (number == floor(number) && fabs(number) <= UINT32_MAX)
        text_format(line, "%.0f", number);
    else
        text_format(line, "%.9gf", number);
}

static void emit_row(struct program *program, struct probe *probe, UINT index)
{
    const union probe_input *input = &probe->inputs[index];
    size_t count = PROBE_INPUT_VALUES;
    while (count > 1 && !input->bits[count - 1])
        count--;
    struct text line = {0};
    text_add(&line, probe->has_bit_inputs ? "{{.bits = {" : "{{{");
    for (size_t i = 0; i < count; i++) {
        text_add(&line, i ? ", " : "");
        if (probe->has_bit_inputs)
            text_format(&line, "0x%08x", (unsigned)input->bits[i]);
        else
            add_number(&line, input->values[i]);
    }
    const struct color_range accepted = probe->type->accept(probe, index);
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        text_add(&line, channel ? "}, {" : "}}, {{");
        add_number(&line, accepted.channels[channel].min);
        text_add(&line, ", ");
        add_number(&line, accepted.channels[channel].max);
    }
    emit(program, "%s}}},", line.chars);
    free(line.chars);
}

/* A flat subresource is written as one texel. */
static void emit_texels(struct program *program, const struct probe *probe, UINT index)
{
    const struct subresource layout = subresource_at(&probe->texels.description, index);
    const uint8_t *bytes = probe->texels.subresources[index];
    const size_t texel = texel_size(probe->sampling.view.format);
    const size_t size =
        layout.size > texel && memcmp(bytes, bytes + texel, layout.size - texel) == 0 ? texel : layout.size;
    struct text lines = {0};
    for (size_t first = 0; first < size; first += BYTES_PER_LINE) {
        char *hex =
            bytecode_as_hex(bytes + first, size - first < BYTES_PER_LINE ? size - first : BYTES_PER_LINE);
        text_format(&lines, "\"%s\", ", hex);
        free(hex);
    }
    emit(program, "write_texels(%s, %u, %zu, %zu, %zu, (const char *[]){%sNULL});",
         object_text(program, view_record(probe->view)->resource, NULL), index, layout.row_size,
         layout.row_size * layout.rows, layout.size, lines.chars);
    free(lines.chars);
}

static void emit_planned(struct program *program, struct probe *probe)
{
    for (UINT i = 0; probe->writes_texels && i < subresource_count(&probe->texels.description); i++)
        emit_texels(program, probe, i);
    if (probe->binds_view)
        emit_comment(
            program,
            "An input is u, v, w and the slice; ddx and the LOD, bias or mip; ddy and the reference; "
            "the offset and the instruction's number in the shader.");
    const char *rows = program_name_for(program, "probe_rows");
    emit(program, "static const struct probe_row %s[] = {", rows);
    for (UINT i = 0; i < probe->count; i++)
        emit_row(program, probe, i);
    emit(program, "};");

    const char *layout = layout_name(program, probe->format);
    const char *arguments = program_string(program, "%s, (struct probe_list){%s, %u, %s, &%s}",
                                           object_text(program, probe->shader, NULL), rows, probe->count,
                                           format_text(program, probe->target_format), layout);
    if (probe->binds_view) {
        const char *view = object_text(program, probe->view, "ID3D11ShaderResourceView");
        emit(program, "probe_lookups(%s, %s, %s);", arguments, view,
             object_text(program, probe->sampler, NULL));
    } else {
        emit(program, "probe_with_%s(%s);", probe->shader->kind == &compute_shader_kind ? "dispatch" : "draw",
             arguments);
    }
}

static bool emit_probe(struct program *program)
{
    struct probe probe;
    const bool is_planned = plan_probe(program->step, &probe, program->error);
    if (is_planned)
        emit_planned(program, &probe);
    probe_free(&probe);
    return is_planned;
}

const struct emitter probe_emitters[] = {
    {"probe", "lookups", " pixel_shader view sampler texels color seed lookups ", emit_probe},
    {"probe", "writes", " pixel_shader compute_shader Format values ", emit_probe},
    {"probe", "inputs", " pixel_shader compute_shader Format inputs ", emit_probe},
    {0},
};
