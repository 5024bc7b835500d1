/* The rules of a dispatch's size, and of the arguments of indirect draws and dispatches. */
#ifndef LAYER_RULES_DISPATCH_H
#define LAYER_RULES_DISPATCH_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

void dc_check_dispatch(const struct dc_device_facts *device, UINT x, UINT y, UINT z,
                       struct dc_findings *findings);

/* `buffer` is NULL if the argument is. `size` is that of the arguments that the call reads from it. */
void dc_check_indirect_arguments(const struct dc_device_facts *device, const D3D11_BUFFER_DESC *buffer,
                                 UINT offset, UINT size, struct dc_findings *findings);

#endif
