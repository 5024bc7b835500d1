#include "runner/report/folder.h"

#include "runner/base/file_request.h"
#include "runner/base/folder_lock.h"
#include "runner/base/memory.h"
#include "runner/report/causes.h"
#include "runner/report/escape.h"
#include "runner/report/html.h"
#include "runner/report/junit.h"
#include "runner/report/stored/results_file.h"
#include "runner/report/terminal/run_text.h"

#include <stdlib.h>
#include <string.h>

#define FAILURES_FILE "failures.csv"
#define JUNIT_FILE "junit.xml"
#define EARLIER_JUNIT_FILE "junit.xml.earlier"
#define NOT_STARTED_FILE "not-started.txt"
#define NOT_STARTED_HEADING "The latest d3dconform run or merge into this folder did not start."

static void add_results_csv(struct text *csv, const struct run *run)
{
    for (size_t i = 0; i < run->case_count; i++) {
        const struct recorded_case *record = &run->cases[i];
        text_format(csv, "%s,%s,%.6f\n", record->name, result_status_text(&record->result),
                    record->result.seconds);
    }
}

static void add_failures_csv(struct text *csv, const struct run *run)
{
    for (size_t i = 0; i < run->case_count; i++)
        if (status_is_bad(run->cases[i].result.status))
            text_format(csv, "%s,%s\n", run->cases[i].name, result_status_text(&run->cases[i].result));
}

static void add_html_of_one_run(struct text *html, const struct run *run)
{
    add_html(html, run, NULL, 1);
}

/* The first can make the others again, so it is written first. */
static const struct {
    const char *name;
    void (*add)(struct text *text, const struct run *run);
} reports[] = {
    {RESULTS_FILE, add_results_json}, {RESULTS_CSV_FILE, add_results_csv}, {FAILURES_FILE, add_failures_csv},
    {JUNIT_FILE, add_junit},          {HTML_FILE, add_html_of_one_run},
};

#define RESULTS_START "^(\xef\xbb\xbf)?\\s*\\{\\s*\"format\"\\s*:\\s*\"d3dconform results\""
#define JUNIT_START "^<\\?xml[^>]*>\\s*<testsuites name=\"d3dconform\""
/* The second form is that of 0.1.0, which named no generator. */
#define HTML_START                                                                                           \
    "<meta name=\"generator\" content=\"d3dconform|"                                                         \
    "script-src 'unsafe-inline'\">\\s*<title>d3dconform report</title>"

/* Every file that a run leaves, in the order of removal: what identifies or disowns another file goes later.
 */
static const struct own_file {
    const char *name;
    const char *start;  /* A regular expression for how it begins. */
    bool needs_results; /* It does not name its writer, so the results.json beside it must. */
} own_files[] = {
    {HTML_FILE, HTML_START, false},
    {JUNIT_FILE, JUNIT_START, false},
    {EARLIER_JUNIT_FILE, JUNIT_START, false},
    {FAILURES_FILE, "^[^,\n]+,[A-Za-z()]+\r?\n", true},
    {RESULTS_CSV_FILE, "^[^,\n]+,[A-Za-z()]+,[0-9.]+\r?\n", true},
    {JOURNAL_FILE, "^\\{\"name\":\".*\",\"status\":\"\\w+\",\"outcome\":", true},
    {RESULTS_FILE, RESULTS_START, false},
    {NOT_STARTED_FILE, "^" NOT_STARTED_HEADING, false},
};

static bool remove_from_folder(const char *folder, const char *name, struct error *error)
{
    char *path = format_string("%s/%s", folder, name);
    uv_fs_t request;
    const int result = FILE_CALL(&request, unlink, path);
    const bool ok = result == 0 || result == UV_ENOENT ||
                    set_error(error, "%s: cannot remove it: %s", path, uv_strerror(result));
    free(path);
    return ok;
}

static bool holds_a_run(const char *folder)
{
    char *path = format_string("%s/" RESULTS_FILE, folder);
    const bool found = file_starts_like(path, RESULTS_START);
    free(path);
    return found;
}

/* A run makes no links. An empty file has nothing to lose, and a run can leave one. */
static bool may_replace(const char *path, const struct own_file *file, bool has_results)
{
    if (is_link(path))
        return false;
    return !path_exists(path) || file_starts_like(path, "\\A\\z") ||
           ((has_results || !file->needs_results) && file_starts_like(path, file->start));
}

static bool lock(const char *folder, struct error *error)
{
    return lock_folder(folder) ||
           set_error(error, "%s: another d3dconform is writing to this folder; choose another --out", folder);
}

bool claim_folder(const char *folder, struct error *error)
{
    bool ok = make_folder(folder, error) && lock(folder, error);
    const bool has_results = ok && holds_a_run(folder);
    /* Backwards, so that a foreign results.json is named before the files that it fails to vouch for. */
    for (size_t i = COUNT_OF(own_files); ok && i-- > 0;) {
        char *path = format_string("%s/%s", folder, own_files[i].name);
        ok = may_replace(path, &own_files[i], has_results) ||
             set_error(error, "%s is not from a run of d3dconform; move it, or choose another --out", path);
        free(path);
    }
    return ok;
}

bool claim_folder_for_comparison(const char *folder, struct error *error)
{
    if (holds_a_run(folder))
        return set_error(error, "%s holds a run, whose " HTML_FILE " would be replaced; choose another --out",
                         folder);
    return claim_folder(folder, error);
}

bool clear_folder(const char *folder, struct error *error)
{
    bool ok = claim_folder(folder, error);
    for (size_t i = 0; ok && i < COUNT_OF(own_files); i++)
        ok = remove_from_folder(folder, own_files[i].name, error);
    return ok;
}

/* A CI system would publish junit.xml as the new run's, and knows nothing of the note beside it. */
static void set_junit_aside(const char *folder)
{
    char *path = format_string("%s/" JUNIT_FILE, folder);
    char *aside = format_string("%s/" EARLIER_JUNIT_FILE, folder);
    uv_fs_t request;
    if (file_starts_like(path, JUNIT_START) && (!path_exists(aside) || file_starts_like(aside, JUNIT_START)))
        FILE_CALL(&request, rename, path, aside);
    free(aside);
    free(path);
}

bool outdate_folder(const char *folder, struct error *error)
{
    static const char note[] = NOT_STARTED_HEADING
        "\nThe reports here are from an earlier run. Delete this file to use them all the same.\n";
    if (!holds_a_run(folder))
        return true;
    if (!lock(folder, error))
        return false;
    set_junit_aside(folder);
    char *path = format_string("%s/" NOT_STARTED_FILE, folder);
    /* The name alone marks the folder, and an empty file fits on a full disk. */
    const bool ok = path_exists(path) || replace_file(path, note, sizeof(note) - 1, error) ||
                    replace_file(path, "", 0, error);
    free(path);
    return ok;
}

bool results_are_current(const char *results_file, struct error *error)
{
    char *note = path_beside(results_file, NOT_STARTED_FILE);
    char *results = path_beside(results_file, RESULTS_FILE);
    /* A copy that the user keeps there under another name is not meant. */
    const bool ok =
        strcmp(results, results_file) != 0 || !path_exists(note) ||
        set_error(error,
                  "%s is from an earlier run: the latest run or merge into its folder did not start. To use "
                  "it all the same, delete %s",
                  results_file, note);
    free(results);
    free(note);
    return ok;
}

bool write_into_folder(const char *folder, const char *name, struct text *text, struct error *error)
{
    char *path = format_string("%s/%s", folder, name);
    const bool ok = replace_file(path, text->chars, text->length, error);
    free(path);
    free(text_take(text));
    return ok;
}

/* A driver that fails every case would otherwise make reports too large to open. */
static void limit_evidence(struct run *run)
{
    static const size_t max_bytes = (size_t)24 * MEBIBYTE;
    struct cause_groups found = group_by_cause(run);
    bool *is_example = allocate(run->case_count, sizeof(*is_example));
    for (size_t i = 0; i < found.count; i++)
        is_example[found.groups[i].cases[0]] = true;
    cause_groups_free(&found);

    struct text kept = {0};
    for (size_t i = 0; i < run->case_count; i++) {
        const struct case_result *result = &run->cases[i].result;
        for (size_t j = 0; j < result->divergence_count && !is_example[i]; j++) {
            cJSON **evidence = &result->divergences[j].evidence;
            if (*evidence && kept.length < max_bytes) {
                add_json(&kept, *evidence);
            } else {
                cJSON_Delete(*evidence);
                *evidence = NULL;
            }
        }
    }
    free(kept.chars);
    free(is_example);
}

enum exit_status publish_run(const char *folder, struct run *run)
{
    run->finished = true;
    limit_evidence(run);
    struct error error;
    bool ok = claim_folder(folder, &error);
    for (size_t i = 0; ok && i < COUNT_OF(reports); i++) {
        struct text text = {0};
        reports[i].add(&text, run);
        ok = write_into_folder(folder, reports[i].name, &text, &error);
    }
    ok = ok && remove_from_folder(folder, JOURNAL_FILE, &error) &&
         remove_from_folder(folder, EARLIER_JUNIT_FILE, &error) &&
         remove_from_folder(folder, NOT_STARTED_FILE, &error);

    struct page page = page_for_output();
    describe_summary(&page, run, ok ? folder : NULL);
    page_print(&page);
    return ok ? run_exit_status(run) : could_not_run(&error);
}
