/*
 * The operations that draw and dispatch. Bindings stay until something else needs their slot or their
 * resource, so that the other operations often work on a resource that is bound.
 */
#include "runner/explore/writer.h"

/* The keys of a binding that is empty, and of one that the writer does not know. */
static const char empty[] = "", unknown[] = "?";

static const struct {
    const char *method;
    const char *emptying_keys;
} slots[SLOT_COUNT] = {
    [SLOT_TARGETS] = {"OMSetRenderTargets", "'views': null"},
    [SLOT_STREAM_TARGET] = {"SOSetTargets", "'ppSOTargets': [null], 'pOffsets': [0]"},
    [SLOT_COMPUTE_UAV] = {"CSSetUnorderedAccessViews", "'views': [null]"},
    [SLOT_PIXEL_RESOURCE] = {"PSSetShaderResources", "'view': [null]"},
    [SLOT_COMPUTE_RESOURCE] = {"CSSetShaderResources", "'view': [null]"},
    [SLOT_COMPUTE_CONSTANTS] = {"CSSetConstantBuffers", "'ppConstantBuffers': [null]"},
    [SLOT_VERTEX_BUFFER] = {"IASetVertexBuffers",
                            "'ppVertexBuffers': [null], 'pStrides': [0], 'pOffsets': [0]"},
    [SLOT_INPUT_LAYOUT] = {"IASetInputLayout", "'layout': null"},
    [SLOT_TOPOLOGY] = {.method = "IASetPrimitiveTopology"},
    [SLOT_VERTEX_SHADER] = {.method = "VSSetShader"},
    [SLOT_GEOMETRY_SHADER] = {"GSSetShader", "'shader': null"},
    [SLOT_PIXEL_SHADER] = {"PSSetShader", "'shader': null"},
    [SLOT_COMPUTE_SHADER] = {.method = "CSSetShader"},
    [SLOT_VIEWPORT] = {.method = "RSSetViewports"},
    [SLOT_DEPTH_STATE] = {.method = "OMSetDepthStencilState"},
};

static void set_slot(struct case_writer *writer, enum slot slot, struct binding wanted)
{
    struct binding *bound = &present_context(writer)->bound[slot];
    if (strcmp(bound->keys ? bound->keys : empty, wanted.keys) == 0)
        return;
    write_step(writer, "'call': '%s', %s", slots[slot].method,
               *wanted.keys ? wanted.keys : slots[slot].emptying_keys);
    *bound = wanted;
}

static bool is_output(enum slot slot)
{
    return slot <= SLOT_COMPUTE_UAV;
}

/* Slots of `wanted` without keys are left alone, unless they would make a hazard with the others. */
static void set_slots(struct case_writer *writer, const struct binding wanted[SLOT_COUNT])
{
    for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
        const struct binding *bound = &present_context(writer)->bound[slot];
        if (bound->keys && wanted[slot].keys && strcmp(bound->keys, wanted[slot].keys) == 0)
            continue;
        for (enum slot other = 0; other < SLOT_COUNT; other++)
            if (other != slot && bound->resources & wanted[other].resources &&
                (is_output(slot) || is_output(other)))
                set_slot(writer, slot, (struct binding){.keys = empty});
    }
    for (enum slot slot = 0; slot < SLOT_COUNT; slot++)
        if (wanted[slot].keys)
            set_slot(writer, slot, wanted[slot]);
}

static struct binding view_binding(struct case_writer *writer, const char *key, const struct view *view)
{
    return (struct binding){.keys = writer_string(writer, "'%s': ['%s']", key, use_view(writer, view)),
                            .resources = RESOURCE_BIT(view->resource)};
}

static struct binding shader_binding(struct case_writer *writer, const char *stage, const char *file)
{
    const char *shader =
        use_object(writer, "shader", "'call': 'Create%sShader', 'bytecode': '%s'", stage, file);
    return (struct binding){.keys = writer_string(writer, "'shader': '%s'", shader)};
}

static struct binding viewport_binding(struct case_writer *writer, D3D11_BOX box, double depth)
{
    return (struct binding){
        .keys =
            writer_string(writer, "'TopLeftX': %u, 'TopLeftY': %u, 'Width': %u, 'Height': %u, 'MinDepth': %g",
                          box.left, box.top, box.right - box.left, box.bottom - box.top, depth)};
}

static struct view subresource_view(const struct case_writer *writer, enum resource_id id,
                                    enum view_kind kind, DXGI_FORMAT format, UINT index)
{
    const UINT mips = describe_resource(writer->plan, id).mip_levels;
    return (struct view){id, kind, format, .mips = {index % mips, 1}, .slices = {index / mips, 1}};
}

static void predict_solid(struct case_writer *writer, const struct view *view, D3D11_BOX box,
                          const char *color)
{
    write_immediate_step(writer, "'predict': 'solid', 'view': '%s', 'color': %s, 'box': %s",
                         use_view(writer, view), color, box_text(writer, box));
}

/* Either view may be NULL. The rectangle has z = 0, so its depth is the viewport's MinDepth. */
static void draw_rectangle(struct case_writer *writer, const struct view *target, const struct view *depth)
{
    const struct view *first = target ? target : depth;
    const struct dc_resource_facts resource = describe_resource(writer->plan, first->resource);
    const D3D11_BOX box = choose_box(writer, whole_box(&resource, first->mips.first));
    const char *color = choose_color(writer, writer->formats->linear);
    const double z = depth ? choose_below(writer, 8) / 8.0 : 0;

    struct binding wanted[SLOT_COUNT] = {
        [SLOT_STREAM_TARGET] = {.keys = empty}, [SLOT_GEOMETRY_SHADER] = {.keys = empty}};
    wanted[SLOT_TARGETS] =
        target ? view_binding(writer, "views", target) : (struct binding){.keys = "'views': null"};
    wanted[SLOT_VIEWPORT] = viewport_binding(writer, box, z);
    if (depth) {
        wanted[SLOT_TARGETS].keys =
            writer_string(writer, "%s, 'depth': '%s'", wanted[SLOT_TARGETS].keys, use_view(writer, depth));
        wanted[SLOT_TARGETS].resources |= RESOURCE_BIT(depth->resource);
        wanted[SLOT_DEPTH_STATE].keys = writer_string(
            writer, "'state': '%s'",
            use_object(writer, "always",
                       "'call': 'CreateDepthStencilState', "
                       "'desc': {'DepthEnable': true, 'DepthWriteMask': 'ALL', 'DepthFunc': 'ALWAYS'}"));
    }
    struct binding *bound = present_context(writer)->bound;
    if (bound[SLOT_VERTEX_BUFFER].resources)
        wanted[SLOT_VERTEX_BUFFER].keys = empty;
    set_slots(writer, wanted);
    if (target)
        predict_solid(writer, target, box, color);
    if (depth)
        predict_solid(writer, depth, box, writer_string(writer, "[%g, 0, 0, 0]", z));
    write_step(writer, "'draw': 'rectangle', 'color': %s", color);

    /* On a real driver, that step has bound its own shaders and vertices. */
    static const enum slot replaced[] = {SLOT_VERTEX_BUFFER, SLOT_INPUT_LAYOUT, SLOT_TOPOLOGY,
                                         SLOT_VERTEX_SHADER, SLOT_PIXEL_SHADER};
    for (size_t i = 0; i < COUNT_OF(replaced); i++)
        bound[replaced[i]] = (struct binding){.keys = unknown};
}

static void write_draw_color(struct case_writer *writer, enum resource_id destination)
{
    const struct dc_resource_facts resource = describe_resource(writer->plan, destination);
    const UINT index = choose_subresource(writer, &resource);
    const struct view target =
        subresource_view(writer, destination, VIEW_TARGET, choose_format(writer, false), index);
    draw_rectangle(writer, &target, NULL);
}

static void write_draw_depth(struct case_writer *writer, enum resource_id destination)
{
    const struct view depth = subresource_view(writer, destination, VIEW_DEPTH, writer->formats->depth,
                                               choose_below(writer, writer->plan->array_size));
    const enum resource_id color = choose_resource(writer, TEXTURES & ~RESOURCE_BIT(TEXTURE_C));
    if (color == RESOURCE_COUNT || random_one_in(&writer->random, 3)) {
        draw_rectangle(writer, NULL, &depth);
        return;
    }
    const struct view target = subresource_view(writer, color, VIEW_TARGET, writer->formats->linear, 0);
    draw_rectangle(writer, &target, &depth);
}

/* A shader's copy of a box, to the same place in another subresource. */
struct texture_copy {
    struct view to, from;
    D3D11_BOX box;
};

/* False if the sequence has no second subresource. */
static bool choose_texture_copy(struct case_writer *writer, enum resource_id destination, enum view_kind kind,
                                struct texture_copy *copy)
{
    const struct dc_resource_facts to = describe_resource(writer->plan, destination);
    const UINT to_count = to.mip_levels * to.array_size;
    const enum resource_id source = choose_resource(
        writer, (TEXTURES | RESOURCE_BIT(DYNAMIC_TEXTURE)) & ~(to_count > 1 ? 0 : RESOURCE_BIT(destination)));
    if (source == RESOURCE_COUNT)
        return false;
    const struct dc_resource_facts from = describe_resource(writer->plan, source);
    const UINT to_index = choose_subresource(writer, &to);
    UINT from_index = choose_subresource(writer, &from);
    if (source == destination && from_index == to_index)
        from_index = (from_index + 1) % to_count;
    /* Loading and storing in one format keeps every code (D3D11.3 Functional Specification 19.1.2). */
    copy->to = subresource_view(writer, destination, kind, writer->formats->linear, to_index);
    copy->from = subresource_view(writer, source, VIEW_SHADER, writer->formats->linear, from_index);
    copy->to.is_array = kind == VIEW_UNORDERED;
    copy->from.is_array = true;
    copy->box = choose_box(writer, smaller_box(whole_box(&to, to_index), whole_box(&from, from_index)));
    return true;
}

static UINT subresource_of(const struct case_writer *writer, const struct view *view)
{
    return view->slices.first * describe_resource(writer->plan, view->resource).mip_levels + view->mips.first;
}

static void predict_texture_copy(struct case_writer *writer, const struct texture_copy *copy)
{
    write_immediate_step(writer,
                         "'predict': 'copy', 'destination': '%s', 'DstSubresource': %u, 'source': '%s', "
                         "'SrcSubresource': %u,\n"
                         "   'DstX': %u, 'DstY': %u, 'box': %s",
                         resource_name(copy->to.resource), subresource_of(writer, &copy->to),
                         resource_name(copy->from.resource), subresource_of(writer, &copy->from),
                         copy->box.left, copy->box.top, box_text(writer, copy->box));
}

static void write_draw_texture(struct case_writer *writer, enum resource_id destination)
{
    struct texture_copy copy;
    if (!choose_texture_copy(writer, destination, VIEW_TARGET, &copy))
        return;
    struct binding wanted[SLOT_COUNT] = {[SLOT_STREAM_TARGET] = {.keys = empty},
                                         [SLOT_INPUT_LAYOUT] = {.keys = empty},
                                         [SLOT_TOPOLOGY] = {.keys = "'Topology': 'TRIANGLELIST'"},
                                         [SLOT_GEOMETRY_SHADER] = {.keys = empty}};
    wanted[SLOT_TARGETS] = view_binding(writer, "views", &copy.to);
    wanted[SLOT_PIXEL_RESOURCE] = view_binding(writer, "view", &copy.from);
    wanted[SLOT_VERTEX_SHADER] = shader_binding(writer, "Vertex", "cover.vs_4_0.hlsl");
    wanted[SLOT_PIXEL_SHADER] = shader_binding(writer, "Pixel", "copy-texture.ps_4_0.hlsl");
    wanted[SLOT_VIEWPORT] = viewport_binding(writer, copy.box, 0);
    set_slots(writer, wanted);
    predict_texture_copy(writer, &copy);
    write_step(writer, "'call': 'Draw', 'VertexCount': 3");
}

static void write_dispatch_texture(struct case_writer *writer, enum resource_id destination)
{
    struct texture_copy copy;
    if (!choose_texture_copy(writer, destination, VIEW_UNORDERED, &copy))
        return;
    copy.box.left = copy.box.top = 0;
    struct binding wanted[SLOT_COUNT] = {0};
    wanted[SLOT_COMPUTE_UAV] = view_binding(writer, "views", &copy.to);
    wanted[SLOT_COMPUTE_RESOURCE] = view_binding(writer, "view", &copy.from);
    const enum dc_number_type type = dc_format(copy.to.format)->type;
    wanted[SLOT_COMPUTE_SHADER] = shader_binding(writer, "Compute",
                                                 type == DC_TYPE_UNORM   ? "copy-unorm.cs_5_0.hlsl"
                                                 : type == DC_TYPE_SNORM ? "copy-snorm.cs_5_0.hlsl"
                                                                         : "copy-float.cs_5_0.hlsl");
    set_slots(writer, wanted);
    predict_texture_copy(writer, &copy);
    write_step(writer, "'call': 'Dispatch', 'ThreadGroupCountX': %u, 'ThreadGroupCountY': %u", copy.box.right,
               copy.box.bottom);
}

/* A shader's copy between buffers, in words of four bytes. */
struct buffer_copy {
    enum resource_id destination, source;
    struct span to, from;
};

static struct buffer_copy choose_buffer_copy(struct case_writer *writer, enum resource_id destination,
                                             uint32_t sources)
{
    const UINT words = BUFFER_BYTES / 4;
    struct buffer_copy copy = {destination,
                               .source = choose_resource(writer, sources & ~RESOURCE_BIT(destination))};
    /* Short copies leave room for NO_OVERWRITE, and few sizes let a view or a binding serve again. */
    copy.from = choose_span(writer, 4);
    copy.from = (struct span){copy.from.first * words / 4, copy.from.count * words / 4};
    copy.to = (struct span){choose_below(writer, (words - copy.from.count) / 8 + 1) * 8, copy.from.count};
    return copy;
}

static void predict_buffer_copy(struct case_writer *writer, const struct buffer_copy *copy)
{
    const UINT end = 4 * (copy->from.first + copy->from.count);
    note_read(writer, copy->source, end);
    write_immediate_step(
        writer,
        "'predict': 'copy', 'destination': '%s', 'source': '%s', 'DstX': %u, 'box': {'left': %u, "
        "'right': %u}",
        resource_name(copy->destination), resource_name(copy->source), 4 * copy->to.first,
        4 * copy->from.first, end);
}

static void dispatch_to_buffer(struct case_writer *writer, const struct buffer_copy *copy,
                               struct binding wanted[SLOT_COUNT])
{
    const struct view to = {copy->destination, VIEW_UNORDERED, DXGI_FORMAT_R32_UINT, .slices = copy->to};
    wanted[SLOT_COMPUTE_UAV] = view_binding(writer, "views", &to);
    set_slots(writer, wanted);
    predict_buffer_copy(writer, copy);
    write_step(writer, "'call': 'Dispatch', 'ThreadGroupCountX': %u", copy->to.count);
}

static void write_dispatch_buffer(struct case_writer *writer, enum resource_id destination)
{
    const struct buffer_copy copy = choose_buffer_copy(writer, destination, SHADER_BUFFERS);
    const struct view from = {copy.source, VIEW_SHADER, DXGI_FORMAT_R32_UINT, .slices = copy.from};
    struct binding wanted[SLOT_COUNT] = {0};
    wanted[SLOT_COMPUTE_RESOURCE] = view_binding(writer, "view", &from);
    wanted[SLOT_COMPUTE_SHADER] = shader_binding(writer, "Compute", "copy-buffer.cs_5_0.hlsl");
    dispatch_to_buffer(writer, &copy, wanted);
}

static void write_dispatch_constants(struct case_writer *writer, enum resource_id destination)
{
    struct buffer_copy copy = choose_buffer_copy(writer, destination, CONSTANT_BUFFERS);
    copy.from.first = 0;
    struct binding wanted[SLOT_COUNT] = {0};
    wanted[SLOT_COMPUTE_CONSTANTS].keys =
        writer_string(writer, "'ppConstantBuffers': ['%s']", use_resource(writer, copy.source));
    wanted[SLOT_COMPUTE_SHADER] = shader_binding(writer, "Compute", "copy-constants.cs_5_0.hlsl");
    dispatch_to_buffer(writer, &copy, wanted);
}

static void write_draw_stream(struct case_writer *writer, enum resource_id destination)
{
    const struct buffer_copy copy =
        choose_buffer_copy(writer, destination, BUFFERS | RESOURCE_BIT(DYNAMIC_BUFFER));
    const char *layout = use_object(writer, "layout",
                                    "'call': 'CreateInputLayout', 'bytecode': 'copy-word.vs_4_0.hlsl',\n"
                                    "   'elements': {'SemanticName': 'WORD', 'Format': 'R32_UINT'}");
    const char *streaming =
        use_object(writer, "shader",
                   "'call': 'CreateGeometryShaderWithStreamOutput', 'bytecode': 'copy-word.gs_4_0.hlsl',\n"
                   "   'entries': {'SemanticName': 'WORD', 'ComponentCount': 1}, 'pBufferStrides': [4], "
                   "'RasterizedStream': 'NO_RASTERIZED_STREAM'");
    struct binding wanted[SLOT_COUNT] = {
        [SLOT_TOPOLOGY] = {.keys = "'Topology': 'POINTLIST'"}, [SLOT_PIXEL_SHADER] = {.keys = empty}};
    wanted[SLOT_STREAM_TARGET] =
        (struct binding){.keys = writer_string(writer, "'ppSOTargets': ['%s'], 'pOffsets': [%u]",
                                               use_resource(writer, destination), 4 * copy.to.first),
                         .resources = RESOURCE_BIT(destination)};
    wanted[SLOT_VERTEX_BUFFER] = (struct binding){
        .keys = writer_string(writer, "'ppVertexBuffers': ['%s'], 'pStrides': [4], 'pOffsets': [0]",
                              use_resource(writer, copy.source)),
        .resources = RESOURCE_BIT(copy.source)};
    wanted[SLOT_INPUT_LAYOUT].keys = writer_string(writer, "'layout': '%s'", layout);
    wanted[SLOT_VERTEX_SHADER] = shader_binding(writer, "Vertex", "copy-word.vs_4_0.hlsl");
    wanted[SLOT_GEOMETRY_SHADER].keys = writer_string(writer, "'shader': '%s'", streaming);
    set_slots(writer, wanted);
    predict_buffer_copy(writer, &copy);
    write_step(writer, "'call': 'Draw', 'VertexCount': %u, 'StartVertexLocation': %u", copy.from.count,
               copy.from.first);
    /* The draw has moved the offset on. */
    present_context(writer)->bound[SLOT_STREAM_TARGET].keys = unknown;
}

const struct operation_kind draw_kinds[] = {
    {"a draw", TEXTURES, .weight = 4, .write = write_draw_color},
    {"a draw", MULTISAMPLED, .weight = 10, .write = write_draw_color},
    {"a draw", DEPTHS, .weight = 8, .write = write_draw_depth},
    {"a draw that loads a texture", TEXTURES, .needs = NEEDS_SHADERS, .weight = 8,
     .write = write_draw_texture},
    {"a dispatch that loads a texture", TEXTURES, .needs = NEEDS_SHADERS | NEEDS_UNORDERED_TEXTURES,
     .weight = 5, .write = write_dispatch_texture},
    {"a dispatch that loads a buffer", BUFFERS, .needs = NEEDS_SHADERS, .weight = 5,
     .write = write_dispatch_buffer},
    {"a dispatch that reads constants", BUFFERS, CONSTANT_BUFFERS, NEEDS_SHADERS, 6,
     write_dispatch_constants},
    {"a draw with stream output", RESOURCE_BIT(STREAM_BUFFER), .needs = NEEDS_SHADERS, .weight = 5,
     .write = write_draw_stream},
    {0},
};
