/* The kind of object that the steps of resources.c make. */
#ifndef RUNNER_EXECUTE_D3D12_RESOURCES_H
#define RUNNER_EXECUTE_D3D12_RESOURCES_H

#include "runner/load/field.h"

extern const struct object_kind d3d12_resource_kind;

#endif
