/* Between the runner's UTF-8 and the UTF-16 of Windows. The caller frees each result. */
#ifndef RUNNER_EXECUTE_WIDE_WINDOWS_H
#define RUNNER_EXECUTE_WIDE_WINDOWS_H

#include "layer/platform/direct3d.h"

char *from_wide(const WCHAR *wide);

/* The file that a loaded module came from. */
char *module_path(HMODULE module);

#endif
