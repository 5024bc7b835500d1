#include "layer/d3d11/side_interfaces.h"

#include "layer/d3d11/annotations.h"
#include "layer/d3d11/context.h"

/* The wrapper for the driver's context `object`, or NULL if the call is not to be given one. */
static struct dc_context *wrapper_for(void *object, const void *caller)
{
    ID3D11Device *driver = NULL;
    ID3D11DeviceChild_GetDevice((ID3D11DeviceChild *)object, &driver);
    struct dc_d3d11_device *device = dc_d3d11_device_from_base(dc_device_for_call(driver, caller));
    dc_release(driver);
    void *wrapper = device ? dc_context_find(object, device) : object;
    return wrapper == object ? NULL : wrapper;
}

DC_FUNCTION_HOOK(HRESULT, IUnknown, QueryInterface, query_side, (IUnknown * self, REFIID iid, void **object),
                 (self, iid, object))
{
    const HRESULT result = original(self, iid, object);
    void *context = NULL;
    if (FAILED(result) || !dc_is_context_iid(iid) ||
        FAILED(original(self, &IID_ID3D11DeviceContext, &context)))
        return result;
    struct dc_context *wrapper = wrapper_for(context, caller);
    dc_release(context);
    /* A side interface may have an identity of its own, which it then keeps. */
    if (wrapper && (!dc_same_guid(iid, &IID_IUnknown) || *object == wrapper->driver_identity))
        *object = wrapper;
    return result;
}

void dc_hook_side_interfaces(struct dc_context *context, const IID *iid)
{
    static const struct dc_revision sides[] = {
        DC_REVISION(ID3DUserDefinedAnnotation), DC_REVISION(ID3D11Multithread),
        DC_REVISION(ID3D11VideoContext),        DC_REVISION(ID3D11VideoContext1),
        DC_REVISION(ID3D11VideoContext2),
    };
    static struct dc_hook *const hooks[] = {&query_side};
    static const struct dc_hook_set set = {sides, COUNT_OF(sides), hooks, COUNT_OF(hooks)};

    /* Each side interface can be queried for the others, so all are hooked at once. */
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        if (dc_same_guid(iid, sides[i].iid) && !context->has_hooked_side_interfaces) {
            dc_device_add_hooks(&context->device->base, context->driver, &set,
                                "the context's other interfaces");
            dc_follow_annotations(context);
            context->has_hooked_side_interfaces = true;
        }
}
