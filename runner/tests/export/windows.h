/*
 * Stands in for Windows, so that an exported program builds on Linux and runs on the built-in device that
 * DEVICE_LIBRARY names. As in a run, the layer keeps invalid calls from that device.
 */
#ifndef RUNNER_TESTS_EXPORT_WINDOWS_H
#define RUNNER_TESTS_EXPORT_WINDOWS_H

#define COBJMACROS
#define INITGUID
#include "layer/include/d3dconform.h"
#include "layer/platform/direct3d.h"
#include "runner/device/painter.h"

#include <dlfcn.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A crash simply ends the program with a signal. */
typedef struct {
    struct {
        unsigned ExceptionCode;
        void *ExceptionAddress;
    } * ExceptionRecord;
} EXCEPTION_POINTERS;

#define EXCEPTION_EXECUTE_HANDLER 1
#define SetUnhandledExceptionFilter(filter) (void)(filter)
#define CreateWindowExA(extended, class, title, style, x, y, width, ...) ((HWND)(width))
#define TerminateProcess(process, status) exit(status)

static inline void ignore_finding(const struct d3dconform_finding *finding, void *user)
{
    (void)finding, (void)user;
}

static inline HRESULT create_built_in_device(UINT flags, const D3D_FEATURE_LEVEL *level,
                                             ID3D11Device **device, ID3D11DeviceContext **context)
{
    void *library = dlopen(getenv("DEVICE_LIBRARY"), RTLD_NOW);
    const PFN_D3D11_CREATE_DEVICE create = (PFN_D3D11_CREATE_DEVICE)dlsym(library, "D3D11CreateDevice");
    const struct d3dconform_options options = {
        .mode = D3DCONFORM_MODE_ENFORCE, .callback = ignore_finding, .callback_only = true};
    const HRESULT result = create(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, flags, level, 1, D3D11_SDK_VERSION,
                                  device, NULL, context);
    if (SUCCEEDED(result) && !d3dconform_attach_d3d11(*device, context, &options))
        abort();
    return result;
}

#define D3D11CreateDevice(adapter, type, module, flags, level, count, version, device, chosen, context)      \
    create_built_in_device(flags, level, device, context)

#endif
