#include "runner/report/layer_log/log_summary.h"

#include "runner/base/order.h"

#include <stdlib.h>
#include <string.h>

/* Equal for the findings of one group. */
static int compare_groups(const struct logged_finding *a, const struct logged_finding *b)
{
    if (a->severity != b->severity)
        return compare_sizes(b->severity, a->severity);
    int order = strcmp(a->rule, b->rule);
    if (order == 0)
        order = strcmp(a->site ? a->site : "", b->site ? b->site : "");
    /* The same offset means something else in another build. */
    if (order == 0)
        order =
            strcmp(a->module_count ? a->modules[0].build : "", b->module_count ? b->modules[0].build : "");
    return order ? order : compare_sizes(a->suppressed_by != NULL, b->suppressed_by != NULL);
}

static int compare_findings(const void *left, const void *right)
{
    const struct logged_finding *a = *(const struct logged_finding *const *)left;
    const struct logged_finding *b = *(const struct logged_finding *const *)right;
    const int order = compare_groups(a, b);
    return order ? order : (a > b) - (a < b);
}

/* The groups of a rule are shown in the order of the log. */
static int compare_for_display(const void *left, const void *right)
{
    const struct logged_finding *a = ((const struct finding_group *)left)->members[0];
    const struct logged_finding *b = ((const struct finding_group *)right)->members[0];
    const bool is_same_rule = a->severity == b->severity && strcmp(a->rule, b->rule) == 0;
    return is_same_rule ? (a > b) - (a < b) : compare_groups(a, b);
}

static void group_findings(struct log_summary *summary)
{
    const size_t count = summary->log->finding_count;
    if (count == 0)
        return;
    const struct logged_finding **sorted = summary->sorted_findings = allocate(count, sizeof(*sorted));
    for (size_t i = 0; i < count; i++)
        sorted[i] = &summary->log->findings[i];
    qsort(sorted, count, sizeof(*sorted), compare_findings);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || compare_groups(sorted[i - 1], sorted[i]) != 0)
            APPEND(summary->groups, summary->group_count)->members = &sorted[i];
        summary->groups[summary->group_count - 1].member_count++;
        summary->groups[summary->group_count - 1].count += sorted[i]->count;
    }
    qsort(summary->groups, summary->group_count, sizeof(*summary->groups), compare_for_display);
}

void summarise_log(struct log_summary *summary)
{
    const struct layer_log *log = summary->log;
    group_findings(summary);
    for (size_t i = 0; i < log->finding_count; i++) {
        const struct logged_finding *finding = &log->findings[i];
        if (finding->suppressed_by)
            continue;
        summary->totals[finding->severity] += finding->count;
        summary->has_failing_finding |= finding->severity >= summary->threshold;
    }
    summary->suppressed = log->suppressions.denied;
    for (size_t i = 0; i < log->suppressions.count; i++)
        summary->suppressed += log->suppressions.items[i].count;
    summary->is_incomplete = log->gaps.total || (log->unfinished.total && !summary->allows_unfinished);
}

void log_summary_free(struct log_summary *summary)
{
    free(summary->groups);
    free(summary->sorted_findings);
}

enum exit_status log_summary_status(const struct log_summary *summary)
{
    if (summary->has_failing_finding)
        return EXIT_DIVERGED;
    if (summary->is_incomplete)
        return EXIT_COULD_NOT_RUN;
    if (summary->log->problems.total)
        return EXIT_DIVERGED;
    return summary->program_failure ? EXIT_COULD_NOT_RUN : EXIT_AS_EXPECTED;
}
