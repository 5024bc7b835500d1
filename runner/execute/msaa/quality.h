/* Asks a device about multisampling. */
#ifndef RUNNER_EXECUTE_MSAA_QUALITY_H
#define RUNNER_EXECUTE_MSAA_QUALITY_H

#include "layer/formats/format.h"
#include "runner/execute/execution.h"

enum {
    MAX_SAMPLES = D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT,
    /* A loop over quality levels stops here. No document limits their number. */
    MAX_QUALITIES = 64,
    /* What the output holds before the call. No device has so many quality levels. */
    UNTOUCHED_LEVELS = 0x7ead1e55,
};

struct quality_answer {
    HRESULT result;
    UINT levels;
};

struct quality_answer ask_quality_levels(struct execution *execution, DXGI_FORMAT format, UINT count);

/* Both give zero for a query that fails. */
UINT usable_levels(struct quality_answer answer);
UINT quality_levels(struct execution *execution, DXGI_FORMAT format, UINT count);

/* "2 levels", or that the output was left untouched. The caller frees it. */
char *describe_levels(UINT levels);

#endif
