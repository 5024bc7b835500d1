#include "runner/schedule/target.h"

#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/base/text.h"
#include "runner/load/suite.h"
#include "runner/schedule/wine.h"

#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

#ifdef _WIN32
static const bool on_windows = true;
const enum target_kind default_target = TARGET_SYSTEM;
#else
static const bool on_windows = false;
const enum target_kind default_target = TARGET_LLVMPIPE;
#endif

const char *const target_names[TARGET_COUNT] = {[TARGET_LLVMPIPE] = "llvmpipe",
                                                [TARGET_WINE] = "wine",
                                                [TARGET_SYSTEM] = "system",
                                                [TARGET_WARP] = "warp"};
const char *const mode_names[MODE_COUNT] = {
    [D3DCONFORM_MODE_REPORT] = "report", [D3DCONFORM_MODE_ENFORCE] = "enforce"};

/* In any letter case, as Windows would find it. */
static bool has_library(const struct target_choice *choice, enum api api)
{
    char *name =
        choice->kind == TARGET_LLVMPIPE ? copy_string("llvmpipe.so") : format_string("%s.dll", api_name(api));
    uv_fs_t request;
    bool found = false;
    if (uv_fs_scandir(NULL, &request, choice->driver, 0, NULL) >= 0)
        for (uv_dirent_t entry; uv_fs_scandir_next(&request, &entry) == 0;)
            found |= same_name(entry.name, name);
    uv_fs_req_cleanup(&request);
    free(name);
    return found;
}

bool target_lacks_api(const struct target_choice *choice, enum api api)
{
    return choice->driver && !has_library(choice, api);
}

static bool check_driver(const struct target_choice *choice, struct error *error)
{
    if (!is_folder(choice->driver))
        return set_error(error, "--driver %s: there is no such folder", choice->driver);
    if (has_library(choice, API_D3D11) || has_library(choice, API_D3D12))
        return true;
    if (choice->kind == TARGET_LLVMPIPE)
        return set_error(error, "--driver %s: it has no llvmpipe.so; to test DLLs, add --target wine",
                         choice->driver);
    return set_error(error, "--driver %s: it has neither d3d11.dll nor d3d12.dll", choice->driver);
}

bool target_check(const struct target_choice *choice, struct error *error)
{
    const char *name = target_names[choice->kind];
    if (!choice->is_inside_wine &&
        on_windows != (choice->kind == TARGET_SYSTEM || choice->kind == TARGET_WARP))
        return set_error(error, "--target %s needs %s; here the targets are %s", name,
                         on_windows ? "Linux" : "d3dconform.exe on Windows",
                         on_windows ? "system and warp" : "llvmpipe and wine");
    if (choice->kind == TARGET_LLVMPIPE && choice->mode == D3DCONFORM_MODE_REPORT)
        return set_error(error,
                         "--target llvmpipe needs --layer enforce: the built-in device trusts its caller, "
                         "as a driver trusts the runtime");
    if (choice->kind == TARGET_WARP && choice->adapter)
        return set_error(error, "--target warp is an adapter of its own, so it takes no --adapter");
    return !choice->driver || check_driver(choice, error);
}

/* Takes the argument over. */
static void add_argument(struct target *target, char *argument)
{
    *APPEND(target->command.paths, target->command.count) = argument;
}

char *find_runner_for_wine(struct error *error)
{
    char *program = installed_path("lib/d3dconform/d3dconform.exe");
    if (path_exists(program))
        return program;
    set_error(error, "--target wine needs %s; in a source tree, ./dev build makes it", program);
    free(program);
    return NULL;
}

static bool add_program(struct target *target, const struct target_choice *choice, struct error *error)
{
    if (choice->kind == TARGET_WINE) {
        char *program = find_runner_for_wine(error);
        add_argument(target, copy_string("wine"));
        add_argument(target, program);
        return program;
    }
    char program[4096];
    size_t length = sizeof(program);
    const int result = uv_exepath(program, &length);
    if (result < 0)
        return set_error(error, "cannot find this program's own file: %s", uv_strerror(result));
    add_argument(target, copy_string(program));
    return true;
}

static bool add_driver(struct target *target, const struct target_choice *choice, struct error *error)
{
    uv_fs_t request;
    const int result = uv_fs_realpath(NULL, &request, choice->driver, NULL);
    if (result == 0)
        add_argument(target, format_string("--driver=%s%s", choice->kind == TARGET_WINE ? "Z:" : "",
                                           (const char *)request.ptr));
    uv_fs_req_cleanup(&request);
    if (result != 0)
        return set_error(error, "--driver %s: %s", choice->driver, uv_strerror(result));
    return true;
}

static void add_debug_options(struct target *target, const struct target_choice *choice,
                              const struct debug_options *debug)
{
    if (debug->adds_labels)
        add_argument(target, copy_string("--labels"));
    if (debug->waits_for_driver)
        add_argument(target, copy_string("--wait"));
    if (debug->dump_folder) {
        char *folder = real_path(debug->dump_folder);
        add_argument(target, format_string("--dump=%s%s", choice->kind == TARGET_WINE ? "Z:" : "", folder));
        free(folder);
    }
}

bool target_open(struct target *target, const struct target_choice *choice, const struct debug_options *debug,
                 struct error *error)
{
    /* Or Wine's processes would hold the pipes and locks of whatever started the run. */
    uv_disable_stdio_inheritance();
    if (!add_program(target, choice, error))
        return false;
    add_argument(target, copy_string("worker"));
    add_argument(target, format_string("--layer=%s", mode_names[choice->mode]));
    if (choice->adapter)
        add_argument(target, format_string("--adapter=%s", choice->adapter));
    if (choice->kind == TARGET_WARP)
        add_argument(target, copy_string("--warp"));
    if (choice->driver && !add_driver(target, choice, error))
        return false;
    add_debug_options(target, choice, debug);
    add_argument(target, NULL);
    if (choice->kind != TARGET_WINE)
        return true;
    target->wine = wine_open(WINE_FOR_SUITE, error);
    char *watch[] = {(char[]){"wineserver"}, (char[]){"--wait"}, NULL};
    target->server_watch = target->wine ? child_start(watch, error) : NULL;
    return target->server_watch;
}

void target_close(struct target *target)
{
    if (target->server_watch)
        child_free(target->server_watch);
    if (target->wine)
        wine_close(target->wine);
    path_list_free(&target->command);
}
