#include "layer/tests/windows/timing.h"

#include "layer/tests/windows/scene.h"

#include <math.h>
#include <stdio.h>

static double now(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return 1e9 * (double)ticks.QuadPart / (double)frequency.QuadPart;
}

ID3D11Device *create_timed_device(const char *library, const struct d3dconform_options *options,
                                  struct side sides[2])
{
    char path[MAX_PATH] = "d3d11.dll";
    if (library)
        GetFullPathNameA(library, sizeof(path), path, NULL);
    HMODULE driver = LoadLibraryExA(path, NULL, library ? LOAD_WITH_ALTERED_SEARCH_PATH : 0);
    require(driver ? S_OK : HRESULT_FROM_WIN32(GetLastError()), path);
    const PFN_D3D11_CREATE_DEVICE create =
        (PFN_D3D11_CREATE_DEVICE)(void (*)(void))GetProcAddress(driver, "D3D11CreateDevice");

    ID3D11Device *device = NULL;
    REQUIRE(create(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION, &device, NULL,
                   &sides[0].context));
    sides[0].methods = *device->lpVtbl;
    sides[1].context = sides[0].context;
    REQUIRE(d3dconform_attach_d3d11(device, &sides[1].context, options) ? S_OK : E_FAIL);
    sides[1].methods = *device->lpVtbl;
    sides[0].has_layer = false;
    sides[1].has_layer = true;
    return device;
}

void print_heading(void)
{
    printf("%-42s %12s %12s %10s\n", "nanoseconds to", "layer off", "layer on", "added");
}

bool meets_target(const struct workload *workload, const struct side sides[2],
                  void (*rest)(ID3D11DeviceContext *context))
{
    double fastest[2] = {INFINITY, INFINITY};
    for (unsigned turn = 0; turn < 2 * workload->rounds; turn++) {
        const unsigned side = (turn ^ turn >> 1) & 1; /* Off, on, on, off: neither always goes first. */
        const double start = now();
        for (unsigned i = 0; i < workload->batch; i++)
            workload->run(&sides[side]);
        fastest[side] = fmin(fastest[side], (now() - start) / workload->batch);
        rest(sides[0].context);
    }

    const double added = fastest[1] - fastest[0];
    const double percent = 100 * added / fastest[0];
    const bool by_time = workload->max_nanoseconds > 0;
    const double limit = by_time ? workload->max_nanoseconds : workload->max_percent;
    const bool met = limit == 0 || (by_time ? added : percent) <= limit;
    printf("%-42s %12.1f %12.1f %+10.1f %+7.1f%%", workload->name, fastest[0], fastest[1], added, percent);
    if (limit > 0)
        printf("   at most %g%s: %s", limit, by_time ? " ns" : "%", met ? "met" : "MISSED");
    printf("\n");
    fflush(stdout);
    return met;
}
