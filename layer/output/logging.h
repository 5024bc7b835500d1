/* The part of an output that takes findings. The caller has left out muted rules, and holds no lock. */
#ifndef LAYER_OUTPUT_LOGGING_H
#define LAYER_OUTPUT_LOGGING_H

#include "layer/output/output.h"
#include "layer/output/tally.h"

/* How much two findings must have in common to be sure of the same tally. Each scope includes the one before.
 */
enum dc_repeat_scope {
    DC_SCOPE_SITE,
    DC_SCOPE_OBJECTS,
    DC_SCOPE_EVENTS,
    DC_SCOPE_COUNT
};

/* Hashes of a finding's raw arguments. */
struct dc_repeat_keys {
    uint64_t by_scope[DC_SCOPE_COUNT];
    size_t count; /* The later scopes have no key if an object is not tracked. */
};

struct dc_outcome {
    enum dc_tally_kind kind;
    bool was_written;
    /* NULL, unless the finding has come so often that its repeats should skip dc_output_log(). */
    struct dc_tally *tally_to_remember;
    enum dc_repeat_scope scope;
};

/*
 * The keys of a repeat miss a renamed object, and two equally deep stacks that differ only beyond the
 * site's caller. So a tally's first findings are all examined in full, and later ones now and then. The
 * interval is prime, so that it does not keep in step with the program's loops.
 */
enum {
    DC_EXAMINED_AT_FIRST = 64,
    DC_EXAMINED_EVERY = 4093
};

static inline bool dc_tally_is_due(const struct dc_tally *tally)
{
    return tally->count % DC_EXAMINED_EVERY == 0;
}

/* False with callback_only. Only dc_output_call_back() is then of use. */
bool dc_output_has_logs(const struct dc_output *output);

/* False in a forked child, and if a thread that has been ended was writing. */
bool dc_output_can_log_at_exit(const struct dc_output *output);

/* Counts a finding, and writes it unless it is suppressed or past its repeat limit. */
struct dc_outcome dc_output_log(struct dc_output *output, const struct dc_report *report);

/* Does nothing unless the outcome has a tally, and `keys` has a key for its scope. */
void dc_output_remember(struct dc_output *output, const struct dc_repeat_keys *keys,
                        const struct dc_outcome *outcome);

/* The tally to which the caller can add the finding, or NULL if it needs dc_output_log(). It takes no lock.
 */
struct dc_tally *dc_output_recall(struct dc_output *output, const struct dc_repeat_keys *keys);

/* How many findings had an id that the info queue denies. It takes no lock. */
uint64_t dc_output_denials(struct dc_output *output);

bool dc_output_has_callback(const struct dc_output *output);
void dc_output_call_back(const struct dc_output *output, const struct d3dconform_finding *finding);

#endif
