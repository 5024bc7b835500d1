#include "runner/schedule/selection.h"

#include "layer/platform/text.h"
#include "runner/base/memory.h"
#include "runner/base/names.h"
#include "runner/base/text.h"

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

static bool mark_matches(const struct suite *suite, const char *typed, bool *marked, struct error *error)
{
    char *pattern = format_string("%s%s", typed, *typed && typed[strlen(typed) - 1] == '.' ? "*" : "");
    make_lower_case(pattern);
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
