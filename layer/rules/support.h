/* What the documents let a device advertise. */
#ifndef LAYER_RULES_SUPPORT_H
#define LAYER_RULES_SUPPORT_H

#include "layer/formats/format.h"

/* `reported`, a CheckFormatSupport mask, less the capabilities that are forbidden at `level`. */
UINT dc_permitted_format_support(D3D_FEATURE_LEVEL level, DXGI_FORMAT format, UINT reported);

#endif
