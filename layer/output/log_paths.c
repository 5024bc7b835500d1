#include "layer/output/log_paths.h"

#include "layer/output/environment.h"
#include "layer/platform/language.h"
#include "layer/platform/system.h"

#include <stdlib.h>

struct resolved_path {
    struct resolved_path *next;
    char *absolute;
    char given[];
};

static dc_lock lock = DC_UNLOCKED;
static struct resolved_path *resolved_paths;

static struct resolved_path *add_path(const char *path)
{
    const size_t size = strlen(path) + 1;
    struct resolved_path *entry = malloc(sizeof(*entry) + size);
    if (!entry || !(entry->absolute = dc_absolute_path(path))) {
        free(entry);
        return NULL;
    }
    memcpy(entry->given, path, size);
    entry->next = resolved_paths;
    resolved_paths = entry;
    return entry;
}

const char *dc_resolve_log_path(const char *path)
{
    dc_acquire(&lock);
    const struct resolved_path *entry = resolved_paths;
    while (entry && strcmp(entry->given, path) != 0)
        entry = entry->next;
    if (!entry)
        entry = add_path(path);
    dc_unlock(&lock);
    return entry ? entry->absolute : NULL;
}

void dc_resolve_log_settings(void)
{
    static const char *const variables[] = {"D3DCONFORM_JSON", "D3DCONFORM_LOG", "D3DCONFORM_SUPPRESS"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        char *path = dc_setting(variables[i]);
        if (path)
            dc_resolve_log_path(path);
        free(path);
    }
}
