/*
 * Counts one device's findings in bounded memory.
 *
 * The tallies of a rule form a tree, with a level for each enum dc_report_level. A finding is counted in the
 * deepest tally that there is room for, and each tally has its own repeat limit. A tally can have only so
 * many children, so one mistake with endless variations fills its own branch, and hides nothing in another.
 *
 * A cache leads from a hash of a call's raw arguments to its tally. With it, a mistake that is made on every
 * draw is counted without a lock, and without the stack or the objects being read.
 */
#ifndef LAYER_OUTPUT_TALLY_H
#define LAYER_OUTPUT_TALLY_H

#include "layer/output/report.h"

#include <stdatomic.h>

enum dc_tally_kind {
    DC_TALLY_REPORTED,
    DC_TALLY_SUPPRESSED, /* By one line of the suppression file. */
    DC_TALLY_DENIED,     /* By the info queue's filter. There is one for each rule. */
};

struct dc_tally {
    atomic_uint_least64_t count;
    atomic_uint_least64_t formatted; /* Those of `count` that had a message. */
    atomic_bool has_queue_message;   /* The info queue can copy it for the others. See repeated_messages.h. */
    uint64_t written;
    uint64_t hash;
    const char *call;
    char *members; /* What its findings share, as JSON. NULL until one is held back. */
    enum dc_rule_id rule;
    enum dc_tally_kind kind;
    enum dc_report_level level;
    unsigned child_count;
};

/* For a finding that has a message. Returns the new count. */
static inline uint64_t dc_tally_count_formatted(struct dc_tally *tally)
{
    tally->formatted++;
    return ++tally->count;
}

/* How many findings were only counted. While another thread is counting, it may be too low, but never too
 * high. */
static inline uint64_t dc_tally_bare_repeats(const struct dc_tally *tally)
{
    const uint64_t count = tally->count;
    const uint64_t formatted = tally->formatted;
    return count > formatted ? count - formatted : 0;
}

struct dc_tallies;

/* NULL if out of memory. */
struct dc_tallies *dc_tallies_create(size_t suppression_count);

/* NULL is allowed. */
void dc_tallies_destroy(struct dc_tallies *tallies);

/* The caller keeps threads apart for the first, which goes no deeper than `max_level`. */
struct dc_tally *dc_tally_of_report(struct dc_tallies *tallies, const struct dc_report *report,
                                    enum dc_report_level max_level);
struct dc_tally *dc_tally_of_suppression(struct dc_tallies *tallies, size_t index);
struct dc_tally *dc_tally_of_denial(struct dc_tallies *tallies, enum dc_rule_id rule);

/* Every tally, in the order of creation. `tallies` may be NULL. */
struct dc_tally *dc_all_tallies(struct dc_tallies *tallies, size_t *count);

/* The cache is safe from any thread. It may forget any key. */
void dc_tally_remember(struct dc_tallies *tallies, uint64_t key, const struct dc_tally *tally);
struct dc_tally *dc_tally_recall(struct dc_tallies *tallies, uint64_t key);

#endif
