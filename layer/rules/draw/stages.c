/* Which shaders are bound, and the primitives that pass from the input assembler through them. */
#include "layer/api/generated/constant_sets.h"
#include "layer/rules/draw/parts.h"

enum {
    MAX_CONTROL_POINTS = 32
};

/* An enum dc_input_primitive, or 0 for what is no topology. */
static unsigned primitive_of(unsigned topology)
{
    static const uint8_t primitives[] = {
        [D3D_PRIMITIVE_TOPOLOGY_POINTLIST] = DC_PRIMITIVE_POINT,
        [D3D_PRIMITIVE_TOPOLOGY_LINELIST] = DC_PRIMITIVE_LINE,
        [D3D_PRIMITIVE_TOPOLOGY_LINESTRIP] = DC_PRIMITIVE_LINE,
        [D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST] = DC_PRIMITIVE_TRIANGLE,
        [D3D_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP] = DC_PRIMITIVE_TRIANGLE,
        [D3D_PRIMITIVE_TOPOLOGY_LINELIST_ADJ] = DC_PRIMITIVE_LINE_ADJACENCY,
        [D3D_PRIMITIVE_TOPOLOGY_LINESTRIP_ADJ] = DC_PRIMITIVE_LINE_ADJACENCY,
        [D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST_ADJ] = DC_PRIMITIVE_TRIANGLE_ADJACENCY,
        [D3D_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP_ADJ] = DC_PRIMITIVE_TRIANGLE_ADJACENCY,
    };
    const unsigned patch = topology - D3D_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST;
    if (patch < MAX_CONTROL_POINTS)
        return DC_PRIMITIVE_PATCH_1 + patch;
    return topology < COUNT_OF(primitives) ? primitives[topology] : 0;
}

static const char *topology_name(unsigned topology)
{
    const char *name = dc_constant_name(&dc_d3d11_primitive_topology_constants, topology);
    return name ? name : "an unknown value";
}

/* The list topology that gives such primitives. */
static const char *primitive_name(unsigned primitive)
{
    if (primitive >= DC_PRIMITIVE_PATCH_1)
        return topology_name(primitive - DC_PRIMITIVE_PATCH_1 +
                             D3D_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST);
    static const char *const names[DC_PRIMITIVE_PATCH_1] = {
        [DC_PRIMITIVE_POINT] = "points",
        [DC_PRIMITIVE_LINE] = "lines",
        [DC_PRIMITIVE_TRIANGLE] = "triangles",
        [DC_PRIMITIVE_LINE_ADJACENCY] = "lines with adjacency",
        [DC_PRIMITIVE_TRIANGLE_ADJACENCY] = "triangles with adjacency",
    };
    return names[primitive] ? names[primitive] : "an unknown primitive";
}

/* What reaches the geometry shader's place. 0 if it is not known. */
static unsigned assembled_primitive(const struct dc_pipeline *pipeline)
{
    const struct dc_shader_record *hull = dc_bound_shader(pipeline, DC_STAGE_HULL);
    if (!hull && !dc_bound_shader(pipeline, DC_STAGE_DOMAIN))
        return primitive_of(pipeline->topology);
    switch (hull && hull->summary ? hull->summary->tessellator_output : 0) {
    case D3D_TESSELLATOR_OUTPUT_POINT:
        return DC_PRIMITIVE_POINT;
    case D3D_TESSELLATOR_OUTPUT_LINE:
        return DC_PRIMITIVE_LINE;
    case D3D_TESSELLATOR_OUTPUT_TRIANGLE_CW:
    case D3D_TESSELLATOR_OUTPUT_TRIANGLE_CCW:
        return DC_PRIMITIVE_TRIANGLE;
    default:
        return 0;
    }
}

enum dc_stage dc_last_vertex_stage(const struct dc_pipeline *pipeline)
{
    const struct dc_shader_record *geometry = dc_bound_shader(pipeline, DC_STAGE_GEOMETRY);
    if (geometry && !(geometry->summary && geometry->summary->is_pass_through))
        return DC_STAGE_GEOMETRY;
    return dc_bound_shader(pipeline, DC_STAGE_DOMAIN) ? DC_STAGE_DOMAIN : DC_STAGE_VERTEX;
}

unsigned dc_rasterized_primitive(const struct dc_pipeline *pipeline)
{
    if (dc_last_vertex_stage(pipeline) != DC_STAGE_GEOMETRY)
        return assembled_primitive(pipeline);
    const struct dc_shader_summary *geometry = dc_bound_summary(pipeline, DC_STAGE_GEOMETRY);
    return geometry && !geometry->rasterized_stream ? primitive_of(geometry->output_topology) : 0;
}

static const char *domain_name(unsigned domain)
{
    return domain == D3D_TESSELLATOR_DOMAIN_ISOLINE ? "isoline"
           : domain == D3D_TESSELLATOR_DOMAIN_TRI   ? "tri"
                                                    : "quad";
}

static void check_tessellation(struct dc_draw_check *check, const struct dc_shader_record *hull_shader,
                               const struct dc_shader_record *domain_shader)
{
    const struct dc_shader_summary *hull = hull_shader->summary, *domain = domain_shader->summary;
    void *hull_object = hull_shader->base.object, *domain_object = domain_shader->base.object;
    const unsigned primitive = primitive_of(check->pipeline->topology);
    if (hull && hull->input_control_points && primitive &&
        primitive != DC_PRIMITIVE_PATCH_1 + hull->input_control_points - 1U)
        dc_draw_finding(check, DC_RULE_DRAW_TOPOLOGY, DC_SLOT("IA.Topology#hull", 0, hull_object),
                        "the topology is %s, and the hull shader takes patches of %u control points",
                        topology_name(check->pipeline->topology), hull->input_control_points);
    if (!hull || !domain)
        return;
    if (domain->input_control_points && domain->input_control_points != hull->output_control_points)
        dc_draw_finding(check, DC_RULE_DRAW_TESSELLATION,
                        DC_SLOT("DS.Shader#control-points", 0, hull_object, domain_object),
                        "the hull shader gives %u control points, and the domain shader takes %u",
                        hull->output_control_points, domain->input_control_points);
    if (hull->tessellator_domain != domain->tessellator_domain)
        dc_draw_finding(check, DC_RULE_DRAW_TESSELLATION,
                        DC_SLOT("DS.Shader#domain", 0, hull_object, domain_object),
                        "the hull shader has the domain \"%s\", and the domain shader has \"%s\"",
                        domain_name(hull->tessellator_domain), domain_name(domain->tessellator_domain));
}

void dc_check_stages(struct dc_draw_check *check)
{
    const struct dc_pipeline *pipeline = check->pipeline;
    if (!dc_bound_shader(pipeline, DC_STAGE_VERTEX))
        dc_draw_finding(check, DC_RULE_DRAW_NO_VERTEX_SHADER, DC_PARAMETER("VS.Shader"),
                        "no vertex shader is bound; every draw needs one");
    if (!primitive_of(pipeline->topology))
        dc_draw_finding(check, DC_RULE_DRAW_NO_TOPOLOGY, DC_PARAMETER("IA.Topology"),
                        "the topology is %s; IASetPrimitiveTopology must choose one",
                        topology_name(pipeline->topology));

    const struct dc_shader_record *hull = dc_bound_shader(pipeline, DC_STAGE_HULL);
    const struct dc_shader_record *domain = dc_bound_shader(pipeline, DC_STAGE_DOMAIN);
    if (hull && domain)
        check_tessellation(check, hull, domain);
    else if (hull || domain)
        dc_draw_finding(check, DC_RULE_DRAW_TESSELLATION,
                        DC_SLOT(hull ? "DS.Shader" : "HS.Shader", 0, (hull ? hull : domain)->base.object),
                        "a %s shader is bound without a %s shader; bind both or neither",
                        hull ? "hull" : "domain", hull ? "domain" : "hull");

    const struct dc_shader_summary *geometry = dc_bound_summary(pipeline, DC_STAGE_GEOMETRY);
    const unsigned primitive = geometry && geometry->input_primitive ? assembled_primitive(pipeline) : 0;
    if (primitive && primitive != geometry->input_primitive)
        dc_draw_finding(check, DC_RULE_DRAW_TOPOLOGY,
                        DC_SLOT("IA.Topology#geometry", 0, dc_shader_object(pipeline, DC_STAGE_GEOMETRY)),
                        "the geometry shader takes %s, and the %s gives %s",
                        primitive_name(geometry->input_primitive), hull ? "tessellator" : "topology",
                        primitive_name(primitive));
}
