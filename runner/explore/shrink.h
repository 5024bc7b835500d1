/* Makes a failing sequence short and plain, and recognises others that fail in the same way. */
#ifndef RUNNER_EXPLORE_SHRINK_H
#define RUNNER_EXPLORE_SHRINK_H

#include "runner/explore/sequence.h"

/* `still_fails` runs a candidate. Once it gives only false, shrinking soon ends. */
void shrink_sequence(struct sequence *sequence, bool (*still_fails)(const struct sequence *, void *),
                     void *user);

/*
 * The form of a shrunk sequence is its kinds of operation and of destination, in order, and the command lists
 * and formats that it could not do without. This gives it in words. The caller frees the result.
 */
char *describe_form(const struct sequence *shrunk);

/* Whether the sequence has the operations of that form, in order, perhaps with others between them. A Flush
 * in the form stands for any operation. */
bool has_form(const struct sequence *sequence, const struct sequence *shrunk);

/* Removes as few operations as it can, all alike, so that the sequence no longer has the form. */
void remove_form(struct sequence *sequence, const struct sequence *shrunk);

#endif
