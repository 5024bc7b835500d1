#include "layer/d3d11/attach.h"

#include "layer/d3d11/annotations.h"
#include "layer/d3d11/context.h"
#include "layer/d3d11/debug.h"
#include "layer/d3d11/generated/thunks.h"
#include "layer/d3d11/handover.h"
#include "layer/d3d11/live_objects.h"
#include "layer/d3d11/object_description.h"
#include "layer/d3d11/options.h"
#include "layer/d3d11/ownership.h"
#include "layer/d3d11/threads.h"
#include "layer/dxgi/attach.h"
#include "layer/platform/last_error.h"
#include "layer/state/record_table.h"

static void clean_up(struct dc_device *base)
{
    struct dc_d3d11_device *device = dc_d3d11_device_from_base(base);
    dc_d3d11_device_count--;
    dc_cancel_report_at_exit(device);
    dc_forget_annotations(&device->immediate);
    dc_unregister_pipeline(&device->immediate.pipeline);
    if (device->context_state)
        dc_drop_record(&device->context_state->base);
    if (device->replaced_output)
        dc_output_close(device->replaced_output);
}

static struct dc_events *events_of(struct dc_context *context)
{
    return &context->events;
}

static const struct dc_device_type device_type = {
    .api_version = 11,
    .size = sizeof(struct dc_d3d11_device),
    .hooks = &dc_d3d11_device_hooks,
    .device_base = DC_ID3D11DEVICE,
    .child_base = DC_ID3D11DEVICECHILD,
    .clean_up = clean_up,
    .describe_object = dc_d3d11_describe_object,
    .serial_of = dc_d3d11_serial_of,
    .events_of = events_of,
};

struct attach_request {
    const struct d3dconform_options *options;
    const void *caller;
    bool is_drop_in;
    UINT flags; /* Known only to the drop-in DLL. */
};

/* Makes this copy of the layer start checking a device. `driver` may be NULL. */
static bool attach_new_device(ID3D11Device *driver, ID3D11DeviceContext **context,
                              const struct attach_request *request)
{
    struct dc_d3d11_device *device =
        dc_d3d11_device_from_base(dc_device_create(&device_type, driver, request->options, request->caller));
    if (!device)
        return false;
    dc_d3d11_device_count++;
    device->driver = driver;
    device->creation_flags = request->flags;
    device->has_drop_in_options = request->is_drop_in;
    const bool had_info_queue = dc_detach_version_0_1(driver, context);
    dc_d3d11_apply_options(device, request->options);
    if (had_info_queue)
        dc_serve_debug_interfaces(device);
    dc_context_wrap_immediate(device, &dc_d3d11_context_vtable);
    dc_watch_multithread_protection(device, request->is_drop_in);
    dc_dxgi_hook_factories(device, request->caller);

    struct dc_d3d11_device *published = dc_d3d11_device_from_base(dc_device_publish(&device->base, driver));
    if (published == device) {
        dc_offer_handover(driver);
        dc_d3d11_announce(device);
    }
    if (published && context && *context)
        *context = dc_context_find(*context, published);
    return published != NULL;
}

static bool attach(ID3D11Device *any_revision, ID3D11DeviceContext **context,
                   const struct attach_request *request)
{
    const struct dc_last_error saved = dc_save_last_error();
    /* The hooks identify a device by the pointers that QueryInterface returns, so use one of those. */
    ID3D11Device *driver = any_revision ? dc_query(any_revision, &IID_ID3D11Device) : NULL;
    struct dc_d3d11_device *device = dc_d3d11_device_from_base(dc_device_of(driver));
    bool is_attached = true;
    if (device)
        dc_d3d11_attach_again(device, context, request->options);
    else if (!driver || !dc_hand_over(driver, context, request->options))
        is_attached = attach_new_device(driver, context, request);
    dc_restore_last_error(saved);
    return is_attached;
}

bool d3dconform_attach_d3d11(ID3D11Device *device, ID3D11DeviceContext **context,
                             const struct d3dconform_options *options)
{
    const struct attach_request request = {.options = options, .caller = CALLER_ADDRESS};
    return attach(device, context, &request);
}

bool dc_d3d11_attach_drop_in(ID3D11Device *device, ID3D11DeviceContext **context, UINT flags,
                             const struct d3dconform_options *options)
{
    const struct attach_request request = {
        .options = options, .caller = CALLER_ADDRESS, .is_drop_in = true, .flags = flags};
    return attach(device, context, &request);
}
