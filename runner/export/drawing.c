/* Writes the steps that draw, and those that look at samples or at the pipeline's state. */
#include "runner/execute/drawing/mesh.h"
#include "runner/execute/msaa/coverage.h"
#include "runner/execute/msaa/quality.h"
#include "runner/execute/resources/objects.h"
#include "runner/execute/resources/texture.h"
#include "runner/export/emitters.h"
#include "runner/judge/resolve_oracle.h"

static void begin_shape(struct program *program, const char **color)
{
    *color = program_name_for(program, "color");
    emit(program, "const float %s[] = %s;", *color, argument_text(program, "color"));
    emit(program, "begin_shapes(&color_shader);");
}

static bool emit_rectangle(struct program *program)
{
    const struct box *box = argument_memory(program, "box");
    const struct object *deferred = argument_object(program, "context");
    const char *color, *immediate = deferred ? program_name_for(program, "immediate") : NULL;
    /* The helpers draw on the global context. */
    if (deferred) {
        emit(program, "ID3D11DeviceContext *%s = context;", immediate);
        emit(program, "context = %s;", object_text(program, deferred, "ID3D11DeviceContext"));
    }
    begin_shape(program, &color);
    if (argument_count(program, "box"))
        emit(program, "add_rectangle(%s, %s, %s, %s, %s);", color, float_text(program, box->left),
             float_text(program, box->top), float_text(program, box->right),
             float_text(program, box->bottom));
    else
        emit(program, "add_rectangle(%s, 0, 0, batch_viewport.Width, batch_viewport.Height);", color);
    emit(program, "draw_shapes();");
    if (deferred)
        emit(program, "context = %s;", immediate);
    return true;
}

static bool emit_triangle(struct program *program)
{
    const char *color;
    begin_shape(program, &color);
    emit(program, "add_triangle(%s, (const float[3][2])%s);", color, argument_text(program, "corners"));
    emit(program, "draw_shapes();");
    return true;
}

static bool emit_snapshot(struct program *program)
{
    emit(program, "const struct snapshot %s = take_snapshot();",
         variable_of(program, program_add_object(program, "snapshot"))->name);
    return true;
}

static bool emit_still_bound(struct program *program)
{
    emit(program, "check_still_bound(&%s);", object_text(program, argument_object(program, "check"), NULL));
    return true;
}

static bool emit_noise(struct program *program)
{
    const struct object *view = argument_object(program, "into");
    const struct target_record *target = target_record(view);
    const struct dc_resource_facts *texture = &resource_record(target->resource)->description;
    if (!is_drawable(target->format) || texture->samples.Count < 2 || texture->samples.Count > MAX_SAMPLES)
        return set_error(program->error,
                         "noise is drawn into a multisampled view, in a format that can be resolved");

    const struct dc_format *format = dc_format(target->format);
    const char *target_name = object_text(program, view, "ID3D11RenderTargetView"),
               *layout = layout_name(program, format);
    const char *noise = variable_of(program, view)->noise = program_name_for(program, "drawn_samples");
    const struct pattern pattern = sample_noise_pattern(format, argument_number(program, "seed"));
    emit(program, "struct image %s = {.format = &%s, .width = %u, .height = %u, .depth = %u};", noise, layout,
         texture->width, texture->height, texture->samples.Count);
    emit(program, "draw_noise(%s, &%s, (struct pattern){.from = %s, .to = %s, .block = %u, .seed = %u});",
         target_name, noise, double_text(program, pattern.from), double_text(program, pattern.to),
         pattern.block, (unsigned)pattern.seed);
    program->is_predicated = false;
    return true;
}

static bool emit_mean_check(struct program *program)
{
    const struct object *view = argument_object(program, "of");
    const struct dc_resource_facts *drawn = &resource_record(target_record(view)->resource)->description;
    const char *noise = variable_of(program, view)->noise;
    struct selected selected;
    if (!select_texels(program, &selected))
        return false;
    const struct subresource first = subresource_at(selected.description, selected.first_mip);
    if (!noise || selected.mip_count > 1 || first.width != drawn->width || first.height != drawn->height ||
        dc_format(target_record(view)->format)->family != selected.format->family ||
        !is_drawable(selected.format->id))
        return set_error(program->error,
                         "a mean needs noise of the same size and format family to have been drawn, and a "
                         "typed \"format\" that can be resolved");

    const char *tolerances[CHANNEL_COUNT], *name = program_name_for(program, "tolerance");
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
        tolerances[channel] =
            double_text(program, resolve_tolerance(selected.format, channel, drawn->samples.Count));
    emit_list(program, program_string(program, "const double %s[]", name), tolerances, CHANNEL_COUNT);
    emit(program, "check_mean(%s, %s, %s);", selected.arguments, noise, name);
    return true;
}

/* Emits a `struct sheet`, and returns its name. `more` are its further members. */
static const char *emit_sheet(struct program *program, DXGI_FORMAT format, UINT samples, const char *more)
{
    const char *layout = layout_name(program, dc_format(format)), *name = program_name_for(program, "sheet");
    emit(program, "const struct sheet %s = {.format = %s, .layout = &%s, .samples = %u%s};", name,
         format_text(program, format), layout, samples, more);
    program->is_predicated = false;
    return name;
}

static const char *emit_checked_sheet(struct program *program, bool loads)
{
    const struct object *object = argument_object(program, "check");
    const struct dc_resource_facts *texture = &resource_record(object)->description;
    const UINT needed = D3D11_BIND_RENDER_TARGET | (loads ? D3D11_BIND_SHADER_RESOURCE : 0);
    if (texture->width != SHEET_SIZE || texture->height != SHEET_SIZE || texture->depth != 1 ||
        texture->samples.Count > MAX_SAMPLES || subresource_count(texture) != 1 ||
        !is_drawable(texture->format) || (texture->bind_flags & needed) != needed) {
        set_error(program->error, "coverage cannot be measured in this texture");
        return NULL;
    }
    return emit_sheet(program, texture->format, texture->samples.Count,
                      program_string(program, ", .texture = %s%s", object_text(program, object, NULL),
                                     loads ? ", .load = load_each_sample" : ""));
}

static const char *emit_positions(struct program *program)
{
    const UINT count = argument_count(program, "positions");
    const UINT samples = resource_record(argument_object(program, "check"))->description.samples.Count;
    if (count != samples) {
        set_error(program->error, "it lists %u positions for %u samples", count, samples);
        return NULL;
    }
    const char *name = program_name_for(program, "expected_positions");
    emit(program, "const struct position %s[] = %s;", name, argument_text(program, "positions"));
    return name;
}

static bool emit_sampled_at(struct program *program)
{
    const char *sheet = emit_checked_sheet(program, argument_number(program, "by") == BY_LOAD);
    const char *positions = sheet ? emit_positions(program) : NULL;
    if (positions)
        emit(program, "check_sampled_at(&%s, %s);", sheet, positions);
    return positions;
}

static bool emit_top_left(struct program *program)
{
    const char *sheet = emit_checked_sheet(program, false);
    if (sheet)
        emit(program, "check_top_left_rule(&%s);", sheet);
    return sheet;
}

static bool emit_reported_at(struct program *program)
{
    const char *positions = emit_positions(program);
    if (positions)
        emit(program, "check_reported_at(%s, %u, %s);",
             object_text(program, argument_object(program, "check"), NULL),
             argument_count(program, "positions"), positions);
    program->is_predicated = false;
    return positions;
}

static bool emit_vendor_patterns(struct program *program)
{
    const DXGI_FORMAT format = (DXGI_FORMAT)argument_number(program, "Format");
    if (!is_drawable(format))
        return set_error(program->error, "coverage cannot be measured in %s", dc_format_name(format));
    emit(program, "print_vendor_patterns(%s);",
         emit_sheet(program, format, argument_count(program, "standard"), ""));
    return true;
}

/* Its effect is in the bytes that the later checks expect. */
static bool emit_prediction(struct program *program)
{
    (void)program;
    return true;
}

const struct emitter drawing_emitters[] = {
    {"predict", "solid", " view color box ", emit_prediction},
    {"predict", "copy", " destination DstSubresource DstX DstY DstZ source SrcSubresource box ",
     emit_prediction},
    {"draw", "rectangle", " color box context ", emit_rectangle},
    {"draw", "triangle", " color corners ", emit_triangle},
    {"draw", "noise", " into seed ", emit_noise},
    {"snapshot", "pipeline", "", emit_snapshot},
    {"check", "still-bound", " check ", emit_still_bound},
    {"check", "mean", " check of" SELECTION_KEYS, emit_mean_check},
    {"check", "sampled-at", " check positions by ", emit_sampled_at},
    {"check", "filled-top-left", " check ", emit_top_left},
    {"check", "reported-at", " check positions ", emit_reported_at},
    {"measure", "vendor-patterns", " Format standard ", emit_vendor_patterns},
    {0},
};
