/* The size of the memory that a driver reads texels from, or writes them to. */
#ifndef RUNNER_EXECUTE_CALLS_SUBRESOURCE_DATA_H
#define RUNNER_EXECUTE_CALLS_SUBRESOURCE_DATA_H

#include "runner/base/error.h"
#include "runner/execute/resources/texture.h"

/* Sets `size` to the most bytes that a driver could touch with this layout and these pitches. Fails above
 * MAX_DATA_MEBIBYTES. */
bool measure_data(const struct dc_resource_facts *resource, const struct subresource *layout, UINT row_pitch,
                  UINT depth_pitch, size_t *size, struct error *error);

#endif
