/* What the Get calls give to the program. */
#include "layer/d3d11/follow.h"
#include "layer/d3d11/generated/calls.h"

/* A program can get back a target that it has released, and so keep the back buffer. */
void dc_record_OMGetRenderTargets(struct dc_call *call, UINT NumViews,
                                  ID3D11RenderTargetView **ppRenderTargetViews,
                                  ID3D11DepthStencilView **ppDepthStencilView)
{
    if (call->findings.blocks_call)
        return;
    for (UINT i = 0; ppRenderTargetViews && i < NumViews && i < DC_RENDER_TARGET_SLOTS; i++)
        dc_follow_reference(ppRenderTargetViews[i]);
    dc_follow_reference(ppDepthStencilView ? *ppDepthStencilView : NULL);
}

/*
 * A call that enforce mode stops gives empty slots, because the program will release what it gets. A count
 * that no Get call allows says nothing of the array's length.
 */
static void clear(void *array, UINT count, size_t item_size)
{
    if (array && count <= D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT)
        memset(array, 0, count * item_size);
}

void dc_refuse_GetShaderResources(UINT NumViews, ID3D11ShaderResourceView **ppShaderResourceViews)
{
    clear(ppShaderResourceViews, NumViews, sizeof(void *));
}

void dc_refuse_GetSamplers(UINT NumSamplers, ID3D11SamplerState **ppSamplers)
{
    clear(ppSamplers, NumSamplers, sizeof(void *));
}

void dc_refuse_GetConstantBuffers(UINT NumBuffers, ID3D11Buffer **ppConstantBuffers, UINT *pFirstConstant,
                                  UINT *pNumConstants)
{
    clear(ppConstantBuffers, NumBuffers, sizeof(void *));
    clear(pFirstConstant, NumBuffers, sizeof(UINT));
    clear(pNumConstants, NumBuffers, sizeof(UINT));
}

void dc_refuse_IAGetVertexBuffers(UINT NumBuffers, ID3D11Buffer **ppVertexBuffers, UINT *pStrides,
                                  UINT *pOffsets)
{
    clear(ppVertexBuffers, NumBuffers, sizeof(void *));
    clear(pStrides, NumBuffers, sizeof(UINT));
    clear(pOffsets, NumBuffers, sizeof(UINT));
}

void dc_refuse_SOGetTargets(UINT NumBuffers, ID3D11Buffer **ppSOTargets)
{
    clear(ppSOTargets, NumBuffers, sizeof(void *));
}

void dc_refuse_CSGetUnorderedAccessViews(UINT NumUAVs, ID3D11UnorderedAccessView **ppUnorderedAccessViews)
{
    clear(ppUnorderedAccessViews, NumUAVs, sizeof(void *));
}
