#include "layer/output/tally.h"

#include "layer/output/suppressions.h"
#include "layer/platform/key_cache.h"

#include <stdlib.h>

enum {
    MAX_PER_LEVEL = 8192,
    MAX_TALLIES = DC_RULE_COUNT * 2 + DC_MAX_SUPPRESSIONS + MAX_PER_LEVEL * (DC_LEVEL_COUNT - 1),
    INDEX_MASK = 0xffff
};

_Static_assert(MAX_TALLIES < INDEX_MASK * 3 / 4, "an index has 16 bits, and the hash table needs free slots");

/* How many tallies of a level one parent can have. */
static const unsigned max_children[DC_LEVEL_COUNT] = {[DC_LEVEL_SITE] = MAX_PER_LEVEL,
                                                      [DC_LEVEL_STACK] = 256,
                                                      [DC_LEVEL_OBJECTS] = 20,
                                                      [DC_LEVEL_DETAILS] = 20};

/* About 3 MB, of which the system provides only the pages that are used. */
struct dc_tallies {
    struct dc_key_cache cache;        /* Of indexes. */
    uint16_t by_hash[INDEX_MASK + 1]; /* Indexes of the tallies below the roots. 0 is a free slot. */
    unsigned level_counts[DC_LEVEL_COUNT];
    size_t count;
    struct dc_tally items[MAX_TALLIES]; /* The roots, the denials, the suppressions, and then the others. */
};

struct dc_tallies *dc_tallies_create(size_t suppression_count)
{
    struct dc_tallies *tallies = calloc(1, sizeof(*tallies));
    if (!tallies)
        return NULL;
    for (enum dc_rule_id rule = 0; rule < DC_RULE_COUNT; rule++) {
        tallies->items[rule].rule = dc_tally_of_denial(tallies, rule)->rule = rule;
        dc_tally_of_denial(tallies, rule)->kind = DC_TALLY_DENIED;
    }
    for (size_t i = 0; i < suppression_count; i++)
        dc_tally_of_suppression(tallies, i)->kind = DC_TALLY_SUPPRESSED;
    tallies->count = (size_t)DC_RULE_COUNT * 2 + suppression_count;
    return tallies;
}

void dc_tallies_destroy(struct dc_tallies *tallies)
{
    for (size_t i = 0; tallies && i < tallies->count; i++)
        free(tallies->items[i].members);
    free(tallies);
}

/* NULL if it is new and there is no room for it. */
static struct dc_tally *find_child(struct dc_tallies *tallies, struct dc_tally *parent, uint64_t hash)
{
    size_t slot = hash & INDEX_MASK;
    for (; tallies->by_hash[slot]; slot = (slot + 1) & INDEX_MASK)
        if (tallies->items[tallies->by_hash[slot]].hash == hash)
            return &tallies->items[tallies->by_hash[slot]];

    const enum dc_report_level level = parent->level + 1;
    if (parent->child_count == max_children[level] || tallies->level_counts[level] == MAX_PER_LEVEL)
        return NULL;
    parent->child_count++;
    tallies->level_counts[level]++;
    tallies->by_hash[slot] = (uint16_t)tallies->count;
    struct dc_tally *child = &tallies->items[tallies->count++];
    child->hash = hash;
    child->rule = parent->rule;
    child->level = level;
    return child;
}

struct dc_tally *dc_tally_of_report(struct dc_tallies *tallies, const struct dc_report *report,
                                    enum dc_report_level max_level)
{
    struct dc_tally *tally = &tallies->items[report->rule];
    uint64_t hash = dc_report_hash(report, DC_LEVEL_RULE, 0);
    while (tally->level < max_level) {
        hash = dc_report_hash(report, tally->level + 1, hash);
        struct dc_tally *child = find_child(tallies, tally, hash);
        if (!child)
            break;
        tally = child;
    }
    tally->call = report->finding.call;
    return tally;
}

struct dc_tally *dc_tally_of_denial(struct dc_tallies *tallies, enum dc_rule_id rule)
{
    return &tallies->items[DC_RULE_COUNT + rule];
}

struct dc_tally *dc_tally_of_suppression(struct dc_tallies *tallies, size_t index)
{
    return &tallies->items[(size_t)DC_RULE_COUNT * 2 + index];
}

struct dc_tally *dc_all_tallies(struct dc_tallies *tallies, size_t *count)
{
    *count = tallies ? tallies->count : 0;
    return tallies ? tallies->items : NULL;
}

void dc_tally_remember(struct dc_tallies *tallies, uint64_t key, const struct dc_tally *tally)
{
    dc_cache_put(&tallies->cache, key, (uint16_t)(tally - tallies->items));
}

struct dc_tally *dc_tally_recall(struct dc_tallies *tallies, uint64_t key)
{
    uint16_t index;
    return dc_cache_get(&tallies->cache, key, &index) ? &tallies->items[index] : NULL;
}
