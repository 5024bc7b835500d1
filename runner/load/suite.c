#include "runner/load/suite.h"

#include "runner/base/files.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/load/file_list.h"
#include "runner/load/matrix/tables.h"

#include <stdlib.h>

static bool has_ending(const char *path, const char *ending)
{
    const size_t length = strlen(path);
    return length >= strlen(ending) && same_name(path + length - strlen(ending), ending);
}

/* A folder of cases often holds their schema and set-ups too, and the results of running them. */
static bool is_case_file(const char *path)
{
    return !has_ending(path, ".schema.json") && !has_ending(path, SHARED_SETUPS_ENDING) &&
           !file_is_marked(path, "\"format\": \"d3dconform results\"");
}

static bool load_shared_setups(struct setups *setups, const struct path_list *files, struct error *error)
{
    for (size_t i = 0; i < files->count; i++)
        if (has_ending(files->paths[i], SHARED_SETUPS_ENDING) &&
            !setups_add_file(setups, files->paths[i], error))
            return false;
    return true;
}

static bool load_installed_setups(struct setups *setups, const char *folder, struct error *error)
{
    struct path_list files = {0};
    const bool ok =
        find_files(folder, SHARED_SETUPS_ENDING, &files, error) && load_shared_setups(setups, &files, error);
    path_list_free(&files);
    return ok;
}

/* Shared set-ups are read first, so that the order of the files does not matter. */
static bool load_paths(struct loader *loader, struct setups *shared, const char *const *paths, size_t count,
                       struct error *error)
{
    struct path_list files = {0};
    bool ok =
        find_named_files(paths, count, ".json", &files, error) && load_shared_setups(shared, &files, error);
    struct path_list case_files = {0};
    for (size_t i = 0; ok && i < files.count; i++)
        if (is_case_file(files.paths[i]))
            *APPEND(case_files.paths, case_files.count) = copy_string(files.paths[i]);
    ok = ok && load_case_files(loader, &case_files, error);
    path_list_free(&case_files);
    path_list_free(&files);
    if (ok && loader->suite->count == 0)
        return set_error(error, "%s: there is no case in it", paths[0]);
    return ok;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct test_case *)a)->name, ((const struct test_case *)b)->name);
}

static bool sort_cases(struct suite *suite, struct error *error)
{
    qsort(suite->cases, suite->count, sizeof(*suite->cases), compare_names);
    for (size_t i = 1; i < suite->count; i++) {
        const struct test_case *first = &suite->cases[i - 1];
        const struct test_case *second = &suite->cases[i];
        if (compare_names(first, second) != 0)
            continue;
        if (first->about == second->about)
            return set_error(error, "%s:%d: the matrix gives the name \"%s\" twice", first->file, first->line,
                             first->name);
        return set_error(error, "%s:%d: duplicate case name \"%s\", which is also at %s:%d", second->file,
                         second->line, second->name, first->file, first->line);
    }
    return true;
}

bool suite_load(struct suite *suite, const char *const *paths, size_t path_count,
                const struct vocabulary *vocabulary, struct error *error)
{
    *suite = (struct suite){0};
    char *table_folder = installed_path("share/d3dconform/expected/spec");
    char *case_folder = installed_path("share/d3dconform/cases");
    cJSON *tables = tables_load(table_folder, error);
    /* A user's set-up hides an installed one, so that a release can add a name without breaking a case. */
    struct setups installed_setups = {0};
    struct setups shared_setups = {.outer = &installed_setups};
    struct loader loader = {
        .suite = suite, .vocabulary = vocabulary, .tables = tables, .shared_setups = &shared_setups};
    const char *const installed[] = {case_folder};
    const bool ok = tables && load_installed_setups(&installed_setups, case_folder, error) &&
                    load_paths(&loader, &shared_setups, path_count ? paths : installed,
                               path_count ? path_count : 1, error);
    setups_free(&shared_setups);
    setups_free(&installed_setups);
    cJSON_Delete(tables);
    free(table_folder);
    free(case_folder);
    return ok && sort_cases(suite, error);
}

void suite_free(struct suite *suite)
{
    for (size_t i = 0; i < suite->count; i++) {
        free(suite->cases[i].name);
        free(suite->cases[i].steps);
        cJSON_Delete(suite->cases[i].parameters);
        cJSON_Delete(suite->cases[i].own_rule_ids);
    }
    for (size_t i = 0; i < suite->string_count; i++)
        free(suite->strings[i]);
    free(suite->cases);
    free(suite->strings);
    cJSON_Delete(suite->own_rules);
    *suite = (struct suite){0};
}

const struct test_case *suite_find(const struct suite *suite, const char *name)
{
    const struct test_case wanted = {.name = (char *)name};
    return suite->count ? bsearch(&wanted, suite->cases, suite->count, sizeof(wanted), compare_names) : NULL;
}
