/* Where the device takes its samples. Its one vendor quality is the standard pattern. */
#ifndef LAYER_LLVMPIPE_PATTERN_H
#define LAYER_LLVMPIPE_PATTERN_H

#include "layer/llvmpipe/raster.h"

bool dc_pattern_exists(UINT count);

/* An index past the count gives the pixel centre. */
struct dc_sample dc_pattern_sample(DXGI_SAMPLE_DESC pattern, UINT index);

#endif
