/* Writes the steps that fill a texture and check its texels. */
#include "runner/execute/contents/contents.h"
#include "runner/execute/contents/values.h"
#include "runner/export/c_text.h"
#include "runner/export/emitters.h"
#include "runner/export/helper_selection.h"
#include "runner/judge/content_pattern.h"

#include <stdlib.h>

static const char *encoding_name(const struct dc_format *format, unsigned channel)
{
    static const char *const names[] = {
        [DC_TYPE_UNORM] = "UNORM",   [DC_TYPE_SRGB] = "SRGB",   [DC_TYPE_SNORM] = "SNORM",
        [DC_TYPE_UINT] = "UNSIGNED", [DC_TYPE_SINT] = "SIGNED", [DC_TYPE_FLOAT] = "FLOATING",
    };
    return names[channel_type(format, channel)];
}

const char *channel_text(struct program *program, const struct dc_format *format, unsigned channel)
{
    const struct dc_channel layout = format->channels[channel];
    if (!layout.bits)
        return "{0, 0, NULL}";
    return program_string(program, "{%u, %u, &%s}", layout.bits, layout.shift,
                          encoding_name(format, channel));
}

const char *layout_name(struct program *program, const struct dc_format *format)
{
    if (program->layouts[format->id])
        return program->layouts[format->id];
    struct text channels = {0};
    for (unsigned i = 0; i < CHANNEL_COUNT; i++)
        text_add_item(&channels, ", ", channel_text(program, format, i));
    const char *name = program->layouts[format->id] = program_name_for(program, format->name);
    const char *const members[] = {
        program_string(program, ".size = %zu", texel_size(format)),
        program_string(program, ".channels = {%s}", program_take(program, &channels))};
    emit_list(program, program_string(program, "static const struct format %s", name), members,
              COUNT_OF(members));
    return name;
}

static bool resolve_span(struct span span, UINT total, UINT *first, UINT *count)
{
    *first = span.first;
    *count = span.count == DC_THE_REST || (!span.count && !span.has_first) ? total - span.first
             : span.count                                                  ? span.count
                                                                           : 1;
    return span.first < total && *count <= total - span.first;
}

static void emit_contents(struct program *program, const struct object *texture,
                          const struct selected *selected)
{
    const struct dc_resource_facts *description = selected->description;
    struct variable *variable = selected->variable;
    const char *name = object_text(program, texture, NULL), *layout = layout_name(program, selected->format);
    if (variable->contents && variable->layout != selected->format)
        emit(program, "%s.layout = &%s;", variable->contents, layout);
    variable->layout = selected->format;
    if (variable->contents)
        return;

    variable->contents = program_name_for(program, program_string(program, "%s_contents", name));
    variable->is_remembered =
        allocate_in(&program->allocations, subresource_count(description), sizeof(bool));
    const char *const members[] = {
        program_string(program, ".texture = %s, .create_staging = staging_%dd", name,
                       1 + (int)description->dimension - D3D11_RESOURCE_DIMENSION_TEXTURE1D),
        program_string(program, ".format = %s, .layout = &%s", format_text(program, description->format),
                       layout),
        program_string(program, ".width = %u, .height = %u, .depth = %u, .mips = %u, .slices = %u",
                       description->width, description->height, description->depth, description->mip_levels,
                       description->array_size),
    };
    emit_list(program, program_string(program, "struct contents %s", variable->contents), members,
              COUNT_OF(members));
}

/* The members of a `struct part`, which are none for the whole texture. */
static const char *part_members(struct program *program, const struct selected *selected)
{
    struct text members = {0};
    if (selected->mip_count != selected->description->mip_levels)
        text_format(&members, ".first_mip = %u, .mips = %u", selected->first_mip, selected->mip_count);
    if (selected->slice_count != selected->description->array_size)
        text_format(&members, "%s.first_slice = %u, .slices = %u", members.length ? ", " : "",
                    selected->first_slice, selected->slice_count);
    return program_take(program, &members);
}

static bool select_range(struct program *program, const struct selection *selection,
                         struct selected *selected)
{
    const struct dc_resource_facts *description = &resource_record(selection->texture)->description;
    const DXGI_FORMAT id = selection->format ? selection->format : description->format;
    const struct dc_format *format = dc_format(id), *own = dc_format(description->format);
    *selected = (struct selected){description, format, .variable = variable_of(program, selection->texture)};
    if (!format || !own || format->kind != DC_KIND_COLOR || own->block.width > 1 ||
        texel_size(format) != texel_size(own)) {
        set_error(program->error, "a program cannot take texels of %s as colours of %s",
                  dc_format_name(description->format), dc_format_name(id));
        return false;
    }
    if (description->samples.Count > 1)
        return set_error(program->error, "a multisampled texture can only be drawn to and resolved");
    if (program->is_predicated)
        return set_error(program->error, "texels cannot be written or read while a predicate is set");
    if (!resolve_span(selection->mips, description->mip_levels, &selected->first_mip, &selected->mip_count) ||
        !resolve_span(selection->slices, description->array_size, &selected->first_slice,
                      &selected->slice_count))
        return set_error(program->error, "it names a mip or an array slice past the last");

    emit_contents(program, selection->texture, selected);
    const char *members = part_members(program, selected);
    selected->arguments =
        program_string(program, "&%s, %s", selected->variable->contents,
                       *members ? program_string(program, "(struct part){%s}", members) : "WHOLE");
    return true;
}

bool select_texels(struct program *program, struct selected *selected)
{
    return select_range(program, program->step->arguments, selected);
}

/* Returns whether any selected subresource was remembered before. */
static bool update_remembered(const struct selected *selected, bool remembers)
{
    bool was_any = false;
    for (UINT slice = selected->first_slice; slice < selected->first_slice + selected->slice_count; slice++) {
        for (UINT mip = selected->first_mip; mip < selected->first_mip + selected->mip_count; mip++) {
            bool *is_remembered =
                &selected->variable->is_remembered[slice * selected->description->mip_levels + mip];
            was_any |= *is_remembered;
            *is_remembered |= remembers;
        }
    }
    return was_any;
}

static bool emit_fill(struct program *program)
{
    struct selected selected;
    if (!select_texels(program, &selected))
        return false;
    if (selected.description->usage == D3D11_USAGE_IMMUTABLE ||
        selected.description->usage == D3D11_USAGE_DYNAMIC ||
        selected.description->bind_flags & D3D11_BIND_DEPTH_STENCIL)
        return set_error(program->error,
                         "UpdateSubresource cannot write an immutable, dynamic or depth texture");
    if (selected.description->usage == D3D11_USAGE_STAGING)
        return set_error(program->error, "export has no C code to fill a staging texture");
    update_remembered(&selected, true);

    const char *kind = argument_word(program, "with");
    char *function = identifier_from(program_string(program, "paint_%s", kind));
    struct text pattern = {0};
    text_format(&pattern, ".paint = %s", function);
    const bool is_known = is_helper_name(function);
    free(function);
    if (argument_count(program, "color")) {
        text_format(&pattern, ", .color = %s", argument_text(program, "color"));
    } else {
        const double reach = default_pattern_reach(selected.format);
        text_format(
            &pattern, ", .from = %s, .to = %s",
            double_text(program, argument_count(program, "from") ? argument_double(program, "from") : -reach),
            double_text(program, argument_count(program, "to") ? argument_double(program, "to") : reach));
    }
    if (strcmp(kind, "noise") == 0 || strcmp(kind, "checker") == 0)
        text_format(&pattern, ", .block = %s", argument_text(program, "block"));
    if (argument_number(program, "seed"))
        text_format(&pattern, ", .seed = %s", argument_text(program, "seed"));
    emit(program, "fill(%s, (struct pattern){%s});", selected.arguments, program_take(program, &pattern));
    return is_known || set_error(program->error, "export has no C code for the pattern \"%s\"", kind);
}

/* For a helper that takes nothing but the selection. */
static bool emit_on_selection(struct program *program, const char *helper, struct selected *selected)
{
    if (!select_texels(program, selected))
        return false;
    emit(program, "%s(%s);", helper, selected->arguments);
    return true;
}

static bool emit_remember(struct program *program)
{
    struct selected selected;
    if (!emit_on_selection(program, "remember", &selected))
        return false;
    update_remembered(&selected, true);
    return true;
}

static bool emit_unchanged(struct program *program)
{
    struct selected selected;
    return emit_on_selection(program, "check_unchanged", &selected) &&
           (update_remembered(&selected, false) ||
            set_error(program->error, "nothing is known of these texels: fill or remember them first"));
}

static bool emit_readback_requirement(struct program *program)
{
    return emit_on_selection(program, "require_readback", &(struct selected){0});
}

static bool emit_corners(struct program *program)
{
    return emit_on_selection(program, "print_corners", &(struct selected){0});
}

static bool emit_color_check(struct program *program)
{
    struct selected selected;
    if (!select_texels(program, &selected))
        return false;
    const D3D11_BOX *box = argument_memory(program, "box");
    const struct subresource smallest =
        subresource_at(selected.description, selected.first_mip + selected.mip_count - 1);
    if (box->left >= smallest.width || box->top >= smallest.height || box->front >= smallest.depth)
        return set_error(program->error, "\"box\" lies outside a subresource");
    const char *box_pointer = "NULL";
    if (box->left || box->top || box->front || (box->right & box->bottom & box->back) != UINT32_MAX) {
        const char *name = program_name_for(program, "box");
        emit_struct(program, program_string(program, "const D3D11_BOX %s", name),
                    argument_field(program, "box"), program->step->arguments);
        box_pointer = program_string(program, "&%s", name);
    }

    const bool has_codes = argument_count(program, "codes");
    const double *stated = argument_memory(program, has_codes ? "codes" : "color");
    const char *intervals[CHANNEL_COUNT];
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        struct interval accepted = {0, 0};
        if (selected.format->channels[channel].bits)
            accepted = accepted_codes(selected.format, channel, stated[channel], has_codes,
                                      argument_double(program, "within"));
        intervals[channel] =
            program_string(program, "{%s, %s}", double_text(program, ceil(accepted.min) + 0.0),
                           double_text(program, floor(accepted.max) + 0.0));
    }
    if (!has_codes)
        emit_comment(program, program_string(program, "The codes that may stand for the colour %s.",
                                             argument_text(program, "color")));
    const char *name = program_name_for(program, "expected_codes");
    emit_list(program, program_string(program, "const struct interval %s[]", name), intervals, CHANNEL_COUNT);
    emit(program, "check_color(%s, %s, %s);", selected.arguments, box_pointer, name);
    return true;
}

static bool emit_values_check(struct program *program)
{
    struct stated_values stated;
    if (!find_stated_values(program->step->arguments, &stated, program->error))
        return false;
    struct text items = {0};
    for (size_t i = 0; i < stated.count; i++) {
        const struct interval accepted = stated.accepted[i];
        text_add_item(&items, ", ",
                      is_nan(accepted.min) ? "{NAN, NAN}"
                                           : program_string(program, "{%s, %s}",
                                                            double_text(program, ceil(accepted.min) + 0.0),
                                                            double_text(program, floor(accepted.max) + 0.0)));
    }
    free(stated.accepted);
    const char *name = program_name_for(program, "expected_codes");
    emit(program, "static const struct interval %s[] = {%s};", name, program_take(program, &items));
    const char *values = program_string(program, "(struct values){%u, %u, %s, %zu}", stated.first,
                                        stated.element_count, name, stated.count);
    if (stated.selection.texture->kind == &buffer_kind) {
        const char *buffer = object_text(program, stated.selection.texture, "ID3D11Resource");
        emit(program, "check_buffer_values(%s, &%s, %s);", buffer, layout_name(program, stated.format),
             values);
        return true;
    }
    struct selected selected;
    if (!select_range(program, &stated.selection, &selected))
        return false;
    emit(program, "check_texture_values(&%s, %u, %s);", selected.variable->contents,
         selected.first_slice * selected.description->mip_levels + selected.first_mip, values);
    return true;
}

static bool select_view(struct program *program, struct selected *selected)
{
    const struct object *object = argument_object(program, "check");
    const struct view_record *view = view_record(object);
    object_text(program, object, NULL);
    if (view->resource->kind != &texture_kind) {
        set_error(program->error, "a view of a buffer has no mips to check");
        return false;
    }
    const struct selection range = {view->resource,
                                    view->format,
                                    {view->first_mip, view->mip_count, true},
                                    {view->first_slice, view->slice_count, true}};
    if (!select_range(program, &range, selected))
        return false;
    return selected->mip_count > 1 || set_error(program->error, "a view of one mip has nothing to generate");
}

static void emit_chain_check(struct program *program, const struct selected *selected)
{
    const char *part = part_members(program, selected);
    emit(program, "check_generated(&%s, (struct mip_check){", selected->variable->contents);
    emit(program, "%s.format = %s,%s .reach = %u,",
         *part ? program_string(program, ".view = {%s}, ", part) : "",
         format_text(program, selected->format->id),
         view_record(argument_object(program, "check"))->is_cube ? " .is_cube = true," : "",
         argument_number(program, "reach"));
    emit(program, ".not_written = %s, .outside_view = %s, .out_of_range = %s, .unknown_filter = %s,",
         verdict_under(program, dc_rule(DC_RULE_MIPS_LEVELS_WRITTEN)),
         verdict_under(program, dc_rule(DC_RULE_MIPS_VIEW_RANGE)),
         verdict_under(program, dc_rule(DC_RULE_MIPS_SOURCE_RANGE)),
         verdict_under(program, dc_rule(DC_RULE_MIPS_KNOWN_FILTER)));
    emit(program, "});");
}

static bool emit_generated(struct program *program)
{
    struct selected selected;
    if (!select_view(program, &selected))
        return false;
    emit_chain_check(program, &selected);
    return true;
}

static bool emit_as_advertised(struct program *program)
{
    struct selected selected;
    if (!select_view(program, &selected))
        return false;
    emit(program, "if (format_support(%s) & D3D11_FORMAT_SUPPORT_MIP_AUTOGEN) {",
         format_text(program, selected.format->id));
    emit_chain_check(program, &selected);
    emit(program, "} else {");
    emit(program, "check_unchanged(%s);", selected.arguments);
    emit(program, "}");
    return true;
}

const struct emitter content_emitters[] = {
    {"fill", "fill", " fill with from to block seed color" SELECTION_KEYS, emit_fill},
    {"remember", "remember", " remember" SELECTION_KEYS, emit_remember},
    {"require", "readback", " texture" SELECTION_KEYS, emit_readback_requirement},
    {"measure", "corners", " texture" SELECTION_KEYS, emit_corners},
    {"check", "unchanged", " check" SELECTION_KEYS, emit_unchanged},
    {"check", "color", " check color codes within box" SELECTION_KEYS, emit_color_check},
    {"check", "values", " check format level slice values first repeat within ", emit_values_check},
    {"check", "generated", " check reach ", emit_generated},
    {"check", "as-advertised", " check reach ", emit_as_advertised},
    {0},
};
