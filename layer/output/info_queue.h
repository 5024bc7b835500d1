/* An ID3D11InfoQueue for a device that has none, so that an engine's own debug code sees the findings. */
#ifndef LAYER_OUTPUT_INFO_QUEUE_H
#define LAYER_OUTPUT_INFO_QUEUE_H

#include "layer/api/methods.h"
#include "layer/rules/findings.h"

/*
 * One more interface of `device`: it shares the device's identity and count. NULL if out of memory.
 * A breakpoint would end a process that has no debugger, so there it is left out unless `always_breaks`.
 */
ID3D11InfoQueue *dc_info_queue_create(ID3D11Device *device, bool always_breaks);

/* NULL is allowed. */
void dc_info_queue_destroy(ID3D11InfoQueue *iface);

/* Whether the program has put the finding's message id on the deny list of the storage filter. */
bool dc_info_queue_denies_id(ID3D11InfoQueue *iface, enum dc_rule_id rule, enum dc_method_id method,
                             const struct dc_location *location);

/* These two take no lock. The first gives a hash of those ids. The second stands in for adding such a
 * finding. */
uint64_t dc_info_queue_denied_ids(const ID3D11InfoQueue *iface);
void dc_info_queue_count_denial(ID3D11InfoQueue *iface);

void dc_info_queue_add_finding(ID3D11InfoQueue *iface, enum dc_rule_id rule, enum dc_method_id method,
                               const struct dc_location *location, const struct d3dconform_finding *finding);

#endif
