/*
 * The program that the tests of `d3dconform launch` run. Its arguments are actions, which it does in order.
 * It imports nothing from d3d11.dll unless IMPORTS_D3D11 is defined.
 */
#include "layer/platform/direct3d.h"
#include "layer/platform/language.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

static ID3D11Device *device;
static ID3D11DeviceContext *context;

static void create_device(const WCHAR *dll)
{
#ifdef IMPORTS_D3D11
    (void)dll;
    const PFN_D3D11_CREATE_DEVICE create = D3D11CreateDevice;
#else
    const PFN_D3D11_CREATE_DEVICE create =
        (PFN_D3D11_CREATE_DEVICE)(void (*)(void))GetProcAddress(LoadLibraryW(dll), "D3D11CreateDevice");
#endif
    if (FAILED(create(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION, &device, NULL,
                      &context)))
        exit(90);
}

static void create_empty_buffer(void)
{
    ID3D11Buffer *buffer;
    ID3D11Device_CreateBuffer(device, &(D3D11_BUFFER_DESC){.BindFlags = D3D11_BIND_VERTEX_BUFFER}, NULL,
                              &buffer);
}

static void sample_the_render_target(void)
{
    const D3D11_TEXTURE2D_DESC description = {64,
                                              64,
                                              1,
                                              1,
                                              DXGI_FORMAT_R8G8B8A8_UNORM,
                                              {1, 0},
                                              .BindFlags =
                                                  D3D11_BIND_RENDER_TARGET | D3D11_BIND_SHADER_RESOURCE};
    ID3D11Texture2D *texture;
    ID3D11RenderTargetView *target;
    ID3D11ShaderResourceView *view;
    ID3D11Device_CreateTexture2D(device, &description, NULL, &texture);
    ID3D11Device_CreateRenderTargetView(device, (ID3D11Resource *)texture, NULL, &target);
    ID3D11Device_CreateShaderResourceView(device, (ID3D11Resource *)texture, NULL, &view);
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &target, NULL);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, 1, &view); /* The hazard. */
    ID3D11DeviceContext_ClearState(context);
}

static void print_line(const WCHAR *text)
{
    char bytes[4096] = "";
    WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, sizeof(bytes), NULL, NULL);
    printf("[%s]\n", bytes);
}

static void start_child(WCHAR *command_line, DWORD flags, WCHAR *environment, DWORD wait)
{
    PROCESS_INFORMATION child;
    if (!CreateProcessW(NULL, command_line, NULL, NULL, TRUE, flags | CREATE_UNICODE_ENVIRONMENT, environment,
                        NULL, &(STARTUPINFOW){.cb = sizeof(STARTUPINFOW)}, &child))
        exit(91);
    WaitForSingleObject(child.hProcess, wait);
}

static void write_file(const WCHAR *path)
{
    FILE *file = _wfopen(path, L"wb");
    if (file) {
        fputs("written\n", file);
        fclose(file);
    }
}

static bool is(const WCHAR *argument, const WCHAR *action)
{
    return wcscmp(argument, action) == 0;
}

int wmain(int argc, WCHAR **argv);

int wmain(int argc, WCHAR **argv)
{
    _setmode(_fileno(stdout), _O_BINARY);
    for (WCHAR **at = argv + 1; at < argv + argc; at++) {
        if (is(*at, L"device")) {
            create_device(L"d3d11.dll");
        } else if (is(*at, L"system-device")) {
            create_device(L"C:\\windows\\system32\\d3d11.dll");
        } else if (is(*at, L"mistake")) {
            create_empty_buffer();
        } else if (is(*at, L"hazard")) {
            sample_the_render_target();
        } else if (is(*at, L"child")) {
            start_child(*++at, 0, NULL, INFINITE);
        } else if (is(*at, L"orphan")) {
            start_child(*++at, CREATE_BREAKAWAY_FROM_JOB | DETACHED_PROCESS, (WCHAR[]){L"ONLY=1\0"}, 0);
        } else if (is(*at, L"write")) {
            write_file(*++at);
        } else if (is(*at, L"delete")) {
            DeleteFileW(*++at);
        } else if (is(*at, L"sleep")) {
            Sleep(wcstoul(*++at, NULL, 0));
        } else if (is(*at, L"exit")) {
            return (int)wcstoul(*++at, NULL, 0);
        } else if (is(*at, L"crash")) {
            RaiseException(EXCEPTION_ACCESS_VIOLATION, EXCEPTION_NONCONTINUABLE, 0, NULL);
        } else if (is(*at, L"streams")) {
            for (int byte; (byte = getchar()) != EOF;)
                putchar(byte);
            fputs("on stderr\n", stderr);
        } else if (is(*at, L"echo")) {
            while (at + 1 < argv + argc)
                print_line(*++at);
        } else {
            return 92;
        }
    }
    return 0;
}
