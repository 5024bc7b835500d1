/*
 * The drop-in DLL replaces the d3d11.dll in system32 of a private prefix, so that every process finds it, by
 * name or by full path. d3dconform.exe then starts the program, as Linux sees neither a Windows process's
 * children nor more than eight bits of its exit status.
 */
#include "runner/launch/launch.h"

#include "layer/proxy/system_layout.h"
#include "runner/base/file_request.h"
#include "runner/base/files.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/launch/executables.h"
#include "runner/launch/settings.h"
#include "runner/schedule/interruption.h"
#include "runner/schedule/wine.h"

#include <stdlib.h>
#include <string.h>

#define FAILURES_FILE "d3dconform-failures.txt"

static char *on_drive_c(const char *relative)
{
    return format_string("%s/drive_c/%s", getenv("WINEPREFIX"), relative);
}

static bool is_valid_on_windows(const char *path)
{
    for (const char *at = path; *at; at++) {
        const bool ends_name = at[1] == '/' || !at[1];
        if ((unsigned char)*at < ' ' || strchr("\"*:<>?\\|", *at) || (ends_name && strchr(". ", *at)))
            return false;
    }
    return true;
}

/* A Linux path to an absolute folder, through a link if Windows does not allow its name. NULL on failure. */
static char *path_for_wine(const char *folder, struct error *error)
{
    if (is_valid_on_windows(folder))
        return copy_string(folder);
    static unsigned links;
    char *link = format_string("%s/folder-%u", getenv("WINEPREFIX"), ++links);
    uv_fs_t request;
    const int result = FILE_CALL(&request, symlink, folder, link, 0);
    if (result == 0)
        return link;
    set_error(error, "%s: cannot make this link: %s", link, uv_strerror(result));
    free(link);
    return NULL;
}

static char *windows_path(const char *path, struct error *error)
{
    char *whole = is_folder(path) ? real_path(path) : copy_string(path);
    const char *name = name_of(whole);
    char *folder = folder_of(whole);
    char *reachable = NULL;
    if (!is_folder(folder))
        set_error(error, "%s: there is no such folder", path);
    else if (!is_valid_on_windows(name))
        set_error(error, "%s: Windows does not allow this file name", path);
    else
        reachable = path_for_wine(folder, error);
    char *result = reachable ? format_string("Z:%s/%s", reachable[1] ? reachable : "", name) : NULL;
    for (char *at = result; at && (at = strchr(at, '/'));)
        *at = '\\';
    free(reachable);
    free(folder);
    free(whole);
    return result;
}

/* Wine takes its working directory from PWD, if that leads to the real one. */
static bool name_working_directory(struct error *error)
{
    char *folder = real_path(".");
    char *reachable = folder[0] == '/' ? path_for_wine(folder, error) : copy_string(folder);
    const bool ok = reachable && uv_os_setenv("PWD", reachable) == 0;
    free(reachable);
    free(folder);
    return ok;
}

/* The old file is a link into Wine's template, so it must be removed and never written. */
static bool copy_to_system32(const char *source, const char *name, struct error *error)
{
    char *path = format_string("%s/drive_c/windows/system32/%s", getenv("WINEPREFIX"), name);
    make_lower_case(path + strlen(path) - strlen(name));
    uv_fs_t request;
    FILE_CALL(&request, unlink, path);
    const int result = FILE_CALL(&request, copyfile, source, path, UV_FS_COPYFILE_EXCL);
    if (result != 0)
        set_error(error, "cannot copy %s to %s: %s", source, path, uv_strerror(result));
    free(path);
    return result == 0;
}

static bool install_layer(const char *layer, struct error *error)
{
    char *folder = on_drive_c("windows/system32/" DC_ORIGINAL_FOLDER);
    char *wines = on_drive_c("windows/system32/d3d11.dll");
    char *moved = format_string("%s/d3d11.dll", folder);
    uv_fs_t request;
    bool ok = make_folder(folder, error);
    const int result = ok ? FILE_CALL(&request, rename, wines, moved) : 0;
    if (result != 0)
        ok = set_error(error, "%s: cannot move it: %s", wines, uv_strerror(result));
    free(moved);
    free(wines);
    free(folder);
    return ok && copy_to_system32(layer, "d3d11.dll", error);
}

/* Programs load these themselves, and DXVK's d3d11.dll is made for its own dxgi.dll. */
static bool install_driver(const char *folder, struct error *error)
{
    static const char *const names[] = {"dxgi.dll", "d3d10core.dll", "d3d12.dll", "d3d12core.dll"};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(names); i++) {
        char *dll = find_in_folder(folder, names[i]);
        ok = !dll || copy_to_system32(dll, names[i], error);
        free(dll);
    }
    return ok;
}

/* For processes that the program starts with an environment of their own. */
static bool write_settings_file(struct error *error)
{
    extern char **environ;
    struct text entries = {0};
    for (char **entry = environ; *entry; entry++)
        if (strncmp(*entry, "D3DCONFORM_", strlen("D3DCONFORM_")) == 0)
            text_add_bytes(&entries, *entry, strlen(*entry) + 1);
    char *path = on_drive_c("windows/system32/" DC_SETTINGS_FILE);
    const bool ok = write_file(path, entries.chars, entries.length, error);
    free(path);
    free(entries.chars);
    return ok;
}

static bool prepare_prefix(const struct launch *launch, const char *layer, struct error *error)
{
    /* The last entry counts, so no override of the user's can take the layer out. */
    char *overrides = format_string("%s;d3d10core,d3d11,*d3d11,dxgi=n,b", getenv("WINEDLLOVERRIDES"));
    uv_os_setenv("WINEDLLOVERRIDES", overrides);
    free(overrides);
    return install_layer(layer, error) && (!launch->driver || install_driver(launch->driver, error)) &&
           set_layer_variables(launch, windows_path, error) && write_settings_file(error) &&
           name_working_directory(error);
}

static bool read_failures(struct launch *launch, int runner_status, struct error *error)
{
    char *path = on_drive_c(FAILURES_FILE);
    bool ok = true;
    if (!path_exists(path))
        text_format(&launch->failures, "Wine ended with status %d before the program's result was known\n",
                    runner_status);
    else
        ok = read_file_bytes(path, 16, &launch->failures, error);
    free(path);
    return ok;
}

static bool run_in_wine(struct launch *launch, const char *runner, struct error *error)
{
    char *program = windows_path(launch->program, error);
    if (!program)
        return false;
    static const char failures[] = "C:\\" FAILURES_FILE;
    struct path_list command = {0};
    const char *const start[] = {
        "wine", runner, "launch-in-wine", failures, launch->driver ? "driver" : "no-driver", program};
    for (size_t i = 0; i < COUNT_OF(start); i++)
        *APPEND(command.paths, command.count) = copy_string(start[i]);
    for (size_t i = 0; i < launch->argument_count; i++)
        *APPEND(command.paths, command.count) = copy_string(launch->arguments[i]);
    *APPEND(command.paths, command.count) = NULL;
    free(program);

    const struct attached_process *process = start_attached(command.paths, error);
    path_list_free(&command);
    if (!process)
        return false;
    while (!process->exited && wait_for_events())
        continue;
    if (!interrupted())
        return read_failures(launch, process->exit_status, error);
    /* The log is read next, so nothing may still be writing to it. */
    launch_close(launch);
    text_add(&launch->failures, "the run was interrupted\n");
    return true;
}

static bool check_installed(const char *path, struct error *error)
{
    return path_exists(path) ||
           set_error(error, "launch needs %s; in a source tree, ./dev launch builds it", path);
}

bool launch_run(struct launch *launch, struct error *error)
{
    char *runner = installed_path("lib/d3dconform/d3dconform.exe");
    char *layer = installed_path("lib/d3dconform/proxy/d3d11.dll");
    bool ok = check_installed(runner, error) && check_installed(layer, error);
    if (ok) {
        watch_for_interruption();
        /* Or Wine's processes would hold the pipes and locks of whatever started launch. */
        uv_disable_stdio_inheritance();
        launch->wine_session = wine_open(WINE_FOR_PROGRAM, error);
        ok = launch->wine_session && prepare_prefix(launch, layer, error) &&
             run_in_wine(launch, runner, error);
    }
    free(layer);
    free(runner);
    return ok;
}

void launch_close(struct launch *launch)
{
    if (launch->wine_session)
        wine_close(launch->wine_session);
    launch->wine_session = NULL;
}
