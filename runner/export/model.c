/* Writes noise, the step "write", and the check "modelled" with what the model expects. */
#include "runner/execute/model/check.h"
#include "runner/execute/model/write.h"
#include "runner/export/emitters.h"
#include "runner/judge/model/comparison.h"

#include <stdlib.h>

enum {
    MIN_RUN = 8, /* Fewer bytes are shorter as a literal. */
    MAX_LITERAL = 20,
};

void emit_noise_bytes(struct program *program, const char *name, struct noise noise, const uint8_t *start,
                      size_t start_size, size_t size)
{
    emit(program, "BYTE *%s = %snoise_bytes(%u, %zu);", name, noise.kind == NOISE_FINITE ? "finite_" : "",
         (unsigned)noise.seed, size);
    if (start_size) {
        const char *start_name = program_name_for(program, program_string(program, "%s_start", name));
        emit_bytes(program, start_name, start, start_size, start_size);
        emit(program, "memcpy(%s, %s, %zu);", name, start_name, start_size);
    }
    uint8_t *bytes = memcpy(allocate_in(&program->allocations, size, 1), start, start_size);
    noise_fill(noise, bytes, start_size, size);
    *APPEND(program->noises, program->noise_count) = (struct noise_variable){name, bytes, size};
}

/* This and the next declare `mapped`, and return the call that unmaps. */
static const char *emit_context_map(struct program *program, const char *context, const char *resource,
                                    const char *mapped)
{
    const struct write_arguments *arguments = program->step->arguments;
    emit(program, "D3D11_MAPPED_SUBRESOURCE %s = {0};", mapped);
    emit_call_with_result(program,
                          program_string(program, "ID3D11DeviceContext_Map(%s, %s, %u, %s, %s, &%s)", context,
                                         resource, arguments->Subresource, argument_text(program, "MapType"),
                                         argument_text(program, "MapFlags"), mapped));
    return program_string(program, "ID3D11DeviceContext_Unmap(%s, %s, %u)", context, resource,
                          arguments->Subresource);
}

static const char *emit_surface_map(struct program *program, const char *texture, const char *mapped)
{
    const struct write_arguments *arguments = program->step->arguments;
    const char *surface = program_name_for(program, "surface"), *rect = program_name_for(program, "rect");
    const UINT flags = surface_map_flags(arguments->MapType);
    program->needs_later_headers = true;
    emit(program, "IDXGISurface *%s = require_interface(%s, &IID_IDXGISurface, \"IDXGISurface\");", surface,
         texture);
    emit(program, "DXGI_MAPPED_RECT %s = {0};", rect);
    emit_call_with_result(program,
                          program_string(program, "IDXGISurface_Map(%s, &%s, DXGI_MAP_WRITE%s%s)", surface,
                                         rect, flags & DXGI_MAP_READ ? " | DXGI_MAP_READ" : "",
                                         flags & DXGI_MAP_DISCARD ? " | DXGI_MAP_DISCARD" : ""));
    emit(program, "const D3D11_MAPPED_SUBRESOURCE %s = {%s.pBits, (UINT)%s.Pitch, 0};", mapped, rect, rect);
    return program_string(program, "IDXGISurface_Unmap(%s)", surface);
}

static bool emit_write(struct program *program)
{
    const struct write_arguments *arguments = program->step->arguments;
    struct write_data data;
    if (!prepare_write_data(arguments, &data, program->error))
        return false;
    free(data.bytes);
    const char *bytes = program_name_for(program, "written"), *mapped = program_name_for(program, "mapped");
    const size_t size = data.row_size * data.rows * data.layers;
    if (arguments->noise.kind)
        emit_noise_bytes(program, bytes, arguments->noise, arguments->data, arguments->data_size, size);
    else
        emit_bytes(program, bytes, arguments->data, arguments->data_size, size);

    const char *context =
        arguments->context ? object_text(program, arguments->context, "ID3D11DeviceContext") : "context";
    const char *resource =
        object_text(program, arguments->write, arguments->surface ? NULL : "ID3D11Resource");
    const char *unmap = arguments->surface ? emit_surface_map(program, resource, mapped)
                                           : emit_context_map(program, context, resource, mapped);
    emit(
        program,
        "write_mapped(hr, &%s, (struct mapped_part){{%zu, %zu, %zu}, {%zu, %zu, %zu}, {%zu, %zu, %zu}}, %s);",
        mapped, data.mapped_row_size, data.mapped_rows, data.mapped_layers, data.left, data.top, data.front,
        data.row_size, data.rows, data.layers, bytes);
    if (arguments->aligned)
        emit(program, "expect_aligned(%s.pData);", mapped);
    if (arguments->spanned)
        emit(program, "expect_spanned(&%s, %zu, %zu);", mapped, data.mapped_row_size, data.mapped_rows);
    emit(program, "%s;", unmap);
    return true;
}

/* The bytes of all subresources, one after another. */
struct flat_model {
    const struct model_resource *resource;
    struct model_byte *bytes;
    size_t size;
};

static struct flat_model flatten(const struct model_resource *resource)
{
    struct flat_model flat = {.resource = resource};
    for (UINT i = 0; i < resource->subresource_count; i++)
        flat.size += resource->subresources[i].size;
    struct model_byte *next = flat.bytes = allocate(flat.size, sizeof(*flat.bytes));
    for (UINT i = 0; i < resource->subresource_count; i++) {
        memcpy(next, resource->subresources[i].bytes, resource->subresources[i].size * sizeof(*next));
        next += resource->subresources[i].size;
    }
    return flat;
}

/* Whether a run that has `value` at this offset judges the byte as the model does. */
static bool can_expect(const struct flat_model *flat, size_t offset, uint8_t value)
{
    return offset < flat->size &&
           ((flat->bytes[offset].state == MODEL_EXACT && flat->bytes[offset].value == value) ||
            model_is_padding(flat->resource, offset));
}

struct run {
    size_t size;
    const struct noise_variable *noise; /* Or NULL, and the first `period` bytes repeat. */
    size_t noise_offset, period;
};

static struct run longest_run(const struct program *program, const struct flat_model *flat, size_t start)
{
    struct run best = {0};
    for (size_t period = 1; period <= MAX_TEXEL_SIZE; period++) {
        size_t size = 0;
        while (start + size < flat->size &&
               can_expect(flat, start + size, flat->bytes[start + size % period].value))
            size++;
        if (size > best.size && size >= 2 * period)
            best = (struct run){.size = size, .period = period};
    }
    for (const struct noise_variable *noise = program->noises; noise < program->noises + program->noise_count;
         noise++) {
        const uint8_t *end = noise->bytes + noise->size;
        for (const uint8_t *from = noise->bytes;
             (from = memchr(from, flat->bytes[start].value, (size_t)(end - from))); from++) {
            size_t size = 0;
            while (from + size < end && can_expect(flat, start + size, from[size]))
                size++;
            if (size > best.size)
                best =
                    (struct run){.size = size, .noise = noise, .noise_offset = (size_t)(from - noise->bytes)};
        }
    }
    return best;
}

static const char *literal_text(struct program *program, const struct model_byte *bytes, size_t size)
{
    struct text text = {0};
    for (size_t i = 0; i < size; i++)
        text_format(&text, "\\x%02x", bytes[i].value);
    return program_string(program, "\"%s\"", program_take(program, &text));
}

/* Describes the run that begins at `*offset`, and moves that past it. */
static const char *next_run_text(struct program *program, const struct flat_model *flat, size_t *offset)
{
    const size_t start = *offset;
    while (*offset < flat->size && flat->bytes[*offset].state != MODEL_EXACT)
        ++*offset;
    if (*offset > start)
        return program_string(program, "{%zu, NULL, 0}", *offset - start);

    const struct run run = longest_run(program, flat, start);
    if (run.size >= MIN_RUN) {
        *offset += run.size;
        if (run.noise)
            return program_string(program, "{%zu, %s + %zu, 0}", run.size, run.noise->name, run.noise_offset);
        return program_string(program, "{%zu, %s, %zu}", run.size,
                              literal_text(program, flat->bytes + start, run.period), run.period);
    }
    do
        ++*offset;
    while (*offset - start < MAX_LITERAL && *offset < flat->size &&
           can_expect(flat, *offset, flat->bytes[*offset].value) &&
           longest_run(program, flat, *offset).size < MIN_RUN);
    return program_string(program, "{%zu, %s, 0}", *offset - start,
                          literal_text(program, flat->bytes + start, *offset - start));
}

static const char *emit_runs(struct program *program, const struct model_resource *resource)
{
    const struct flat_model flat = flatten(resource);
    struct text runs = {0};
    for (size_t offset = 0; offset < flat.size;)
        text_format(&runs, "%s, ", next_run_text(program, &flat, &offset));
    free(flat.bytes);
    const char *name = program_name_for(program, "expected");
    emit(program, "const struct run %s[] = {%s{0}};", name, program_take(program, &runs));
    return name;
}

/* Neighbouring texels whose channel has the same range. */
struct tolerance {
    struct model_range range; /* Its offset counts from the start of the resource. */
    size_t count;
};

static void add_tolerance(struct program *program, struct text *list, const struct tolerance *tolerance)
{
    const struct model_range *range = &tolerance->range;
    if (tolerance->count == 0)
        return;
    const char *codes = is_nan(range->accepted.min)
                            ? "NAN, NAN"
                            : program_string(program, "%.0f, %.0f", range->accepted.min, range->accepted.max);
    text_format(list, "{%zu, %zu, %zu, %s, {%s}}, ", range->texel_offset, tolerance->count,
                texel_size(range->format), channel_text(program, range->format, range->channel), codes);
}

static bool continues(const struct tolerance *tolerance, const struct model_range *next)
{
    const struct model_range *first = &tolerance->range;
    const bool is_same = is_nan(first->accepted.min) ? is_nan(next->accepted.min)
                                                     : first->accepted.min == next->accepted.min &&
                                                           first->accepted.max == next->accepted.max;
    return first->format && first->format == next->format && is_same &&
           next->texel_offset == first->texel_offset + tolerance->count * texel_size(next->format);
}

static const char *emit_tolerances(struct program *program, const struct model_resource *resource)
{
    struct tolerance open[CHANNEL_COUNT] = {0};
    struct text list = {0};
    size_t start = 0;
    for (UINT i = 0; i < resource->subresource_count; start += resource->subresources[i++].size) {
        for (size_t offset = 0; offset < resource->subresources[i].size; offset++) {
            struct model_range ranges[CHANNEL_COUNT];
            const unsigned count = model_is_padding(resource, offset)
                                       ? 0
                                       : model_ranges_at(&resource->subresources[i], offset, ranges);
            for (struct model_range *range = ranges; range < ranges + count; range++) {
                struct tolerance *tolerance = &open[range->channel];
                range->texel_offset += start;
                if (!continues(tolerance, range)) {
                    add_tolerance(program, &list, tolerance);
                    *tolerance = (struct tolerance){.range = *range};
                }
                tolerance->count++;
            }
        }
    }
    for (size_t i = 0; i < CHANNEL_COUNT; i++)
        add_tolerance(program, &list, &open[i]);
    if (!list.length)
        return "NULL";
    const char *name = program_name_for(program, "tolerances");
    emit(program, "const struct channel_range %s[] = {%s{0}};", name, program_take(program, &list));
    return name;
}

static const char *shape_name(struct program *program, const struct object *object,
                              const struct model_resource *resource)
{
    static const char *const dimensions[] = {"UNKNOWN", "BUFFER", "TEXTURE1D", "TEXTURE2D", "TEXTURE3D"};
    struct variable *variable = variable_of(program, object);
    if (variable->shape)
        return variable->shape;
    const struct dc_resource_facts *description = &resource->description;
    const struct dc_format *format = resource->format;
    const struct dc_block block =
        format->luma_bytes ? (struct dc_block){1, 1, format->luma_bytes} : format->block;
    unsigned padding = 0;
    for (unsigned i = 0; i < block.bytes; i++)
        padding |= (unsigned)model_is_padding(resource, i) << i;

    variable->shape = program_name_for(program, program_string(program, "%s_shape", variable->name));
    emit(program,
         "const struct shape %s = {D3D11_RESOURCE_DIMENSION_%s, %s, .width = %u, .height = %u, .depth = %u, "
         ".mips = %u, .slices = %u, .block_width = %u, .block_height = %u, .block_size = %u%s%s%s%s};",
         variable->shape, dimensions[description->dimension], format_text(program, description->format),
         description->width, description->height, description->depth, description->mip_levels,
         description->array_size, block.width, block.height, block.bytes,
         padding ? program_string(program, ", .padding = 0x%x", padding) : "",
         dc_is_cube(description) ? ", .is_cube = true" : "",
         description->bind_flags & D3D11_BIND_DEPTH_STENCIL ? ", .is_depth_stencil = true" : "",
         format->luma_bytes ? ", .is_planar = true" : "");
    return variable->shape;
}

static bool emit_modelled(struct program *program)
{
    static const char *const readers[READBACK_COUNT] = {[READBACK_MAP] = "read_by_map",
                                                        [READBACK_COPY] = "read_by_copy",
                                                        [READBACK_REGIONS] = "read_by_regions",
                                                        [READBACK_SHADER] = "read_by_shader"};
    const struct modelled_arguments *arguments = program->step->arguments;
    struct check_plan plan;
    if (!plan_check(program->model, arguments, &plan, program->error))
        return false;
    if (program->is_predicated)
        return set_error(program->error, "texels cannot be written or read while a predicate is set");
    const char *object = object_text(program, arguments->check, NULL);
    const char *shape = shape_name(program, arguments->check, plan.resource);
    const char *runs = emit_runs(program, plan.resource),
               *tolerances = emit_tolerances(program, plan.resource);
    if (arguments->shader)
        emit(program, "loader = (struct load_setup){%s, %s, &%s, %s};",
             object_text(program, arguments->shader, NULL), format_text(program, plan.load.format->id),
             layout_name(program, plan.load.format),
             plan.load.format->type == DC_TYPE_UNORM ? "true" : "false");
    for (enum readback way = 0; way < READBACK_COUNT; way++)
        if (plan.ways >> way & 1)
            emit(program, "check_bytes(%s, %s, %s, %s, %s);", object, shape, readers[way], runs, tolerances);
    return true;
}

const struct emitter model_emitters[] = {
    {"write", "write", " write Subresource MapType MapFlags box data context surface aligned spanned ",
     emit_write},
    {"check", "modelled", " check through shader format ", emit_modelled},
    {0},
};
