/* The names that an application gives its objects for tools to show. */
#ifndef LAYER_HOOK_DEBUG_NAME_H
#define LAYER_HOOK_DEBUG_NAME_H

#include "layer/hook/private_data.h"

/* Starts as "". What does not fit is cut off. */
struct dc_debug_names {
    char text[512];
};

/* Adds the narrow or wide name of `object`, if it is not NULL and has one, after any others and a comma. */
void dc_add_debug_name(struct dc_debug_names *names, void *object, enum dc_base_interface base);

#endif
