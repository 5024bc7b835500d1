/* The library that implements one API, and the adapter to use with it. */
#ifndef RUNNER_EXECUTE_WORKER_DRIVER_H
#define RUNNER_EXECUTE_WORKER_DRIVER_H

#include "runner/execute/device.h"

#include <uv.h>

struct driver_choice {
    const char *folder;  /* Absolute. NULL for the target's own libraries. */
    const char *adapter; /* A number, or part of a name. NULL for the first. */
    bool warp;
};

/* It stays loaded until the process ends. */
struct driver {
    enum api api;
    bool is_built_in;
    uv_lib_t library;
    D3D_DRIVER_TYPE type;
    IDXGIAdapter *adapter; /* May be NULL. */
};

bool driver_load(struct driver *driver, enum api api, const struct driver_choice *choice,
                 struct error *error);

/* Call it before creating the device that driver_identify() gets. */
void driver_prepare_to_identify(void);

/* The members of struct driver_identity, learnt from a device of that driver. */
cJSON *driver_identify(const struct driver *driver, const struct device *device);

/* The position in `names` of the adapter that the user means. The error lists them all. */
bool choose_adapter(const char *wanted, const char *const *names, size_t count, size_t *chosen,
                    struct error *error);

#endif
