/* A program's errno and GetLastError, which the layer's own work must leave as it found them. */
#ifndef LAYER_PLATFORM_LAST_ERROR_H
#define LAYER_PLATFORM_LAST_ERROR_H

#include "layer/platform/direct3d.h"

#include <errno.h>

struct dc_last_error {
    int library;
    unsigned long system;
};

static inline struct dc_last_error dc_save_last_error(void)
{
    struct dc_last_error saved = {0};
#ifdef _WIN32
    saved.system = GetLastError();
#endif
    saved.library = errno;
    return saved;
}

static inline void dc_restore_last_error(struct dc_last_error saved)
{
    errno = saved.library;
#ifdef _WIN32
    SetLastError(saved.system);
#endif
}

#endif
