/* Pipeline state that is kept outside a context: in command lists and in context state objects. */
#ifndef RUNNER_DEVICE_SAVED_BINDINGS_H
#define RUNNER_DEVICE_SAVED_BINDINGS_H

#include "runner/device/context.h"

/* Makes `to` a copy of `from`, with holds of its own. NULL `from` only drops what `to` holds. */
void builtin_assign_bindings(struct builtin_bindings *to, const struct builtin_bindings *from);

HRESULT builtin_create_context_state(ID3D11Device5 *iface, UINT flags,
                                     const D3D_FEATURE_LEVEL *feature_levels, UINT count, UINT sdk_version,
                                     REFIID emulated, D3D_FEATURE_LEVEL *chosen,
                                     ID3DDeviceContextState **out);
void builtin_swap_context_state(ID3D11DeviceContext4 *iface, ID3DDeviceContextState *state,
                                ID3DDeviceContextState **previous);

#endif
