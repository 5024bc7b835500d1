#include "runner/device/dispatch.h"

/* The device runs no shader. With none bound, a call writes nothing, and so needs no work. */
static void run_stage(ID3D11DeviceContext4 *iface, enum dc_stage stage)
{
    if (builtin_context_from(iface)->bound.stages[stage].shader)
        builtin_missing(iface, "running a shader");
}

void builtin_dispatch(ID3D11DeviceContext4 *iface, UINT x, UINT y, UINT z)
{
    (void)x, (void)y, (void)z;
    run_stage(iface, DC_STAGE_COMPUTE);
}

void builtin_dispatch_indirect(ID3D11DeviceContext4 *iface, ID3D11Buffer *arguments, UINT offset)
{
    (void)arguments, (void)offset;
    run_stage(iface, DC_STAGE_COMPUTE);
}

void builtin_draw_indirect(ID3D11DeviceContext4 *iface, ID3D11Buffer *arguments, UINT offset)
{
    (void)arguments, (void)offset;
    run_stage(iface, DC_STAGE_VERTEX);
}
