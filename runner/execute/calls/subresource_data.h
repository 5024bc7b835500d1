/* The size of the memory that a driver reads texels from, or writes them to. */
#ifndef RUNNER_EXECUTE_CALLS_SUBRESOURCE_DATA_H
#define RUNNER_EXECUTE_CALLS_SUBRESOURCE_DATA_H

#include "runner/base/error.h"
#include "runner/execute/resources/texture.h"

/* All that a driver could touch of a region with this layout and these pitches. Fails beyond the limit. */
bool measure_data(const struct dc_resource_facts *resource, const struct subresource *layout, UINT row_pitch,
                  UINT depth_pitch, size_t *size, struct error *error);

#endif
