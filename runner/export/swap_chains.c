/* Writes the steps for swap chains. A program has a real window, unlike a run. */
#include "runner/execute/dxgi/swap_chain_record.h"
#include "runner/export/emitters.h"

static bool step_is(const struct program *program, const char *method)
{
    return strcmp(program->step->type->name, method) == 0;
}

static bool emit_swap_chain(struct program *program)
{
    emit_only_warnings(program);
    program->needs_later_headers = true;
    const bool is_first_form = step_is(program, "CreateSwapChain");
    struct object *created = program_add_object(program, "swap_chain");
    const char *name = variable_of(program, created)->name;
    const bool has_window = argument_field(program, "window") && argument_number(program, "window");
    const char *window = has_window ? program_string(program, "create_window(%d)", WINDOW_SIDE) : "0";

    const struct field *element = argument_field(program, "pDesc")->element;
    const void *desc = *(const void *const *)argument_memory(program, "pDesc");
    const char *desc_text = "NULL";
    if (desc) {
        const char *variable = program_name_for(program, program_string(program, "%s_desc", name));
        emit_struct(program, program_string(program, "%s %s", element->struct_name, variable), element, desc);
        if (is_first_form)
            emit(program, "%s.OutputWindow = %s;", variable, window);
        desc_text = program_string(program, "&%s", variable);
    }
    const char *arguments = is_first_form ? desc_text
                            : step_is(program, "CreateSwapChainForHwnd")
                                ? program_string(program, "%s, %s, NULL, NULL", window, desc_text)
                                : program_string(program, "%s, NULL", desc_text);
    const char *output = argument_number(program, "output") ? program_string(program, "&%s", name) : "NULL";
    const char *factory = program_name_for(program, "factory");
    emit(program, "IDXGIFactory2 *%s = find_factory();", factory);
    emit_creation(program, created, is_first_form ? "IDXGISwapChain" : "IDXGISwapChain1",
                  program_string(program, "IDXGIFactory2_%s(%s, (IUnknown *)device, %s, %s)",
                                 program->step->type->name, factory, arguments, output));
    const struct dc_resource_facts buffer =
        is_first_form ? back_buffer_of_desc(desc) : back_buffer_of_desc1(desc);
    record_swap_chain(created, &buffer);
    return true;
}

static const char *swap_chain_text(struct program *program)
{
    return object_text(program, argument_object(program, "swap_chain"), "IDXGISwapChain");
}

static bool emit_get_buffer(struct program *program)
{
    struct object *buffer = program_add_object(program, "back_buffer");
    emit_creation(program, buffer, "ID3D11Texture2D",
                  program_string(program,
                                 "IDXGISwapChain_GetBuffer(%s, %s, &IID_ID3D11Texture2D, (void **)&%s)",
                                 swap_chain_text(program), argument_text(program, "Buffer"),
                                 variable_of(program, buffer)->name));
    record_back_buffer(buffer, argument_object(program, "swap_chain"));
    return true;
}

static bool emit_present(struct program *program)
{
    emit_call_with_result(
        program, program_string(program, "IDXGISwapChain_Present(%s, %s, %s)", swap_chain_text(program),
                                argument_text(program, "SyncInterval"), argument_text(program, "Flags")));
    emit_result_check(program);
    return true;
}

static bool emit_resize(struct program *program)
{
    const char *arguments =
        program_string(program, "%s, %s, %s, %s, %s", argument_text(program, "BufferCount"),
                       argument_text(program, "Width"), argument_text(program, "Height"),
                       argument_text(program, "NewFormat"), argument_text(program, "SwapChainFlags"));
    const char *swap_chain = swap_chain_text(program);
    if (step_is(program, "ResizeBuffers")) {
        emit_call_with_result(
            program, program_string(program, "IDXGISwapChain_ResizeBuffers(%s, %s)", swap_chain, arguments));
    } else {
        const char *later = program_name_for(program, "swap_chain3");
        emit(program,
             "IDXGISwapChain3 *%s = require_interface(%s, &IID_IDXGISwapChain3, \"IDXGISwapChain3\");", later,
             swap_chain);
        emit_call_with_result(
            program,
            program_string(program, "IDXGISwapChain3_ResizeBuffers1(%s, %s, NULL, NULL)", later, arguments));
    }
    emit_result_check(program);
    if (program->step->returns[0] == S_OK)
        record_resize(argument_object(program, "swap_chain"), argument_number(program, "Width"),
                      argument_number(program, "Height"), (DXGI_FORMAT)argument_number(program, "NewFormat"));
    return true;
}

#define RESIZE_KEYS " swap_chain BufferCount Width Height NewFormat SwapChainFlags "

const struct emitter swap_chain_emitters[] = {
    {"call", "CreateSwapChain", " pDesc window output ", emit_swap_chain},
    {"call", "CreateSwapChainForHwnd", " pDesc window output ", emit_swap_chain},
    {"call", "CreateSwapChainForComposition", " pDesc output ", emit_swap_chain},
    {"call", "GetBuffer", " swap_chain Buffer ", emit_get_buffer},
    {"call", "Present", " swap_chain SyncInterval Flags ", emit_present},
    {"call", "ResizeBuffers", RESIZE_KEYS, emit_resize},
    {"call", "ResizeBuffers1", RESIZE_KEYS, emit_resize},
    {0},
};
