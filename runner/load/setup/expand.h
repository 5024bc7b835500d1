/* Replaces each use of a set-up with its steps, so that nothing after loading knows of set-ups. */
#ifndef RUNNER_LOAD_SETUP_EXPAND_H
#define RUNNER_LOAD_SETUP_EXPAND_H

#include "runner/load/setup/definitions.h"

enum {
    MAX_SETUP_DEPTH = 8
};

/* How a step got into its case, for messages. */
struct step_origin {
    int use_line;   /* Of the outermost use, in the case's file. */
    unsigned depth; /* 0 for a step that the case itself has. */
    struct {
        const struct setup *setup;
        int line;              /* In the set-up's file. */
    } within[MAX_SETUP_DEPTH]; /* From the outermost set-up to the innermost. */
};

struct expanded_steps {
    cJSON *list; /* The caller deletes it, after failure too. */
    size_t count;
    struct step_origin origins[MAX_STEPS];
};

/*
 * Takes the items out of `steps`, in which the matrix has already been substituted. On failure, `failure`
 * says where that was.
 */
bool expand_setups(struct decoder *decoder, const struct setups *setups, const cJSON *tables, cJSON *steps,
                   struct expanded_steps *expanded, struct step_origin *failure);

/* Moves the decoder's refusal to the line of the use, and adds the place in each definition to its cause. */
void add_origin_to_refusal(struct decoder *decoder, const struct step_origin *origin);

#endif
