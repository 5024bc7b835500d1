/* Where the device takes its samples. Its one vendor quality is the standard pattern. */
#ifndef RUNNER_DEVICE_PATTERN_H
#define RUNNER_DEVICE_PATTERN_H

#include "runner/device/raster.h"

bool builtin_pattern_exists(UINT count);

/* An index past the count gives the pixel centre. */
struct builtin_sample builtin_pattern_sample(DXGI_SAMPLE_DESC pattern, UINT index);

#endif
