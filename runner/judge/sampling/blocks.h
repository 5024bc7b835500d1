/* Decodes BC1 to BC5 (19.5). */
#ifndef RUNNER_JUDGE_SAMPLING_BLOCKS_H
#define RUNNER_JUDGE_SAMPLING_BLOCKS_H

#include "runner/judge/sampling/view.h"

/* 0 for any other format. */
unsigned block_channel_count(const struct dc_format *format);

/* `index` counts along the rows of the block. */
struct color_range read_block_texel(const struct dc_format *format, const uint8_t *block, unsigned index);

#endif
