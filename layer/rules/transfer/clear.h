/* The rules of the clears and the discards. */
#ifndef LAYER_RULES_TRANSFER_CLEAR_H
#define LAYER_RULES_TRANSFER_CLEAR_H

#include "layer/rules/facts.h"
#include "layer/rules/findings.h"

/* Each returns false, with a finding at `parameter`, if the pointer is NULL. */
bool dc_check_cleared_object(const void *object, const char *parameter, struct dc_findings *findings);
bool dc_check_clear_values(const void *values, const char *parameter, struct dc_findings *findings);

/* Also looks at the four values. */
void dc_check_clear_floats(const FLOAT *values, const char *parameter, struct dc_findings *findings);

/* For ClearRenderTargetView at feature levels 9_x. */
void dc_check_clear_level_9(const D3D11_RENDER_TARGET_VIEW_DESC *view, struct dc_findings *findings);

void dc_check_clear_depth(const D3D11_DEPTH_STENCIL_VIEW_DESC *view, UINT flags, FLOAT depth,
                          struct dc_findings *findings);

/* For ClearUnorderedAccessViewFloat. */
void dc_check_clear_float_format(DXGI_FORMAT view_format, struct dc_findings *findings);

struct dc_clear_view_facts {
    const struct dc_resource_facts *resource;
    bool is_shader_view, is_depth_view;
};

void dc_check_clear_view(const struct dc_device_facts *device, const struct dc_clear_view_facts *view,
                         struct dc_findings *findings);

/* The rectangles of ClearView and DiscardView1. `rects` may be NULL, and `parameter` ends in "[]". */
void dc_check_rects(const struct dc_resource_facts *resource, const D3D11_RECT *rects, UINT count,
                    const char *parameter, struct dc_findings *findings);

/* `resource` is what `parameter` is, or is a view of. */
void dc_check_discard(const struct dc_resource_facts *resource, const char *parameter,
                      struct dc_findings *findings);

#endif
