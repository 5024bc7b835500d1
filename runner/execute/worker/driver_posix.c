/* Without Windows there is only the built-in device, or a library that stands in for it. */
#include "runner/execute/worker/driver.h"

#include "runner/base/files.h"
#include "runner/base/text.h"
#include "runner/device/llvmpipe.h"

#include <stdlib.h>

/* These two are the same for both APIs, which share the library. */
static char *library_path;
static const struct dc_llvmpipe_description *description;

bool driver_load(struct driver *driver, enum api api, const struct driver_choice *choice, struct error *error)
{
    *driver = (struct driver){.api = api, .is_built_in = true, .type = D3D_DRIVER_TYPE_HARDWARE};
    if (!library_path)
        library_path = choice->folder ? format_string("%s/llvmpipe.so", choice->folder)
                                      : installed_path("lib/d3dconform/llvmpipe.so");
    dc_llvmpipe_describe_function *describe = NULL;
    if (uv_dlopen(library_path, &driver->library) != 0 ||
        uv_dlsym(&driver->library, "dc_llvmpipe_describe", (void **)&describe) != 0) {
        set_error(error, "cannot load the device: %s", uv_dlerror(&driver->library));
        uv_dlclose(&driver->library);
        return false;
    }
    description = describe();
    if (description->error)
        return set_error(error, "%s", description->error);
    size_t chosen = 0;
    return !choice->adapter || choose_adapter(choice->adapter, &description->renderer, 1, &chosen, error);
}

void driver_prepare_to_identify(void)
{
    /* The built-in device names its own backend. */
}

cJSON *driver_identify(const struct driver *driver, const struct device *device)
{
    (void)driver;
    (void)device;
    cJSON *identity = cJSON_CreateObject();
    cJSON_AddStringToObject(identity, "library", library_path);
    cJSON_AddStringToObject(identity, "adapter", description->renderer);
    cJSON_AddStringToObject(identity, "version", description->version);
    return identity;
}
