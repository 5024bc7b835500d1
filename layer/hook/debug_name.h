/* The names that an application gives its objects for tools to show. */
#ifndef LAYER_HOOK_DEBUG_NAME_H
#define LAYER_HOOK_DEBUG_NAME_H

#include "layer/platform/direct3d.h"

/* Calls the object's GetPrivateData. */
typedef HRESULT (*dc_private_data_getter)(void *object, const GUID *guid, UINT *size, void *data);

/* Starts as {0}. What does not fit is cut off. */
struct dc_debug_names {
    char text[512];
};

/* Adds the narrow or wide name of `object`, if it is not NULL and has one, after any others and a comma. */
void dc_add_debug_name(struct dc_debug_names *names, void *object, dc_private_data_getter getter);

#endif
