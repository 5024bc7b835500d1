/* What feature levels 9_1 to 9_3 do not allow of a draw. */
#include "layer/rules/draw/parts.h"

enum {
    MAX_PRIMITIVES_AT_9_1 = 65535,
    MAX_PRIMITIVES_AT_9_2 = 1048575
};

/* The first feature level that is sure to have the method. */
static D3D_FEATURE_LEVEL first_feature_level(const struct dc_draw_arguments *draw)
{
    if (draw->is_auto || (draw->is_instanced && !draw->is_indexed))
        return D3D_FEATURE_LEVEL_10_0;
    return draw->is_instanced ? D3D_FEATURE_LEVEL_9_3 : D3D_FEATURE_LEVEL_9_1;
}

void dc_check_draw_method(const struct dc_device_facts *device, const struct dc_draw_arguments *draw,
                          struct dc_findings *findings)
{
    const D3D_FEATURE_LEVEL needed = first_feature_level(draw);
    const bool has_option = needed == D3D_FEATURE_LEVEL_9_3 && device->has_simple_instancing;
    if (device->feature_level < needed && !has_option)
        dc_findings_add(findings, DC_RULE_DRAW_FEATURE_LEVEL,
                        "the device has feature level %s; this method needs %s",
                        dc_feature_level_name(device->feature_level), dc_feature_level_name(needed));
    else if (device->portability_level && device->portability_level < needed)
        dc_findings_add(findings, DC_RULE_PORTABILITY_DRAW,
                        "feature level %s lacks this method, which needs %s",
                        dc_feature_level_name(device->portability_level), dc_feature_level_name(needed));
}

static UINT primitive_count(D3D11_PRIMITIVE_TOPOLOGY topology, UINT vertices)
{
    switch (topology) {
    case D3D_PRIMITIVE_TOPOLOGY_POINTLIST:
        return vertices;
    case D3D_PRIMITIVE_TOPOLOGY_LINELIST:
        return vertices / 2;
    case D3D_PRIMITIVE_TOPOLOGY_LINESTRIP:
        return vertices < 1 ? 0 : vertices - 1;
    case D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST:
        return vertices / 3;
    case D3D_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP:
        return vertices < 2 ? 0 : vertices - 2;
    default:
        return 0;
    }
}

/* Returns true if the feature level allows the draw. */
static bool check_limits(struct dc_draw_check *check, D3D_FEATURE_LEVEL feature_level, enum dc_rule_id rule)
{
    if (!feature_level || feature_level >= D3D_FEATURE_LEVEL_10_0)
        return true;
    const D3D11_PRIMITIVE_TOPOLOGY topology = check->pipeline->topology;
    const bool has_indexed_points =
        check->arguments->is_indexed && topology == D3D_PRIMITIVE_TOPOLOGY_POINTLIST;
    if (has_indexed_points)
        dc_draw_finding(check, rule, DC_PARAMETER("IA.Topology"),
                        "the topology is POINTLIST; feature level %s cannot draw points with indices",
                        dc_feature_level_name(feature_level));
    const UINT count = primitive_count(topology, check->arguments->count);
    const UINT max = feature_level == D3D_FEATURE_LEVEL_9_1 ? MAX_PRIMITIVES_AT_9_1 : MAX_PRIMITIVES_AT_9_2;
    if (count > max)
        dc_draw_finding(check, rule,
                        DC_PARAMETER(check->arguments->is_indexed ? "IndexCount" : "VertexCount"),
                        "the draw has %u primitives; feature level %s allows %u", count,
                        dc_feature_level_name(feature_level), max);
    return !has_indexed_points && count <= max;
}

void dc_check_draw_below_10(struct dc_draw_check *check)
{
    if (check_limits(check, check->device->feature_level, DC_RULE_DRAW_LEVEL_9))
        check_limits(check, check->device->portability_level, DC_RULE_PORTABILITY_DRAW);
}
