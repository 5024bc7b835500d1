#include "layer/platform/direct3d.h"
#include "runner/tests/misbehaving/misbehaviour.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
typedef ID3D11Device2Vtbl whole_vtable; /* As far as Wine goes. */

static void (*real(const char *name))(void)
{
    return (void (*)(void))GetProcAddress(LoadLibraryA("C:\\windows\\system32\\d3d11.dll"), name);
}

static void crash(void)
{
    *(volatile int *)GetModuleHandleA(NULL) = 0;
}
#else
#include "runner/device/llvmpipe.h"

#include <dlfcn.h>

#define EXPORT BUILTIN_EXPORT
typedef ID3D11Device5Vtbl whole_vtable;

static void (*real(const char *name))(void)
{
    return __extension__(void (*)(void)) dlsym(dlopen(REAL_DRIVER, RTLD_NOW), name);
}

/* As it would without the sanitizers, which catch the signal. */
static void crash(void)
{
    signal(SIGSEGV, SIG_DFL);
    raise(SIGSEGV);
}
#endif

static const ID3D11DeviceVtbl *original;
static bool poisoned, removed, is_fragile_broken;
static enum misbehaviour pending;

static void (*volatile absent_function)(void);

static bool told_to(const char *misbehaviour)
{
    const char *told = getenv("MISBEHAVE");
    return told && strcmp(told, misbehaviour) == 0;
}

/* False if it was there already. */
static bool make_file(const char *name)
{
    if (access(name, F_OK) == 0)
        return false;
    return fclose(fopen(name, "w")) == 0;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static size_t overflow_stack(size_t depth)
{
    static size_t (*volatile recurse)(size_t) = overflow_stack;
    return recurse(depth + 1) * depth;
}

static void complain_if_pending(enum misbehaviour how)
{
    if (pending == how) {
        pending = BEHAVES;
        fputs("complaint\n", stderr);
    }
}

/* False if the call is to fail. */
static bool misbehave(enum misbehaviour how)
{
    switch (how) {
    case CRASHES:
        fputs("last words \xffof the driver\n", stderr);
        crash();
        break;
    case ABORTS:
        abort();
    case EXITS:
        _Exit(0);
    case HANGS:
        make_file("hanging");
        while (true)
            sleep(1);
    case LOSES_DEVICE:
        removed = true;
        return false;
    case FAILS:
        return false;
    case FAILS_ONCE:
        return !make_file("failed-once");
    case POISONS:
    case FAILS_AND_POISONS:
        poisoned = true;
        return how == POISONS;
    case CHATTERS:
        for (int i = 0; i < 5000; i++)
            fprintf(i % 2 ? stdout : stderr, "chatter %d,%s", i, i % 7 ? " " : "\n");
        break;
    case IS_KILLED:
#ifndef _WIN32
        raise(SIGKILL);
#endif
        break;
    case CALLS_NULL:
        absent_function(); /* NOLINT(clang-analyzer-core.CallAndMessage) */
        break;
    case COMPLAINS:
        fputs("a complaint about this case\n", stderr);
        break;
    case COMPLAINS_ON_STDOUT:
        fputs("complaint", stdout);
        break;
    case COMPLAINS_ONCE:
        if (make_file("complained"))
            fputs("complaint\n", stderr);
        break;
    case OVERFLOWS_STACK:
        return overflow_stack(1) > 0;
    case COMPLAINS_LATE:
    case COMPLAINS_AT_RELEASE:
    case CRASHES_AT_CLEAN_UP:
    case LOSES_DEVICE_AT_READBACK:
    case CRASHES_AT_RELEASE:
    case HANGS_AT_RELEASE:
        pending = how;
        break;
    case BREAKS_FRAGILE:
        is_fragile_broken = true;
        break;
    case FRAGILE:
        return !is_fragile_broken;
    case CRASHES_FOR_GOOD:
        make_file("no-device");
        crash();
        break;
    case CREATES_NOTHING:
    case BEHAVES:
        break;
    }
    return true;
}

static HRESULT STDMETHODCALLTYPE create_texture(ID3D11Device *device, const D3D11_TEXTURE2D_DESC *description,
                                                const D3D11_SUBRESOURCE_DATA *data, ID3D11Texture2D **texture)
{
    complain_if_pending(COMPLAINS_LATE);
    if (pending == LOSES_DEVICE_AT_READBACK && description->Usage == D3D11_USAGE_STAGING) {
        removed = true;
        return DXGI_ERROR_DEVICE_REMOVED;
    }
    if (told_to("removed-by-mips") && (description->MiscFlags & D3D11_RESOURCE_MISC_GENERATE_MIPS))
        pending = LOSES_DEVICE_AT_READBACK;
    if (told_to("no-sharing") && (description->MiscFlags & D3D11_RESOURCE_MISC_SHARED))
        return E_INVALIDARG;
    if (description->Width == CREATES_NOTHING)
        return S_OK;
    if (poisoned || !misbehave((enum misbehaviour)description->Width))
        return E_OUTOFMEMORY;
    return original->CreateTexture2D(device, description, data, texture);
}

static HRESULT STDMETHODCALLTYPE create_query(ID3D11Device *device, const D3D11_QUERY_DESC *description,
                                              ID3D11Query **query)
{
    if (description && description->Query == D3D11_QUERY_EVENT)
        complain_if_pending(COMPLAINS_LATE);
    return original->CreateQuery(device, description, query);
}

static HRESULT STDMETHODCALLTYPE get_removed_reason(ID3D11Device *device)
{
    /* The runner asks after each step, and then after the clean-up. */
    static unsigned asked;
    if (pending == CRASHES_AT_CLEAN_UP && ++asked == 2)
        crash();
    return removed ? DXGI_ERROR_DEVICE_HUNG : original->GetDeviceRemovedReason(device);
}

static ULONG STDMETHODCALLTYPE release(ID3D11Device *device)
{
    const ULONG references = original->Release(device);
    if (references == 0 && pending == CRASHES_AT_RELEASE)
        misbehave(CALLS_NULL);
    if (references == 0 && pending == HANGS_AT_RELEASE)
        misbehave(HANGS);
    if (references == 0)
        complain_if_pending(COMPLAINS_AT_RELEASE);
    return references;
}

static void take_over(ID3D11Device *device)
{
    static union {
        ID3D11DeviceVtbl base;
        whole_vtable whole;
    } vtable;
    if (!original) {
        original = device->lpVtbl;
        memcpy(&vtable, original, sizeof(vtable));
        vtable.base.CreateTexture2D = create_texture;
        vtable.base.CreateQuery = create_query;
        vtable.base.Release = release;
        vtable.base.GetDeviceRemovedReason = get_removed_reason;
    }
    device->lpVtbl = &vtable.base;
}

EXPORT HRESULT WINAPI D3D11CreateDevice(IDXGIAdapter *adapter, D3D_DRIVER_TYPE type, HMODULE software,
                                        UINT flags, const D3D_FEATURE_LEVEL *levels, UINT level_count,
                                        UINT sdk_version, ID3D11Device **device,
                                        D3D_FEATURE_LEVEL *feature_level, ID3D11DeviceContext **context)
{
    if (told_to("no-d3d11") || (told_to("only-10_0") && levels[0] != D3D_FEATURE_LEVEL_10_0))
        return E_FAIL;
    if (told_to("up-to-9_3") && levels[0] > D3D_FEATURE_LEVEL_9_3)
        return E_FAIL;
    if (access("no-device", F_OK) == 0) {
        fputs("the display has gone\n", stderr);
        return E_FAIL;
    }
    if (told_to("crash-at-10_0") && levels[0] == D3D_FEATURE_LEVEL_10_0)
        crash();
    if (told_to("count-devices")) {
        FILE *devices = fopen("devices", "a");
        fputs("created\n", devices);
        fclose(devices);
    }
    if (told_to("complain-at-start"))
        fputs("complaint\n", stderr);
    if (told_to("slow-start"))
        sleep(1);
    const HRESULT result = ((PFN_D3D11_CREATE_DEVICE)real("D3D11CreateDevice"))(
        adapter, type, software, flags, levels, level_count, sdk_version, device, feature_level, context);
    if (SUCCEEDED(result))
        take_over(*device);
    return result;
}

#ifdef _WIN32
/* Wine's DXGI calls this in whichever module is named d3d11.dll. */
EXPORT HRESULT WINAPI D3D11CoreRegisterLayers(void);
EXPORT HRESULT WINAPI D3D11CoreRegisterLayers(void)
{
    return ((HRESULT(WINAPI *)(void))real("D3D11CoreRegisterLayers"))();
}
#else
EXPORT HRESULT WINAPI D3D12CreateDevice(IUnknown *pAdapter, D3D_FEATURE_LEVEL MinimumFeatureLevel,
                                        REFIID riid, void **ppDevice)
{
    if (told_to("no-d3d12"))
        return E_FAIL;
    return ((PFN_D3D12_CREATE_DEVICE)real("D3D12CreateDevice"))(pAdapter, MinimumFeatureLevel, riid,
                                                                ppDevice);
}

const struct dc_llvmpipe_description *dc_llvmpipe_describe(void)
{
    return ((dc_llvmpipe_describe_function *)real("dc_llvmpipe_describe"))();
}
#endif
