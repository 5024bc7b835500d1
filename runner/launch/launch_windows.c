#include "runner/launch/launch.h"

#include "layer/platform/system.h"
#include "runner/base/files.h"
#include "runner/base/memory.h"
#include "runner/launch/executables.h"
#include "runner/launch/in_wine.h"
#include "runner/launch/process_tree_windows.h"
#include "runner/launch/settings.h"

#include <stdlib.h>
#include <wchar.h>

static char *absolute_path(const char *path, struct error *error)
{
    char *absolute = dc_absolute_path(path);
    if (!absolute)
        set_error(error, "%s: it is not a valid path", path);
    return absolute;
}

/* Windows' own d3d11.dll cannot be replaced, so the layer is loaded into the program ahead of it. */
bool launch_run(struct launch *launch, struct error *error)
{
    char *layer = installed_path("proxy/d3d11.dll");
    char *dxgi = launch->driver ? find_in_folder(launch->driver, "dxgi.dll") : NULL;
    const bool ok = check_dll(layer, error) && set_layer_variables(launch, absolute_path, error) &&
                    run_process_tree(launch, &(struct preloads){layer, dxgi}, error);
    free(dxgi);
    free(layer);
    return ok;
}

void launch_close(struct launch *launch)
{
    (void)launch;
}

/*
 * The files of C:\windows are links into the template that all runs share, and Wine follows a link to write
 * or delete. While they are open here it refuses both, even to root. The .ini files are copies.
 */
static void keep_files_open(const WCHAR *folder)
{
    WCHAR path[MAX_PATH];
    WIN32_FIND_DATAW found;
    swprintf(path, COUNT_OF(path), L"%ls\\*", folder);
    HANDLE search = FindFirstFileW(path, &found);
    for (BOOL has_entry = search != INVALID_HANDLE_VALUE; has_entry;
         has_entry = FindNextFileW(search, &found)) {
        if (found.cFileName[0] == L'.' || wcsstr(found.cFileName, L".ini"))
            continue;
        swprintf(path, COUNT_OF(path), L"%ls\\%ls", folder, found.cFileName);
        if (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
            keep_files_open(path);
        else
            CreateFileW(path, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    }
    FindClose(search);
}

static bool lies_beside(const char *program, const char *name)
{
    char *path = path_beside(program, name);
    const bool exists = path_exists(path);
    free(path);
    return exists;
}

bool launch_in_wine(struct launch *launch, bool has_driver, struct error *error)
{
    keep_files_open(L"C:\\windows");

    /* A DLL beside the program would be found before the one in system32. */
    struct preloads preloads = {0};
    if (lies_beside(launch->program, "d3d11.dll"))
        preloads.d3d11 = "C:\\windows\\system32\\d3d11.dll";
    if (has_driver && lies_beside(launch->program, "dxgi.dll"))
        preloads.dxgi = "C:\\windows\\system32\\dxgi.dll";
    return run_process_tree(launch, &preloads, error);
}
