/* The texel that a clear or a draw of one colour may store. See docs/design/tolerances.md. */
#ifndef RUNNER_JUDGE_MODEL_CONVERSION_H
#define RUNNER_JUDGE_MODEL_CONVERSION_H

#include "runner/judge/model/resource.h"

enum {
    ALL_CHANNELS = (1 << CHANNEL_COUNT) - 1
};

/* How a fraction becomes the code of an integer format. */
enum integer_rounding {
    ROUNDS_EITHER_WAY, /* ClearRenderTargetView */
    ROUNDS_TO_ZERO,    /* ClearView */
};

/* In ULPs from zero. Both ends are NaN if the channel must hold a NaN. The channel must be present. */
struct interval converted_codes(const struct dc_format *format, unsigned channel, float value,
                                enum integer_rounding rounding);

/* Sets the channels of `channel_mask` in a texel. Bytes that can have only one value become exact. */
void model_convert(struct model_byte *texel, const struct dc_format *format, unsigned channel_mask,
                   const float values[CHANNEL_COUNT], enum integer_rounding rounding, unsigned step);

#endif
