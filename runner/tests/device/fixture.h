/* Opens the built-in Direct3D 11 device, without the layer. */
#ifndef RUNNER_TESTS_DEVICE_FIXTURE_H
#define RUNNER_TESTS_DEVICE_FIXTURE_H

#include "layer/tests/harness/harness.h"
#include "runner/device/missing.h"

#include <dlfcn.h>

static ID3D11Device *device;
static ID3D11DeviceContext *context;

static inline void find_export(const char *name, void *function)
{
    void *library = dlopen(BINARY_DIR "/lib/d3dconform/llvmpipe.so", RTLD_NOW);
    ck_assert_msg(library, "%s", dlerror());
    void *symbol = dlsym(library, name);
    ck_assert_ptr_nonnull(symbol);
    memcpy(function, &symbol, sizeof symbol);
}

static inline HRESULT create_device(D3D_FEATURE_LEVEL feature_level)
{
    PFN_D3D11_CREATE_DEVICE create;
    find_export("D3D11CreateDevice", &create);
    return create(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, &feature_level, 1, D3D11_SDK_VERSION, &device,
                  NULL, &context);
}

static inline void open_device(void)
{
    ck_assert_int_eq(create_device(D3D_FEATURE_LEVEL_11_0), S_OK);
}

/* Fails if the test has left a reference on any of the device's objects. */
static inline void close_device(void)
{
    dc_release(context);
    ck_assert_uint_eq(ID3D11Device_Release(device), 0);
    device = NULL;
    context = NULL;
}

/* What the device has lacked since the last call, or "". */
static inline const char *take_missing(void)
{
    static struct builtin_missing_name name;
    UINT size = sizeof name;
    name.text[0] = '\0';
    ID3D11Device_GetPrivateData(device, &builtin_missing_key, &size, &name);
    ID3D11Device_SetPrivateData(device, &builtin_missing_key, 0, NULL);
    return name.text;
}

#endif
