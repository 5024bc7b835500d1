#include "layer/hook/debug_name.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* To be freed. A stored name need not have a terminator, so one is added. */
static void *read_name(void *object, dc_private_data_getter getter, const GUID *key)
{
    UINT size = 0;
    if (FAILED(getter(object, key, &size, NULL)) || size == 0)
        return NULL;
    void *name = calloc((size_t)size + 2 * sizeof(WCHAR), 1);
    if (name && SUCCEEDED(getter(object, key, &size, name)))
        return name;
    free(name);
    return NULL;
}

static char *write_utf8(char *end, uint32_t code)
{
    static const unsigned char leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    const int continuations = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *end++ = (char)(leads[continuations] | code >> 6 * continuations);
    for (int i = continuations - 1; i >= 0; i--)
        *end++ = (char)(0x80 | (code >> 6 * i & 0x3f));
    return end;
}

/* To be freed. */
static char *narrow(const WCHAR *wide)
{
    size_t length = 0;
    while (wide[length])
        length++;
    char *text = calloc(length + 1, 4);
    for (char *end = text; end && *wide; wide++) {
        uint32_t code = (uint32_t)*wide;
        if ((code & ~0x3ffU) == 0xd800 && ((uint32_t)wide[1] & ~0x3ffU) == 0xdc00)
            code = 0x10000 + ((code & 0x3ff) << 10 | ((uint32_t) * ++wide & 0x3ff));
        end = write_utf8(end, code);
    }
    return text;
}

void dc_add_debug_name(struct dc_debug_names *names, void *object, dc_private_data_getter getter)
{
    if (!object)
        return;
    char *name = read_name(object, getter, &WKPDID_D3DDebugObjectName);
    WCHAR *wide = name ? NULL : read_name(object, getter, &WKPDID_D3DDebugObjectNameW);
    if (wide)
        name = narrow(wide);

    const size_t used = strlen(names->text);
    if (name && name[0])
        snprintf(names->text + used, sizeof(names->text) - used, "%s%s", used ? ", " : "", name);
    free(wide);
    free(name);
}
