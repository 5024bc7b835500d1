/* Writes any generated call step, from the table of its parameters and its signature. */
#include "runner/base/names.h"
#include "runner/execute/calls/hooks.h"
#include "runner/execute/calls/subresource_data.h"
#include "runner/execute/resources/objects.h"
#include "runner/export/emitters.h"
#include "runner/export/signature.h"
#include "runner/load/decode.h"

#include <ctype.h>

enum {
    BYTES_IN_LINE = 16,
    MAX_PADDED_ARRAY = 1 << 16 /* Longer data is padded as the program runs, to keep its file small. */
};

struct call_text {
    struct program *program;
    struct call call;
    const struct signature *signature;
    struct object *created;              /* NULL if the call makes nothing. */
    const char *outputs[MAX_PARAMETERS]; /* The variables that receive them. */
};

static const struct signature *find_signature(const char *method)
{
    const struct signature *signature = d3d11_signatures;
    while (strcmp(signature->method, method) != 0)
        signature++;
    return signature;
}

/* "ppRenderTargetViews" gives "render_target_views". */
static const char *words_of(struct program *program, const char *name)
{
    struct text words = {0};
    const char *start = name + strspn(name, "p");
    for (const char *c = start; *c; c++)
        text_format(&words,
                    c > start && isupper((unsigned char)*c) && islower((unsigned char)c[-1]) ? "_%c" : "%c",
                    tolower((unsigned char)*c));
    return program_take(program, &words);
}

/* What describes a new object is named after that object. */
static const char *name_for_argument(const struct call_text *text, const struct field *field)
{
    struct program *program = text->program;
    const char *words = field->alias && text->created ? field->alias : words_of(program, field->name);
    if (text->created)
        words = program_string(program, "%s_%s", variable_of(program, text->created)->name, words);
    return program_name_for(program, words);
}

void emit_bytes(struct program *program, const char *name, const uint8_t *bytes, size_t count, size_t length)
{
    length = length ? length : 1;
    while (count && !bytes[count - 1])
        count--;
    if (!count) {
        emit(program, "static BYTE %s[%zu];", name, length);
        return;
    }
    const size_t line_count = (count + BYTES_IN_LINE - 1) / BYTES_IN_LINE;
    const char **lines = allocate_in(&program->allocations, line_count, sizeof(*lines));
    for (size_t line = 0; line < line_count; line++) {
        struct text text = {0};
        for (size_t i = line * BYTES_IN_LINE; i < count && i < (line + 1) * BYTES_IN_LINE; i++)
            text_format(&text, text.length ? ", 0x%02x" : "0x%02x", bytes[i]);
        lines[line] = program_take(program, &text);
    }
    if (length <= MAX_PADDED_ARRAY) {
        emit_list(program, program_string(program, "static const BYTE %s[%zu]", name, length), lines,
                  line_count);
        return;
    }
    const char *start = program_name_for(program, program_string(program, "%s_start", name));
    emit_list(program, program_string(program, "static const BYTE %s[]", start), lines, line_count);
    emit(program, "const BYTE *%s = padded_with_zeros(%s, sizeof(%s), %zu);", name, start, start, length);
}

/* Subresources that share their memory follow each other, so each run of them gets one array. */
static void emit_initial_data(const struct call_text *text, const char *name, const struct argument *argument)
{
    struct program *program = text->program;
    struct object scratch = {0};
    text->call.type->hooks->record(NULL, &text->call, &scratch);
    const struct dc_resource_facts resource = resource_record(&scratch)->description;
    scratch.user_data.destroy(scratch.user_data.data);

    const UINT count = resource.array_size ? subresource_count(&resource) : resource.mip_levels;
    const D3D11_SUBRESOURCE_DATA *passed = argument->passed;
    const struct field *bytes_field = find_field(initial_data_element.fields, "pSysMem");
    const char **entries = allocate_in(&program->allocations, count, sizeof(*entries));
    for (UINT first = 0; first < argument->count; first++) {
        const char *entry = (const char *)argument->items + first * initial_data_element.at.size;
        const size_t given = (size_t)load_integer(entry, bytes_field->count_at);
        const char *memory = passed[first].pSysMem
                                 ? program_name_for(program, program_string(program, "%s_bytes", name))
                                 : "NULL";
        size_t length = given;
        for (UINT i = first; i < (first + 1 == argument->count ? count : first + 1); i++) {
            const struct subresource layout = subresource_at(&resource, i);
            size_t needed = 0;
            measure_data(&resource, &layout, passed[i].SysMemPitch, passed[i].SysMemSlicePitch, &needed,
                         program->error);
            const size_t offset =
                (size_t)((const char *)passed[i].pSysMem - (const char *)passed[first].pSysMem);
            length = offset + needed > length ? offset + needed : length;
            entries[i] = program_string(program, "{.pSysMem = %s, .SysMemPitch = %u, .SysMemSlicePitch = %u}",
                                        offset ? program_string(program, "%s + %zu", memory, offset) : memory,
                                        passed[i].SysMemPitch, passed[i].SysMemSlicePitch);
        }
        struct noise noise;
        memcpy(&noise, entry + bytes_field->noise_at.offset, sizeof(noise));
        if (noise.kind)
            emit_noise_bytes(program, memory, noise, passed[first].pSysMem, given, length);
        else if (passed[first].pSysMem)
            emit_bytes(program, memory, passed[first].pSysMem, given, length);
    }
    emit_list(program, program_string(program, "const D3D11_SUBRESOURCE_DATA %s[]", name), entries, count);
}

static size_t padded_length(const struct call *call, const struct field *field,
                            const struct argument *argument)
{
    const size_t stated = (size_t)stated_length(call, field);
    const size_t length = stated > argument->length ? stated : argument->length;
    return argument->count > length && !field->is_output ? argument->count : length;
}

static bool holds_objects(const struct field *field)
{
    return field->element && field->element->kind == FIELD_OBJECT;
}

static const char *input_pointer(const struct call_text *text, const struct field *field,
                                 const struct argument *argument, const char *type)
{
    struct program *program = text->program;
    if (!argument->items)
        return "NULL";
    const char *name = name_for_argument(text, field);
    const size_t length = padded_length(&text->call, field, argument);
    if (field->element == &initial_data_element) {
        emit_initial_data(text, name, argument);
    } else if (argument->noise.kind) {
        emit_noise_bytes(program, name, argument->noise, argument->items, argument->count,
                         length ? length : 1);
    } else if (field->kind == FIELD_BYTES) {
        emit_bytes(program, name, argument->items, argument->count, length);
    } else if (field->kind == FIELD_POINTER && field->element->kind == FIELD_STRUCT) {
        emit_struct(program, program_string(program, "const %s %s", type, name), field->element,
                    argument->items);
        return program_string(program, "&%s", name);
    } else {
        const char **items = allocate_in(&program->allocations, argument->count, sizeof(*items));
        for (size_t i = 0; i < argument->count; i++)
            items[i] = holds_objects(field)
                           ? object_text(program, ((struct object **)argument->items)[i], type)
                           : value_text(program, field->element,
                                        (const char *)argument->items + i * field->element->at.size);
        emit_list(program,
                  program_string(program, holds_objects(field) ? "%s *const %s[%zu]" : "const %s %s[%zu]",
                                 type, name, length ? length : 1),
                  items, argument->count);
    }
    return name;
}

static const char *output_pointer(struct call_text *text, size_t index, const char *type)
{
    struct program *program = text->program;
    const struct field *field = &text->call.type->step.fields[index];
    const struct argument *argument = &text->call.arguments[index];
    const size_t length = padded_length(&text->call, field, argument);
    if (!length)
        return "NULL";
    const char *name = text->outputs[index] = name_for_argument(text, field);
    if (holds_objects(field)) {
        for (size_t i = 0; i < argument->count; i++)
            object_text(program, ((struct object **)argument->items)[i], NULL);
        emit(program, "%s *%s[%zu] = {NULL};", type, name, length);
    } else {
        emit(program, "static %s %s[%zu];", field->element ? type : "BYTE", name, length);
        emit(program, "memset(%s, 0xcd, sizeof(%s));", name, name);
    }
    return name;
}

static const char *parameter_text(struct call_text *text, const struct parameter *parameter)
{
    struct program *program = text->program;
    const struct field *fields = text->call.type->step.fields, *field = find_field(fields, parameter->name);
    if (parameter->fixed)
        return parameter->is_output && !text->call.has_output ? "NULL" : parameter->fixed;
    if (!field)
        return text->created ? program_string(program, "&%s", variable_of(program, text->created)->name)
                             : "NULL";

    const struct argument *argument = &text->call.arguments[field - fields];
    if (field->is_output)
        return output_pointer(text, (size_t)(field - fields), parameter->type);
    if (field->kind == FIELD_OBJECT)
        return object_text(program, argument->object, parameter->type);
    if (field->kind == FIELD_POINTER || field->kind == FIELD_ARRAY || field->kind == FIELD_BYTES)
        return input_pointer(text, field, argument, parameter->type);
    return value_text(program, field, &text->call);
}

static bool is_later_revision(const char *interface_name)
{
    return isdigit((unsigned char)interface_name[strlen(interface_name) - 1]);
}

/* The device or context, as the first interface that has the method. */
static const char *self_text(struct program *program, const struct call *call)
{
    const char *wanted = call->type->interface_name;
    const bool on_context = call->type->on_context;
    const struct object *named = on_context ? call->context : call->device;
    const char *object =
        named        ? object_text(program, named, on_context ? "ID3D11DeviceContext" : "ID3D11Device")
        : on_context ? "context"
                     : "device";
    if (!is_later_revision(wanted))
        return object;
    for (size_t i = 0; i < program->revision_count; i++)
        if (strcmp(program->revisions[i].object, object) == 0 &&
            strcmp(program->revisions[i].interface_name, wanted) == 0)
            return program->revisions[i].name;

    const char *stem = named ? variable_of(program, named)->name : object;
    const char *name =
        program_name_for(program, program_string(program, "%s%c", stem, wanted[strlen(wanted) - 1]));
    *APPEND(program->revisions, program->revision_count) = (struct revision){object, wanted, name};
    program->needs_later_headers = true;
    emit(program, "%s *%s = require_interface(%s, &IID_%s, \"%s\");", wanted, name, object, wanted, wanted);
    return name;
}

/* `path` is the C expression of the output, and also its name in the program's messages. */
static void emit_value_check(struct program *program, const char *path, const struct field *field,
                             const char *memory)
{
    if (field->kind == FIELD_STRUCT) {
        for (const struct field *member = field->fields; member->name; member++)
            emit_value_check(program, program_string(program, "%s.%s", path, member->name), member,
                             memory + field->at.offset);
    } else {
        emit(program, "expect_%s(\"%s\", %s%s, %s%s);", field->kind == FIELD_REAL ? "float" : "integer", path,
             field->constants ? "(UINT)" : "", path, field->constants ? "(UINT)" : "",
             value_text(program, field, memory));
    }
}

static void emit_object_checks(struct program *program, const char *name, const struct argument *argument,
                               size_t length)
{
    for (size_t i = 0; i < argument->count; i++) {
        const char *wanted = object_text(program, ((struct object **)argument->items)[i], NULL);
        emit(program, "expect_object(\"%s\", %zu, %s[%zu], %s, \"%s\");", name, i, name, i, wanted, wanted);
    }
    if (length > argument->count) {
        emit(program, "for (unsigned i = %u; i < %zu; i++) {", (unsigned)argument->count, length);
        emit(program, "expect_object(\"%s\", i, %s[i], NULL, \"NULL\");", name, name);
        emit(program, "}");
    }
}

static void emit_output_checks(const struct call_text *text)
{
    struct program *program = text->program;
    bool is_guarded = false;
    for (size_t index = 0; index < text->call.type->parameter_count; index++) {
        const struct field *field = &text->call.type->step.fields[index];
        const struct argument *argument = &text->call.arguments[index];
        const char *name = text->outputs[index];
        if (!name || (!holds_objects(field) && !argument->count))
            continue;
        if (!is_guarded && text->call.type->step.returns_hresult) {
            emit(program, "if (hr == S_OK) {");
            is_guarded = true;
        }
        if (holds_objects(field)) {
            emit_object_checks(program, name, argument, padded_length(&text->call, field, argument));
        } else if (field->element) {
            for (size_t i = 0; i < argument->count; i++)
                emit_value_check(program, program_string(program, "%s[%zu]", name, i), field->element,
                                 (const char *)argument->items + i * field->element->at.size);
        } else {
            const char *expected = program_name_for(program, program_string(program, "expected_%s", name));
            emit_bytes(program, expected, argument->items, argument->count, argument->count);
            emit(program, "expect_bytes(\"%s\", %s, %s, %u);", name, name, expected,
                 (unsigned)argument->count);
        }
    }
    if (is_guarded)
        emit(program, "}");
}

static void emit_judgement(const struct call_text *text)
{
    struct program *program = text->program;
    const struct step *step = program->step;
    struct variable *created = text->created ? variable_of(program, text->created) : NULL;
    /* After a failure the verdict is settled, so the program need not go on. */
    if (created && step->type->returns_hresult && step->return_count == 1 && step->returns[0] == S_OK &&
        !program->only_warns) {
        emit(program, "expect_created(\"%s\", hr, %s);", step->type->name, created->name);
        return;
    }
    if (step->type->returns_hresult)
        emit_result_check(program);
    if (created && step->type->returns_hresult)
        emit(program, "%s = created_object(hr, %s);", created->name, created->name);
    else if (created)
        emit(program, "keep(%s);", created->name);
    if (created)
        created->may_be_null = true;
}

/* The parameter that receives the new object, if the step asks for one. */
static void add_created_object(struct call_text *text)
{
    const struct step_type *type = &text->call.type->step;
    for (const struct parameter *parameter = text->signature->parameters; parameter->name; parameter++) {
        if (!parameter->fixed && !find_field(type->fields, parameter->name) && text->call.has_output) {
            text->created = program_add_object(
                text->program, words_of(text->program, without_prefix(parameter->type, "ID3D11")));
            variable_of(text->program, text->created)->interface_name = parameter->type;
        }
    }
}

/* Keeps what later steps must know of the call. */
static void record_call(const struct call_text *text)
{
    const struct call *call = &text->call;
    const struct call_hooks *hooks = call->type->hooks;
    if (hooks &&
        (hooks->dimension || hooks == &shader_view_creation_hooks || hooks == &target_view_creation_hooks ||
         hooks == &sampler_creation_hooks || hooks == &min_lod_hooks))
        hooks->record(NULL, call, text->created);

    const char *method = call->type->step.name;
    if (call->context)
        return;
    if (strcmp(method, "SetPredication") == 0)
        text->program->is_predicated = call->arguments[0].object != NULL;
    else if (strcmp(method, "ClearState") == 0 || strcmp(method, "SwapDeviceContextState") == 0 ||
             (strcmp(method, "ExecuteCommandList") == 0 && !call->arguments[1].number))
        text->program->is_predicated = false;
}

static bool prepare_call(struct call *call, struct error *error)
{
    const struct call_hooks *hooks = call->type->hooks;
    if (hooks && hooks->prepare && !hooks->prepare(call, error))
        return false;
    for (size_t i = 0; i < call->type->parameter_count; i++) {
        const struct field *field = &call->type->step.fields[i];
        if (call->arguments[i].passed && field->element != &initial_data_element)
            return set_error(error, "the runner builds %s itself, and export has no C code for that",
                             field->name);
    }
    return true;
}

/* No call has two arguments that take noise, so the call's noise is the program's latest. */
static void emit_noise_erasure(const struct call_text *text)
{
    struct program *program = text->program;
    for (size_t i = 0; i < text->call.type->parameter_count; i++) {
        if (text->call.arguments[i].noise.kind) {
            const struct noise_variable *noise = &program->noises[program->noise_count - 1];
            emit(program, "%s = moved_elsewhere(%s, %zu);", noise->name, noise->name, noise->size);
        }
    }
}

bool emit_call(struct program *program)
{
    const struct step *step = program->step;
    struct call_text text = {program, *(const struct call *)step->arguments,
                             .signature = find_signature(step->type->name)};
    text.call.type = (const struct call_type *)step->type;
    text.call.allocations = &program->allocations;
    if (!prepare_call(&text.call, program->error))
        return false;

    struct text line = {0};
    text_format(&line, "%s_%s(%s", text.call.type->interface_name, step->type->name,
                self_text(program, &text.call));
    add_created_object(&text);
    for (const struct parameter *parameter = text.signature->parameters; parameter->name; parameter++)
        text_format(&line, ", %s", parameter_text(&text, parameter));
    text_add(&line, ")");
    const char *invocation = program_take(program, &line);
    if (text.created) {
        const struct variable *created = variable_of(program, text.created);
        emit(program, "%s *%s = NULL;", created->interface_name, created->name);
    }

    const size_t last = text.call.type->parameter_count - 1;
    if (step->type->returns_hresult) {
        emit_call_with_result(program, invocation);
    } else if (strcmp(text.signature->result, "void") != 0 && text.call.arguments[last].count) {
        text.outputs[last] =
            program_name_for(program, words_of(program, without_prefix(step->type->name, "Get")));
        emit(program, "const %s %s[] = {%s};", text.signature->result, text.outputs[last], invocation);
    } else {
        emit(program, "%s;", invocation);
    }
    emit_noise_erasure(&text);
    emit_judgement(&text);
    emit_output_checks(&text);
    record_call(&text);
    return true;
}
