#include "layer/rules/binding/fixed_function.h"

#include "layer/rules/arguments.h"
#include "layer/rules/feature_level.h"

#include <float.h>

/* The D3D11_VIEWPORT page. */
enum {
    MIN_BOUND_AT_10_X = -16384,
    MAX_BOUND_AT_10_X = 16383,
};

/* UNDEFINED is valid: a program that saves and restores the state passes it back. */
void dc_check_topology(const struct dc_device_facts *device, D3D11_PRIMITIVE_TOPOLOGY topology,
                       struct dc_findings *findings)
{
    if ((UINT)topology <= D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP)
        return;
    static const struct dc_location adjacency = {.parameter = "Topology#adjacency"};
    static const struct dc_location location = {.parameter = "Topology"};
    if (topology >= D3D11_PRIMITIVE_TOPOLOGY_LINELIST_ADJ &&
        topology <= D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP_ADJ)
        dc_need_feature_level(device, D3D_FEATURE_LEVEL_10_0, DC_RULE_BINDING_FEATURE_LEVEL, &adjacency,
                              "A topology with adjacency", findings);
    else if (topology >= D3D11_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST &&
             topology <= D3D11_PRIMITIVE_TOPOLOGY_32_CONTROL_POINT_PATCHLIST)
        dc_need_feature_level(device, D3D_FEATURE_LEVEL_11_0, DC_RULE_BINDING_FEATURE_LEVEL, &location,
                              "A patch list", findings);
    else
        dc_check_enum(&dc_d3d11_primitive_topology_constants, topology, DC_RULE_BINDING_TOPOLOGY, &location,
                      findings);
}

struct axis {
    const char *start_parameter, *size_parameter;
};

static bool is_denormal(float value)
{
    return value < FLT_MIN && value > -FLT_MIN && value != 0;
}

/* For an axis that is valid at feature level 11_0. */
static void check_axis_below_11(const struct dc_device_facts *device, const struct axis *axis, UINT index,
                                float start, float size, struct dc_findings *findings)
{
    const struct dc_location *at_start = DC_ELEMENT(axis->start_parameter, index);
    /* 9_x converts to unsigned integers, which drops a fraction first. */
    if (start <= -1)
        dc_need_feature_level(device, D3D_FEATURE_LEVEL_10_0, DC_RULE_BINDING_FEATURE_LEVEL, at_start,
                              "A viewport with a negative corner", findings);
    if (start < MIN_BOUND_AT_10_X || start + size > MAX_BOUND_AT_10_X)
        dc_need_feature_level(device, D3D_FEATURE_LEVEL_11_0, DC_RULE_BINDING_FEATURE_LEVEL,
                              start < 0 ? at_start : DC_ELEMENT(axis->size_parameter, index),
                              "A viewport that reaches outside -16384 to 16383", findings);
}

/* Each comparison is written so that NaN fails it. */
static inline void check_axis(const struct dc_device_facts *device, const struct axis *axis, UINT index,
                              float start, float size, struct dc_findings *findings)
{
    if (!(start >= D3D11_VIEWPORT_BOUNDS_MIN && start <= D3D11_VIEWPORT_BOUNDS_MAX))
        dc_findings_add_at(findings, DC_RULE_BINDING_VIEWPORT, DC_ELEMENT(axis->start_parameter, index),
                           "The corner is at %g; it must be from %d to %d", start, D3D11_VIEWPORT_BOUNDS_MIN,
                           D3D11_VIEWPORT_BOUNDS_MAX);
    else if (!(size >= 0 && start + size <= D3D11_VIEWPORT_BOUNDS_MAX))
        dc_findings_add_at(findings, DC_RULE_BINDING_VIEWPORT, DC_ELEMENT(axis->size_parameter, index),
                           "The size is %g; with the corner at %g, it must be from 0 to %g", size, start,
                           D3D11_VIEWPORT_BOUNDS_MAX - start);
    else if (is_denormal(size))
        dc_findings_add_at(findings, DC_RULE_BINDING_VIEWPORT_DENORMAL,
                           DC_ELEMENT(axis->size_parameter, index),
                           "The size is %g, which is denormal and counts as 0", size);
    else if (dc_lowest_feature_level(device) < D3D_FEATURE_LEVEL_11_0)
        check_axis_below_11(device, axis, index, start, size, findings);
}

static void check_depth_range(const D3D11_VIEWPORT *viewport, UINT index, struct dc_findings *findings)
{
    const float min = viewport->MinDepth, max = viewport->MaxDepth;
    if (!(min >= 0 && min <= 1))
        dc_findings_add_at(findings, DC_RULE_BINDING_VIEWPORT, DC_ELEMENT("pViewports[].MinDepth", index),
                           "MinDepth is %g; it must be from 0 to 1", min);
    if (!(max >= 0 && max <= 1))
        dc_findings_add_at(findings, DC_RULE_BINDING_VIEWPORT, DC_ELEMENT("pViewports[].MaxDepth", index),
                           "MaxDepth is %g; it must be from 0 to 1", max);
    else if (min > max)
        dc_findings_add_at(findings, DC_RULE_BINDING_VIEWPORT, DC_ELEMENT("pViewports[].MinDepth", index),
                           "MinDepth is %g; it must be at most MaxDepth, which is %g", min, max);
}

void dc_check_viewports(const struct dc_device_facts *device, UINT count, const D3D11_VIEWPORT *viewports,
                        struct dc_findings *findings)
{
    static const struct axis x = {"pViewports[].TopLeftX", "pViewports[].Width"};
    static const struct axis y = {"pViewports[].TopLeftY", "pViewports[].Height"};
    if (count > 1)
        dc_need_feature_level(device, D3D_FEATURE_LEVEL_10_0, DC_RULE_BINDING_FEATURE_LEVEL,
                              DC_PARAMETER("NumViewports"), "A second viewport", findings);
    for (UINT i = 0; i < count; i++) {
        check_axis(device, &x, i, viewports[i].TopLeftX, viewports[i].Width, findings);
        check_axis(device, &y, i, viewports[i].TopLeftY, viewports[i].Height, findings);
        check_depth_range(&viewports[i], i, findings);
    }
}

void dc_check_scissors(const struct dc_device_facts *device, UINT count, const D3D11_RECT *scissors,
                       struct dc_findings *findings)
{
    if (count > 1)
        dc_need_feature_level(device, D3D_FEATURE_LEVEL_10_0, DC_RULE_BINDING_FEATURE_LEVEL,
                              DC_PARAMETER("NumRects"), "A second scissor rectangle", findings);
    for (UINT i = 0; i < count; i++) {
        const D3D11_RECT *scissor = &scissors[i];
        if (scissor->right < scissor->left)
            dc_findings_add_at(findings, DC_RULE_BINDING_SCISSOR, DC_ELEMENT("pRects[].right", i),
                               "right is %d; it must be at least left, which is %d", (int)scissor->right,
                               (int)scissor->left);
        if (scissor->bottom < scissor->top)
            dc_findings_add_at(findings, DC_RULE_BINDING_SCISSOR, DC_ELEMENT("pRects[].bottom", i),
                               "bottom is %d; it must be at least top, which is %d", (int)scissor->bottom,
                               (int)scissor->top);
        if ((scissor->left < 0 || scissor->top < 0) && device->feature_level < D3D_FEATURE_LEVEL_10_0)
            dc_findings_add_at(findings, DC_RULE_BINDING_SCISSOR, DC_ELEMENT("pRects[]#negative", i),
                               "The corner is at (%d, %d); at feature level %s, neither should be negative",
                               (int)scissor->left, (int)scissor->top,
                               dc_feature_level_name(device->feature_level));
    }
}

void dc_check_sample_mask(const struct dc_device_facts *device, UINT sample_mask,
                          struct dc_findings *findings)
{
    if (sample_mask == 0)
        dc_need_feature_level(device, D3D_FEATURE_LEVEL_10_0, DC_RULE_BINDING_FEATURE_LEVEL,
                              DC_PARAMETER("SampleMask"), "A SampleMask of 0", findings);
}
