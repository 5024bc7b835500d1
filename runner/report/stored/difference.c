#include "runner/report/stored/difference.h"

#include "runner/base/memory.h"
#include "runner/report/causes.h"

#include <stdlib.h>
#include <string.h>

bool check_comparable(const struct run *before, const struct run *after, struct error *error)
{
    if (strcmp(before->target, after->target) != 0 || strcmp(before->layer_mode, after->layer_mode) != 0)
        return set_error(error,
                         "the old run is on target %s in %s mode, and the new on target %s in %s mode; "
                         "`compare` puts such runs side by side",
                         before->target, before->layer_mode, after->target, after->layer_mode);
    const bool is_same_part =
        before->shard == after->shard && before->shard_count == after->shard_count &&
        (after->shard_count == 1 || strcmp(before->selection_digest, after->selection_digest) == 0);
    if (!is_same_part)
        return set_error(error,
                         "the old run is shard %u/%u of %u cases, and the new is shard %u/%u of %u; "
                         "`merge` the shards first",
                         before->shard, before->shard_count, before->selected, after->shard,
                         after->shard_count, after->selected);
    return true;
}

bool have_results_in_common(const struct run *before, const struct run *after)
{
    for (size_t i = 0; i < after->case_count; i++) {
        const struct recorded_case *then = run_find(before, after->cases[i].name);
        if (then && result_was_judged(&then->result) && result_was_judged(&after->cases[i].result))
            return true;
    }
    return false;
}

/* A crash or hang is worse than a failure. */
static int severity_of(enum status outcome)
{
    if (!status_is_bad(outcome))
        return 0;
    return outcome == STATUS_FAIL ? 1 : 2;
}

/* The first failing divergence of `after` whose rule, or else whose cause, `before` does not have. */
static const struct divergence *new_divergence(const struct case_result *before,
                                               const struct case_result *after, bool by_cause)
{
    for (size_t i = 0; i < after->divergence_count; i++) {
        const struct divergence *now = &after->divergences[i];
        bool is_new = !now->only_warns;
        for (size_t j = 0; is_new && j < before->divergence_count; j++) {
            const struct divergence *then = &before->divergences[j];
            is_new = then->only_warns || strcmp(then->rule, now->rule) != 0 ||
                     (by_cause && (then->side != now->side || strcmp(then->cause, now->cause) != 0));
        }
        if (is_new)
            return now;
    }
    return NULL;
}

/* As it would be with no baseline. */
static struct cause cause_of_outcome(struct case_result result)
{
    if (result.status != STATUS_FLAKE)
        result.status = result.outcome;
    return gravest_cause(&result);
}

/* NULL unless the case fails both times, and differently. A graver impact comes first, then a new rule. */
static const struct divergence *changed_failure(const struct case_result *before,
                                                const struct case_result *after)
{
    if (!before || !after || before->outcome != STATUS_FAIL || after->outcome != STATUS_FAIL)
        return NULL;
    if (impact_has_worsened(result_impact(before), result_impact(after)))
        return cause_of_outcome(*after).divergence;
    const struct divergence *new_rule = new_divergence(before, after, false);
    return new_rule ? new_rule : new_divergence(before, after, true);
}

static bool has_changed(const struct case_result *before, const struct case_result *after)
{
    return !before || !after || before->outcome != after->outcome || after->outcome == STATUS_MISSING ||
           changed_failure(before, after);
}

static bool fails_worse(const struct case_result *before, const struct case_result *after)
{
    return before->outcome == STATUS_FAIL && after->outcome == STATUS_FAIL &&
           (new_divergence(before, after, false) ||
            impact_has_worsened(result_impact(before), result_impact(after)));
}

/* A driver may stop failing by no longer offering something optional, but must not lose a pass or a device.
 */
static enum change_kind classify_skip(const struct case_result *before, const struct case_result *after)
{
    if (result_was_skip_listed(after) || after->offers_more)
        return CHANGE_OTHER;
    const bool is_lost = before->outcome == STATUS_PASS || (after->no_device && result_was_judged(before));
    return is_lost ? CHANGE_REGRESSION : CHANGE_OTHER;
}

static enum change_kind classify(const struct case_result *before, const struct case_result *after)
{
    if (!after)
        return before->outcome == STATUS_SKIP ? CHANGE_REMOVED : CHANGE_UNCHECKED;
    if (after->outcome == STATUS_MISSING)
        return before && result_was_judged(before) ? CHANGE_REGRESSION : CHANGE_UNCHECKED;
    if (after->status == STATUS_KNOWN_FLAKE)
        return CHANGE_OTHER;
    if (!before || before->outcome == STATUS_MISSING) {
        /* A failure without an old result must be reported now: the next diff will see it as unchanged. */
        if (status_is_bad(after->outcome))
            return CHANGE_REGRESSION;
        return before ? CHANGE_OTHER : CHANGE_ADDED;
    }
    if (after->outcome == STATUS_SKIP)
        return classify_skip(before, after);
    if (severity_of(after->outcome) > severity_of(before->outcome) ||
        (before->outcome == STATUS_PASS && after->outcome == STATUS_WARN) || fails_worse(before, after))
        return CHANGE_REGRESSION;
    const bool is_fixed = after->outcome == STATUS_PASS && before->outcome != STATUS_SKIP &&
                          before->status != STATUS_KNOWN_FLAKE;
    return is_fixed ? CHANGE_FIX : CHANGE_OTHER;
}

static char *explain_outcome(struct case_result result)
{
    const struct cause cause = cause_of_outcome(result);
    return cause.divergence ? format_string("%s: %s", cause.divergence->rule, cause.text)
                            : copy_string(cause.text);
}

static char *explain_change(const struct case_result *before, const struct case_result *after)
{
    if (!after)
        return copy_string("the new run has no such case");
    const struct divergence *changed = changed_failure(before, after);
    if (!changed)
        return explain_outcome(before && after->outcome == STATUS_PASS ? *before : *after);
    char *old_cause = explain_outcome(*before);
    char *why = format_string("%s: %s (it was %s)", changed->rule, changed->cause, old_cause);
    free(old_cause);
    return why;
}

static enum impact impact_of_change(const struct case_result *before, const struct case_result *after)
{
    if (!after)
        return IMPACT_NONE;
    const struct divergence *changed = changed_failure(before, after);
    return changed ? changed->impact
                   : result_impact(before && after->outcome == STATUS_PASS ? before : after);
}

static void note_change(struct difference *difference, const char *name, const struct case_result *before,
                        const struct case_result *after)
{
    if (!has_changed(before, after))
        return;
    const enum change_kind kind = classify(before, after);
    difference->counts[kind]++;
    if (kind != CHANGE_ADDED && kind != CHANGE_REMOVED)
        *APPEND(difference->changes[kind], difference->listed[kind]) =
            (struct change){name, before ? status_names[before->outcome] : "absent",
                            after ? status_names[after->outcome] : "absent", explain_change(before, after),
                            impact_of_change(before, after)};
}

size_t count_bad_changes(const struct difference *difference)
{
    return difference->counts[CHANGE_REGRESSION] + difference->counts[CHANGE_UNCHECKED];
}

static int compare_likeness(const struct change *a, const struct change *b)
{
    int order = compare_impacts(a->impact, b->impact);
    order = order ? order : strcmp(a->why, b->why);
    order = order ? order : strcmp(a->before, b->before);
    return order ? order : strcmp(a->after, b->after);
}

static int compare_changes(const void *left, const void *right)
{
    const struct change *a = left, *b = right;
    const int order = compare_likeness(a, b);
    return order ? order : strcmp(a->name, b->name);
}

/* What it means that the other run lacks this record. A run does not store a clean release of its devices. */
static const struct case_result *result_if_absent(const struct recorded_case *record)
{
    static const struct case_result clean = {.outcome = STATUS_PASS, .status = STATUS_PASS};
    return is_device_release(record) ? &clean : NULL;
}

struct difference find_difference(const struct run *before, const struct run *after)
{
    struct difference difference = {0};
    for (size_t i = 0; i < after->case_count; i++) {
        const struct recorded_case *now = &after->cases[i];
        const struct recorded_case *then = run_find(before, now->name);
        note_change(&difference, now->name, then ? &then->result : result_if_absent(now), &now->result);
    }
    for (size_t i = 0; i < before->case_count; i++) {
        const struct recorded_case *then = &before->cases[i];
        if (!run_find(after, then->name))
            note_change(&difference, then->name, &then->result, result_if_absent(then));
    }
    for (size_t kind = 0; kind < CHANGE_KIND_COUNT; kind++)
        if (difference.changes[kind])
            qsort(difference.changes[kind], difference.listed[kind], sizeof(struct change), compare_changes);
    return difference;
}

void difference_free(struct difference *difference)
{
    for (size_t kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        for (size_t i = 0; i < difference->listed[kind]; i++)
            free(difference->changes[kind][i].why);
        free(difference->changes[kind]);
    }
}

size_t count_alike(const struct change *first, size_t left)
{
    size_t count = 1;
    while (count < left && compare_likeness(first, first + count) == 0)
        count++;
    return count;
}
