/* Starts checking a Direct3D 12 device. */
#include "d3dconform_d3d12.h"
#include "layer/d3d12/abi.h"
#include "layer/d3d12/device.h"
#include "layer/d3d12/generated/thunks.h"
#include "layer/platform/last_error.h"

#include <inttypes.h>
#include <stdio.h>

/* In the words of dc_d3d11_describe_object(). */
static void *describe_object(void *object, char description[DC_DESCRIPTION_SIZE])
{
    D3D12_RESOURCE_DESC desc;
    if (!dc_d3d12_describe(dc_query(object, &IID_ID3D12Resource), &desc))
        return NULL;
    const uint64_t width = desc.Width;
    const char *format = dc_format_name(desc.Format);
    char array[16] = "";
    if (desc.DepthOrArraySize > 1)
        snprintf(array, sizeof(array), "[%u]", desc.DepthOrArraySize);
    if (desc.Dimension == D3D12_RESOURCE_DIMENSION_TEXTURE1D)
        snprintf(description, DC_DESCRIPTION_SIZE, "Texture1D%s %" PRIu64 " %s", array, width, format);
    else if (desc.Dimension == D3D12_RESOURCE_DIMENSION_TEXTURE2D)
        snprintf(description, DC_DESCRIPTION_SIZE, "Texture2D%s %" PRIu64 "x%u %s", array, width, desc.Height,
                 format);
    else if (desc.Dimension == D3D12_RESOURCE_DIMENSION_TEXTURE3D)
        snprintf(description, DC_DESCRIPTION_SIZE, "Texture3D %" PRIu64 "x%ux%u %s", width, desc.Height,
                 desc.DepthOrArraySize, format);
    else
        snprintf(description, DC_DESCRIPTION_SIZE, "Buffer of %" PRIu64 " bytes", width);
    return NULL;
}

static const struct dc_device_type device_type = {
    .api_version = 12,
    .size = sizeof(struct dc_d3d12_device),
    .hooks = &dc_d3d12_device_hooks,
    .device_base = DC_ID3D12OBJECT,
    .child_base = DC_ID3D12OBJECT,
    .describe_object = describe_object,
};

/* Asks only what every runtime knows, because a debug layer would blame the program for a failed query. */
static struct dc_d3d12_device_facts read_facts(ID3D12Device *driver)
{
    D3D12_FEATURE_DATA_D3D12_OPTIONS options = {0};
    ID3D12Device_CheckFeatureSupport(driver, D3D12_FEATURE_D3D12_OPTIONS, &options, sizeof(options));
    return (struct dc_d3d12_device_facts){.tiled_tier = options.TiledResourcesTier,
                                          .has_standard_swizzle = options.StandardSwizzle64KBSupported};
}

/* `driver` may be NULL, which dc_device_create reports. */
static bool attach_first(ID3D12Device *driver, const struct d3dconform_options *options, const void *caller)
{
    struct dc_d3d12_device *device =
        (struct dc_d3d12_device *)dc_device_create(&device_type, driver, options, caller);
    if (!device || !driver)
        return false;
    device->driver = driver;
    device->facts = read_facts(driver);

    const struct dc_device *published = dc_device_publish(&device->base, driver);
    if (published == &device->base)
        dc_output_announce(device->base.output, "Direct3D 12", driver);
    return published != NULL;
}

bool d3dconform_attach_d3d12(ID3D12Device *device, const struct d3dconform_options *options)
{
    const struct dc_last_error saved = dc_save_last_error();
    ID3D12Device *driver = device ? dc_query(device, &IID_ID3D12Device) : NULL;
    const bool is_attached = dc_device_of(driver) || attach_first(driver, options, CALLER_ADDRESS);
    dc_restore_last_error(saved);
    return is_attached;
}
