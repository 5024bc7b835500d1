/* How many vertices, instances and indices the bound buffers hold. */
#ifndef LAYER_RULES_DRAW_LIMITS_H
#define LAYER_RULES_DRAW_LIMITS_H

#include "layer/state/pipeline.h"

/* One past the last vertex, index or instance that 32 bits can number. */
#define DC_NO_LIMIT (UINT64_C(1) << 32)

static inline bool dc_is_aligned_for(const struct dc_fetch *fetch, UINT bytes)
{
    return !(bytes & (fetch->alignment - 1U));
}

/* How many whole vertices or instances the shader can read from a vertex buffer. */
static inline uint64_t dc_element_count(UINT buffer_size, struct dc_vertex_binding binding,
                                        const struct dc_fetch *fetch)
{
    const uint64_t first_end = (uint64_t)binding.offset + fetch->end;
    if (first_end > buffer_size)
        return 0;
    return binding.stride ? (uint32_t)(buffer_size - first_end) / binding.stride + UINT64_C(1) : DC_NO_LIMIT;
}

/* In these two, `format` is R16_UINT or R32_UINT. An index has 1 << shift bytes. */
static inline unsigned dc_index_shift(DXGI_FORMAT format)
{
    return format == DXGI_FORMAT_R16_UINT ? 1 : 2;
}

static inline uint64_t dc_index_count(UINT buffer_size, DXGI_FORMAT format, UINT offset)
{
    return buffer_size > offset ? (buffer_size - offset) >> dc_index_shift(format) : 0;
}

#endif
