#include "runner/report/folder.h"

#include "runner/base/file_request.h"
#include "runner/base/folder_lock.h"
#include "runner/report/stored/results_file.h"

#include <stdlib.h>
#include <string.h>

#define EARLIER_JUNIT_FILE "junit.xml.earlier"
#define NOT_STARTED_FILE "not-started.txt"
#define NOT_STARTED_HEADING "The latest d3dconform run or merge into this folder did not start."

#define RESULTS_START "^(\xef\xbb\xbf)?\\s*\\{\\s*\"format\"\\s*:\\s*\"d3dconform results\""
#define JUNIT_START "^<\\?xml[^>]*>\\s*<testsuites name=\"d3dconform\""
/* The second form is that of 0.1.0, which named no generator. */
#define HTML_START                                                                                           \
    "<meta name=\"generator\" content=\"d3dconform|"                                                         \
    "script-src 'unsafe-inline'\">\\s*<title>d3dconform report</title>"

/*
 * Every file that a run leaves, in the order of removal. results.json shows whose the CSV files are, and
 * not-started.txt that they are out of date, so those two go last.
 */
static const struct own_file {
    const char *name;
    const char *start;  /* A regular expression for how it begins. */
    bool needs_results; /* Nothing in it names d3dconform, so a results.json must be there too. */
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
    bool ok = true;
    if (result != 0 && result != UV_ENOENT)
        ok = set_error(error, "%s: cannot remove it: %s", path, uv_strerror(result));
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

/* A link is the user's, since a run makes none. An empty file may be a run's, and holds nothing. */
static bool may_replace(const char *path, const struct own_file *file, bool has_results)
{
    if (is_link(path))
        return false;
    return !path_exists(path) || file_starts_like(path, "\\A\\z") ||
           ((has_results || !file->needs_results) && file_starts_like(path, file->start));
}

static bool lock(const char *folder, struct error *error)
{
    if (!lock_folder(folder))
        return set_error(error, "%s: another d3dconform is writing to this folder; choose another --out",
                         folder);
    return true;
}

bool claim_folder(const char *folder, struct error *error)
{
    bool ok = make_folder(folder, error) && lock(folder, error);
    const bool has_results = ok && holds_a_run(folder);
    /* Backwards, so that the message names a foreign results.json and not a CSV file beside it. */
    for (size_t i = COUNT_OF(own_files); ok && i-- > 0;) {
        char *path = format_string("%s/%s", folder, own_files[i].name);
        if (!may_replace(path, &own_files[i], has_results))
            ok = set_error(error, "%s is not from a run of d3dconform; move it, or choose another --out",
                           path);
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
    bool ok = true;
    if (strcmp(results, results_file) == 0 && path_exists(note))
        ok = set_error(
            error,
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

bool mark_folder_finished(const char *folder, struct error *error)
{
    return remove_from_folder(folder, JOURNAL_FILE, error) &&
           remove_from_folder(folder, EARLIER_JUNIT_FILE, error) &&
           remove_from_folder(folder, NOT_STARTED_FILE, error);
}
