/*
 * Writes the steps of a sequence's case. The formats here are JSON with ' for ", and without the braces of
 * the step. Every string lasts as long as the writer.
 */
#ifndef RUNNER_EXPLORE_WRITER_H
#define RUNNER_EXPLORE_WRITER_H

#include "layer/formats/format.h"
#include "runner/base/memory.h"
#include "runner/base/text.h"
#include "runner/explore/random.h"
#include "runner/explore/sequence.h"

/* The parts of the pipeline that draws and dispatches set. */
enum slot {
    SLOT_TARGETS,
    SLOT_STREAM_TARGET,
    SLOT_COMPUTE_UAV, /* The last that is written to. */
    SLOT_PIXEL_RESOURCE,
    SLOT_COMPUTE_RESOURCE,
    SLOT_COMPUTE_CONSTANTS,
    SLOT_VERTEX_BUFFER,
    SLOT_INPUT_LAYOUT,
    SLOT_TOPOLOGY,
    SLOT_VERTEX_SHADER,
    SLOT_GEOMETRY_SHADER,
    SLOT_PIXEL_SHADER,
    SLOT_COMPUTE_SHADER,
    SLOT_VIEWPORT,
    SLOT_DEPTH_STATE,
    SLOT_COUNT
};

struct binding {
    const char *keys; /* Of the call that set it. NULL for the default. */
    uint32_t resources;
};

struct context_record {
    struct binding bound[SLOT_COUNT];
    /* The dynamic buffer's bytes from here on have not been read since this context discarded it. */
    UINT first_unread_byte;
};

struct named_object {
    const char *creation, *name;
};

struct case_writer {
    const struct resource_plan *plan;
    const struct format_set *formats;
    uint64_t random; /* Starts again from each operation's seed. */
    unsigned list_depth;
    struct context_record contexts[MAX_LIST_DEPTH + 1];
    const char *last_list;

    /* Whatever is created comes before all other steps, so that creation does not separate the calls. */
    struct text requirements, creations, calls;
    unsigned step_count, call_count;
    uint32_t created;
    struct named_object *objects;
    size_t object_count;
    struct allocations strings;
};

PRINTF_LIKE(2) const char *writer_string(struct case_writer *writer, const char *format, ...);

/* A step on the present context, and one that names no context. */
PRINTF_LIKE(2) void write_step(struct case_writer *writer, const char *format, ...);
PRINTF_LIKE(2) void write_immediate_step(struct case_writer *writer, const char *format, ...);

void require_clear_view(struct case_writer *writer);

/* These give an object's name, and create the object if this is its first use. */
PRINTF_LIKE(3)
const char *use_object(struct case_writer *writer, const char *prefix, const char *format, ...);
const char *use_resource(struct case_writer *writer, enum resource_id id);

enum view_kind {
    VIEW_SHADER,
    VIEW_TARGET,
    VIEW_DEPTH,
    VIEW_UNORDERED,
};

struct span {
    UINT first, count;
};

struct view {
    enum resource_id resource;
    enum view_kind kind;
    DXGI_FORMAT format;
    struct span mips;
    struct span slices; /* Or the depth slices of a 3D texture, or the elements of a buffer. */
    bool is_array;      /* Even if the texture is none. */
};

const char *use_view(struct case_writer *writer, const struct view *view);

static inline struct context_record *present_context(struct case_writer *writer)
{
    return &writer->contexts[writer->list_depth];
}

static inline UINT choose_below(struct case_writer *writer, UINT limit)
{
    return random_below(&writer->random, limit);
}

/* A part of 0 to `size` that is not empty. Often the whole, as drivers have fast paths for that. */
struct span choose_span(struct case_writer *writer, UINT size);

/* Of a subresource, and of a part of such a box. */
D3D11_BOX whole_box(const struct dc_resource_facts *resource, UINT subresource);
D3D11_BOX choose_box(struct case_writer *writer, D3D11_BOX within);
D3D11_BOX smaller_box(D3D11_BOX a, D3D11_BOX b);
const char *box_text(struct case_writer *writer, D3D11_BOX box);

/* One of the sequence's resources in the set. RESOURCE_COUNT if there is none. */
enum resource_id choose_resource(struct case_writer *writer, uint32_t candidates);

/* Favours the first, so that calls often meet on one subresource. */
UINT choose_subresource(struct case_writer *writer, const struct dc_resource_facts *resource);

/* A format for a view of a colour texture. */
DXGI_FORMAT choose_format(struct case_writer *writer, bool allows_integer);

/* A list of four values that the format can hold exactly or within a tolerance, and that noise does not have.
 */
const char *choose_color(struct case_writer *writer, DXGI_FORMAT format);

/* Data for pSrcData and the like. */
const char *choose_data(struct case_writer *writer);

/* Tells later NO_OVERWRITE maps that the GPU may be reading the resource up to this byte. */
void note_read(struct case_writer *writer, enum resource_id source, UINT end);

#endif
