#include "runner/execute/shaders/compile.h"

#include "runner/base/encoding.h"
#include "runner/load/shaders/bytecode.h"

#include <d3dcompiler.h>
#include <stdlib.h>

/* The compiler is no part of the driver, and Wine's lacks much of HLSL, so its refusal is not a failure. */
static void skip_with_message(struct execution *execution, const char *name, ID3DBlob *messages)
{
    const char *text = messages ? ID3D10Blob_GetBufferPointer(messages) : "";
    const size_t size = messages ? valid_text_length(text, ID3D10Blob_GetBufferSize(messages)) : 0;
    size_t length = 0;
    while (length < size && text[length] != '\r' && text[length] != '\n')
        length++;
    execution_skip(execution, "this d3dcompiler_47.dll cannot build %s%s%.*s", name, length ? ": " : "",
                   (int)length, text);
}

char *compile_hlsl(struct execution *execution, const char *name, const char *source)
{
    static HMODULE compiler;
    if (!compiler)
        compiler = LoadLibraryW(L"d3dcompiler_47.dll");
    const FARPROC entry = compiler ? GetProcAddress(compiler, "D3DCompile") : NULL;
    if (!entry) {
        execution_skip(execution, "%s has no .dxbc file, and d3dcompiler_47.dll did not load", name);
        return NULL;
    }

    const pD3DCompile d3d_compile = (pD3DCompile)(void (*)(void))entry;
    char *profile = shader_profile(name);
    char *hex = NULL;
    ID3DBlob *code = NULL, *messages = NULL;
    if (SUCCEEDED(
            d3d_compile(source, strlen(source), name, NULL, NULL, "main", profile, 0, 0, &code, &messages)))
        hex = bytecode_as_hex(ID3D10Blob_GetBufferPointer(code), ID3D10Blob_GetBufferSize(code));
    else
        skip_with_message(execution, name, messages);
    dc_release(messages);
    dc_release(code);
    free(profile);
    return hex;
}
