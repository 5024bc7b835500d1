/* A view with texels, for the tests of runner/judge/sampling. */
#ifndef RUNNER_TESTS_UNIT_SAMPLING_FIXTURE_H
#define RUNNER_TESTS_UNIT_SAMPLING_FIXTURE_H

#include "layer/tests/harness/harness.h"
#include "runner/base/memory.h"
#include "runner/judge/sampling/oracle.h"
#include "runner/judge/sampling/texel_pattern.h"

#include <float.h>
#include <stdlib.h>

struct shape {
    D3D11_SRV_DIMENSION dimension;
    UINT size[AXIS_COUNT], slices;
};

/* With all mips, and a sampler that filters trilinearly and wraps. */
static inline struct sampling make_sampling(struct shape shape, DXGI_FORMAT id, enum texel_pattern pattern)
{
    const struct dc_format *format = dc_format(id);
    const UINT mips = dc_full_chain(shape.size[0], shape.size[1], shape.size[2]);
    struct sampling sampling = {{format,
                                 shape.dimension,
                                 {shape.size[0], shape.size[1], shape.size[2]},
                                 mips,
                                 shape.slices,
                                 .mip_count = mips,
                                 .slice_count = shape.slices,
                                 .subresources = allocate((size_t)mips * shape.slices, sizeof(uint8_t *))},
                                {D3D11_FILTER_MIN_MAG_MIP_LINEAR, D3D11_TEXTURE_ADDRESS_WRAP,
                                 D3D11_TEXTURE_ADDRESS_WRAP, D3D11_TEXTURE_ADDRESS_WRAP, .MinLOD = -FLT_MAX,
                                 .MaxLOD = FLT_MAX},
                                NULL};
    struct texel_painting painting = {pattern, {0.25, 0.5, 0.75, 1}, 1};
    const struct sampled_view *view = &sampling.view;
    for (UINT i = 0; i < mips * shape.slices; i++) {
        const size_t size = dc_format_row_bytes(format, mip_extent(view, i % mips, 0)) *
                            dc_format_row_count(format, mip_extent(view, i % mips, 1)) *
                            mip_extent(view, i % mips, 2);
        view->subresources[i] = allocate(size, 1);
        paint_subresource(&painting, view, i, size);
    }
    return sampling;
}

static inline void free_sampling(struct sampling *sampling)
{
    for (UINT i = 0; i < sampling->view.mip_levels * sampling->view.array_size; i++)
        free(sampling->view.subresources[i]);
    free(sampling->view.subresources);
    sampling_free(sampling);
}

/* The interval holds the value, and nothing that is more than `margin` from it. */
#define assert_around(accepted, value, margin)                                                               \
    do {                                                                                                     \
        const struct interval given = (accepted);                                                            \
        const double wanted = (value);                                                                       \
        ck_assert_msg(range_holds(given, wanted) && given.min >= wanted - (margin) &&                        \
                          given.max <= wanted + (margin),                                                    \
                      "%s is %.9g to %.9g, not around %.9g", #accepted, given.min, given.max, wanted);       \
    } while (0)

#endif
