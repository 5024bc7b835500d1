#include "runner/explore/shrink.h"

#include "layer/formats/format.h"
#include "runner/base/text.h"

#include <stdlib.h>

struct shrinker {
    struct sequence *best;
    bool (*still_fails)(const struct sequence *, void *);
    void *user;
    bool has_progressed;
};

static bool adopt_if_failing(struct shrinker *shrinker, const struct sequence *candidate)
{
    if (!shrinker->still_fails(candidate, shrinker->user))
        return false;
    *shrinker->best = *candidate;
    shrinker->has_progressed = true;
    return true;
}

/* From the end, since what comes after the wrong call is seldom needed. */
static void remove_runs(struct shrinker *shrinker, size_t length)
{
    for (size_t end = shrinker->best->count; end > 0;) {
        const size_t count = length < end ? length : end;
        end -= count;
        struct sequence candidate = *shrinker->best;
        remove_operations(&candidate, end, count);
        if (candidate.count > 0)
            adopt_if_failing(shrinker, &candidate);
    }
}

/* Moves `count` operations out of lists that are deeper than `depth`. */
static void limit_depth(struct shrinker *shrinker, size_t first, size_t count, unsigned depth)
{
    struct sequence candidate = *shrinker->best;
    bool is_changed = false;
    for (struct operation *each = candidate.operations + first; count > 0; each++, count--) {
        is_changed |= each->list_depth > depth;
        each->list_depth = each->list_depth > depth ? depth : each->list_depth;
    }
    if (is_changed)
        adopt_if_failing(shrinker, &candidate);
}

/* Often an operation matters only because it makes the driver finish earlier work. Any other would do as
 * well. */
static void replace_by_flushes(struct shrinker *shrinker)
{
    for (size_t i = 0; shrinker->best->count > 1 && i < shrinker->best->count; i++) {
        struct sequence candidate = *shrinker->best;
        candidate.operations[i] = (struct operation){.kind = &context_kinds[FLUSH_KIND]};
        if (shrinker->best->operations[i].kind != candidate.operations[i].kind)
            adopt_if_failing(shrinker, &candidate);
    }
}

static void use_plain_formats(struct shrinker *shrinker)
{
    struct sequence candidate = *shrinker->best;
    candidate.plan.format_set = PLAIN_FORMATS;
    if (shrinker->best->plan.format_set != PLAIN_FORMATS)
        adopt_if_failing(shrinker, &candidate);
}

static void check_one_resource(struct shrinker *shrinker)
{
    const struct sequence_case written = write_sequence(shrinker->best, "", "");
    free(written.json);
    struct sequence candidate = *shrinker->best;
    for (enum resource_id id = 0; id < RESOURCE_COUNT; id++) {
        candidate.checked = RESOURCE_BIT(id);
        if (written.checked & candidate.checked && written.checked != candidate.checked &&
            adopt_if_failing(shrinker, &candidate))
            return;
    }
}

void shrink_sequence(struct sequence *sequence, bool (*still_fails)(const struct sequence *, void *),
                     void *user)
{
    struct shrinker shrinker = {sequence, still_fails, .user = user};
    limit_depth(&shrinker, 0, sequence->count, 0);
    do {
        shrinker.has_progressed = false;
        for (size_t length = sequence->count / 2; length > 0; length /= 2)
            remove_runs(&shrinker, length);
        for (unsigned depth = 0; depth < MAX_LIST_DEPTH; depth++) {
            limit_depth(&shrinker, 0, sequence->count, depth);
            for (size_t i = 0; sequence->count > 1 && i < sequence->count; i++)
                limit_depth(&shrinker, i, 1, depth);
        }
        use_plain_formats(&shrinker);
        if (!shrinker.has_progressed)
            replace_by_flushes(&shrinker);
    } while (shrinker.has_progressed);
    check_one_resource(&shrinker);
}

/* The format that a shrunk sequence needs, or UNKNOWN, with the formats of `plan`. */
static DXGI_FORMAT telling_format(const struct sequence *shrunk, const struct resource_plan *plan)
{
    for (size_t i = 0; shrunk->plan.format_set != PLAIN_FORMATS && i < shrunk->count; i++) {
        const struct operation *operation = &shrunk->operations[i];
        if (operation->kind->destinations && describe_resource(plan, operation->destination).format)
            return describe_resource(plan, operation->destination).format;
    }
    return DXGI_FORMAT_UNKNOWN;
}

char *describe_form(const struct sequence *shrunk)
{
    static const char *const lists[MAX_LIST_DEPTH + 1] = {"", " in a command list",
                                                          " in a nested command list"};
    struct text form = {0};
    for (const struct operation *each = shrunk->operations; each < shrunk->operations + shrunk->count;
         each++) {
        char *operation = describe_operation(each);
        text_add_item(&form, ", then ", operation);
        free(operation);
        text_add(&form, lists[each->list_depth]);
    }
    const DXGI_FORMAT format = telling_format(shrunk, &shrunk->plan);
    if (format != DXGI_FORMAT_UNKNOWN)
        text_format(&form, " (%s)", dc_format_name(format));
    return text_take(&form);
}

static bool is_like(const struct operation *operation, const struct operation *of_form)
{
    return operation->kind == of_form->kind && operation->list_depth >= of_form->list_depth &&
           strcmp(resource_noun(operation->destination), resource_noun(of_form->destination)) == 0;
}

bool has_form(const struct sequence *sequence, const struct sequence *shrunk)
{
    size_t matched = 0;
    for (size_t i = 0; i < sequence->count && matched < shrunk->count; i++)
        matched += is_like(&sequence->operations[i], &shrunk->operations[matched]) ||
                   shrunk->operations[matched].kind == &context_kinds[FLUSH_KIND];
    return matched == shrunk->count &&
           telling_format(shrunk, &sequence->plan) == telling_format(shrunk, &shrunk->plan);
}

void remove_form(struct sequence *sequence, const struct sequence *shrunk)
{
    struct sequence longest = {0};
    for (size_t part = 0; part < shrunk->count; part++) {
        if (shrunk->operations[part].kind == &context_kinds[FLUSH_KIND])
            continue;
        struct sequence rest = *sequence;
        for (size_t i = rest.count; i-- > 0;)
            if (is_like(&rest.operations[i], &shrunk->operations[part]))
                remove_operations(&rest, i, 1);
        if (rest.count >= longest.count)
            longest = rest;
    }
    *sequence = longest;
}
