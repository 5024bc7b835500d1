#include "layer/rules/transfer/clear.h"

#include "layer/rules/names.h"
#include "layer/rules/transfer/region.h"

#include <float.h>

bool dc_check_cleared_object(const void *object, const char *parameter, struct dc_findings *findings)
{
    if (!object)
        dc_findings_add_at(findings, DC_RULE_CLEAR_NULL_OBJECT, DC_PARAMETER(parameter),
                           "%s is NULL; it must be the object whose contents are to go", parameter);
    return object != NULL;
}

bool dc_check_clear_values(const void *values, const char *parameter, struct dc_findings *findings)
{
    if (!values)
        dc_findings_add_at(findings, DC_RULE_CLEAR_NULL_VALUES, DC_PARAMETER(parameter),
                           "%s is NULL; it must point to four values", parameter);
    return values != NULL;
}

/* By its bits, since an engine may have told the processor to treat denormals as zero, or to trap on NaN. */
static uint32_t magnitude_bits(FLOAT value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof(bits));
    return bits & INT32_MAX;
}

static bool is_denormal(FLOAT value)
{
    return magnitude_bits(value) != 0 && magnitude_bits(value) < magnitude_bits(FLT_MIN);
}

void dc_check_clear_floats(const FLOAT *values, const char *parameter, struct dc_findings *findings)
{
    if (!dc_check_clear_values(values, parameter, findings))
        return;
    for (unsigned i = 0; i < 4; i++)
        if (is_denormal(values[i]))
            dc_findings_add_at(findings, DC_RULE_CLEAR_DENORMAL, DC_PARAMETER(parameter),
                               "%s[%u] is the denormal %g, which may be taken as 0", parameter, i, values[i]);
}

void dc_check_clear_level_9(const D3D11_RENDER_TARGET_VIEW_DESC *view, struct dc_findings *findings)
{
    if (view->ViewDimension == D3D11_RTV_DIMENSION_TEXTURE2DARRAY && view->Texture2DArray.ArraySize > 1)
        dc_findings_add_at(
            findings, DC_RULE_CLEAR_LEVEL_9_SLICES, DC_PARAMETER("pRenderTargetView"),
            "pRenderTargetView has ArraySize %u; feature levels 9_x clear only the first slice",
            view->Texture2DArray.ArraySize);
}

static bool has_stencil(DXGI_FORMAT id)
{
    const struct dc_format *format = dc_format(id);
    return format &&
           (format->family == DXGI_FORMAT_R24G8_TYPELESS || format->family == DXGI_FORMAT_R32G8X24_TYPELESS);
}

void dc_check_clear_depth(const D3D11_DEPTH_STENCIL_VIEW_DESC *view, UINT flags, FLOAT depth,
                          struct dc_findings *findings)
{
    if (flags & ~(UINT)(D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL))
        dc_findings_add_at(findings, DC_RULE_CLEAR_FLAGS, DC_PARAMETER("ClearFlags"),
                           "ClearFlags is %s; it should have only DEPTH and STENCIL",
                           dc_flag_names(&dc_d3d11_clear_flag_constants, flags).text);
    if (flags & D3D11_CLEAR_STENCIL && view->Flags & D3D11_DSV_READ_ONLY_STENCIL && has_stencil(view->Format))
        dc_findings_add_at(findings, DC_RULE_CLEAR_READ_ONLY, DC_PARAMETER("ClearFlags#stencil"),
                           "ClearFlags has STENCIL, and the view has READ_ONLY_STENCIL");
    if (!(flags & D3D11_CLEAR_DEPTH))
        return;
    if (view->Flags & D3D11_DSV_READ_ONLY_DEPTH)
        dc_findings_add_at(findings, DC_RULE_CLEAR_READ_ONLY, DC_PARAMETER("ClearFlags#depth"),
                           "ClearFlags has DEPTH, and the view has READ_ONLY_DEPTH");
    if (is_denormal(depth))
        dc_findings_add_at(findings, DC_RULE_CLEAR_DENORMAL, DC_PARAMETER("Depth"),
                           "Depth is the denormal %g, which may be taken as 0", depth);
    else if (magnitude_bits(depth) > magnitude_bits(1.0F) || depth < 0)
        dc_findings_add_at(findings, DC_RULE_CLEAR_DEPTH_RANGE, DC_PARAMETER("Depth"),
                           "Depth is %g; it should be from 0 to 1", depth);
}

void dc_check_clear_float_format(DXGI_FORMAT view_format, struct dc_findings *findings)
{
    const struct dc_format *format = dc_format(view_format);
    if (format && (format->type == DC_TYPE_TYPELESS || dc_format_is_integer(format)))
        dc_findings_add_at(findings, DC_RULE_CLEAR_FLOAT_FORMAT, DC_PARAMETER("pUnorderedAccessView"),
                           "pUnorderedAccessView has Format %s; it must be a FLOAT, UNORM or SNORM format",
                           format->name);
}

void dc_check_clear_view(const struct dc_device_facts *device, const struct dc_clear_view_facts *view,
                         struct dc_findings *findings)
{
    if (!device->options.ClearView)
        dc_findings_add(findings, DC_RULE_CLEAR_VIEW_OPTION,
                        "this device does not report the ClearView option");
    if (view->is_shader_view)
        dc_findings_add_at(
            findings, DC_RULE_CLEAR_VIEW_TYPE, DC_PARAMETER("pView"),
            "pView is a shader resource view; it must be a render target, unordered access or depth view");
    else if (view->is_depth_view && has_stencil(view->resource->format))
        dc_findings_add_at(findings, DC_RULE_CLEAR_VIEW_TYPE, DC_PARAMETER("pView"),
                           "pView is a depth-stencil view of %s; the format must have no stencil",
                           dc_format_name(view->resource->format));
    else if (view->resource->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D)
        dc_findings_add_at(
            findings, DC_RULE_CLEAR_VIEW_TYPE, DC_PARAMETER("pView"),
            "pView is a view of a 3D texture; it must be of a buffer, or of a 1D or 2D texture");
}

void dc_check_rects(const struct dc_resource_facts *resource, const D3D11_RECT *rects, UINT count,
                    const char *parameter, struct dc_findings *findings)
{
    for (UINT i = 0; rects && i < count; i++) {
        const long left = rects[i].left, right = rects[i].right, top = rects[i].top, bottom = rects[i].bottom;
        if (left > right || top > bottom)
            dc_findings_add_at(findings, DC_RULE_CLEAR_RECT, DC_ELEMENT(parameter, i),
                               "rectangle %u has left %ld, right %ld, top %ld, bottom %ld; right and bottom "
                               "should not be less than left and top",
                               i, left, right, top, bottom);
        else if (left == right || top == bottom)
            dc_findings_add_at(findings, DC_RULE_CLEAR_EMPTY_RECT, DC_ELEMENT(parameter, i),
                               "rectangle %u has left %ld, right %ld, top %ld, bottom %ld, so it is empty", i,
                               left, right, top, bottom);
        else if (dc_is_buffer(resource) && (top != 0 || bottom != 1))
            dc_findings_add_at(findings, DC_RULE_CLEAR_RECT, DC_ELEMENT(parameter, i),
                               "rectangle %u has top %ld and bottom %ld; in a buffer, they should be 0 and 1",
                               i, top, bottom);
    }
}

void dc_check_discard(const struct dc_resource_facts *resource, const char *parameter,
                      struct dc_findings *findings)
{
    if (resource->usage != D3D11_USAGE_DEFAULT && resource->usage != D3D11_USAGE_DYNAMIC)
        dc_findings_add_at(findings, DC_RULE_CLEAR_DISCARD_USAGE, DC_PARAMETER(parameter),
                           "the %s has Usage %s; it must be DEFAULT or DYNAMIC", dc_resource_noun(resource),
                           dc_value_name(&dc_d3d11_usage_constants, resource->usage).text);
}
