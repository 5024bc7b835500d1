/*
 * What each feature level requires, allows and forbids of a format, as D3D11_FORMAT_SUPPORT masks. They cover
 * the four texture types, MIP, MIP_AUTOGEN, RENDER_TARGET and DEPTH_STENCIL. A typeless format counts as a
 * target if a member of its family is one.
 */
#ifndef LAYER_RULES_SUPPORT_H
#define LAYER_RULES_SUPPORT_H

#include "layer/formats/format.h"

struct dc_support {
    UINT required;
    UINT allowed; /* The required bits and the optional ones. */
};

struct dc_support dc_feature_level_support(D3D_FEATURE_LEVEL feature_level, const struct dc_format *format);

/* Whether every device must allow typed views of buffers in this format, from feature level 10_0. */
bool dc_is_required_buffer_format(const struct dc_format *format);

/* Whether every device must allow typed unordered access views in this format, from feature level 11_0. */
bool dc_is_required_unordered_format(const struct dc_format *format);

/* `reported`, a CheckFormatSupport mask, less the capabilities that are forbidden at the feature level. */
UINT dc_permitted_format_support(D3D_FEATURE_LEVEL feature_level, DXGI_FORMAT format, UINT reported);

#endif
