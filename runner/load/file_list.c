#include "runner/load/file_list.h"

#include "runner/base/file_request.h"
#include "runner/base/json.h"
#include "runner/base/memory.h"
#include "runner/base/parallel.h"
#include "runner/load/matrix/matrix.h"
#include "runner/load/matrix/tables.h"
#include "runner/load/own_rules.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>

/* One file, loaded as if it were the only one. */
struct part {
    bool is_loaded;
    struct suite suite;
    size_t step_bytes;
};

struct parts {
    const struct loader *loader;
    const struct path_list *files;
    struct part *items;
    atomic_size_t case_count, step_bytes;
    atomic_bool has_failed;
};

static bool load_file(struct loader *loader, const char *path, struct error *error)
{
    cJSON *file = read_json_file(path, MAX_FILE_MEBIBYTES, error);
    const bool ok = file && load_case_file(loader, path, file, error);
    cJSON_Delete(file);
    return ok;
}

static bool is_within_limits(size_t case_count, size_t step_bytes)
{
    return case_count <= MAX_CASES && step_bytes <= (size_t)MAX_STEP_MEBIBYTES * MEBIBYTE;
}

static void load_part(size_t index, void *data)
{
    struct parts *parts = data;
    struct part *part = &parts->items[index];
    const char *path = parts->files->paths[index];
    /* A pipe could not be read a second time. */
    uv_stat_t status;
    if (parts->has_failed || file_status(path, &status) < 0 || !S_ISREG(status.st_mode) ||
        !is_within_limits(parts->case_count, parts->step_bytes))
        return;
    struct loader loader = *parts->loader;
    loader.suite = &part->suite;
    part->is_loaded = load_file(&loader, path, &(struct error){0});
    if (!part->is_loaded)
        parts->has_failed = true;
    part->step_bytes = loader.step_bytes;
    parts->case_count += part->suite.count;
    parts->step_bytes += part->step_bytes;
}

/* Files affect each other only through the limits and the rules that they define. False if those conflict. */
static bool join(struct loader *loader, struct part *part)
{
    struct suite *suite = loader->suite;
    if (!is_within_limits(suite->count + part->suite.count, loader->step_bytes + part->step_bytes) ||
        !own_rules_add(&suite->own_rules, &(struct decoder){0}, part->suite.own_rules))
        return false;
    for (size_t i = 0; i < part->suite.count; i++)
        *APPEND(suite->cases, suite->count) = part->suite.cases[i];
    for (size_t i = 0; i < part->suite.string_count; i++)
        *APPEND(suite->strings, suite->string_count) = part->suite.strings[i];
    part->suite.count = part->suite.string_count = 0;
    loader->step_bytes += part->step_bytes;
    return true;
}

bool load_case_files(struct loader *loader, const struct path_list *files, struct error *error)
{
    struct parts parts = {
        .loader = loader, .files = files, .items = allocate(files->count, sizeof(struct part))};
    if (files->count > 1)
        run_in_parallel(files->count, load_part, &parts);
    bool ok = true;
    for (size_t i = 0; i < files->count; i++) {
        struct part *part = &parts.items[i];
        const bool is_joined = ok && part->is_loaded && join(loader, part);
        suite_free(&part->suite);
        /* Loading it after the others gives the right message. */
        if (ok && !is_joined)
            ok = load_file(loader, files->paths[i], error);
    }
    free(parts.items);
    return ok;
}
