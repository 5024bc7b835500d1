/* Whether the pitches of an image in the application's memory keep its rows and depth slices apart. */
#ifndef LAYER_RULES_PITCHES_H
#define LAYER_RULES_PITCHES_H

#include "layer/formats/format.h"

struct dc_image_pitches {
    DXGI_FORMAT format;
    UINT width, height, depth; /* In texels. */
    UINT row_pitch, depth_pitch;
};

/* What a pitch would have to be. At most one member is not 0, and none if the pitches are large enough. */
struct dc_pitch_overlap {
    uint64_t row_bytes, slice_bytes;
};

struct dc_pitch_overlap dc_pitch_overlap(const struct dc_image_pitches *image);

#endif
