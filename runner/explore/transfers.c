/* The operations that copy, update, map, resolve and generate mips. */
#include "runner/explore/writer.h"

enum {
    FLAT_TEXTURES = TEXTURES | RESOURCE_BIT(STAGING_TEXTURE) | RESOURCE_BIT(DYNAMIC_TEXTURE),
    ALL_BUFFERS =
        SHADER_BUFFERS | CONSTANT_BUFFERS | RESOURCE_BIT(STAGING_BUFFER) | RESOURCE_BIT(DYNAMIC_BUFFER),
    /* These are copied only in whole subresources, and never updated. */
    OPAQUE_TEXTURES = MULTISAMPLED | DEPTHS,
    COPY_DESTINATIONS = ALL_RESOURCES & ~DYNAMIC,
};

/* The resources that copies connect with this one, itself included. */
static uint32_t resources_like(enum resource_id id)
{
    static const uint32_t sets[] = {FLAT_TEXTURES, VOLUMES, MULTISAMPLED, DEPTHS, ALL_BUFFERS};
    const uint32_t *set = sets;
    while (!(*set & RESOURCE_BIT(id)))
        set++;
    return *set;
}

static void write_copy_resource(struct case_writer *writer, enum resource_id destination)
{
    const uint32_t other_sizes = RESOURCE_BIT(TEXTURE_C) | RESOURCE_BIT(DYNAMIC_TEXTURE);
    const enum resource_id source =
        choose_resource(writer, resources_like(destination) & ~other_sizes & ~RESOURCE_BIT(destination));
    if (source == RESOURCE_COUNT)
        return;
    note_read(writer, source, BUFFER_BYTES);
    const char *source_name = use_resource(writer, source);
    write_step(writer, "'call': 'CopyResource', 'destination': '%s', 'source': '%s'",
               use_resource(writer, destination), source_name);
}

/* Draws and dispatches move whole words, so most of what comes before them does too. */
static D3D11_BOX choose_region(struct case_writer *writer, enum resource_id id, D3D11_BOX within)
{
    const UINT unit = RESOURCE_BIT(id) & ALL_BUFFERS && !random_one_in(&writer->random, 4) ? 4 : 1;
    within.right /= unit;
    D3D11_BOX box = choose_box(writer, within);
    box.left *= unit;
    box.right *= unit;
    return box;
}

static void write_copy_region(struct case_writer *writer, enum resource_id destination)
{
    const struct dc_resource_facts to = describe_resource(writer->plan, destination);
    const UINT to_count = to.mip_levels * to.array_size;
    const enum resource_id source = choose_resource(
        writer, resources_like(destination) & ~(to_count > 1 ? 0 : RESOURCE_BIT(destination)));
    if (source == RESOURCE_COUNT)
        return;
    const struct dc_resource_facts from = describe_resource(writer->plan, source);
    const UINT to_index = choose_subresource(writer, &to);
    UINT from_index = choose_subresource(writer, &from);
    if (source == destination && from_index == to_index)
        from_index = (from_index + 1) % to_count;

    const char *region = "";
    if (!(RESOURCE_BIT(destination) & OPAQUE_TEXTURES)) {
        const D3D11_BOX room = whole_box(&to, to_index);
        const D3D11_BOX box = choose_region(writer, source, smaller_box(room, whole_box(&from, from_index)));
        UINT x = choose_below(writer, room.right - (box.right - box.left) + 1);
        const UINT y = choose_below(writer, room.bottom - (box.bottom - box.top) + 1);
        const UINT z = choose_below(writer, room.back - (box.back - box.front) + 1);
        if (RESOURCE_BIT(destination) & ALL_BUFFERS && box.left % 4 == 0)
            x -= x % 4;
        region = writer_string(writer, ",\n   'DstX': %u, 'DstY': %u, 'DstZ': %u, 'pSrcBox': %s", x, y, z,
                               box_text(writer, box));
        note_read(writer, source, box.right);
    }
    const char *source_name = use_resource(writer, source);
    write_step(writer,
               "'call': 'CopySubresourceRegion', 'destination': '%s', 'DstSubresource': %u, 'source': '%s', "
               "'SrcSubresource': %u%s",
               use_resource(writer, destination), to_index, source_name, from_index, region);
}

static void write_update(struct case_writer *writer, enum resource_id destination)
{
    /* Functional Specification 5.6.8 forbids this, and Windows ignores it (Wine's test_staging_buffers). */
    if (RESOURCE_BIT(destination) & STAGING)
        return;
    const struct dc_resource_facts resource = describe_resource(writer->plan, destination);
    const UINT index = choose_subresource(writer, &resource);
    D3D11_BOX box = choose_region(writer, destination, whole_box(&resource, index));
    /* On a deferred context, what an offset does depends on DriverCommandLists. */
    if (writer->list_depth > 0)
        box.left = box.top = box.front = 0;
    const bool has_box = !random_one_in(&writer->random, 4) && destination != CONSTANTS;
    const char *data = choose_data(writer);
    write_step(writer,
               "'call': 'UpdateSubresource', 'destination': '%s', 'DstSubresource': %u, 'pSrcData': %s%s%s",
               use_resource(writer, destination), index, data, has_box ? ",\n   'pDstBox': " : "",
               has_box ? box_text(writer, box) : "");
}

/* Only the immediate context can do this, and it must wait for the copies that use the resource. */
static void write_map_staging(struct case_writer *writer, enum resource_id destination)
{
    const struct dc_resource_facts resource = describe_resource(writer->plan, destination);
    const UINT index = choose_subresource(writer, &resource);
    const D3D11_BOX box = choose_region(writer, destination, whole_box(&resource, index));
    const char *type = random_one_in(&writer->random, 2) ? "WRITE" : "READ_WRITE";
    const char *data = choose_data(writer);
    write_immediate_step(writer,
                         "'write': '%s', 'Subresource': %u, 'MapType': '%s', 'data': %s,\n   'box': %s",
                         use_resource(writer, destination), index, type, data, box_text(writer, box));
}

static void write_map_discard(struct case_writer *writer, enum resource_id destination)
{
    const char *data = choose_data(writer);
    write_step(writer, "'write': '%s', 'MapType': 'WRITE_DISCARD', 'data': %s",
               use_resource(writer, destination), data);
    if (destination == DYNAMIC_BUFFER)
        present_context(writer)->first_unread_byte = 0;
}

/* As an engine does with a ring buffer: it appends, and discards when there is no room. */
static void write_map_no_overwrite(struct case_writer *writer, enum resource_id destination)
{
    if (present_context(writer)->first_unread_byte >= BUFFER_BYTES)
        write_map_discard(writer, destination);
    const UINT first = present_context(writer)->first_unread_byte;
    const UINT count = 1 + choose_below(writer, BUFFER_BYTES - first);
    const char *data = choose_data(writer);
    write_step(writer,
               "'write': '%s', 'MapType': 'WRITE_NO_OVERWRITE', 'data': %s, 'box': {'left': %u, 'right': %u}",
               use_resource(writer, destination), data, first, first + count);
}

static void write_resolve(struct case_writer *writer, enum resource_id destination)
{
    const enum resource_id source = choose_resource(writer, MULTISAMPLED);
    const struct dc_resource_facts to = describe_resource(writer->plan, destination);
    /* The second mip of the larger texture has the size of the others. */
    const UINT to_index = choose_below(writer, to.array_size) * to.mip_levels + (destination == TEXTURE_C);
    const UINT from_index = choose_below(writer, writer->plan->array_size);
    const DXGI_FORMAT format = choose_format(writer, false);
    const char *source_name = use_resource(writer, source);
    write_step(writer,
               "'call': 'ResolveSubresource', 'destination': '%s', 'DstSubresource': %u, 'source': '%s', "
               "'SrcSubresource': %u,\n   'Format': '%s'",
               use_resource(writer, destination), to_index, source_name, from_index, dc_format_name(format));
}

static void write_generate_mips(struct case_writer *writer, enum resource_id destination)
{
    const struct dc_resource_facts resource = describe_resource(writer->plan, destination);
    struct view view = {destination, VIEW_SHADER, .format = choose_format(writer, false)};
    view.mips = choose_span(writer, resource.mip_levels - 1);
    view.mips.count++;
    view.slices = choose_span(writer, resource.array_size);
    write_step(writer, "'call': 'GenerateMips', 'view': '%s'", use_view(writer, &view));
}

const struct operation_kind transfer_kinds[] = {
    {"CopyResource", COPY_DESTINATIONS & ~RESOURCE_BIT(TEXTURE_C), .weight = 3, .write = write_copy_resource},
    {"CopySubresourceRegion", COPY_DESTINATIONS, .weight = 8, .write = write_copy_region},
    {"UpdateSubresource", COPY_DESTINATIONS & ~OPAQUE_TEXTURES, .weight = 5, .write = write_update},
    {"Map for writing", STAGING, .weight = 3, .write = write_map_staging},
    {"Map with DISCARD", DYNAMIC, .weight = 3, .write = write_map_discard},
    {"Map with NO_OVERWRITE", RESOURCE_BIT(DYNAMIC_BUFFER), .weight = 4, .write = write_map_no_overwrite},
    {"ResolveSubresource", TEXTURES, MULTISAMPLED, .weight = 10, .write = write_resolve},
    {"GenerateMips", TEXTURES | VOLUMES, .needs = NEEDS_MIPS, .weight = 2, .write = write_generate_mips},
    {0},
};
