#include "layer/api/constants.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const char *dc_constant_name(const struct dc_constants *constants, uint64_t value)
{
    for (const struct dc_constant *constant = constants->items; constant->name; constant++)
        if (constant->value == value)
            return constant->name;
    return NULL;
}

struct dc_flag_names dc_flag_names(const struct dc_constants *constants, uint32_t flags)
{
    /* Names that do not fit stay in the hexadecimal rest, which always has room. */
    const size_t room_for_rest = sizeof(" | 0xffffffff");
    struct dc_flag_names names = {"0"};
    size_t length = 0;
    for (const struct dc_constant *flag = constants->items; flag->name; flag++) {
        const char *separator = length ? " | " : "";
        const size_t new_length = length + strlen(separator) + strlen(flag->name);
        if (flag->value == 0 || (flags & flag->value) != flag->value ||
            new_length + room_for_rest > sizeof(names.text))
            continue;
        snprintf(names.text + length, sizeof(names.text) - length, "%s%s", separator, flag->name);
        length = new_length;
        flags &= ~(uint32_t)flag->value;
    }
    if (flags)
        snprintf(names.text + length, sizeof(names.text) - length, "%s0x%" PRIx32, length ? " | " : "",
                 flags);
    return names;
}

uint32_t dc_unknown_flags(const struct dc_constants *constants, uint32_t flags)
{
    for (const struct dc_constant *flag = constants->items; flags && flag->name; flag++)
        flags &= ~(uint32_t)flag->value;
    return flags;
}

struct dc_value_name dc_value_name(const struct dc_constants *constants, uint32_t value)
{
    struct dc_value_name result;
    const char *name = dc_constant_name(constants, value);
    if (name)
        snprintf(result.text, sizeof(result.text), "%s", name);
    else
        snprintf(result.text, sizeof(result.text), "%" PRIu32, value);
    return result;
}
