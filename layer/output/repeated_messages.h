/*
 * The messages of findings that come too often to be formatted and stored each time. Their repeats are only
 * counted in a tally, and an info queue stores the copies when it is next used. The caller keeps threads
 * apart.
 */
#ifndef LAYER_OUTPUT_REPEATED_MESSAGES_H
#define LAYER_OUTPUT_REPEATED_MESSAGES_H

#include "layer/output/message_store.h"
#include "layer/output/tally.h"

enum {
    DC_MAX_REPEATED_MESSAGES = 256 /* Each use of the queue looks at them all. */
};

/* Starts as {0}. */
struct dc_repeated_messages {
    size_t count;
    struct dc_repeated_message {
        struct dc_tally *tally;
        D3D11_MESSAGE *message;
        uint64_t taken; /* How many of the tally's repeats the queue has had. */
    } items[DC_MAX_REPEATED_MESSAGES];
};

bool dc_is_repeated_message(const struct dc_repeated_messages *list, const struct dc_tally *tally,
                            const D3D11_MESSAGE *message);

/* Has `message` stand for the tally's repeats, and sets its `has_queue_message`, if there is room. */
void dc_set_repeated_message(struct dc_repeated_messages *list, struct dc_tally *tally,
                             const D3D11_MESSAGE *message);

/* Gives `store` the repeats since the last time. */
void dc_take_repeated_messages(struct dc_repeated_messages *list, const struct dc_filter *filter,
                               struct dc_message_store *store);

/* It does not touch the tallies, which may be gone. */
void dc_free_repeated_messages(const struct dc_repeated_messages *list);

#endif
