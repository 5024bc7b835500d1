/* The operations that clear. */
#include "runner/explore/writer.h"

static struct view choose_output_view(struct case_writer *writer, enum resource_id id, enum view_kind kind,
                                      DXGI_FORMAT format)
{
    const struct dc_resource_facts resource = describe_resource(writer->plan, id);
    struct view view = {id, kind, .format = format};
    view.mips.first = choose_subresource(writer, &resource) % resource.mip_levels;
    view.slices =
        choose_span(writer, resource.dimension == D3D11_RESOURCE_DIMENSION_BUFFER
                                ? resource.width / (UINT)dc_format(format)->block.bytes
                                : resource.array_size * dc_mip_size(resource.depth, view.mips.first));
    return view;
}

static void write_clear_target(struct case_writer *writer, enum resource_id destination)
{
    const struct view view =
        choose_output_view(writer, destination, VIEW_TARGET, choose_format(writer, true));
    const char *color = choose_color(writer, view.format);
    write_step(writer, "'call': 'ClearRenderTargetView', 'view': '%s', 'color': %s", use_view(writer, &view),
               color);
}

static void write_clear_depth(struct case_writer *writer, enum resource_id destination)
{
    static const char *const flags[] = {"'DEPTH'", "'STENCIL'", "['DEPTH', 'STENCIL']"};
    const struct view view = choose_output_view(writer, destination, VIEW_DEPTH, writer->formats->depth);
    const UINT planes =
        choose_below(writer, dc_format_has_stencil(dc_format(view.format)) ? COUNT_OF(flags) : 1);
    const double depth = choose_below(writer, 9) / 8.0;
    const UINT stencil = choose_below(writer, 256);
    write_step(writer,
               "'call': 'ClearDepthStencilView', 'view': '%s', 'ClearFlags': %s, 'Depth': %g, 'Stencil': %u",
               use_view(writer, &view), flags[planes], depth, stencil);
}

/* Like those of finite noise, the bytes make a normal number in any format. */
static void write_clear_uint(struct case_writer *writer, const struct view *view)
{
    UINT values[4];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const uint64_t mask = (UINT64_C(1) << dc_format(view->format)->channels[i].bits) - 1;
        values[i] = (UINT)((0x38 + choose_below(writer, 4)) * UINT64_C(0x01010101) & mask);
    }
    write_step(writer, "'call': 'ClearUnorderedAccessViewUint', 'view': '%s', 'Values': [%u, %u, %u, %u]",
               use_view(writer, view), values[0], values[1], values[2], values[3]);
}

static void write_clear_texture_uint(struct case_writer *writer, enum resource_id destination)
{
    const bool is_integer = random_one_in(&writer->random, 2) && writer->formats->integer;
    const struct view view = choose_output_view(
        writer, destination, VIEW_UNORDERED, is_integer ? writer->formats->integer : writer->formats->linear);
    write_clear_uint(writer, &view);
}

static void write_clear_buffer_uint(struct case_writer *writer, enum resource_id destination)
{
    static const DXGI_FORMAT formats[] = {DXGI_FORMAT_R32_UINT, DXGI_FORMAT_R32_UINT, DXGI_FORMAT_R8_UINT,
                                          DXGI_FORMAT_R16G16_UINT, DXGI_FORMAT_R32G32B32A32_UINT};
    const struct view view = choose_output_view(writer, destination, VIEW_UNORDERED,
                                                formats[choose_below(writer, COUNT_OF(formats))]);
    write_clear_uint(writer, &view);
}

static void write_clear_float(struct case_writer *writer, enum resource_id destination)
{
    const struct view view = choose_output_view(writer, destination, VIEW_UNORDERED, writer->formats->linear);
    const char *color = choose_color(writer, view.format);
    write_step(writer, "'call': 'ClearUnorderedAccessViewFloat', 'view': '%s', 'Values': %s",
               use_view(writer, &view), color);
}

static void write_clear_view(struct case_writer *writer, enum resource_id destination)
{
    const bool is_unordered = random_one_in(&writer->random, 3) && !writer->formats->lacks_unordered_access &&
                              !(RESOURCE_BIT(destination) & MULTISAMPLED);
    const DXGI_FORMAT format = choose_format(writer, true);
    const struct view view =
        choose_output_view(writer, destination, is_unordered ? VIEW_UNORDERED : VIEW_TARGET,
                           is_unordered ? writer->formats->linear : format);
    const struct dc_resource_facts resource = describe_resource(writer->plan, destination);
    const char *rectangles = NULL;
    for (UINT left = 1 + choose_below(writer, 2); left > 0; left--) {
        const D3D11_BOX box = choose_box(writer, whole_box(&resource, view.mips.first));
        rectangles = writer_string(writer, "%s%s{'left': %u, 'top': %u, 'right': %u, 'bottom': %u}",
                                   rectangles ? rectangles : "", rectangles ? ", " : "", box.left, box.top,
                                   box.right, box.bottom);
    }
    const char *color = choose_color(writer, view.format);
    require_clear_view(writer);
    write_step(writer, "'call': 'ClearView', 'view': '%s', 'Color': %s,\n   'pRect': [%s]",
               use_view(writer, &view), color, rectangles);
}

const struct operation_kind clear_kinds[] = {
    {"ClearRenderTargetView", TEXTURES | VOLUMES | MULTISAMPLED, .weight = 6, .write = write_clear_target},
    {"ClearDepthStencilView", DEPTHS, .weight = 6, .write = write_clear_depth},
    {"ClearUnorderedAccessViewUint", TEXTURES | VOLUMES, .needs = NEEDS_UNORDERED_TEXTURES, .weight = 1,
     .write = write_clear_texture_uint},
    {"ClearUnorderedAccessViewUint", BUFFERS, .weight = 3, .write = write_clear_buffer_uint},
    {"ClearUnorderedAccessViewFloat", TEXTURES | VOLUMES, .needs = NEEDS_UNORDERED_TEXTURES, .weight = 2,
     .write = write_clear_float},
    {"ClearView", TEXTURES | MULTISAMPLED, .needs = NEEDS_CLEAR_VIEW, .weight = 4, .write = write_clear_view},
    {0},
};
