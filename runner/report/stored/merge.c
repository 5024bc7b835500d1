#include "runner/report/stored/merge.h"

#include "runner/base/memory.h"
#include "runner/load/device_request.h"
#include "runner/report/terminal/page.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MAX_MISSING_NAMED = 20,
    /* Half the time from one nightly run to the next. */
    MAX_HOURS_BETWEEN_SHARDS = 12,
    SECONDS_PER_HOUR = 3600,
};

/* Either may be NULL, for a key that is absent. */
static bool agree(const char *what, const char *first, const char *other, struct error *error)
{
    first = first ? first : "";
    other = other ? other : "";
    if (strcmp(first, other) != 0)
        return set_error(error, "their %s differ: \"%s\" and \"%s\"", what, first, other);
    return true;
}

static bool same_baseline(const struct run *a, const struct run *b)
{
    bool same = a->baseline_count == b->baseline_count;
    for (size_t i = 0; same && i < a->baseline_count; i++)
        same = strcmp(a->baseline[i].text, b->baseline[i].text) == 0;
    return same;
}

/* Names the first expression that differs. Either list may be NULL. */
static bool lists_agree(const char *what, const cJSON *first, const cJSON *other, struct error *error)
{
    const cJSON *a = first ? first->child : NULL, *b = other ? other->child : NULL;
    for (; a && b && cJSON_Compare(a, b, true); a = a->next)
        b = b->next;
    return agree(what, cJSON_GetStringValue(a), cJSON_GetStringValue(b), error);
}

/* When the shard started, in seconds from an arbitrary moment. NaN if it cannot be read. */
static double start_time(const struct run *shard)
{
    struct tm time = {0};
    /* NOLINTNEXTLINE(cert-err34-c): no field is wide enough to overflow. */
    if (sscanf(shard->started, "%4d-%2d-%2dT%2d:%2d:%2d", &time.tm_year, &time.tm_mon, &time.tm_mday,
               &time.tm_hour, &time.tm_min, &time.tm_sec) != 6)
        return NAN;
    time.tm_year -= 1900;
    time.tm_mon -= 1;
    /* It reads UTC as local standard time, which moves every shard alike. */
    return (double)mktime(&time);
}

/* Without a run id, a shard that is left from an earlier night can be told only by its age. */
static bool check_same_night(const struct run *shards, const char *const *names, size_t count,
                             struct error *error)
{
    size_t first = 0, last = 0;
    for (size_t i = 1; i < count; i++) {
        first = strcmp(shards[i].started, shards[first].started) < 0 ? i : first;
        last = strcmp(shards[i].started, shards[last].started) > 0 ? i : last;
    }
    const double hours = (start_time(&shards[last]) - start_time(&shards[first])) / SECONDS_PER_HOUR;
    const bool are_close = first == last || hours <= MAX_HOURS_BETWEEN_SHARDS;
    if (!shards[0].run_id && !are_close)
        return set_error(
            error,
            "%s is left from an earlier run: it started at %s, more than %d hours before %s (%s). "
            "Shards of one run that start so far apart need the same --run-id",
            names[first], shards[first].started, MAX_HOURS_BETWEEN_SHARDS, names[last], shards[last].started);
    return true;
}

static bool check_same_setup(const struct run *a, const struct run *b, struct error *error)
{
    if (!agree("run ids", a->run_id, b->run_id, error) || !agree("targets", a->target, b->target, error) ||
        !agree("layer modes", a->layer_mode, b->layer_mode, error) ||
        !agree("d3dconform releases", a->release, b->release, error))
        return false;
    if (!agree("--fail-on lists", a->fail_on ? a->fail_on : "the default",
               b->fail_on ? b->fail_on : "the default", error))
        return false;
    if (!lists_agree("--fail-on-output expressions", a->fail_on_output, b->fail_on_output, error))
        return false;
    if (a->strict_findings != b->strict_findings)
        return set_error(error, "only one of them ran with --strict-findings");
    if (strcmp(a->selection_digest, b->selection_digest) != 0)
        return set_error(error,
                         "their selections differ: the patterns or case files gave %u cases and another %u",
                         a->selected, b->selected);
    if (a->shard_count != b->shard_count)
        return set_error(error, "one is split in %u shards and the other in %u", a->shard_count,
                         b->shard_count);
    const bool same_rules = a->own_rules == b->own_rules || cJSON_Compare(a->own_rules, b->own_rules, true);
    if (!agree("cases", a->cases_digest, b->cases_digest, error) || !same_rules)
        return set_error(error, "their cases have the same names, but the case files differ");
    if (!lists_agree("skip lists", a->skips, b->skips, error) ||
        !lists_agree("flake lists", a->flakes, b->flakes, error))
        return false;
    if (!same_baseline(a, b))
        return set_error(error, "their baselines differ");
    return true;
}

/* A farm may put one library in a different folder on each machine, so that is only worth a remark. */
static void remark_on_library(const struct recorded_driver *first, const struct recorded_driver *other)
{
    if (strcmp(first->library, other->library) == 0)
        return;
    struct page page = page_for_output();
    page_line(&page, STYLE_DOUBTFUL, "The shards loaded different libraries, of one version: %s and %s",
              first->library, other->library);
    page_print(&page);
}

static char *key_as_text(const cJSON *driver, const char *key)
{
    const cJSON *value = cJSON_GetObjectItem(driver, key);
    return !value ? copy_string("absent") : cJSON_PrintUnformatted(value);
}

/* Compares the drivers as JSON, so that a key that is added later is compared too. */
static bool check_same_driver(const struct recorded_driver *first, const struct recorded_driver *other,
                              struct error *error)
{
    cJSON *a = shape_to_json(&driver_shape, first), *b = shape_to_json(&driver_shape, other);
    bool ok = true;
    for (const struct property *property = driver_shape.properties; ok && property->key; property++) {
        char *in_a = key_as_text(a, property->key), *in_b = key_as_text(b, property->key);
        if (strcmp(property->key, "library") != 0 && strcmp(in_a, in_b) != 0)
            ok = set_error(error, "their %s drivers differ in %s: %s and %s", first->api, property->key, in_a,
                           in_b);
        free(in_a);
        free(in_b);
    }
    cJSON_Delete(a);
    cJSON_Delete(b);
    if (ok)
        remark_on_library(first, other);
    return ok;
}

/* Each shard identifies the drivers for the cases of all shards, so an absent one is a difference too. */
static bool check_same_drivers(const struct run *a, const struct run *b, struct error *error)
{
    const struct run *more = a->driver_count >= b->driver_count ? a : b;
    for (size_t i = 0; i < more->driver_count; i++) {
        const char *api = more->drivers[i].api;
        const struct recorded_driver *first = run_driver(a, api), *other = run_driver(b, api);
        if (!first || !other)
            return set_error(error, "only one of them had a %s driver", api);
        if (!check_same_driver(first, other, error))
            return false;
    }
    return true;
}

static bool check_each_once(const struct run *shards, const char *const *names, size_t count,
                            struct error *error)
{
    const unsigned total = shards[0].shard_count;
    const char **given = allocate(total, sizeof(*given));
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const char **place = &given[shards[i].shard - 1];
        if (*place)
            ok = set_error(error, "shard %u/%u is there twice: %s and %s", shards[i].shard, total, *place,
                           names[i]);
        *place = names[i];
    }

    struct text missing = {0};
    for (unsigned i = 0, named = 0; ok && i < total && named <= MAX_MISSING_NAMED; i++)
        if (!given[i])
            text_format(&missing, named++ == MAX_MISSING_NAMED ? " and more" : " %u/%u", i + 1, total);
    if (missing.length)
        ok = set_error(error, "missing shard%s:%s", plural(total - count), missing.chars);
    free(missing.chars);
    free(given);
    return ok;
}

/* One driver can offer less on one machine, because of its settings there. */
static bool check_same_feature_levels(const struct run *whole, struct error *error)
{
    for (enum api api = 0; api < API_COUNT; api++) {
        const D3D_FEATURE_LEVEL offered = run_feature_level(whole, api);
        for (size_t i = 0; offered && i < whole->case_count; i++) {
            const struct recorded_case *record = &whole->cases[i];
            if (record->result.no_device && record->api && record->feature_level &&
                strcmp(record->api, api_name(api)) == 0 &&
                feature_level_named(record->feature_level) <= offered)
                return set_error(
                    error,
                    "the shards' drivers differ: one offered %s at feature level %s, and another had "
                    "no device for %s, which needs %s",
                    record->api, dc_feature_level_name(offered), record->name, record->feature_level);
        }
    }
    return true;
}

/* Each shard can have a result for the release of its devices. This keeps one, an unexpected one if it can.
 */
static void join_device_releases(struct run *whole)
{
    struct recorded_case kept = {0};
    size_t count = 0;
    for (size_t i = 0; i < whole->case_count; i++) {
        struct recorded_case *record = &whole->cases[i];
        if (!is_device_release(record)) {
            whole->cases[count++] = *record;
        } else if (gate_fails(&whole->gate, &kept.result) ||
                   (status_is_bad(kept.result.status) && !gate_fails(&whole->gate, &record->result))) {
            shape_free(&case_shape, record);
        } else {
            shape_free(&case_shape, &kept);
            kept = *record;
        }
    }
    if (kept.name)
        whole->cases[count++] = kept;
    whole->case_count = count;
}

static void join_cases(struct run *whole, struct run *shard)
{
    for (size_t i = 0; i < shard->case_count; i++)
        *APPEND(whole->cases, whole->case_count) = shard->cases[i];
    shard->case_count = 0;
    /* Shards run side by side. */
    whole->seconds = fmax(whole->seconds, shard->seconds);
    if (strcmp(shard->started, whole->started) < 0) {
        free(whole->started);
        whole->started = copy_string(shard->started);
    }
}

bool merge_shards(struct run *shards, const char *const *names, size_t count, struct error *error)
{
    struct run *whole = &shards[0];
    for (size_t i = 1; i < count; i++)
        if (!check_same_setup(whole, &shards[i], error) || !check_same_drivers(whole, &shards[i], error))
            return prefix_error(error, "%s and %s are not shards of one run: ", names[0], names[i]);
    if (!check_each_once(shards, names, count, error) || !check_same_night(shards, names, count, error))
        return false;

    for (size_t i = 1; i < count; i++)
        join_cases(whole, &shards[i]);
    whole->shard = whole->shard_count = 1;
    join_device_releases(whole);
    if (!run_sort_cases(whole, error))
        return false;
    if (run_count_cases(whole) != whole->selected)
        return set_error(error, "the shards hold %zu cases, but %u were selected", run_count_cases(whole),
                         whole->selected);
    return count == 1 || check_same_feature_levels(whole, error);
}
