/* The objects that these steps make. `com` is the interface that the Create method returned. */
#ifndef RUNNER_EXECUTE_RESOURCES_KINDS_H
#define RUNNER_EXECUTE_RESOURCES_KINDS_H

#include "runner/load/field.h"

extern const struct object_kind resource_kind; /* Either of the next two, as an ID3D11Resource. */
extern const struct object_kind texture_kind;
extern const struct object_kind buffer_kind;
extern const struct object_kind shader_view_kind;

#endif
