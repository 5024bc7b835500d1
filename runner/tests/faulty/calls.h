/* The calls that a fault can alter. */
#ifndef RUNNER_TESTS_FAULTY_CALLS_H
#define RUNNER_TESTS_FAULTY_CALLS_H

#include "runner/device/context.h"
#include "runner/device/pattern.h"
#include "runner/device/view.h"
#include "runner/tests/faulty/fault.h"

/* The correct device's methods. */
extern const ID3D11Device5Vtbl *correct_device;
extern const ID3D11DeviceContext4Vtbl *correct_context;

struct mips_call {
    ID3D11DeviceContext4 *context;
    /* These three are copies, which a fault may change. */
    struct builtin_bindings bound;
    struct builtin_view view; /* With one mip, the correct device does nothing. */
    struct dc_format format;
};

struct resolve_call {
    ID3D11DeviceContext4 *context;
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
    UINT count, quality_levels;
    HRESULT result;
};

/* Has the correct device generate now, so that the fault can go on with the result. */
void generate_correctly(const struct mips_call *call);

/* These replace the methods that a fault's `clear` or `after_call` needs. */
void plant_in_clears(const struct fault *fault, ID3D11DeviceContext4Vtbl *context);
void plant_after_calls(const struct fault *fault, ID3D11DeviceContext4Vtbl *context,
                       struct builtin_painter_vtable *painter);

#endif
