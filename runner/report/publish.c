#include "runner/report/publish.h"

#include "runner/base/memory.h"
#include "runner/base/parallel.h"
#include "runner/report/causes.h"
#include "runner/report/escape.h"
#include "runner/report/folder.h"
#include "runner/report/html.h"
#include "runner/report/junit.h"
#include "runner/report/stored/results_file.h"
#include "runner/report/terminal/run_text.h"

#include <stdlib.h>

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
        if (gate_fails(&run->gate, &run->cases[i].result))
            text_format(csv, "%s,%s\n", run->cases[i].name, result_status_text(&run->cases[i].result));
}

static void add_html_of_one_run(struct text *html, const struct run *run)
{
    add_html(html, run, NULL, 1);
}

/* results.json is written first, since `merge` can make the others from it. */
static const struct {
    const char *name;
    void (*add)(struct text *text, const struct run *run);
} reports[] = {
    {RESULTS_FILE, add_results_json}, {RESULTS_CSV_FILE, add_results_csv}, {FAILURES_FILE, add_failures_csv},
    {JUNIT_FILE, add_junit},          {HTML_FILE, add_html_of_one_run},
};

struct report_texts {
    const struct run *run;
    struct text texts[COUNT_OF(reports)];
};

static void make_report(size_t index, void *data)
{
    struct report_texts *made = data;
    reports[index].add(&made->texts[index], made->run);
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
    struct report_texts made = {.run = run};
    run_in_parallel(COUNT_OF(reports), make_report, &made);
    struct error error;
    bool ok = claim_folder(folder, &error);
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        ok = ok && write_into_folder(folder, reports[i].name, &made.texts[i], &error);
        free(made.texts[i].chars);
    }
    ok = ok && mark_folder_finished(folder, &error);

    struct page page = page_for_output();
    describe_summary(&page, run, ok ? folder : NULL);
    page_print(&page);
    return ok ? run_exit_status(run) : could_not_run(&error);
}
