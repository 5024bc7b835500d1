#include "layer/llvmpipe/state.h"

#define STATE_CLASS(type, member)                                                                            \
    static void get_##member##_desc(const struct dc_state *self, void *desc)                                 \
    {                                                                                                        \
        memcpy(desc, &self->desc.member, sizeof self->desc.member);                                          \
    }                                                                                                        \
    HRESULT dc_##member##_state_create(struct dc_device *device, const void *desc, void *out)                \
    {                                                                                                        \
        static const type##Vtbl vtable = {DC_CHILD_SLOTS(type),                                              \
                                          DC_SLOT(type, GetDesc, get_##member##_desc)};                      \
        static const struct dc_class class = {&vtable, sizeof(struct dc_state),                              \
                                              .iids = {&IID_ID3D11DeviceChild, &IID_##type}};                \
        struct dc_state *self = dc_object_create(&class, device);                                            \
        memcpy(&self->desc.member, desc, sizeof self->desc.member);                                          \
        return dc_object_return(self, out);                                                                  \
    }

STATE_CLASS(ID3D11BlendState, blend)
STATE_CLASS(ID3D11DepthStencilState, depth)
STATE_CLASS(ID3D11RasterizerState, rasterizer)
STATE_CLASS(ID3D11SamplerState, sampler)
