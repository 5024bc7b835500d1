/* What can be learnt from the files of a Windows program. */
#ifndef RUNNER_LAUNCH_EXECUTABLES_H
#define RUNNER_LAUNCH_EXECUTABLES_H

#include "runner/base/error.h"

/* Each fails, with the cause, unless the file is an x86-64 program or DLL. */
bool check_program(const char *path, struct error *error);
bool check_dll(const char *path, struct error *error);

/* Whether the file is the drop-in d3d11.dll, of any release. */
bool is_drop_in_dll(const char *path);

/* The file called `name`, in any letter case. NULL if there is none. The caller frees it. */
char *find_in_folder(const char *folder, const char *name);

/* With links resolved. The caller frees it. */
char *folder_of(const char *path);

/* The part of the path after its last separator. */
const char *name_of(const char *path);

/*
 * The d3d11.dll that goes beneath the layer: the one in `driver_folder` if that is not NULL, or else one that
 * lies beside the program, such as DXVK's. NULL leaves it to the layer. The caller frees it.
 */
char *choose_driver_dll(const char *driver_folder, const char *program);

#endif
