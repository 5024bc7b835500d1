#include "runner/device/state.h"

#define STATE_CLASS(type, member)                                                                            \
    static void get_##member##_desc(const struct builtin_state *self, void *desc)                            \
    {                                                                                                        \
        memcpy(desc, &self->desc.member, sizeof self->desc.member);                                          \
    }                                                                                                        \
    HRESULT builtin_##member##_state_create(struct builtin_device *device, const void *desc, void *out)      \
    {                                                                                                        \
        static const type##Vtbl vtable = {BUILTIN_CHILD_SLOTS(type),                                         \
                                          BUILTIN_SLOT(type, GetDesc, get_##member##_desc)};                 \
        static const struct builtin_class class = {&vtable, sizeof(struct builtin_state),                    \
                                                   .iids = {&IID_ID3D11DeviceChild, &IID_##type}};           \
        struct builtin_state *self = builtin_object_create(&class, device);                                  \
        memcpy(&self->desc.member, desc, sizeof self->desc.member);                                          \
        return builtin_object_return(self, out);                                                             \
    }

STATE_CLASS(ID3D11BlendState, blend)
STATE_CLASS(ID3D11DepthStencilState, depth)
STATE_CLASS(ID3D11RasterizerState, rasterizer)
STATE_CLASS(ID3D11SamplerState, sampler)
