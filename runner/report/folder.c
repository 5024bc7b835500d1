#include "runner/report/folder.h"

#include "runner/base/memory.h"
#include "runner/report/causes.h"
#include "runner/report/escape.h"
#include "runner/report/html.h"
#include "runner/report/junit.h"
#include "runner/report/stored/results_file.h"
#include "runner/report/terminal/run_text.h"

#include <stdlib.h>
#include <uv.h>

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

/* The first can make the others again, so it is written first and removed last. */
static const struct {
    const char *name;
    void (*add)(struct text *text, const struct run *run);
} reports[] = {
    {RESULTS_FILE, add_results_json}, {RESULTS_CSV_FILE, add_results_csv}, {"failures.csv", add_failures_csv},
    {"junit.xml", add_junit},         {HTML_FILE, add_html_of_one_run},
};

static bool remove_from_folder(const char *folder, const char *name, struct error *error)
{
    char *path = format_string("%s/%s", folder, name);
    uv_fs_t request;
    const int result = uv_fs_unlink(NULL, &request, path, NULL);
    uv_fs_req_cleanup(&request);
    const bool ok = result == 0 || result == UV_ENOENT ||
                    set_error(error, "%s: cannot remove it: %s", path, uv_strerror(result));
    free(path);
    return ok;
}

static bool is_marked(const char *folder, const char *name)
{
    char *path = format_string("%s/%s", folder, name);
    const bool marked = file_is_marked(path, "d3dconform");
    free(path);
    return marked;
}

/* The CSV files cannot say who wrote them, so the results.json beside them does. */
bool claim_folder(const char *folder, struct error *error)
{
    const bool holds_a_run = is_marked(folder, RESULTS_FILE);
    bool ok = make_folder(folder, error);
    for (size_t i = 0; ok && !holds_a_run && i < COUNT_OF(reports); i++) {
        char *path = format_string("%s/%s", folder, reports[i].name);
        ok = !path_exists(path) || is_marked(folder, reports[i].name) ||
             set_error(error, "%s is not from a run of d3dconform; move it, or choose another --out", path);
        free(path);
    }
    return ok;
}

bool clear_folder(const char *folder, struct error *error)
{
    bool ok = claim_folder(folder, error);
    for (size_t i = COUNT_OF(reports); ok && i-- > 0;)
        ok = remove_from_folder(folder, reports[i].name, error);
    return ok && remove_from_folder(folder, JOURNAL_FILE, error);
}

bool write_into_folder(const char *folder, const char *name, struct text *text, struct error *error)
{
    char *path = format_string("%s/%s", folder, name);
    const bool ok = write_file(path, text->chars, text->length, error);
    free(path);
    free(text_take(text));
    return ok;
}

/* A driver that fails every case would otherwise make reports too large to open. */
static void limit_evidence(struct run *run)
{
    static const size_t most_bytes = (size_t)24 * MEBIBYTE;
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
            if (*evidence && kept.length < most_bytes) {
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
    ok = ok && remove_from_folder(folder, JOURNAL_FILE, &error);

    struct page page = page_for_output();
    describe_summary(&page, run, ok ? folder : NULL);
    page_print(&page);
    return ok ? run_exit_status(run) : could_not_run(&error);
}
