/* The layer's state for one Direct3D 11 device, and what the interception files share. */
#ifndef LAYER_D3D11_DEVICE_H
#define LAYER_D3D11_DEVICE_H

#include "layer/d3d11/context.h"
#include "layer/hook/layer_state.h"
#include "layer/output/output.h"
#include "layer/rules/facts.h"

enum {
    DC_MAX_FEATURE_LEVELS = 12
};

/* The atomic members change when an engine's options replace the drop-in DLL's. */
struct dc_d3d11_device {
    struct dc_layer_state state;
    ID3D11Device *driver; /* No reference is held. */
    _Atomic(struct dc_output *) output;
    atomic_bool enforces;
    _Atomic(ID3D11InfoQueue *) info_queue; /* NULL unless the layer stands in for the debug layer's. */
    ID3D11Debug debug;                     /* Offered only with that queue. */
    struct dc_context immediate;

    atomic_bool has_drop_in_options;
    struct dc_output *replaced_output; /* Kept open, since another thread may still be writing to it. */

    /*
     * SwapDeviceContextState can change the feature level while other threads read the facts, so none is ever
     * overwritten. They also depend on the options: the second row is for those that replaced the first.
     */
    _Atomic(const struct dc_device_facts *) facts;
    struct dc_device_facts known_facts[2][DC_MAX_FEATURE_LEVELS];
};

/* The hooks in the device's vtables. */
extern const struct dc_hook_set dc_d3d11_hooks;

/* d3dconform_attach_d3d11 for the drop-in DLL, whose options give way to those of an engine. */
bool dc_d3d11_attach_drop_in(ID3D11Device *device, ID3D11DeviceContext **context,
                             const struct d3dconform_options *options);

/* d3dconform_attach_d3d11 for a device that is attached already. */
void dc_d3d11_attach_again(struct dc_d3d11_device *device, ID3D11DeviceContext **context,
                           const struct d3dconform_options *options);

/* Makes `facts` those of the device's present feature level. For one thread at a time. */
void dc_d3d11_read_feature_level(struct dc_d3d11_device *device);

/* What CheckMultisampleQualityLevels tells the application. */
UINT dc_d3d11_quality_levels(const struct dc_d3d11_device *device, DXGI_FORMAT format, UINT count);

/* Reports what was found in `call`. It concerns up to two objects, each a device child or NULL. */
void dc_d3d11_report(const struct dc_d3d11_device *device, const char *call, void *first, void *second,
                     const struct dc_findings *findings);

/* Reports likewise, and says whether to forward the call. */
static inline bool dc_d3d11_allows(const struct dc_d3d11_device *device, const char *call, void *first,
                                   void *second, const struct dc_findings *findings)
{
    if (findings->count == 0)
        return true;
    dc_d3d11_report(device, call, first, second, findings);
    return !(device->enforces && findings->blocks_call);
}

/* For the drop-in DLL, which sees a swap chain's description. Says whether to create it. */
bool dc_d3d11_allows_swap_chain(ID3D11Device *attached, const DXGI_SWAP_CHAIN_DESC *description);

#endif
