#include "runner/execute/model/write.h"

#include "runner/execute/model/check.h"
#include "runner/execute/model/mapping.h"
#include "runner/execute/resources/objects.h"
#include "runner/execute/resources/texture.h"
#include "runner/execute/steps.h"

#include <stdlib.h>

static bool place_box(const struct write_arguments *arguments, struct write_data *data, struct error *error)
{
    const struct dc_resource_facts *resource = &resource_record(arguments->write)->description;
    if (arguments->Subresource >= subresource_count(resource))
        return set_error(error, "the resource has no subresource %u", arguments->Subresource);
    const struct subresource whole = subresource_at(resource, arguments->Subresource);
    const struct dc_format *format = dc_format(resource->format);
    const D3D11_BOX box =
        arguments->box ? *arguments->box : (D3D11_BOX){0, 0, 0, whole.width, whole.height, whole.depth};
    const struct subresource start = region_layout(resource, box.left, box.top, 1);
    const struct subresource end = region_layout(resource, box.right, box.bottom, 1);
    if (!format || (format->luma_bytes && arguments->box))
        return set_error(error, "the runner cannot write part of %s", dc_format_name(resource->format));
    if (box.left >= box.right || box.top >= box.bottom || box.front >= box.back ||
        end.row_size > whole.row_size || end.rows > whole.rows || box.back > whole.depth ||
        box.left % format->block.width || box.top % format->block.height)
        return set_error(error, "\"box\" must lie within the subresource, start on a block and not be empty");

    const UINT chroma_rows = format->luma_bytes ? whole.rows / 2 : 0;
    *data = (struct write_data){
        .row_size = end.row_size - start.row_size,
        .rows = end.rows - start.rows + chroma_rows,
        .layers = box.back - box.front,
        .left = start.row_size,
        .top = start.rows,
        .front = box.front,
        .mapped_row_size = whole.row_size,
        .mapped_rows = whole.rows + chroma_rows,
        .mapped_layers = whole.depth,
    };
    const size_t size = data->row_size * data->rows * data->layers;
    return arguments->data_size <= size || set_error(error, "\"data\" has %u bytes, and the box only %zu",
                                                     (unsigned)arguments->data_size, size);
}

bool prepare_write_data(const struct write_arguments *arguments, struct write_data *data, struct error *error)
{
    *data = (struct write_data){0};
    if (!place_box(arguments, data, error))
        return false;
    const size_t size = data->row_size * data->rows * data->layers;
    data->bytes = allocate(size, 1);
    memcpy(data->bytes, arguments->data, arguments->data_size);
    noise_fill(arguments->noise, data->bytes, arguments->data_size, size);
    return true;
}

static void write_rows(struct execution *execution, const struct write_arguments *arguments,
                       const struct write_data *data, const D3D11_MAPPED_SUBRESOURCE *mapped)
{
    if (!judge_mapping(execution, mapped, data->mapped_row_size, data->mapped_rows, data->mapped_layers))
        return;
    if (arguments->aligned)
        judge_alignment(execution, mapped->pData);
    if (arguments->spanned)
        judge_span(execution, mapped, data->mapped_row_size, data->mapped_rows);
    /* The copying is the runner's work. */
    execution_leave_driver(execution);
    const uint8_t *row = data->bytes;
    for (size_t z = 0; z < data->layers; z++)
        for (size_t y = 0; y < data->rows; y++, row += data->row_size)
            memcpy(mapped_row(mapped, data->top + y, data->front + z) + data->left, row, data->row_size);
    execution_enter_driver(execution);
}

static void write_through_context(struct execution *execution, const struct write_arguments *arguments,
                                  const struct write_data *data)
{
    ID3D11DeviceContext *context =
        arguments->context ? arguments->context->com : execution_device(execution)->context;
    ID3D11Resource *resource = arguments->write->com;
    D3D11_MAPPED_SUBRESOURCE mapped = {0};
    const HRESULT result = ID3D11DeviceContext_Map(context, resource, arguments->Subresource,
                                                   arguments->MapType, arguments->MapFlags, &mapped);
    if (!execution_relies_on(execution, "Map", result))
        return;
    write_rows(execution, arguments, data, &mapped);
    ID3D11DeviceContext_Unmap(context, resource, arguments->Subresource);
}

UINT surface_map_flags(D3D11_MAP type)
{
    return DXGI_MAP_WRITE | (type == D3D11_MAP_READ_WRITE ? DXGI_MAP_READ : 0) |
           (type == D3D11_MAP_WRITE_DISCARD ? DXGI_MAP_DISCARD : 0);
}

static void write_through_surface(struct execution *execution, const struct write_arguments *arguments,
                                  const struct write_data *data)
{
    IDXGISurface *surface = dc_query(arguments->write->com, &IID_IDXGISurface);
    DXGI_MAPPED_RECT rect = {0};
    if (!surface) {
        execution_skip(execution, "the texture lacks IDXGISurface on this device");
    } else if (execution_relies_on(execution, "IDXGISurface::Map",
                                   IDXGISurface_Map(surface, &rect, surface_map_flags(arguments->MapType)))) {
        write_rows(execution, arguments, data,
                   &(D3D11_MAPPED_SUBRESOURCE){.pData = rect.pBits, .RowPitch = (UINT)rect.Pitch});
        IDXGISurface_Unmap(surface);
    }
}

static void run_write(struct execution *execution, const void *untyped)
{
    const struct write_arguments *arguments = untyped;
    struct write_data data;
    struct error error;
    if (!prepare_write_data(arguments, &data, &error)) {
        execution_reject(execution, "%s", error.message);
        return;
    }
    execution_enter_driver(execution);
    (arguments->surface ? write_through_surface : write_through_context)(execution, arguments, &data);
    execution_leave_driver(execution);
    free(data.bytes);
}

static bool validate_write(const struct step *step, struct error *error)
{
    const struct write_arguments *arguments = step->arguments;
    if (arguments->MapType == D3D11_MAP_READ)
        return set_error(error, "\"MapType\" must be one that writes");
    if (arguments->surface && (arguments->context || arguments->Subresource || arguments->MapFlags ||
                               arguments->spanned || arguments->MapType == D3D11_MAP_WRITE_NO_OVERWRITE))
        return set_error(error,
                         "a surface has no context, Subresource, MapFlags, DepthPitch or WRITE_NO_OVERWRITE");
    return true;
}

static const struct step_type write_step = {
    .verb = "write",
    .about = "Calls Map, writes `data` to the subresource or to `box` of it, and calls Unmap. The data has "
             "no gaps between rows. With `surface`, it maps through IDXGISurface. With `aligned`, it judges "
             "the alignment of the pointer. With `spanned`, DepthPitch must span all rows of all planes, "
             "even if there is only one depth slice.",
    .fields =
        (const struct field[]){
            {NAMED(struct write_arguments, write), .kind = FIELD_OBJECT, .object_kind = &resource_kind,
             .required = true},
            {NAMED(struct write_arguments, Subresource)},
            {NAMED(struct write_arguments, MapType), .constants = &dc_d3d11_map_constants, .required = true},
            {NAMED(struct write_arguments, MapFlags), .kind = FIELD_FLAGS,
             .constants = &dc_d3d11_map_flag_constants},
            {NAMED(struct write_arguments, box), .kind = FIELD_POINTER, .nullable = true,
             .element = &(const struct field){ELEMENT(D3D11_BOX), .kind = FIELD_STRUCT,
                                              .struct_name = "D3D11_BOX", .fields = d3d11_box_fields}},
            {NAMED(struct write_arguments, data), .kind = FIELD_BYTES, .required = true,
             .count_at = MEMBER(struct write_arguments, data_size),
             .noise_at = MEMBER(struct write_arguments, noise)},
            {NAMED(struct write_arguments, context), .kind = FIELD_OBJECT,
             .object_kind = &deferred_context_kind},
            {NAMED(struct write_arguments, surface), .kind = FIELD_BOOL},
            {NAMED(struct write_arguments, aligned), .kind = FIELD_BOOL},
            {NAMED(struct write_arguments, spanned), .kind = FIELD_BOOL},
            {0},
        },
    .arguments_size = sizeof(struct write_arguments),
    .tests_its_calls = true,
    .rules = (const enum dc_rule_id[]){DC_RULE_MAP_LAYOUT, DC_RULE_COUNT},
    .validate = validate_write,
    .run = run_write,
};

const struct step_type *const model_steps[] = {&write_step, &modelled_step, NULL};
