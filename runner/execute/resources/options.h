/* The step that asks whether a device has an optional feature. */
#ifndef RUNNER_EXECUTE_RESOURCES_OPTIONS_H
#define RUNNER_EXECUTE_RESOURCES_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct option_arguments {
    uint32_t name;
    bool absent;
};

const char *name_of_option(size_t option);

/* The D3D11_FEATURE, without its prefix, that answers for a value of the step's "name". */
const char *query_of_option(size_t option);

#endif
