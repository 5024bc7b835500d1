/* The names of an enum's values, or of a set of flags. generated/constant_sets.h has Direct3D's. */
#ifndef LAYER_API_CONSTANTS_H
#define LAYER_API_CONSTANTS_H

#include <stdint.h>

struct dc_constant {
    const char *name; /* Without the prefix. */
    uint64_t value;
};

struct dc_constants {
    const char *prefix;              /* "D3D11_BIND_", or NULL. */
    const struct dc_constant *items; /* Ends with {0}. */
};

/* NULL if no constant has that value. */
const char *dc_constant_name(const struct dc_constants *constants, uint64_t value);

/* Returned by value, so that `dc_flag_names(...).text` can be an argument of printf. */
struct dc_flag_names {
    char text[256];
};

/* "SHADER_RESOURCE | RENDER_TARGET", with any unnamed bits in hexadecimal. No flags give "0". */
struct dc_flag_names dc_flag_names(const struct dc_constants *constants, uint32_t flags);

/* The bits of `flags` that no constant has. */
uint32_t dc_unknown_flags(const struct dc_constants *constants, uint32_t flags);

struct dc_value_name {
    char text[64];
};

/* The constant's name, or else the number. */
struct dc_value_name dc_value_name(const struct dc_constants *constants, uint32_t value);

#endif
