#include "runner/schedule/selection.h"

#include "layer/platform/text.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/base/text.h"
#include "runner/load/own_rules.h"

#include <stdlib.h>

static size_t count_dots(const char *name)
{
    size_t count = 0;
    for (; *name; name++)
        count += *name == '.';
    return count;
}

/* Offers the nearest name or subtree that has as many parts as the pattern. */
static bool refuse_pattern(const struct suite *suite, const char *pattern, struct error *error)
{
    const char *suffix = strrchr(pattern, '.');
    if (suffix && same_name(suffix, ".json"))
        return set_error(error, "no case matches \"%s\"; to load a file, use --cases", pattern);
    const size_t max_dots = count_dots(pattern);
    struct nearest nearest = {.wrong = pattern};
    char *best = NULL;
    for (size_t i = 0; i < suite->count; i++) {
        const char *name = suite->cases[i].name;
        size_t length = strcspn(name, ".");
        for (size_t dots = 0; dots < max_dots && name[length]; dots++)
            length += 1 + strcspn(name + length + 1, ".");
        char *start = format_string("%.*s", (int)length, name);
        nearest_consider(&nearest, start);
        if (nearest.name == start) {
            free(best);
            best = start;
        } else {
            free(start);
        }
    }
    set_error(error, "no case matches \"%s\"%s", pattern, nearest_hint(&nearest));
    free(best);
    return false;
}

static char *normal_pattern(const char *typed)
{
    char *pattern = format_string("%s%s", typed, *typed && typed[strlen(typed) - 1] == '.' ? "*" : "");
    make_lower_case(pattern);
    return pattern;
}

static bool mark_matches(const struct suite *suite, const char *typed, bool *marked, struct error *error)
{
    char *pattern = normal_pattern(typed);
    const struct test_case *exact = suite_find(suite, pattern);
    bool found = exact != NULL;
    if (exact)
        marked[exact - suite->cases] = true;
    for (size_t i = 0; !exact && i < suite->count; i++)
        if (dc_pattern_matches(pattern, suite->cases[i].name))
            found = marked[i] = true;
    free(pattern);
    if (!found)
        return refuse_pattern(suite, typed, error);
    return true;
}

bool select_cases(const struct suite *suite, const char *const *patterns, size_t pattern_count,
                  struct selection *selection, struct error *error)
{
    bool *marked = allocate(suite->count, sizeof(*marked));
    bool ok = true;
    for (size_t i = 0; ok && i < pattern_count; i++)
        ok = mark_matches(suite, patterns[i], marked, error);
    *selection = (struct selection){0};
    for (size_t i = 0; ok && i < suite->count; i++)
        if (marked[i] || pattern_count == 0)
            *APPEND(selection->cases, selection->count) = &suite->cases[i];
    free(marked);
    return ok;
}

static bool uses_rule(const struct test_case *test, const bool matches[DC_RULE_COUNT], const char *pattern)
{
    for (enum dc_rule_id id = 0; id < DC_RULE_COUNT; id++)
        if (matches[id] && test->rule_use[id] != RULE_UNUSED)
            return true;
    const cJSON *own = NULL;
    cJSON_ArrayForEach (own, test->own_rule_ids)
        if (dc_pattern_matches(pattern, own->valuestring))
            return true;
    return false;
}

static bool mark_rule_matches(const struct suite *suite, const struct selection *selection, const char *typed,
                              bool *marked, struct error *error)
{
    char *pattern = normal_pattern(typed);
    bool matches[DC_RULE_COUNT], is_rule = false, found = false;
    for (enum dc_rule_id id = 0; id < DC_RULE_COUNT; id++) {
        matches[id] = dc_pattern_matches(pattern, dc_rule(id)->id);
        is_rule |= matches[id];
    }
    const cJSON *own = NULL;
    cJSON_ArrayForEach (own, suite->own_rules)
        is_rule |= dc_pattern_matches(pattern, own->string);
    for (size_t i = 0; i < selection->count; i++)
        if (uses_rule(selection->cases[i], matches, pattern))
            found = marked[i] = true;
    free(pattern);
    if (found)
        return true;
    if (is_rule)
        return set_error(error, "--rule: none of the selected cases tests a rule that matches \"%s\"", typed);
    struct nearest nearest = {.wrong = typed};
    consider_rule_ids(&nearest, suite->own_rules);
    return set_error(error, "--rule: no rule matches \"%s\"%s", typed, nearest_hint(&nearest));
}

bool select_by_rule(const struct suite *suite, const char *const *patterns, size_t pattern_count,
                    struct selection *selection, struct error *error)
{
    bool *marked = allocate(selection->count, sizeof(*marked));
    bool ok = true;
    for (size_t i = 0; ok && i < pattern_count; i++)
        ok = mark_rule_matches(suite, selection, patterns[i], marked, error);
    size_t kept = 0;
    for (size_t i = 0; i < selection->count; i++)
        if (marked[i] || pattern_count == 0)
            selection->cases[kept++] = selection->cases[i];
    selection->count = kept;
    free(marked);
    return ok;
}

bool check_shard_count(const struct selection *whole, unsigned shard_count, struct error *error)
{
    if (shard_count > whole->count)
        return set_error(error, "--shard I/%u: more shards than the %zu cases selected", shard_count,
                         whole->count);
    return true;
}

/*
 * Assigns the cases round-robin, since neighbours take about the same time. Each round starts at a shard that
 * is chosen by hashing. Otherwise a matrix axis with as many values as there are shards would give one shard
 * all the cases of its slowest value.
 */
struct selection select_shard(const struct selection *whole, unsigned shard, unsigned shard_count)
{
    const uint32_t golden_ratio = 0x9E3779B9;
    struct selection part = {0};
    for (size_t i = 0; i < whole->count; i++) {
        const uint32_t fraction = (uint32_t)(i / shard_count) * golden_ratio;
        const uint64_t first_shard = (uint64_t)fraction * shard_count >> 32;
        if ((first_shard + i) % shard_count == shard - 1)
            *APPEND(part.cases, part.count) = whole->cases[i];
    }
    return part;
}
