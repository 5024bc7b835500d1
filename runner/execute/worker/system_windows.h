/* Helpers for Windows modules and adapters. The caller frees each string, which is UTF-8. */
#ifndef RUNNER_EXECUTE_WORKER_SYSTEM_WINDOWS_H
#define RUNNER_EXECUTE_WORKER_SYSTEM_WINDOWS_H

#include "layer/platform/direct3d.h"

/* A declared function, taken from a module that the runner does not link. NULL if it is not there. */
#define IMPORTED(module, name) ((__typeof__(name) *)(void (*)(void))GetProcAddress(module, #name))

char *from_wide(const WCHAR *wide);

/* The file that a loaded module came from. */
char *module_path(HMODULE module);

bool is_part_of_wine(HMODULE module);

/* `adapter` may be NULL. */
char *adapter_name(IDXGIAdapter *adapter);

#endif
