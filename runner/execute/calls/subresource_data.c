#include "runner/execute/calls/subresource_data.h"

#include "runner/base/files.h"
#include "runner/execute/calls/hooks.h"
#include "runner/execute/resources/objects.h"

#include <math.h>

enum {
    MAX_PLANES = 3
};

bool measure_data(const struct dc_resource_facts *resource, const struct subresource *layout, UINT row_pitch,
                  UINT depth_pitch, size_t *size, struct error *error)
{
    /* In floating point, because the pitches of an invalid call may overflow any integer. */
    double bytes = fmax(row_pitch, (double)layout->row_size) * layout->rows;
    if (resource->dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D || layout->depth > 1)
        bytes = fmax(depth_pitch, bytes) * layout->depth;
    /* A lenient driver may read a value for each sample. */
    bytes *= fmin(fmax(resource->samples.Count, 1), D3D11_MAX_MULTISAMPLE_SAMPLE_COUNT);
    if (bytes > (double)MAX_DATA_MEBIBYTES * MEBIBYTE)
        return set_error(error, "the data would take %.0f MiB, and the limit is %d MiB",
                         ceil(bytes / MEBIBYTE), MAX_DATA_MEBIBYTES);

    /* A video format's further planes follow the first. */
    const struct dc_format *format = dc_format(resource->format);
    *size = (size_t)bytes * (!format || format->kind == DC_KIND_VIDEO ? MAX_PLANES : 1);
    return true;
}

/* What one method calls the parameters that reading and writing share. */
struct parameter_names {
    const char *resource, *subresource, *box, *data, *row_pitch, *depth_pitch;
};

static UINT larger(UINT a, UINT b)
{
    return a > b ? a : b;
}

static UINT extent(UINT from, UINT to)
{
    return to > from ? to - from : 0;
}

static bool prepare_transfer(struct call *call, const struct parameter_names *names, struct error *error)
{
    const struct object *object = call->arguments[parameter_index(call, names->resource)].object;
    const uint64_t index = call->arguments[parameter_index(call, names->subresource)].number;
    const D3D11_BOX *box = call->arguments[parameter_index(call, names->box)].items;
    struct argument *data = &call->arguments[parameter_index(call, names->data)];
    struct argument *row_pitch = &call->arguments[parameter_index(call, names->row_pitch)];
    struct argument *depth_pitch = &call->arguments[parameter_index(call, names->depth_pitch)];

    if (object) {
        const struct dc_resource_facts *resource = &resource_record(object)->description;
        struct subresource whole = subresource_at(resource, (UINT)index);
        struct subresource region = whole;
        if (box) {
            region = region_layout(resource, extent(box->left, box->right), extent(box->top, box->bottom),
                                   extent(box->front, box->back));
            /* A deferred context may add the offset of the box to the pointer, so the data must be as large
             * as if the box began at the origin. */
            whole =
                region_layout(resource, larger(box->right, 1), larger(box->bottom, 1), larger(box->back, 1));
        }
        if (!row_pitch->count)
            row_pitch->number = (UINT)region.row_size;
        if (!depth_pitch->count)
            depth_pitch->number = (UINT)(row_pitch->number * region.rows);
        if (!measure_data(resource, &whole, (UINT)row_pitch->number, (UINT)depth_pitch->number, &data->length,
                          error))
            return false;
    }
    data->length = data->count > data->length ? data->count : data->length;
    return true;
}

static bool prepare_write(struct call *call, struct error *error)
{
    static const struct parameter_names names = {"pDstResource", "DstSubresource", "pDstBox",
                                                 "pSrcData",     "SrcRowPitch",    "SrcDepthPitch"};
    return prepare_transfer(call, &names, error);
}

static bool prepare_read(struct call *call, struct error *error)
{
    static const struct parameter_names names = {"pSrcResource", "SrcSubresource", "pSrcBox",
                                                 "pDstData",     "DstRowPitch",    "DstDepthPitch"};
    return prepare_transfer(call, &names, error);
}

const struct call_hooks subresource_write_hooks = {.prepare = prepare_write};
const struct call_hooks subresource_read_hooks = {.prepare = prepare_read};
