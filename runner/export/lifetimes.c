/* Writes the steps for other devices, releases and threads. */
#include "runner/export/emitters.h"

#include <ctype.h>

void emit_creation(struct program *program, const struct object *created, const char *interface_name,
                   const char *call)
{
    struct variable *variable = variable_of(program, created);
    variable->interface_name = interface_name;
    emit(program, "%s *%s = NULL;", interface_name, variable->name);
    emit_call_with_result(program, call);
    emit_result_check(program);
    emit(program, "%s = created_object(hr, %s);", variable->name, variable->name);
    variable->may_be_null = true;
}

bool emit_only_warnings(struct program *program)
{
    if (program->is_undefined)
        return true;
    program->is_undefined = program->only_warns = true;
    emit_comment(program, "The suite runs this only on its built-in device, so it judges no driver.");
    emit(program, "on_divergence = on_crash = on_removal = WARN;");
    return true;
}

static bool emit_device_creation(struct program *program)
{
    const struct object *device = program_add_object(program, "other_device");
    emit_creation(program, device, "ID3D11Device",
                  program_string(program, "create_another_device(%s, &%s)", argument_text(program, "Flags"),
                                 variable_of(program, device)->name));
    return true;
}

static bool emit_release(struct program *program)
{
    emit(program, "release_early(%s);", object_text(program, argument_object(program, "object"), NULL));
    return true;
}

static bool emit_live_objects(struct program *program)
{
    program->needs_later_headers = true;
    emit_call_with_result(program,
                          program_string(program, "report_live_objects(%s, %s)",
                                         object_text(program, argument_object(program, "device"), NULL),
                                         argument_text(program, "Flags")));
    emit_result_check(program);
    return true;
}

static bool emit_exit_report(struct program *program)
{
    emit_comment(program, "In a run, the layer now reports what an exit would leave alive.");
    return true;
}

static bool emit_samplers(struct program *program)
{
    emit_call_with_result(program,
                          program_string(program, "hold_samplers(%s)", argument_text(program, "count")));
    emit_result_check(program);
    return true;
}

static bool emit_threads(struct program *program)
{
    const struct object *first = argument_object(program, "context");
    const struct object *second = argument_object(program, "second_context");
    const char *first_text = first ? object_text(program, first, "ID3D11DeviceContext") : "context";
    struct text guard = {0};
    for (const char *c = argument_word(program, "threads"); *c; c++)
        text_format(&guard, "%c", toupper((unsigned char)*c));
    program->needs_later_headers = true;
    emit(program, "call_from_two_threads(%s, %s, %s);", program_take(program, &guard), first_text,
         second ? object_text(program, second, "ID3D11DeviceContext") : first_text);
    return true;
}

const struct emitter lifetime_emitters[] = {
    {"require", "built-in-device", "", emit_only_warnings},
    {"call", "D3D11CreateDevice", " Flags ", emit_device_creation},
    {"call", "Release", " object ", emit_release},
    {"call", "ReportLiveDeviceObjects", " device Flags ", emit_live_objects},
    {"report", "at-exit", "", emit_exit_report},
    {"hold", "samplers", " count ", emit_samplers},
    {"threads", "threads", " threads context second_context ", emit_threads},
    {0},
};
