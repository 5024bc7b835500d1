/* Flags and enums by name, for the rules' messages. Each result has a `text` that can be an argument of
 * printf. */
#ifndef LAYER_RULES_NAMES_H
#define LAYER_RULES_NAMES_H

#include "layer/api/generated/constant_sets.h"

#include <inttypes.h>
#include <stdio.h>

struct dc_enum_name {
    char text[64];
};

/* A value without a name is given as a number. */
static inline struct dc_enum_name dc_enum_name(const struct dc_constants *constants, uint32_t value)
{
    struct dc_enum_name result;
    const char *name = dc_constant_name(constants, value);
    if (name)
        snprintf(result.text, sizeof(result.text), "%s", name);
    else
        snprintf(result.text, sizeof(result.text), "%" PRIu32, value);
    return result;
}

static inline struct dc_flag_names dc_bind_flag_names(uint32_t flags)
{
    return dc_flag_names(&dc_d3d11_bind_flag_constants, flags);
}

static inline struct dc_flag_names dc_cpu_access_names(uint32_t flags)
{
    return dc_flag_names(&dc_d3d11_cpu_access_flag_constants, flags);
}

static inline struct dc_flag_names dc_misc_flag_names(uint32_t flags)
{
    return dc_flag_names(&dc_d3d11_resource_misc_flag_constants, flags);
}

static inline struct dc_flag_names dc_format_support_names(uint32_t flags)
{
    return dc_flag_names(&dc_d3d11_format_support_constants, flags);
}

#endif
