#include "runner/report/causes.h"

#include "runner/base/memory.h"
#include "runner/base/order.h"

#include <stdlib.h>
#include <string.h>

/* The cases with one of these statuses form one group, whatever went wrong in each. */
static const char *const status_causes[STATUS_COUNT] = {
    [STATUS_FLAKE] = "a second attempt ended differently, and no flake list names them",
    [STATUS_KNOWN_FLAKE] = "a flake list names them",
    [STATUS_UNEXPECTED_IMPROVEMENT] = "the baseline expects worse",
};

bool next_cause(const struct case_result *result, size_t *position, struct cause *cause)
{
    *cause =
        (struct cause){result->status, result->outcome, NULL, status_causes[result->status], IMPACT_NONE};
    const bool is_first = *position == 0;
    const bool has_diverged = result->outcome == STATUS_FAIL || result->outcome == STATUS_WARN;
    while (has_diverged && !cause->text && *position < result->divergence_count) {
        const struct divergence *divergence = &result->divergences[(*position)++];
        if (divergence->only_warns == (result->outcome == STATUS_WARN)) {
            cause->divergence = divergence;
            cause->text = divergence->cause;
            cause->impact = divergence->impact;
            return true;
        }
    }
    const char *unexplained =
        result->outcome == STATUS_MISSING ? "the run ended first" : "no reason was given";
    if (!cause->text) {
        cause->text = result->reason ? result->reason : unexplained;
        cause->impact = result_impact(result);
    }
    *position = result->divergence_count + 1;
    return is_first && result->status != STATUS_PASS;
}

struct cause gravest_cause(const struct case_result *result)
{
    size_t position = 0;
    struct cause gravest, next;
    next_cause(result, &position, &gravest);
    while (next_cause(result, &position, &next))
        if (compare_impacts(next.impact, gravest.impact) < 0)
            gravest = next;
    return gravest;
}

static int compare_gravity(const struct cause *a, const struct cause *b)
{
    static const int ranks[STATUS_COUNT] = {
        [STATUS_CRASH] = 1, [STATUS_TIMED_OUT] = 2,   [STATUS_FAIL] = 3,
        [STATUS_FLAKE] = 4, [STATUS_MISSING] = 5,     [STATUS_UNEXPECTED_IMPROVEMENT] = 6,
        [STATUS_WARN] = 7,  [STATUS_KNOWN_FLAKE] = 8, [STATUS_EXPECTED_FAIL] = 9,
        [STATUS_SKIP] = 10,
    };
    if (a->status != b->status)
        return ranks[a->status] - ranks[b->status];
    if (a->outcome != b->outcome)
        return ranks[a->outcome] - ranks[b->outcome];
    return compare_impacts(a->impact, b->impact);
}

static int compare_gravity_and_rule(const struct cause *a, const struct cause *b)
{
    const int order = compare_gravity(a, b);
    if (order)
        return order;
    if (!a->divergence || !b->divergence)
        return !a->divergence - !b->divergence;
    return strcmp(a->divergence->rule, b->divergence->rule);
}

int compare_causes(const struct cause *a, const struct cause *b)
{
    const int order = compare_gravity_and_rule(a, b);
    if (order)
        return order;
    if (a->divergence && b->divergence && a->divergence->side != b->divergence->side)
        return (int)a->divergence->side - (int)b->divergence->side;
    return strcmp(a->text, b->text);
}

/* One cause of one case. */
struct occurrence {
    struct cause cause;
    size_t case_index;
    size_t position;
};

static int compare_occurrences(const void *left, const void *right)
{
    const struct occurrence *a = left, *b = right;
    const int order = compare_causes(&a->cause, &b->cause);
    if (order)
        return order;
    return a->case_index == b->case_index ? compare_sizes(a->position, b->position)
                                          : compare_sizes(a->case_index, b->case_index);
}

static int compare_groups(const void *left, const void *right)
{
    const struct cause_group *a = left, *b = right;
    int order = compare_gravity(&a->cause, &b->cause);
    order = order ? order : compare_sizes(b->rule_total, a->rule_total);
    order = order ? order : compare_gravity_and_rule(&a->cause, &b->cause);
    order = order ? order : compare_sizes(b->case_count, a->case_count);
    return order ? order : compare_causes(&a->cause, &b->cause);
}

/* The groups of a rule are next to each other already. */
static void sort_groups(struct cause_group *groups, size_t count)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t total = 0;
        for (; end < count && compare_gravity_and_rule(&groups[first].cause, &groups[end].cause) == 0; end++)
            total += groups[end].case_count;
        for (size_t i = first; i < end; i++)
            groups[i].rule_total = total;
    }
    if (count)
        qsort(groups, count, sizeof(*groups), compare_groups);
}

struct cause_groups group_by_cause(const struct run *run)
{
    struct occurrence *occurrences = NULL;
    size_t count = 0;
    for (size_t i = 0; i < run->case_count; i++)
        for (struct occurrence next = {.case_index = i};
             next_cause(&run->cases[i].result, &next.position, &next.cause);)
            *APPEND(occurrences, count) = next;

    struct cause_groups found = {0};
    if (!occurrences)
        return found;
    qsort(occurrences, count, sizeof(*occurrences), compare_occurrences);
    struct cause_group *group = NULL;
    for (size_t i = 0; i < count; i++) {
        if (!group || compare_causes(&group->cause, &occurrences[i].cause) != 0) {
            group = APPEND(found.groups, found.count);
            group->cause = occurrences[i].cause;
        } else if (occurrences[i].case_index == occurrences[i - 1].case_index) {
            continue;
        }
        *APPEND(group->cases, group->case_count) = occurrences[i].case_index;
    }
    free(occurrences);
    sort_groups(found.groups, found.count);
    return found;
}

void cause_groups_free(struct cause_groups *groups)
{
    for (size_t i = 0; i < groups->count; i++)
        free(groups->groups[i].cases);
    free(groups->groups);
}
