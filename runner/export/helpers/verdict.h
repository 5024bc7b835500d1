/* The device, and how a program reaches its exit status. Every program has most of this. */
#ifndef RUNNER_EXPORT_HELPERS_VERDICT_H
#define RUNNER_EXPORT_HELPERS_VERDICT_H

#include "layer/platform/direct3d.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum verdict {
    PASS,
    SKIP,
    WARN,
    FAIL
};

static const char *const verdict_names[] = {"Pass", "Skip", "Warn", "Fail"};

static ID3D11Device *device;
static ID3D11DeviceContext *context;
static unsigned current_step;
static enum verdict verdict = PASS;
static enum verdict on_divergence = FAIL; /* WARN while the expectation is only inferred. */
static enum verdict on_crash = FAIL;      /* WARN after a call whose outcome no source defines. */
static enum verdict on_removal = FAIL;

static void report(enum verdict outcome, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    printf("step %u: %s: ", current_step, verdict_names[outcome]);
    vprintf(format, arguments);
    printf("\n");
    fflush(stdout);
    va_end(arguments);
    verdict = outcome > verdict ? outcome : verdict;
}

#define expect(condition, ...) report((condition) ? PASS : on_divergence, __VA_ARGS__)

static const char *result_name(HRESULT hr)
{
    static char number[16];
    snprintf(number, sizeof(number), "0x%08x", (unsigned)hr);
    return hr == S_OK ? "S_OK" : hr == S_FALSE ? "S_FALSE" : hr == E_INVALIDARG ? "E_INVALIDARG" : number;
}

static ULONG release(void *object)
{
    return object ? ((IUnknown *)object)->lpVtbl->Release(object) : 0;
}

/* The objects that finish() releases. */
static void *kept[1024];
static unsigned kept_count;

static void *keep(void *object)
{
    return kept[kept_count++] = object;
}

static _Noreturn void finish(void)
{
    if (device) {
        ID3D11DeviceContext_ClearState(context);
        while (kept_count)
            release(kept[--kept_count]);
        ID3D11DeviceContext_Flush(context);
        const HRESULT hr = ID3D11Device_GetDeviceRemovedReason(device);
        if (FAILED(hr))
            report(on_removal, "the device was removed, with %s", result_name(hr));
    }
    release(context);
    const bool is_device_alive = release(device) > 0;
    printf("Result: %s\n", verdict_names[verdict]);
    fflush(stdout);
    /* A device's threads can crash if exit() unloads libraries under them. */
    if (is_device_alive)
        TerminateProcess(GetCurrentProcess(), verdict == FAIL);
    exit(verdict == FAIL);
}

static void skip(const char *reason)
{
    report(SKIP, "%s", reason);
    finish();
}

static LONG WINAPI report_crash(EXCEPTION_POINTERS *exception)
{
    report(on_crash, "crash: exception 0x%08x at %p", (unsigned)exception->ExceptionRecord->ExceptionCode,
           exception->ExceptionRecord->ExceptionAddress);
    printf("Result: %s\n", verdict == FAIL ? "Crash" : "Warn");
    fflush(stdout);
    TerminateProcess(GetCurrentProcess(), verdict == FAIL);
    return EXCEPTION_EXECUTE_HANDLER;
}

static void create_device(D3D_FEATURE_LEVEL feature_level)
{
    SetUnhandledExceptionFilter(report_crash);
    const HRESULT hr = D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, &feature_level, 1,
                                         D3D11_SDK_VERSION, &device, NULL, &context);
    if (FAILED(hr)) {
        report(SKIP, "no device at this feature level: D3D11CreateDevice returns %s", result_name(hr));
        finish();
    }
}

static void stop_if_removed(void)
{
    if (FAILED(ID3D11Device_GetDeviceRemovedReason(device)))
        finish();
}

static void begin_step(unsigned number)
{
    stop_if_removed();
    current_step = number;
}

/* For a call that is only the means of a check. */
static void rely_on(const char *method, HRESULT hr)
{
    if (FAILED(hr)) {
        stop_if_removed();
        report(on_crash, "%s: expected S_OK, actual %s", method, result_name(hr));
        finish();
    }
}

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory) {
        printf("out of memory\n");
        exit(2);
    }
    return memory;
}

#endif
