/* Typed, raw and structured views of buffers. */
#include "layer/rules/names.h"
#include "layer/rules/view/parts.h"

enum {
    COUNTER_FLAGS = D3D11_BUFFER_UAV_FLAG_APPEND | D3D11_BUFFER_UAV_FLAG_COUNTER,
    RAW_ELEMENT_SIZE = sizeof(UINT),
    RAW_ALIGNMENT = D3D11_RAW_UAV_SRV_BYTE_ALIGNMENT / RAW_ELEMENT_SIZE, /* In elements. */
    BINDINGS_WITHOUT_RGB32 = D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_INDEX_BUFFER | D3D11_BIND_STREAM_OUTPUT,
};

static void check_flags(const struct dc_resource_facts *buffer, const struct dc_view_facts *view,
                        struct dc_findings *findings)
{
    const bool is_unordered = view->kind == D3D11_BIND_UNORDERED_ACCESS;
    const UINT known = D3D11_BUFFER_UAV_FLAG_RAW | (is_unordered ? COUNTER_FLAGS : 0);
    const char *problem = NULL;
    if (view->flags & ~known)
        problem = is_unordered ? "it may have only RAW, APPEND or COUNTER" : "it may have only RAW";
    else if (dc_is_raw_view(view) && !(buffer->misc_flags & D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS))
        problem = "a raw view needs a buffer whose MiscFlags has BUFFER_ALLOW_RAW_VIEWS";
    else if ((view->flags & COUNTER_FLAGS) == COUNTER_FLAGS)
        problem = "it may have only one of APPEND and COUNTER";
    else if ((view->flags & COUNTER_FLAGS) && !buffer->structure_stride)
        problem = "a view with a counter needs a buffer whose MiscFlags has BUFFER_STRUCTURED";
    if (problem)
        dc_findings_add_at(
            findings, DC_RULE_VIEW_FLAGS,
            DC_PARAMETER(is_unordered ? "pDesc->Buffer.Flags" : "pDesc->BufferEx.Flags"), "Flags is %s; %s",
            dc_flag_names(is_unordered ? &dc_d3d11_uav_flag_constants : &dc_d3d11_bufferex_srv_flag_constants,
                          view->flags)
                .text,
            problem);
}

static void check_raw_view(const struct dc_view_facts *view, struct dc_findings *findings)
{
    if (view->format != DXGI_FORMAT_R32_TYPELESS)
        dc_findings_add_at(findings, DC_RULE_VIEW_BUFFER_FORMAT, DC_PARAMETER("pDesc->Format"),
                           "Format is %s; in a raw view it must be R32_TYPELESS",
                           dc_format_name(view->format));
    if (view->first_element % RAW_ALIGNMENT)
        dc_findings_add_at(findings, DC_RULE_VIEW_RAW_ALIGNMENT, DC_PARAMETER("pDesc"),
                           "FirstElement is %u; in a raw view it must be a multiple of %d",
                           view->first_element, RAW_ALIGNMENT);
}

/* Returns the size of the view's elements, or 0 if its format gives none. */
static UINT check_element_type(const struct dc_device_facts *device, const struct dc_resource_facts *buffer,
                               const struct dc_view_facts *view, struct dc_findings *findings)
{
    if (dc_is_raw_view(view)) {
        check_raw_view(view, findings);
        return RAW_ELEMENT_SIZE;
    }
    if (buffer->structure_stride) {
        if (view->format == DXGI_FORMAT_UNKNOWN)
            return buffer->structure_stride;
        dc_findings_add_at(findings, DC_RULE_VIEW_BUFFER_FORMAT, DC_PARAMETER("pDesc->Format"),
                           "Format is %s; in a view of a structured buffer it must be UNKNOWN",
                           dc_format_name(view->format));
        return 0;
    }

    const struct dc_format *format = dc_check_buffer_view_format(device, buffer, view, findings);
    if (!format)
        return 0;
    if (format->family == DXGI_FORMAT_R32G32B32_TYPELESS && (buffer->bind_flags & BINDINGS_WITHOUT_RGB32))
        dc_findings_add_at(findings, DC_RULE_VIEW_RGB32_BUFFER, DC_PARAMETER("pDesc->Format"),
                           "Format is %s, which is not for a buffer whose BindFlags has %s", format->name,
                           dc_bind_flag_names(buffer->bind_flags & BINDINGS_WITHOUT_RGB32).text);
    return format->block.bytes;
}

static void check_elements(const struct dc_resource_facts *buffer, const struct dc_view_facts *view,
                           UINT element_size, struct dc_findings *findings)
{
    if (((uint64_t)view->first_element + view->element_count) > buffer->width / element_size)
        dc_findings_add_at(findings, DC_RULE_VIEW_ELEMENT_RANGE, DC_PARAMETER("pDesc"),
                           "FirstElement is %u and NumElements is %u, but the buffer's %u bytes hold only %u "
                           "elements of %u bytes",
                           view->first_element, view->element_count, buffer->width,
                           buffer->width / element_size, element_size);
    else if (view->kind == D3D11_BIND_RENDER_TARGET &&
             view->element_count > D3D11_REQ_RENDER_TO_BUFFER_WINDOW_WIDTH)
        dc_findings_add_at(findings, DC_RULE_VIEW_ELEMENT_RANGE, DC_PARAMETER("pDesc"),
                           "NumElements is %u; a render target view may have at most %d", view->element_count,
                           D3D11_REQ_RENDER_TO_BUFFER_WINDOW_WIDTH);
}

KEPT_TOGETHER void dc_check_buffer_view(const struct dc_device_facts *device,
                                        const struct dc_resource_facts *buffer,
                                        const struct dc_view_facts *view, struct dc_findings *findings)
{
    if (view->is_default) {
        if (!(buffer->misc_flags & D3D11_RESOURCE_MISC_BUFFER_STRUCTURED))
            dc_findings_add_at(
                findings, DC_RULE_VIEW_TYPELESS, DC_PARAMETER("pDesc"),
                "pDesc is NULL, but a buffer that is not structured has no format; the view must give one");
        return;
    }
    if (view->flags)
        check_flags(buffer, view, findings);
    const UINT element_size = check_element_type(device, buffer, view, findings);
    if (!view->element_count)
        dc_findings_add_at(findings, DC_RULE_VIEW_NO_ELEMENTS, DC_PARAMETER("pDesc"),
                           "NumElements is 0; it must be at least 1");
    else if (element_size)
        check_elements(buffer, view, element_size, findings);
}
