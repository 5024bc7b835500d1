#include "runner/execute/debugging/wait.h"

#include <uv.h>

/* A query that never ends is a hang, which the case's time limit catches. */
void wait_for_driver(const struct device *device)
{
    const D3D11_QUERY_DESC description = {.Query = D3D11_QUERY_EVENT};
    ID3D11Query *query = NULL;
    if (!device->d3d11 || FAILED(ID3D11Device_CreateQuery(device->d3d11, &description, &query)) || !query)
        return;
    ID3D11Asynchronous *event = (ID3D11Asynchronous *)query;
    ID3D11DeviceContext_End(device->context, event);
    ID3D11DeviceContext_Flush(device->context);
    while (ID3D11DeviceContext_GetData(device->context, event, NULL, 0, 0) == S_FALSE)
        uv_sleep(1);
    dc_release(query);
}
