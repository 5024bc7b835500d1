#include "layer/d3d11/handover.h"

#include "layer/d3d11/context.h"
#include "layer/d3d11/options.h"

/*
 * What a copy leaves in the private data of its devices. The copies may be of different versions, so a change
 * to this struct needs a new key, and d3dconform_options and d3dconform_finding may grow only at the end.
 */
struct handover {
    size_t finding_size;
    /* d3dconform_attach_d3d11 for a device that the copy has. False for any other. `options` may be NULL. */
    bool (*attach)(ID3D11Device *device, ID3D11DeviceContext **context, const void *options,
                   size_t options_size);
    /* d3dconform_driver_context for the copy's own wrappers. */
    ID3D11DeviceContext *(*unwrap)(ID3D11DeviceContext *context);
};

static const GUID key = {0x8f52c6d2, 0x0b7e, 0x4a39, {0x9d, 0x14, 0x6e, 0xa3, 0x27, 0xc8, 0x5b, 0xf0}};

/* Without the padding at the end, where a later version may have a field. */
#define OPTIONS_SIZE (offsetof(struct d3dconform_options, break_on_error) + sizeof(bool))
_Static_assert(sizeof(struct d3dconform_options) - OPTIONS_SIZE < sizeof(void *),
               "name the last field above");

static bool accept_handover(ID3D11Device *driver, ID3D11DeviceContext **context, const void *their_options,
                            size_t size)
{
    struct dc_d3d11_device *device = dc_d3d11_device_from_base(dc_device_of(driver));
    if (!device)
        return false;
    /* A field that an older copy lacks is zero, which is its default. */
    struct d3dconform_options options = {0};
    if (their_options)
        memcpy(&options, their_options, size < OPTIONS_SIZE ? size : OPTIONS_SIZE);
    dc_d3d11_attach_again(device, context, &options);

    bool has_unknown_option = false;
    for (size_t i = OPTIONS_SIZE; their_options && i < size; i++)
        has_unknown_option |= ((const char *)their_options)[i] != 0;
    if (has_unknown_option)
        dc_output_problem(
            device->base.output,
            "ignoring options that are newer than layer %s, which attached to the device first. "
            "Update the drop-in DLL.",
            D3DCONFORM_VERSION);
    return true;
}

static const struct handover this_copy = {sizeof(struct d3dconform_finding), accept_handover,
                                          dc_context_unwrap};

/*
 * Version 0.1.0 cannot take options from another copy. It expects the earlier copy to stop checking instead,
 * and a copy that went on would take the driver's own calls, passed on by 0.1.0, for the program's.
 */
typedef bool (*detach_function)(ID3D11Device *device, ID3D11DeviceContext **context);

static const GUID detach_key = {0x8f52c6d1, 0x0b7e, 0x4a39, {0x9d, 0x14, 0x6e, 0xa3, 0x27, 0xc8, 0x5b, 0xf0}};

static bool detach_for_version_0_1(ID3D11Device *driver, ID3D11DeviceContext **context)
{
    const struct dc_d3d11_device *device = dc_d3d11_device_from_base(dc_device_of(driver));
    if (!device)
        return false;
    dc_device_withdraw(&device->base);
    dc_output_retire(device->base.output, NULL);
    if (context)
        *context = dc_context_unwrap(*context);
    return device->base.info_queue != NULL;
}

void dc_offer_handover(ID3D11Device *device)
{
    const struct handover *offer = &this_copy;
    ID3D11Device_SetPrivateData(device, &key, sizeof(offer), &offer);
    const detach_function detach = detach_for_version_0_1;
    ID3D11Device_SetPrivateData(device, &detach_key, sizeof(detach), &detach);
}

static const struct handover *find_handover(ID3D11Device *device)
{
    const struct handover *offer = NULL;
    UINT size = sizeof(offer);
    return SUCCEEDED(ID3D11Device_GetPrivateData(device, &key, &size, &offer)) ? offer : NULL;
}

bool dc_hand_over(ID3D11Device *device, ID3D11DeviceContext **context,
                  const struct d3dconform_options *options)
{
    /* The callback would read past the end of an older copy's shorter findings. Both copies then check. */
    const struct handover *owner = find_handover(device);
    if (!owner || owner == &this_copy || owner->finding_size < this_copy.finding_size)
        return false;
    /* The callback is probably in this module, and is called for as long as the device lives. */
    dc_pin_module((uintptr_t)dc_hand_over);
    return owner->attach(device, context, options, OPTIONS_SIZE);
}

bool dc_detach_version_0_1(ID3D11Device *device, ID3D11DeviceContext **context)
{
    /* Only 0.1.0 stores this key alone. Later versions store the handover first. */
    detach_function detach = NULL;
    UINT size = sizeof(detach);
    return SUCCEEDED(ID3D11Device_GetPrivateData(device, &detach_key, &size, &detach)) && detach &&
           !find_handover(device) && detach(device, context);
}

ID3D11DeviceContext *d3dconform_driver_context(ID3D11DeviceContext *context)
{
    ID3D11DeviceContext *driver = dc_context_unwrap(context);
    if (!context || driver != context)
        return driver;
    ID3D11Device *device = NULL;
    ID3D11DeviceContext_GetDevice(context, &device);
    const struct handover *owner = find_handover(device);
    dc_release(device);
    return owner ? owner->unwrap(context) : context;
}
