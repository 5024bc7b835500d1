/* An ID3D11InfoQueue for a device that has none, so that an engine's own debug code sees the findings. */
#ifndef LAYER_OUTPUT_INFO_QUEUE_H
#define LAYER_OUTPUT_INFO_QUEUE_H

#include "layer/api/methods.h"
#include "layer/output/tally.h"
#include "layer/rules/findings.h"

/* The start of a queue, which the shortcuts of draws read. */
struct dc_info_queue_head {
    ID3D11InfoQueue iface;
    atomic_uint_least64_t settings_hash;
};

/*
 * One more interface of `device`: it shares the device's identity and count. NULL if out of memory.
 * A breakpoint would end a process that has no debugger, so there it is left out unless `always_breaks`.
 * Findings with a denied id are only counted in the device's outputs, so the queue asks `count_denials` for
 * those.
 */
ID3D11InfoQueue *dc_info_queue_create(ID3D11Device *device, bool always_breaks,
                                      uint64_t (*count_denials)(ID3D11Device *device));

/* NULL is allowed. */
void dc_info_queue_destroy(ID3D11InfoQueue *iface);

/* Whether the program has put the finding's message id on the deny list of the storage filter. */
bool dc_info_queue_denies_id(ID3D11InfoQueue *iface, enum dc_rule_id rule, enum dc_method_id method,
                             const struct dc_location *location);

/* It changes with those ids, and with each new breakpoint. It takes no lock. */
static inline uint64_t dc_info_queue_settings_hash(const ID3D11InfoQueue *iface)
{
    return ((const struct dc_info_queue_head *)iface)->settings_hash;
}

/* `frequent` is NULL, or the tally of a finding whose later repeats should only be counted. */
void dc_info_queue_add_finding(ID3D11InfoQueue *iface, enum dc_rule_id rule, enum dc_method_id method,
                               const struct dc_location *location, const struct d3dconform_finding *finding,
                               struct dc_tally *frequent);

#endif
