#include "layer/d3d11/device.h"

#include "layer/d3d11/handover.h"
#include "layer/d3d11/side_routes.h"
#include "layer/hook/debug_name.h"
#include "layer/output/info_queue.h"
#include "layer/rules/multisample.h"
#include "layer/rules/support.h"

#include <stdio.h>
#include <stdlib.h>

void dc_d3d11_read_level(struct dc_d3d11_device *device)
{
    const D3D_FEATURE_LEVEL level = ID3D11Device_GetFeatureLevel(device->driver);
    struct dc_device_facts *facts = device->facts_by_level;
    while (facts->level && facts->level != level && facts < &device->facts_by_level[DC_MOST_LEVELS - 1])
        facts++;

    if (!facts->level) {
        const ID3D11DeviceVtbl *original = dc_hook_original(device->driver);
        facts->level = level;
        facts->portability_level = (D3D_FEATURE_LEVEL)dc_output_portability_level(device->output);
        D3D11_FEATURE_DATA_D3D9_OPTIONS options = {0};
        if (level < D3D_FEATURE_LEVEL_10_0)
            original->CheckFeatureSupport(device->driver, D3D11_FEATURE_D3D9_OPTIONS, &options,
                                          sizeof(options));
        facts->has_full_non_power_of_two = options.FullNonPow2TextureSupport;
        for (int i = 0; i < DC_FORMAT_COUNT; i++) {
            const DXGI_FORMAT format = (DXGI_FORMAT)i;
            UINT support = 0;
            if (SUCCEEDED(original->CheckFormatSupport(device->driver, format, &support)))
                facts->format_support[i] =
                    device->enforces ? dc_permitted_format_support(level, format, support) : support;
        }
    }
    atomic_store(&device->facts, facts);
}

UINT dc_d3d11_quality_levels(const struct dc_d3d11_device *device, DXGI_FORMAT format, UINT count)
{
    const ID3D11DeviceVtbl *original = dc_hook_original(device->driver);
    UINT levels = 0;
    HRESULT result = original->CheckMultisampleQualityLevels(device->driver, format, count, &levels);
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
    struct dc_debug_names names = {0};
    dc_add_debug_name(&names, first, get_private_data);
    dc_add_debug_name(&names, second, get_private_data);
    const bool was_inside = dc_hook_pause();
    dc_output_report(device->output, call, names.text, findings);
    dc_hook_resume(was_inside);

    for (unsigned i = 0; device->info_queue && i < findings->count; i++)
        if (!dc_output_mutes(device->output, findings->items[i].rule))
            dc_info_queue_add_finding(device->info_queue, &findings->items[i], call, names.text);
}

bool dc_d3d11_allows_swap_chain(ID3D11Device *attached, const DXGI_SWAP_CHAIN_DESC *description)
{
    const struct dc_d3d11_device *device = (struct dc_d3d11_device *)dc_hook_attachment(attached);
    if (!device)
        return true;
    const UINT quality_levels =
        dc_d3d11_quality_levels(device, description->BufferDesc.Format, description->SampleDesc.Count);
    struct dc_findings findings;
    dc_findings_init(&findings);
    dc_check_swap_chain(device->facts, description, quality_levels, &findings);
    return dc_d3d11_allows(device, "D3D11CreateDeviceAndSwapChain", NULL, NULL, &findings);
}

static void destroy(struct dc_attachment *attachment)
{
    struct dc_d3d11_device *device = (struct dc_d3d11_device *)attachment;
    dc_info_queue_destroy(device->info_queue);
    dc_output_close(device->output);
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
             dc_level_name(device->facts->level));
    dc_output_announce(device->output, subject);
}

/* Returns NULL, or why it failed. */
static const char *start(ID3D11Device *driver, ID3D11DeviceContext **context, struct dc_output *output,
                         bool wants_info_queue)
{
    struct dc_d3d11_device *device = calloc(1, sizeof(*device));
    if (!device)
        return "out of memory";
    device->attachment.destroy = destroy;
    device->driver = driver;
    device->output = output;
    device->enforces = dc_output_enforces(output);

    wants_info_queue |= dc_take_over(driver, context);
    ID3D11DeviceContext *immediate = NULL;
    ID3D11Device_GetImmediateContext(driver, &immediate);
    const char *failure = dc_hook_attach(driver, &dc_d3d11_hooks, set_private_data, &device->attachment);
    if (failure) {
        free(device);
    } else {
        dc_d3d11_read_level(device);
        dc_context_wrap(&device->immediate, immediate, device);
        if (wants_info_queue || ID3D11Device_GetCreationFlags(driver) & D3D11_CREATE_DEVICE_DEBUG)
            dc_serve_debug_interfaces(device);
        dc_offer_handover(driver);
        announce(device);
    }
    dc_release(immediate);
    return failure;
}

bool d3dconform_attach_d3d11(ID3D11Device *device, ID3D11DeviceContext **context,
                             const struct d3dconform_options *options)
{
    /* The hooks know a device by the pointers that its QueryInterface gives. */
    device = device ? dc_query(device, &IID_ID3D11Device) : NULL;
    if (!dc_hook_attachment(device)) {
        struct dc_output *output = dc_output_open(options);
        if (!output)
            return false;
        const char *failure = device ? start(device, context, output, options && options->info_queue)
                                     : "it is NULL or not an ID3D11Device";
        if (failure) {
            dc_output_problem(output, "cannot attach to the Direct3D 11 device, so nothing is checked: %s",
                              failure);
            dc_output_close(output);
            return false;
        }
    }
    if (context && *context)
        *context = dc_context_find(*context, (struct dc_d3d11_device *)dc_hook_attachment(device));
    return true;
}
