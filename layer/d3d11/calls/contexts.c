/*
 * The methods that hand out a context, which must give its wrapper. The reference that the driver added to
 * its context then serves as the reference to the wrapper.
 */
#include "layer/d3d11/context.h"
#include "layer/d3d11/follow.h"
#include "layer/d3d11/generated/calls.h"
#include "layer/d3d11/side_interfaces.h"
#include "layer/state/record_table.h"

void dc_record_GetImmediateContext(struct dc_call *call, ID3D11DeviceContext **ppImmediateContext)
{
    if (ppImmediateContext && *ppImmediateContext)
        *ppImmediateContext = (ID3D11DeviceContext *)&call->d3d11->immediate.wrapper;
}

void dc_record_CreateDeferredContext(struct dc_call *call, ID3D11DeviceContext **ppDeferredContext,
                                     HRESULT result)
{
    if (FAILED(result) || !ppDeferredContext || !*ppDeferredContext)
        return;
    const void *driver = *ppDeferredContext;
    *ppDeferredContext = dc_context_wrap_deferred(*ppDeferredContext, call->d3d11);
    struct dc_record *record = dc_find_record(driver);
    if (record)
        dc_follow_creation(call, record);
}

void dc_record_context_SetPrivateData(struct dc_call *call, REFGUID guid, UINT DataSize, const void *pData,
                                      HRESULT result)
{
    if (SUCCEEDED(result))
        dc_follow_private_data(call->context->driver, guid, DataSize, pData);
}

void dc_record_context_QueryInterface(struct dc_call *call, REFIID riid, void **ppvObject, HRESULT result)
{
    if (FAILED(result))
        return;
    if (dc_is_context_iid(riid))
        *ppvObject = &call->context->wrapper;
    else
        dc_hook_side_interfaces(call->context, riid);
}
