#include "runner/launch/settings.h"

#include "layer/output/environment.h"
#include "runner/launch/executables.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

/* Without a path of launch's, the user's is made absolute, since a child may work in another folder. */
static bool set_path(const char *variable, const char *path, path_translator *translate, struct error *error)
{
    char *users = path ? NULL : dc_setting(variable);
    const bool has_drive = users && users[1] == ':';
    bool ok = true;
    if (path || (users && !has_drive)) {
        char *translated = translate(path ? path : users, error);
        ok = translated && uv_os_setenv(variable, translated) == 0;
        free(translated);
    }
    free(users);
    return ok;
}

bool set_layer_variables(const struct launch *launch, path_translator *translate, struct error *error)
{
    /* The program's stderr is its own, and the summary has the findings. */
    if (!getenv("D3DCONFORM_QUIET"))
        uv_os_setenv("D3DCONFORM_QUIET", "1");
    char *driver = choose_driver_dll(launch->driver, launch->program);
    const bool ok = set_path("D3DCONFORM_DRIVER", driver, translate, error) &&
                    set_path("D3DCONFORM_JSON", launch->log, translate, error) &&
                    set_path("D3DCONFORM_LOG", NULL, translate, error) &&
                    set_path("D3DCONFORM_SUPPRESS", launch->suppress, translate, error);
    free(driver);
    return ok;
}
