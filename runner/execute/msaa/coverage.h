/* Finds out which shapes cover which samples, by drawing each into a pixel of its own. */
#ifndef RUNNER_EXECUTE_MSAA_COVERAGE_H
#define RUNNER_EXECUTE_MSAA_COVERAGE_H

#include "layer/rules/facts.h"
#include "runner/execute/execution.h"
#include "runner/judge/sample_probe.h"

/* A power of two, so that corners stay exact in clip space. It has room for 64 probes of 32 samples. */
enum {
    SHEET_SIZE = 128
};

/* How one sample is told from the others. */
enum isolation {
    BY_MASK, /* Only that sample is drawn to, and the pixel is resolved. This needs no Texture2DMS in a
                shader. */
    BY_LOAD, /* All samples are drawn to, and a shader loads one by its index. */
};

/* A multisampled texture of SHEET_SIZE by SHEET_SIZE texels, which the probes are drawn into. */
struct sheet {
    struct execution *execution;
    ID3D11Resource *texture;
    const struct dc_resource_facts *description;
    enum isolation isolation;
};

/* Whether the runner's shaders can draw the format, and a resolve can average it. */
bool is_drawable(DXGI_FORMAT format);

/* These two replace all bindings. On failure they end the case and return false. */
bool measure_positions(const struct sheet *sheet, struct located_sample *samples);

/*
 * For a sheet that measure_positions() has accepted. `probes` and `covered` hold `per_sample` items for
 * sample 0, then for sample 1, and so on.
 */
bool measure_coverage(const struct sheet *sheet, const struct probe *probes, unsigned per_sample,
                      bool *covered);

/* A single-sampled texture that the runner draws into for itself. Starts as {0}; release both members. */
struct canvas {
    ID3D11Resource *texture;
    ID3D11RenderTargetView *view;
};

bool make_canvas(struct execution *execution, DXGI_FORMAT format, UINT width, UINT height,
                 struct canvas *canvas);

/* Binds the default view of the texture to pixel shader slot 0. */
bool bind_samples(struct execution *execution, ID3D11Resource *texture);

#endif
