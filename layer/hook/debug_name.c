#include "layer/hook/debug_name.h"

#include "layer/platform/wide_text.h"

#include <stdio.h>
#include <stdlib.h>

/* To be freed. A stored name need not have a terminator, so one is added. */
static void *read_name(void *object, enum dc_base_interface base, const GUID *key)
{
    UINT size = 0;
    if (FAILED(dc_get_private_data(object, base, key, &size, NULL)) || size == 0)
        return NULL;
    void *name = calloc((size_t)size + 2 * sizeof(WCHAR), 1);
    if (name && SUCCEEDED(dc_get_private_data(object, base, key, &size, name)))
        return name;
    free(name);
    return NULL;
}

void dc_add_debug_name(struct dc_debug_names *names, void *object, enum dc_base_interface base)
{
    if (!object)
        return;
    char *name = read_name(object, base, &WKPDID_D3DDebugObjectName);
    WCHAR *wide = name ? NULL : read_name(object, base, &WKPDID_D3DDebugObjectNameW);
    if (wide)
        name = dc_narrow(wide);

    const size_t used = strlen(names->text);
    if (name && name[0])
        snprintf(names->text + used, sizeof(names->text) - used, "%s%s", used ? ", " : "", name);
    free(wide);
    free(name);
}
