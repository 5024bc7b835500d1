#include "runner/report/terminal/progress.h"

#include "runner/base/clock.h"
#include "runner/base/memory.h"
#include "runner/report/causes.h"
#include "runner/report/terminal/run_text.h"

#include <stdlib.h>
#include <uv.h>

enum {
    MAX_CAUSES_SHOWN = 100,
    MAX_CASES_SHOWN = 4, /* Of each cause. The first is shown in full. */
    /* In a longer run, warnings would bury the failures, so only the summary has them. */
    MAX_CASES_WITH_WARNINGS = 100,
    BAR_WIDTH = 30,
};

static const double SECONDS_BETWEEN_BARS = 0.1;
static const double SECONDS_BETWEEN_LOG_LINES = 10;

struct progress {
    const struct run *run;
    struct page page;
    bool on_terminal;
    uint64_t started;
    double next_update;
    size_t bar_length; /* 0 while no bar is showing. */
    size_t done, failed;
    struct {
        struct cause cause;
        size_t cases;
    } seen[MAX_CAUSES_SHOWN];
    size_t seen_count;
};

static double seconds_so_far(const struct progress *progress)
{
    return seconds_since(progress->started);
}

/* With spaces, which every console understands. */
static void erase_bar(struct progress *progress)
{
    if (progress->bar_length)
        text_format(&progress->page.text, "\r%*s\r", (int)progress->bar_length, "");
    progress->bar_length = 0;
}

static void add_update(struct progress *progress)
{
    struct text *text = &progress->page.text;
    const size_t total = progress->run->case_count;
    const double seconds = seconds_so_far(progress);
    erase_bar(progress);
    const size_t start = text->length;
    if (progress->on_terminal) {
        for (size_t i = 0; i < BAR_WIDTH; i++)
            text_add(text, (i + 1) * total <= progress->done * BAR_WIDTH ? "#" : ".");
        text_add(text, "  ");
    }
    text_format(text, "%zu of %zu done, %zu unexpected, %.0f s", progress->done, total, progress->failed,
                seconds);
    if (progress->on_terminal)
        progress->bar_length = text->length - start;
    else
        text_add(text, "\n");
    progress->next_update =
        seconds + (progress->on_terminal ? SECONDS_BETWEEN_BARS : SECONDS_BETWEEN_LOG_LINES);
}

struct progress *progress_open(const struct run *run)
{
    struct progress *progress = allocate(1, sizeof(*progress));
    progress->run = run;
    progress->page = page_for_output();
    progress->on_terminal = output_is_terminal();
    progress->started = uv_hrtime();
    progress->next_update = SECONDS_BETWEEN_LOG_LINES;
    describe_identity(&progress->page, run);
    if (progress->on_terminal)
        add_update(progress);
    page_print(&progress->page);
    return progress;
}

/* Counts a case with this cause, and gives how many have had it. */
static size_t count_cause(struct progress *progress, const struct cause *cause)
{
    size_t i = 0;
    while (i < progress->seen_count && compare_causes(&progress->seen[i].cause, cause) != 0)
        i++;
    if (i == MAX_CAUSES_SHOWN)
        return SIZE_MAX;
    if (i == progress->seen_count)
        progress->seen[progress->seen_count++].cause = *cause;
    return ++progress->seen[i].cases;
}

static void show_failure(struct progress *progress, const struct recorded_case *record)
{
    size_t rarest = SIZE_MAX;
    struct cause cause, shown = {0};
    for (size_t position = 0; next_cause(&record->result, &position, &cause);) {
        const size_t count = count_cause(progress, &cause);
        if (count < rarest) {
            rarest = count;
            shown = cause;
        }
    }
    if (rarest > MAX_CASES_SHOWN)
        return;

    struct page *page = &progress->page;
    erase_bar(progress);
    if (rarest == 1) {
        page_end_line(page);
        describe_failure(page, progress->run, record);
        return;
    }
    page_add(page, status_style(record->result.status), "%s", result_status_text(&record->result));
    page_add(page, STYLE_PLAIN, " %s", record->name);
    /* Each flake has a reason of its own, which names the case before it. */
    const char *reason = record->result.reason ? record->result.reason : shown.text;
    page_line(page, STYLE_FAINT, ": %s%s", shown.divergence ? shown.divergence->rule : reason,
              rarest == MAX_CASES_SHOWN ? " (the summary counts any more like this)" : "");
}

static void show_outcomes(struct progress *progress, const struct recorded_case *record)
{
    char *counts = describe_outcomes(&record->result);
    erase_bar(progress);
    page_line(&progress->page, STYLE_PLAIN, "%s: %s", record->name, counts);
    free(counts);
}

void progress_add(struct progress *progress, const struct recorded_case *record)
{
    const enum status status = record->result.status;
    progress->done++;
    const bool fails_run = gate_fails(&progress->run->gate, &record->result);
    progress->failed += fails_run;
    const bool shows_warnings = progress->run->case_count <= MAX_CASES_WITH_WARNINGS;
    const int outcome_count = cJSON_GetArraySize(record->result.outcomes);
    if (outcome_count > 1 || (outcome_count == 1 && shows_warnings))
        show_outcomes(progress, record);
    if (fails_run ? status != STATUS_MISSING : status == STATUS_WARN && shows_warnings)
        show_failure(progress, record);
    if (seconds_so_far(progress) >= progress->next_update || (progress->on_terminal && !progress->bar_length))
        add_update(progress);
    if (progress->page.text.length)
        page_print(&progress->page);
}

double progress_close(struct progress *progress)
{
    const double seconds = seconds_so_far(progress);
    erase_bar(progress);
    page_print(&progress->page);
    free(progress);
    return seconds;
}
