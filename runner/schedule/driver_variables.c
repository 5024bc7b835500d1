#include "runner/schedule/driver_variables.h"

#include "runner/base/text.h"
#include "runner/report/escape.h"

#include <stdlib.h>
#include <string.h>

/* Only these variables are recorded, since results are shared and others may hold secrets. */
static const struct {
    const char *name;
    bool reaches_built_in_device;
} variables[] = {
    {"LD_LIBRARY_PATH", true},
    /* OpenGL */
    {"LIBGL_DRIVERS_PATH", true},
    {"__EGL_VENDOR_LIBRARY_DIRS", true},
    {.name = "__EGL_VENDOR_LIBRARY_FILENAMES"},
    {.name = "__GLX_VENDOR_LIBRARY_NAME"},
    {.name = "__NV_PRIME_RENDER_OFFLOAD"},
    {.name = "DRI_PRIME"},
    {.name = "GALLIUM_DRIVER"},
    {.name = "LIBGL_ALWAYS_SOFTWARE"},
    {.name = "MESA_LOADER_DRIVER_OVERRIDE"},
    /* Vulkan */
    {.name = "MESA_VK_DEVICE_SELECT"},
    {.name = "VK_ADD_DRIVER_FILES"},
    {.name = "VK_DRIVER_FILES"},
    {.name = "VK_ICD_FILENAMES"},
    {.name = "VK_INSTANCE_LAYERS"},
    {.name = "VK_LOADER_DRIVERS_DISABLE"},
    {.name = "VK_LOADER_DRIVERS_SELECT"},
    /* Direct3D */
    {.name = "DXVK_CONFIG"},
    {.name = "DXVK_CONFIG_FILE"},
    {.name = "DXVK_DEBUG"},
    {.name = "DXVK_FILTER_DEVICE_NAME"},
    {.name = "DXVK_FILTER_DEVICE_UUID"},
    {.name = "VKD3D_CONFIG"},
    {.name = "VKD3D_FILTER_DEVICE_NAME"},
    {.name = "VKD3D_VULKAN_DEVICE"},
    {.name = "WINE_D3D_CONFIG"},
    {.name = "WINEDLLOVERRIDES"},
};

static void add_variable(struct text *prefix, const char *name)
{
    const char *value = getenv(name);
    if (!value)
        return;
#ifdef _WIN32
    text_format(prefix, "set \"%s=%s\" && ", name, value);
#else
    char *assignment = format_string("%s=%s", name, value);
    text_add(prefix, prefix->length ? "" : "env ");
    add_for_shell(prefix, assignment);
    text_add(prefix, " ");
    free(assignment);
#endif
}

/* Whether the first wine on the PATH is another than the system's. */
static bool path_chooses_wine(void)
{
    for (const char *folder = getenv("PATH"); folder && *folder;) {
        const size_t length = strcspn(folder, ":");
        char *program = format_string("%.*s/wine", (int)length, folder);
        const bool found = path_exists(program);
        const bool is_system = strcmp(program, "/usr/bin/wine") == 0 || strcmp(program, "/bin/wine") == 0;
        free(program);
        if (found)
            return !is_system;
        folder += length + (folder[length] == ':');
    }
    return false;
}

char *driver_variables_for_shell(enum target_kind target)
{
    struct text prefix = {0};
    if (target == TARGET_WINE && path_chooses_wine())
        add_variable(&prefix, "PATH");
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        if (target != TARGET_LLVMPIPE || variables[i].reaches_built_in_device)
            add_variable(&prefix, variables[i].name);
    return text_take(&prefix);
}
