/* The methods and functions that findings are about. */
#ifndef LAYER_API_METHODS_H
#define LAYER_API_METHODS_H

#include "layer/api/generated/method_ids.h"
#include "layer/platform/direct3d.h"

struct dc_method_info {
    const char *name;                 /* "CreateTexture2D1" */
    const char *interface_name;       /* "ID3D11Device3", or "" for a function. */
    const char *full_name;            /* "ID3D11Device3::CreateTexture2D1" */
    enum dc_method_id first_revision; /* DC_METHOD_CreateTexture2D */
    D3D11_MESSAGE_CATEGORY category;
};

/* DC_METHOD_ANY has no entry. */
extern const struct dc_method_info dc_methods[DC_METHOD_COUNT];

#endif
