#include "runner/report/stored/merge.h"

#include "runner/base/memory.h"
#include "runner/report/terminal/page.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_MISSING_NAMED = 20
};

static bool agree(const char *what, const char *first, const char *other, struct error *error)
{
    return strcmp(first, other) == 0 ||
           set_error(error, "their %s differ: \"%s\" and \"%s\"", what, first, other);
}

static bool same_baseline(const struct run *a, const struct run *b)
{
    bool same = a->baseline_count == b->baseline_count;
    for (size_t i = 0; same && i < a->baseline_count; i++)
        same = strcmp(a->baseline[i].text, b->baseline[i].text) == 0;
    return same;
}

static bool check_same_setup(const struct run *a, const struct run *b, struct error *error)
{
    if (!agree("targets", a->target, b->target, error) ||
        !agree("layer modes", a->layer_mode, b->layer_mode, error) ||
        !agree("d3dconform releases", a->release, b->release, error))
        return false;
    if (strcmp(a->selection_digest, b->selection_digest) != 0)
        return set_error(error,
                         "their selections differ: the patterns or case files gave %u cases and another %u",
                         a->selected, b->selected);
    if (a->shard_count != b->shard_count)
        return set_error(error, "one is split in %u shards and the other in %u", a->shard_count,
                         b->shard_count);
    return same_baseline(a, b) || set_error(error, "their baselines differ");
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

/* A shard without cases for an API names no driver for it. */
static bool join_drivers(struct run *whole, struct run *shard, struct error *error)
{
    for (size_t i = 0; i < shard->driver_count; i++) {
        struct recorded_driver *driver = &shard->drivers[i];
        const struct recorded_driver *known = run_driver(whole, driver->api);
        if (!known) {
            *APPEND(whole->drivers, whole->driver_count) = *driver;
            *driver = (struct recorded_driver){0};
            continue;
        }
        if (!agree("adapters", known->adapter, driver->adapter, error) ||
            !agree("driver versions", known->version, driver->version, error))
            return false;
        remark_on_library(known, driver);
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
        ok = !*place || set_error(error, "shard %u/%u is there twice: %s and %s", shards[i].shard, total,
                                  *place, names[i]);
        *place = names[i];
    }

    struct text missing = {0};
    for (unsigned i = 0, named = 0; ok && i < total && named <= MOST_MISSING_NAMED; i++)
        if (!given[i])
            text_format(&missing, named++ == MOST_MISSING_NAMED ? " and more" : " %u/%u", i + 1, total);
    if (missing.length)
        ok = set_error(error, "missing shard%s:%s", plural(total - count), missing.chars);
    free(missing.chars);
    free(given);
    return ok;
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
        if (!check_same_setup(whole, &shards[i], error) || !join_drivers(whole, &shards[i], error))
            return prefix_error(error, "%s and %s are not shards of one run: ", names[0], names[i]);
    if (!check_each_once(shards, names, count, error))
        return false;

    for (size_t i = 1; i < count; i++)
        join_cases(whole, &shards[i]);
    whole->shard = whole->shard_count = 1;
    if (whole->case_count != whole->selected)
        return set_error(error, "the shards hold %zu cases, but %u were selected", whole->case_count,
                         whole->selected);
    return run_sort_cases(whole, error);
}
