#include "runner/explore/sequence.h"

#include "layer/platform/language.h"
#include "runner/base/text.h"
#include "runner/explore/random.h"
#include "runner/load/scope.h"

#include <stdlib.h>

enum {
    MIN_OPERATIONS = 6,
    MAX_KINDS = 32,
};

static const struct operation_kind *const groups[] = {transfer_kinds, clear_kinds, draw_kinds, context_kinds};

struct menu {
    const struct operation_kind *kinds[MAX_KINDS];
    size_t count;
    unsigned total_weight;
};

static unsigned choose_met_needs(const struct resource_plan *plan, uint64_t *random)
{
    unsigned met = plan->mip_levels > 1 ? NEEDS_MIPS : 0;
    met |= format_sets[plan->format_set].lacks_unordered_access ? 0 : NEEDS_UNORDERED_TEXTURES;
    met |= random_one_in(random, 2) ? NEEDS_SHADERS : 0;
    met |= random_one_in(random, 4) ? NEEDS_CLEAR_VIEW : 0;
    return met;
}

/* Each sequence leaves out some kinds. The others then meet more often, and no one bug fails every sequence.
 */
static struct menu choose_kinds(const struct resource_plan *plan, uint64_t *random)
{
    const unsigned met = choose_met_needs(plan, random);
    struct menu menu = {0};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        for (const struct operation_kind *kind = groups[i]; kind->name; kind++) {
            const bool is_left_out = random_one_in(random, 5);
            if (is_left_out || kind->needs & ~met ||
                (kind->destinations && !(kind->destinations & plan->resources)) ||
                (kind->sources && !(kind->sources & plan->resources)))
                continue;
            menu.kinds[menu.count++] = kind;
            menu.total_weight += kind->weight;
        }
    }
    return menu;
}

static struct operation choose_operation(const struct menu *menu, uint32_t resources, uint64_t *random)
{
    const struct operation_kind *const *kind = menu->kinds;
    for (unsigned rest = random_below(random, menu->total_weight); rest >= (*kind)->weight; kind++)
        rest -= (*kind)->weight;
    struct operation operation = {.kind = *kind, .seed = random_next(random)};
    if (operation.kind->destinations)
        operation.destination =
            (enum resource_id)random_bit(random, operation.kind->destinations & resources);
    return operation;
}

static struct sequence choose_sequence(uint64_t *random)
{
    struct sequence sequence = {.plan = plan_resources(random), .checked = ALL_RESOURCES};
    const struct menu menu = choose_kinds(&sequence.plan, random);
    const unsigned depths = 1 + random_below(random, MAX_LIST_DEPTH + 1);
    /* A long sequence reaches more states, and in a short one a wrong byte is less often overwritten. */
    const uint32_t max_count = random_one_in(random, 2) ? MAX_OPERATIONS : MAX_OPERATIONS / 3;
    const size_t count = MIN_OPERATIONS + random_below(random, max_count - MIN_OPERATIONS + 1);
    for (unsigned depth = 0; menu.count > 0 && sequence.count < count; sequence.count++) {
        if (random_one_in(random, 4))
            depth = random_below(random, depths);
        struct operation *next = &sequence.operations[sequence.count];
        *next = choose_operation(&menu, sequence.plan.resources, random);
        next->list_depth = depth;
        /* A driver that merges like calls must notice the one between them. */
        if (sequence.count >= 2 && random_one_in(random, 4)) {
            next->kind = next[-2].kind;
            next->destination = next[-2].destination;
        }
    }
    return sequence;
}

struct sequence generate_sequence(uint32_t seed, uint32_t index)
{
    uint64_t random = (uint64_t)seed << 32 | index;
    struct sequence sequence = {0};
    for (;;) {
        const struct sequence_case written = write_sequence(&sequence, "", "");
        free(written.json);
        if (written.step_count > MAX_STEPS)
            sequence.count--;
        else if (written.checked)
            return sequence;
        else
            sequence = choose_sequence(&random);
    }
}

void remove_operations(struct sequence *sequence, size_t first, size_t count)
{
    sequence->count -= count;
    memmove(&sequence->operations[first], &sequence->operations[first + count],
            (sequence->count - first) * sizeof(*sequence->operations));
}

char *describe_operation(const struct operation *operation)
{
    const struct operation_kind *kind = operation->kind;
    return kind->destinations ? format_string("%s on %s", kind->name, resource_noun(operation->destination))
                              : format_string("%s", kind->name);
}

static bool is_described_by(const struct operation *operation, const char *words)
{
    char *description = describe_operation(operation);
    const bool has_words = strstr(description, words) != NULL;
    free(description);
    return has_words;
}

void remove_described_operations(struct sequence *sequence, const char *words)
{
    for (size_t i = sequence->count; i-- > 0;)
        if (is_described_by(&sequence->operations[i], words))
            remove_operations(sequence, i, 1);
}

bool describes_an_operation(const char *words)
{
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        for (const struct operation_kind *kind = groups[i]; kind->name; kind++)
            for (enum resource_id id = 0; id < RESOURCE_COUNT; id++)
                if ((!kind->destinations || kind->destinations & RESOURCE_BIT(id)) &&
                    is_described_by(&(struct operation){kind, .destination = id}, words))
                    return true;
    return false;
}
