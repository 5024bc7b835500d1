/* Writes the steps that ask a device what it supports, and an object how it is described. */
#include "layer/api/generated/constant_sets.h"
#include "runner/base/names.h"
#include "runner/execute/msaa/quality.h"
#include "runner/execute/resources/objects.h"
#include "runner/execute/resources/options.h"
#include "runner/export/emitters.h"

static void emit_bit_check(struct program *program, const char *support, uint32_t bits, bool must_be_set,
                           bool only_warns)
{
    if (!bits)
        return;
    const char *flags = flags_text(program, &dc_d3d11_format_support_constants, bits);
    const char *condition = program_string(program, "!(%s%s & (%s))", must_be_set ? "~" : "", support, flags);
    emit(program,
         only_warns ? "report(%s ? PASS : WARN, \"expected %s %s, actual mask 0x%%x\", %s);"
                    : "expect(%s, \"expected %s %s, actual mask 0x%%x\", %s);",
         condition, dc_flag_names(&dc_d3d11_format_support_constants, bits).text,
         must_be_set ? "set" : "clear", support);
}

/* A result that diverges has the step's verdict already, so the mask needs no guard. */
static void emit_mask_checks(struct program *program, const char *support)
{
    const bool only_warns = argument_number(program, "only_warns");
    emit_result_check(program);
    emit_bit_check(program, support, argument_number(program, "set"), true, only_warns);
    emit_bit_check(program, support, argument_number(program, "clear"), false, only_warns);
}

static bool emit_format_query(struct program *program)
{
    const char *support = program_name_for(program, "support");
    emit(program, "UINT %s = %s;", support, argument_text(program, "preset"));
    emit_call_with_result(program, program_string(program, "ID3D11Device_CheckFormatSupport(device, %s, &%s)",
                                                  argument_text(program, "Format"), support));
    emit_mask_checks(program, support);
    return true;
}

static bool emit_feature_query(struct program *program)
{
    const char *data = program_name_for(program, "feature_data"), *format = argument_text(program, "Format");
    emit(program, "D3D11_FEATURE_DATA_FORMAT_SUPPORT %s[2] = {{.InFormat = %s, .OutFormatSupport = %s}};",
         data, format, argument_text(program, "preset"));
    const uint32_t feature = argument_number(program, "Feature");
    const bool asks_for_format = feature == D3D11_FEATURE_FORMAT_SUPPORT;
    emit_call_with_result(
        program,
        program_string(program, "ID3D11Device_CheckFeatureSupport(device, %s, %s, %s)",
                       asks_for_format ? "D3D11_FEATURE_FORMAT_SUPPORT"
                                       : program_string(program, "(D3D11_FEATURE)%u", (unsigned)feature),
                       data, argument_text(program, "FeatureSupportDataSize")));
    const char *support = program_string(program, "%s->OutFormatSupport", data);
    emit_mask_checks(program, support);
    if (!asks_for_format)
        return true;
    emit(program, "if (SUCCEEDED(hr)) {");
    emit(program, "expect_integer(\"the mask, against CheckFormatSupport's\", %s, format_support(%s));",
         support, format);
    emit(program, "}");
    return true;
}

static void emit_skip_if(struct program *program, const char *condition, const char *reason)
{
    emit(program, "if (%s) {", condition);
    emit(program, "skip(\"%s\");", reason);
    emit(program, "}");
}

static const char *format_name(const struct program *program)
{
    return dc_format_name((DXGI_FORMAT)argument_number(program, "Format"));
}

static bool emit_support_requirement(struct program *program)
{
    const char *const keys[] = {"set", "clear"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const uint32_t bits = argument_number(program, keys[i]);
        if (bits)
            emit_skip_if(program,
                         program_string(program, "%sformat_support(%s) & (%s)", i ? "" : "~",
                                        argument_text(program, "Format"), argument_text(program, keys[i])),
                         program_string(program, "%s %s %s", format_name(program), i ? "has" : "lacks",
                                        dc_flag_names(&dc_d3d11_format_support_constants, bits).text));
    }
    return true;
}

static bool emit_size_requirement(struct program *program)
{
    const char *options = program_name_for(program, "options");
    emit(program, "D3D11_FEATURE_DATA_D3D9_OPTIONS %s = {0};", options);
    emit_call_with_result(
        program,
        program_string(
            program, "ID3D11Device_CheckFeatureSupport(device, D3D11_FEATURE_D3D9_OPTIONS, &%s, sizeof(%s))",
            options, options));
    emit_skip_if(program, program_string(program, "SUCCEEDED(hr) && %s.FullNonPow2TextureSupport", options),
                 "this device reports FullNonPow2TextureSupport");
    return true;
}

static bool emit_option_requirement(struct program *program)
{
    const char *query = query_of_option(argument_number(program, "name"));
    const char *option = argument_word(program, "name"), *options = program_name_for(program, "options");
    const bool absent = argument_number(program, "absent");
    emit(program, "D3D11_FEATURE_DATA_%s %s = {0};", query, options);
    emit(program, "ID3D11Device_CheckFeatureSupport(device, D3D11_FEATURE_%s, &%s, sizeof(%s));", query,
         options, options);
    emit_skip_if(program, program_string(program, "%s%s.%s", absent ? "" : "!", options, option),
                 program_string(program, "this device %s %s", absent ? "reports" : "lacks", option));
    return true;
}

static bool emit_samples_requirement(struct program *program)
{
    const bool absent = argument_number(program, "absent");
    const char *count = argument_text(program, "SampleCount");
    emit_skip_if(program,
                 program_string(program, "%squality_levels(%s, %s)", absent ? "" : "!",
                                argument_text(program, "Format"), count),
                 program_string(program, "this device %s %s samples of %s", absent ? "offers" : "lacks",
                                count, format_name(program)));
    return true;
}

static void emit_level_alternatives(struct program *program, const char *levels)
{
    const UINT *alternatives = argument_memory(program, "levels");
    struct text condition = {0}, words = {0};
    for (uint32_t i = 0; i < argument_count(program, "levels"); i++) {
        const char *number = program_string(program, "%u", alternatives[i]);
        const bool is_untouched = alternatives[i] == UNTOUCHED_LEVELS;
        text_add_item(&condition, " || ",
                      program_string(program, "%s == %s", levels, is_untouched ? "UNTOUCHED" : number));
        text_add_item(&words, " or ", is_untouched ? "the output untouched" : number);
    }
    if (condition.length)
        emit(program, "expect(%s, \"expected %s, actual %%s\", levels_text(%s));",
             program_take(program, &condition), program_take(program, &words), levels);
}

static bool emit_quality_query(struct program *program)
{
    const char *levels = program_name_for(program, "levels");
    const bool has_output = argument_number(program, "output");
    const uint32_t at_least = argument_number(program, "at_least");
    if (has_output || at_least || argument_count(program, "levels") || program->step->made)
        emit(program, "UINT %s = UNTOUCHED;", levels);
    emit_call_with_result(
        program, program_string(program, "ID3D11Device_CheckMultisampleQualityLevels(device, %s, %s, %s%s)",
                                argument_text(program, "Format"), argument_text(program, "SampleCount"),
                                has_output ? "&" : "", has_output ? levels : "NULL"));
    emit_result_check(program);
    emit_level_alternatives(program, levels);
    if (at_least)
        emit(program,
             "expect(usable_levels(hr, %s) >= %u, \"expected at least %u, actual %%s\", levels_text(%s));",
             levels, at_least, at_least, levels);
    if (program->step->made) {
        struct object *answer = program_add_object(program, "");
        answer->answer = answer_stand_in(program, answer);
        emit(program, "const UINT %s = usable_levels(hr, %s);", variable_of(program, answer)->name, levels);
    }
    return true;
}

/* Opens a loop in which `count` is each of the step's "counts". */
static void begin_count_loop(struct program *program)
{
    const char *counts = program_name_for(program, "sample_counts");
    emit(program, "const UINT %s[] = %s;", counts, argument_text(program, "counts"));
    emit(program, "for (unsigned i = 0; i < %u; i++) {", argument_count(program, "counts"));
    emit(program, "const UINT count = %s[i];", counts);
}

static bool emit_query_sweep(struct program *program)
{
    const uint32_t result = argument_number(program, "result"), wanted = argument_number(program, "levels");
    const char *levels = program_name_for(program, "levels");
    begin_count_loop(program);
    emit(program, "UINT %s = UNTOUCHED;", levels);
    emit_call_with_result(
        program, program_string(program, "ID3D11Device_CheckMultisampleQualityLevels(device, %s, count, &%s)",
                                argument_text(program, "Format"), levels));
    const bool has_levels = argument_count(program, "levels");
    const char *condition = program_string(program, "usable_levels(hr, %s) == %u", levels, wanted);
    const char *words = has_levels ? program_string(program, "%u quality levels", wanted) : "a number";
    if (argument_count(program, "result")) {
        condition = program_string(program, "%s && %s %s", result_condition(program, &result, 1), levels,
                                   has_levels ? program_string(program, "== %u", wanted) : "!= UNTOUCHED");
        words = program_string(program, "%s and %s", result_words(program, &result, 1), words);
    }
    emit(program,
         "expect(%s, \"count %%u: expected %s, actual %%s and %%s\", count, result_name(hr), "
         "levels_text(%s));",
         condition, words, levels);
    emit(program, "}");
    return true;
}

static bool emit_creation_sweep(struct program *program)
{
    const uint32_t result = argument_number(program, "result");
    const bool wants_offered = strcmp(argument_word(program, "where"), "offered") == 0;
    const char *choice = argument_word(program, "quality"), *format = argument_text(program, "Format");
    const char *tried = program_name_for(program, "tried"), *levels = program_name_for(program, "levels");
    const char *quality = program_name_for(program, "quality");
    emit(program, "bool %s = false;", tried);
    begin_count_loop(program);
    emit(program, "const UINT %s = quality_levels(%s, count);", levels, format);
    if (wants_offered && strcmp(choice, "each") == 0) {
        emit(program, "for (UINT %s = 0; %s < %s; %s = next_quality(%s, %s)) {", quality, quality, levels,
             quality, quality, levels);
    } else {
        emit(program, "if (%s%s) {", wants_offered ? "" : "!", levels);
        emit(program, "const UINT %s = %s;", quality,
             strcmp(choice, "standard") == 0 ? "D3D11_STANDARD_MULTISAMPLE_PATTERN"
             : strcmp(choice, "center") == 0 ? "D3D11_CENTER_MULTISAMPLE_PATTERN"
                                             : levels);
    }
    emit_call_with_result(program, program_string(program, "try_texture(%s, %s, count, %s)", format,
                                                  argument_text(program, "BindFlags"), quality));
    emit(program,
         "expect(%s, \"CreateTexture2D, Count %%u, Quality 0x%%x: expected %s, actual %%s\", count, %s, "
         "result_name(hr));",
         result_condition(program, &result, 1), result_words(program, &result, 1), quality);
    emit(program, "%s = true;", tried);
    emit(program, "}");
    emit(program, "}");
    emit_skip_if(program, program_string(program, "!%s", tried),
                 wants_offered ? "this device offers none of these sample counts"
                               : "this device offers all of these sample counts");
    return true;
}

static bool emit_family_sweep(struct program *program)
{
    const struct dc_format *format = dc_format((DXGI_FORMAT)argument_number(program, "Format"));
    const char *own = program_name_for(program, "own_levels"),
               *parent = program_name_for(program, "parent_levels");
    emit(program, "for (UINT count = 2; count <= D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT; count++) {");
    emit(program, "const UINT %s = quality_levels(%s, count);", own, format_text(program, format->id));
    emit(program, "const UINT %s = quality_levels(%s, count);", parent, format_text(program, format->family));
    emit(program,
         "expect(%s == %s, \"count %%u: expected the parent's %%u quality levels, actual %%u\", count, %s, "
         "%s);",
         own, parent, parent, own);
    emit(program, "}");
    return true;
}

static bool emit_support_sweep(struct program *program)
{
    const char *format = argument_text(program, "Format");
    const char *multisamples = program_name_for(program, "multisamples"),
               *support = program_name_for(program, "support");
    const bool resolves = argument_number(program, "resolves");
    emit(program, "const bool %s = can_multisample(%s);", multisamples, format);
    emit(program, "const UINT %s = format_support(%s);", support, format);
    emit(program, "if (%s) {", multisamples);
    emit_bit_check(program, support, D3D11_FORMAT_SUPPORT_MULTISAMPLE_RENDERTARGET, true, false);
    emit_bit_check(program, support, resolves ? D3D11_FORMAT_SUPPORT_MULTISAMPLE_RESOLVE : 0, true, false);
    emit(program, "} else {");
    emit_bit_check(program, support, D3D11_FORMAT_SUPPORT_MULTISAMPLE_RENDERTARGET, false, false);
    emit(program, "}");
    emit_bit_check(program, support, resolves ? 0 : D3D11_FORMAT_SUPPORT_MULTISAMPLE_RESOLVE, false, true);
    return true;
}

/* Emits a variable that holds what GetDesc gives, and returns its name. */
static const char *emit_get_desc(struct program *program, const char *interface_name, const char *type)
{
    const char *object = object_text(program, argument_object(program, "check"), interface_name);
    const char *name = program_name_for(program, "actual");
    emit(program, "%s %s = {0};", type, name);
    emit(program, "%s_GetDesc(%s, &%s);", interface_name, object, name);
    return name;
}

static void emit_member_check(struct program *program, const char *actual, const char *member,
                              const char *expected)
{
    emit(program, "expect_integer(\"%s\", %s.%s, %s);", member, actual, member, expected);
}

static void emit_number_check(struct program *program, const char *actual, const char *member, UINT expected)
{
    emit_member_check(program, actual, member, number_text(program, &(struct field){0}, expected));
}

static bool emit_texture_description(struct program *program)
{
    const struct dc_resource_facts *texture =
        &resource_record(argument_object(program, "check"))->description;
    const int axes = 1 + (int)texture->dimension - D3D11_RESOURCE_DIMENSION_TEXTURE1D;
    const char *actual = emit_get_desc(program, program_string(program, "ID3D11Texture%dD", axes),
                                       program_string(program, "D3D11_TEXTURE%dD_DESC", axes));
    emit_number_check(program, actual, "Width", texture->width);
    if (axes > 1)
        emit_number_check(program, actual, "Height", texture->height);
    emit_number_check(program, actual, "MipLevels", argument_number(program, "MipLevels"));
    emit_number_check(program, actual, axes == 3 ? "Depth" : "ArraySize",
                      axes == 3 ? texture->depth : texture->array_size);
    emit_member_check(program, actual, "Format", format_text(program, texture->format));
    if (axes == 2) {
        emit_number_check(program, actual, "SampleDesc.Count", texture->samples.Count);
        program->step_has_answer =
            true; /* The Quality that the texture was created with may have been one. */
        emit_number_check(program, actual, "SampleDesc.Quality", texture->samples.Quality);
    }
    emit_member_check(
        program, actual, "Usage",
        number_text(program, &(struct field){.constants = &dc_d3d11_usage_constants}, texture->usage));
    emit_member_check(program, actual, "BindFlags",
                      flags_text(program, &dc_d3d11_bind_flag_constants, texture->bind_flags));
    emit_member_check(program, actual, "CPUAccessFlags",
                      flags_text(program, &dc_d3d11_cpu_access_flag_constants, texture->cpu_access_flags));
    emit_member_check(program, actual, "MiscFlags",
                      flags_text(program, &dc_d3d11_resource_misc_flag_constants, texture->misc_flags));
    return true;
}

static bool emit_view_description(struct program *program)
{
    const D3D11_SHADER_RESOURCE_VIEW_DESC *desc = argument_memory(program, "desc");
    const char *dimension = dc_constant_name(&dc_d3d11_srv_dimension_constants, desc->ViewDimension);
    const char *actual =
        emit_get_desc(program, "ID3D11ShaderResourceView", "D3D11_SHADER_RESOURCE_VIEW_DESC");
    for (const struct field *field = argument_field(program, "desc")->fields; field->name; field++) {
        if (field->kind != FIELD_STRUCT)
            emit_member_check(program, actual, field->name, value_text(program, field, desc));
        /* The suite does not compare the range of an extended buffer view. */
        else if (dimension && same_name(field->name, dimension) &&
                 desc->ViewDimension != D3D11_SRV_DIMENSION_BUFFEREX)
            for (const struct field *member = field->fields; member->name; member++)
                emit_member_check(program, actual,
                                  program_string(program, "%s.%s", field->name, member->name),
                                  value_text(program, member, (const char *)desc + field->at.offset));
    }
    return true;
}

const struct emitter query_emitters[] = {
    {"call", "CheckFormatSupport", " Format set clear only_warns preset ", emit_format_query},
    {"call", "CheckFeatureSupport", " Format set clear only_warns preset FeatureSupportDataSize Feature ",
     emit_feature_query},
    {"call", "CheckMultisampleQualityLevels", " Format SampleCount output levels at_least ",
     emit_quality_query},
    {"require", "format-support", " Format set clear ", emit_support_requirement},
    {"require", "power-of-two-limits", "", emit_size_requirement},
    {"require", "option", " name absent ", emit_option_requirement},
    {"require", "samples", " Format SampleCount absent ", emit_samples_requirement},
    {"sweep", "query", " Format counts result levels ", emit_query_sweep},
    {"sweep", "creation", " Format BindFlags counts result where quality ", emit_creation_sweep},
    {"sweep", "family", " Format ", emit_family_sweep},
    {"sweep", "support", " Format resolves ", emit_support_sweep},
    {"check", "as-created", " check MipLevels ", emit_texture_description},
    {"check", "described", " check desc ", emit_view_description},
    {0},
};
