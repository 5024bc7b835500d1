/*
 * The annotation events that are open on one context. Opening one only copies its label. Like the context,
 * this is for one thread at a time, but a program that breaks that rule can garble only the labels.
 */
#ifndef LAYER_HOOK_EVENTS_H
#define LAYER_HOOK_EVENTS_H

#include "layer/platform/direct3d.h"

#include <stdint.h>

enum {
    DC_MAX_EVENTS = 32,
    DC_EVENT_LABEL_SIZE = 96
};

/* Starts as {0}. */
struct dc_events {
    unsigned depth;        /* Events beyond DC_MAX_EVENTS are counted, but their labels are not kept. */
    unsigned hashed_count; /* A label is hashed only when a finding needs it. */
    uint64_t hashes[DC_MAX_EVENTS];                   /* Each covers its label and those before it. */
    WCHAR labels[DC_MAX_EVENTS][DC_EVENT_LABEL_SIZE]; /* Outermost first. Longer labels are cut. */
};

/* `label` may be NULL. */
void dc_events_begin(struct dc_events *events, const WCHAR *label);
void dc_events_end(struct dc_events *events);

/* How many of the labels are in use. */
unsigned dc_events_count(const struct dc_events *events);

/* The same whenever the same labels are open. */
uint64_t dc_events_hash(struct dc_events *events);

#endif
