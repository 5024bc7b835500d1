#include "layer/d3d11/device.h"

#include "layer/d3d11/handover.h"
#include "layer/d3d11/side_routes.h"
#include "layer/hook/debug_name.h"
#include "layer/output/info_queue.h"
#include "layer/platform/last_error.h"
#include "layer/rules/multisample.h"
#include "layer/rules/support.h"

#include <stdio.h>
#include <stdlib.h>

/* Microsoft's debug layer has messages for a question about these, and would charge them to the program. */
static bool may_ask_about(DXGI_FORMAT format)
{
    return format != DXGI_FORMAT_UNKNOWN && format != DXGI_FORMAT_R1_UNORM;
}

void dc_d3d11_read_feature_level(struct dc_d3d11_device *device)
{
    const D3D_FEATURE_LEVEL feature_level = ID3D11Device_GetFeatureLevel(device->driver);
    struct dc_device_facts *known = device->known_facts[device->replaced_output != NULL];
    struct dc_device_facts *facts = known;
    while (facts->feature_level && facts->feature_level != feature_level &&
           facts < &known[DC_MAX_FEATURE_LEVELS - 1])
        facts++;

    if (!facts->feature_level) {
        facts->feature_level = feature_level;
        facts->portability_level = (D3D_FEATURE_LEVEL)dc_output_portability_level(device->output);
        D3D11_FEATURE_DATA_D3D9_OPTIONS options = {0};
        if (feature_level < D3D_FEATURE_LEVEL_10_0)
            ID3D11Device_CheckFeatureSupport(device->driver, D3D11_FEATURE_D3D9_OPTIONS, &options,
                                             sizeof(options));
        facts->has_full_non_power_of_two = options.FullNonPow2TextureSupport;
        for (int i = 0; i < DC_FORMAT_COUNT; i++) {
            const DXGI_FORMAT format = (DXGI_FORMAT)i;
            UINT support = 0;
            if (may_ask_about(format) &&
                SUCCEEDED(ID3D11Device_CheckFormatSupport(device->driver, format, &support)))
                facts->format_support[i] =
                    device->enforces ? dc_permitted_format_support(feature_level, format, support) : support;
        }
    }
    device->facts = facts;
}

UINT dc_d3d11_quality_levels(const struct dc_d3d11_device *device, DXGI_FORMAT format, UINT count)
{
    if (!may_ask_about(format) || count == 0 || count > D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT)
        return 0;
    UINT levels = 0;
    HRESULT result = ID3D11Device_CheckMultisampleQualityLevels(device->driver, format, count, &levels);
    if (device->enforces)
        result = dc_permitted_quality_levels(format, count, result, &levels);
    return SUCCEEDED(result) ? levels : 0;
}

static HRESULT get_private_data(void *object, const GUID *guid, UINT *size, void *data)
{
    ID3D11DeviceChild *child = object;
    return ID3D11DeviceChild_GetPrivateData(child, guid, size, data);
}

void dc_d3d11_report(const struct dc_d3d11_device *device, const char *call, void *first, void *second,
                     const struct dc_findings *findings)
{
    const struct dc_last_error saved = dc_save_last_error();
    struct dc_debug_names names = {0};
    dc_add_debug_name(&names, first, get_private_data);
    dc_add_debug_name(&names, second, get_private_data);
    dc_output_report(device->output, call, names.text, findings);

    for (unsigned i = 0; device->info_queue && i < findings->count; i++)
        if (!dc_output_mutes(device->output, findings->items[i].rule))
            dc_info_queue_add_finding(device->info_queue, &findings->items[i], call, names.text);
    dc_restore_last_error(saved);
}

bool dc_d3d11_allows_swap_chain(ID3D11Device *attached, const DXGI_SWAP_CHAIN_DESC *description)
{
    const struct dc_d3d11_device *device = (struct dc_d3d11_device *)dc_state_of(attached);
    if (!device)
        return true;
    const UINT quality_levels =
        dc_d3d11_quality_levels(device, description->BufferDesc.Format, description->SampleDesc.Count);
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_swap_chain(device->facts, description, quality_levels, &findings);
    return dc_d3d11_allows(device, "D3D11CreateDeviceAndSwapChain", NULL, NULL, &findings);
}

static void destroy(struct dc_layer_state *state)
{
    struct dc_d3d11_device *device = (struct dc_d3d11_device *)state;
    dc_info_queue_destroy(device->info_queue);
    dc_output_close(device->output);
    if (device->replaced_output)
        dc_output_close(device->replaced_output);
    free(device);
}

static HRESULT set_private_data(void *object, const GUID *guid, IUnknown *data)
{
    ID3D11Device *device = object;
    return ID3D11Device_SetPrivateDataInterface(device, guid, data);
}

static void announce(const struct dc_d3d11_device *device)
{
    char subject[64];
    snprintf(subject, sizeof(subject), "Direct3D 11 at feature level %s",
             dc_feature_level_name(device->facts->feature_level));
    dc_output_announce(device->output, subject, device->driver);
}

static void use_options(struct dc_d3d11_device *device, struct dc_output *output,
                        const struct d3dconform_options *options)
{
    device->output = output;
    device->enforces = dc_output_enforces(output);
    dc_d3d11_read_feature_level(device);
    if ((options && options->info_queue) ||
        ID3D11Device_GetCreationFlags(device->driver) & D3D11_CREATE_DEVICE_DEBUG)
        dc_serve_debug_interfaces(device);
}

static void wrap(struct dc_d3d11_device *device, ID3D11DeviceContext **context)
{
    if (context && *context)
        *context = dc_context_find(*context, device);
}

void dc_d3d11_attach_again(struct dc_d3d11_device *device, ID3D11DeviceContext **context,
                           const struct d3dconform_options *options)
{
    struct dc_output *output =
        atomic_exchange(&device->has_drop_in_options, false) ? dc_output_open(options) : NULL;
    if (output) {
        device->replaced_output = device->output;
        dc_output_retire(device->replaced_output, output);
        use_options(device, output, options);
        announce(device);
    }
    wrap(device, context);
}

static void report_failure(struct dc_output *output, const char *cause)
{
    dc_output_problem(output, "cannot attach to the Direct3D 11 device, so nothing is checked: %s", cause);
}

struct attach_request {
    const struct d3dconform_options *options;
    const void *caller;
    bool is_drop_in;
};

/* Returns the device's state, or NULL after saying why there is none. `driver` may be NULL. */
static struct dc_d3d11_device *start(ID3D11Device *driver, ID3D11DeviceContext **context,
                                     const struct attach_request *request)
{
    struct dc_output *output = dc_output_open(request->options);
    if (!output)
        return NULL;
    struct dc_d3d11_device *device = driver ? calloc(1, sizeof(*device)) : NULL;
    const char *failure = !driver ? "it is NULL or not an ID3D11Device"
                          : !device
                              ? "out of memory"
                              : dc_state_bind(&device->state, driver, &dc_d3d11_hooks, set_private_data);
    if (failure) {
        report_failure(output, failure);
        dc_output_close(output);
        free(device);
        return NULL;
    }

    device->state.destroy = destroy;
    device->state.driver_code =
        dc_driver_code((dc_method)driver->lpVtbl->SetPrivateDataInterface, request->caller);
    device->driver = driver;
    device->has_drop_in_options = request->is_drop_in;
    const bool had_info_queue = dc_dismiss_version_0_1(driver, context);
    use_options(device, output, request->options);
    if (had_info_queue)
        dc_serve_debug_interfaces(device);
    ID3D11DeviceContext *immediate = NULL;
    ID3D11Device_GetImmediateContext(driver, &immediate);
    dc_context_wrap(&device->immediate, immediate, device);
    dc_release(immediate);

    struct dc_layer_state *published = dc_state_publish(&device->state, driver, &dc_d3d11_hooks);
    if (published == &device->state) {
        dc_offer_handover(driver);
        announce(device);
    } else if (!published) {
        report_failure(output, "out of memory");
    }
    return (struct dc_d3d11_device *)published;
}

static bool attach(ID3D11Device *any_revision, ID3D11DeviceContext **context,
                   const struct attach_request *request)
{
    const struct dc_last_error saved = dc_save_last_error();
    /* The hooks know a device by the pointers that its QueryInterface gives. */
    ID3D11Device *driver = any_revision ? dc_query(any_revision, &IID_ID3D11Device) : NULL;
    struct dc_d3d11_device *device = (struct dc_d3d11_device *)dc_state_of(driver);
    bool is_attached = true;
    if (device) {
        dc_d3d11_attach_again(device, context, request->options);
    } else if (!driver || !dc_hand_over(driver, context, request->options)) {
        device = start(driver, context, request);
        is_attached = device != NULL;
        if (device)
            wrap(device, context);
    }
    dc_restore_last_error(saved);
    return is_attached;
}

bool d3dconform_attach_d3d11(ID3D11Device *device, ID3D11DeviceContext **context,
                             const struct d3dconform_options *options)
{
    return attach(device, context, &(struct attach_request){options, CALLER_ADDRESS, false});
}

bool dc_d3d11_attach_drop_in(ID3D11Device *device, ID3D11DeviceContext **context,
                             const struct d3dconform_options *options)
{
    return attach(device, context, &(struct attach_request){options, CALLER_ADDRESS, true});
}
