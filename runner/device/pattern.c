#include "runner/device/pattern.h"

/* D3D11.3 Functional Specification 19.2.4, in sixteenths of a pixel. */
typedef const int8_t offset[2];
static offset *const standard[D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT + 1] = {
    [1] = (offset[]){{0, 0}},
    [2] = (offset[]){{4, 4}, {-4, -4}},
    [4] = (offset[]){{-2, -6}, {6, -2}, {-6, 2}, {2, 6}},
    [8] = (offset[]){{1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7}},
    /* clang-format off */
    [16] = (offset[]){{1, 1}, {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5}, {5, 3}, {3, -5},
                      {-2, 6}, {0, -7}, {-4, -6}, {-6, 4}, {-8, 0}, {7, -4}, {6, 7}, {-7, -8}},
    /* clang-format on */
};

bool builtin_pattern_exists(UINT count)
{
    return count <= D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT && standard[count];
}

struct builtin_sample builtin_pattern_sample(DXGI_SAMPLE_DESC pattern, UINT index)
{
    if (pattern.Quality == (UINT)D3D11_CENTER_MULTISAMPLE_PATTERN || index >= pattern.Count)
        return (struct builtin_sample){.layer = index};
    const int8_t *sixteenths = standard[pattern.Count][index];
    return (struct builtin_sample){
        .layer = index, .x = (float)sixteenths[0] / 16, .y = (float)sixteenths[1] / 16};
}
