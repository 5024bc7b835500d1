/* The ways in which the bytes of a resource get back to the runner. They share as few calls as they can. */
#ifndef RUNNER_EXECUTE_MODEL_READBACK_H
#define RUNNER_EXECUTE_MODEL_READBACK_H

#include "runner/execute/execution.h"
#include "runner/judge/model/resource.h"

/* In the order of a check. Map is first, since after a copy it would have nothing to wait for. */
enum readback {
    READBACK_MAP,     /* Map of the resource itself. */
    READBACK_COPY,    /* CopyResource to a staging resource of the same description. */
    READBACK_REGIONS, /* CopySubresourceRegion of each subresource to a staging resource of its own. */
    READBACK_SHADER,  /* See shader_load.h. */
    READBACK_COUNT
};

/*
 * For any way but READBACK_SHADER. Fills `bytes`, which has memory for each subresource. If it cannot, it
 * ends the case and returns false.
 */
bool read_back(struct execution *execution, enum readback way, ID3D11Resource *resource,
               const struct model_resource *model, uint8_t *const *bytes);

#endif
