#include "layer/d3d11/handover.h"

#include "layer/d3d11/context.h"
#include "layer/d3d11/options.h"

/*
 * A copy of the layer stores a pointer to this in the private data of each device that it checks. The copies
 * may be of different versions, so a change to this struct needs a new GUID, and d3dconform_options and
 * d3dconform_finding may grow only at the end.
 */
struct handover {
    size_t finding_size;
    /* Like d3dconform_attach_d3d11, but fails unless that copy checks the device. `options` may be NULL. */
    bool (*attach)(ID3D11Device *device, ID3D11DeviceContext **context, const void *options,
                   size_t options_size);
    /* d3dconform_driver_context for the copy's own wrappers. */
    ID3D11DeviceContext *(*unwrap)(ID3D11DeviceContext *context);
};

static const GUID handover_key = {
    0x8f52c6d2, 0x0b7e, 0x4a39, {0x9d, 0x14, 0x6e, 0xa3, 0x27, 0xc8, 0x5b, 0xf0}};

/* The size of the options without their trailing padding, where a later version may have a field. */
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
 * Version 0.1.0 has no handover. When it attaches second, it calls this function to make the earlier copy
 * stop checking. A copy that continued would mistake the driver's internal calls, which 0.1.0 forwards, for
 * the program's.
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
    ID3D11Device_SetPrivateData(device, &handover_key, sizeof(offer), &offer);
    const detach_function detach = detach_for_version_0_1;
    ID3D11Device_SetPrivateData(device, &detach_key, sizeof(detach), &detach);
}

static const struct handover *find_handover(ID3D11Device *device)
{
    const struct handover *offer = NULL;
    UINT size = sizeof(offer);
    return SUCCEEDED(ID3D11Device_GetPrivateData(device, &handover_key, &size, &offer)) ? offer : NULL;
}

bool dc_hand_over(ID3D11Device *device, ID3D11DeviceContext **context,
                  const struct d3dconform_options *options)
{
    /* If the owner's d3dconform_finding is smaller, the program's callback would read past its end. There is
     * then no handover, and both copies check the device. */
    const struct handover *owner = find_handover(device);
    if (!owner || owner == &this_copy || owner->finding_size < this_copy.finding_size)
        return false;
    /* The callback is probably in this module, and is called for as long as the device lives. */
    dc_pin_module((uintptr_t)dc_hand_over);
    return owner->attach(device, context, options, OPTIONS_SIZE);
}

bool dc_detach_version_0_1(ID3D11Device *device, ID3D11DeviceContext **context)
{
    /* Only 0.1.0 stores detach_key without a handover. Later versions store the handover first. */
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
