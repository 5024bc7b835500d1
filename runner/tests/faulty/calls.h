/* The calls that a fault can spoil. */
#ifndef RUNNER_TESTS_FAULTY_CALLS_H
#define RUNNER_TESTS_FAULTY_CALLS_H

#include "runner/device/context.h"
#include "runner/device/pattern.h"
#include "runner/device/view.h"
#include "runner/tests/faulty/fault.h"

/* The sound device's methods. */
extern const ID3D11DeviceVtbl *sound_device;
extern const ID3D11DeviceContextVtbl *sound_context;

struct mips_call {
    ID3D11DeviceContext *context;
    struct builtin_bindings bound; /* A copy, like the next two. */
    struct builtin_view view;      /* With one level, the sound device does nothing. */
    struct dc_format format;
};

struct resolve_call {
    ID3D11DeviceContext *context;
    struct builtin_bindings bound;
    struct builtin_resource *target, *source;
    UINT target_subresource, source_subresource;
    DXGI_FORMAT format;
    bool done;
};

struct draw_call {
    DXGI_SAMPLE_DESC pattern;
    UINT index;
    UINT sample_mask;
    struct builtin_sample position;
};

struct update_call {
    UINT row_pitch;
};

struct quality_answer {
    const struct dc_format *format;
    UINT count, levels;
    HRESULT result;
};

/* Has the sound device generate now, so that the fault can go on with the result. */
void generate_soundly(const struct mips_call *call);

#endif
