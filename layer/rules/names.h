/* Flags by name, for the rules' messages. Each result has a `text` that can be an argument of printf. */
#ifndef LAYER_RULES_NAMES_H
#define LAYER_RULES_NAMES_H

#include "layer/api/generated/constant_sets.h"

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
